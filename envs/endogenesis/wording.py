"""Cards in a player's words."""

from dataclasses import replace

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Row
from meeplegym.envs.core.packs.vocabulary import Argument, Call, Operation, Script
from meeplegym.envs.core.wording import counted, joined, words
from meeplegym.envs.endogenesis import tables
from meeplegym.envs.endogenesis.names import Ending, Fate, Prerequisite, Timing
from meeplegym.envs.endogenesis.validation import aim_of
from meeplegym.envs.endogenesis.vocabulary import HOSTILE, VALUES, Aim, Who, Whose

CAUSES = (
    "because of an effect",
    "to end the draw phase",
    "to pay for a skill",
    "for dying",
    "to meet the hand limit",
    "to gain a class",
)
"""For each `Cause`."""
UNTIL = {
    Ending.REPLACED: "until the next distortion",
    Ending.ROUND_END: "until the round ends",
    Ending.MONSTER_KILLED: "until a monster dies",
    Ending.PLAYER_KILLED: "until a player kills an opponent",
}
FATES = {Fate.RETURN: "returns to hand, once a turn", Fate.ATTACH: "attaches to one skill"}
_HEADINGS = {
    "or_effect": "Or: ",
    "on_discard": "When discarded for energy: ",
    "on_skill_used": "Once a turn, as a skill is used: ",
    "on_kill": "Once a turn, when you kill: ",
    "on_reveal": "When revealed: ",
    "turn_start": "As your turn starts: ",
    "turn_end": "As your turn ends: ",
    "active": "On its turn: ",
    "reaction": "Reaction: ",
    "initiative": "When revealed: ",
    "death_cry": "When it dies: ",
}


def _resolved(part: Argument, row: Row, shards: int | None, for_targets: bool) -> Argument:
    """With numbers for x, y and z, no word that then does nothing, and an event's "you" named."""
    if isinstance(part, Script):
        calls = (_resolved(call, row, shards, for_targets) for call in part.calls)
        return Script([c for c in calls if isinstance(c, Call) and not _does_nothing(c)])
    if isinstance(part, Operation):
        operands = (_resolved(operand, row, shards, for_targets) for operand in part.operands)
        return replace(part, operands=[o for o in operands if not isinstance(o, Script)])
    if not isinstance(part, Call):
        return part
    if part.verb in VALUES and shards is not None:
        values: tuple[int, ...] = getattr(row, part.word.name)
        return values[min(shards, len(values) - 1)]
    given = {name: _resolved(value, row, shards, for_targets) for name, value in part.given.items()}
    for name, target in (("who", Who.TARGETS), ("of", Whose.TARGET)):
        if for_targets and name in part.word.parameters:
            given[name] = target
    return replace(part, given=given)


def _does_nothing(call: Call) -> bool:
    """A bonus can still raise 0 defence, but that is no reason to print it."""
    return call.given.get("amount") == 0 and "then" not in call.given


def script_text(row: Row, column: str, pack: Pack, shards: int | None = None) -> str:
    """Without the shards on its slot, a skill keeps its letters."""
    script, aim = getattr(row, column), ""
    is_event = isinstance(row, tables.EventRow) or column == "on_reveal"
    reacts = column == "reaction" or getattr(row, "timing", None) == Timing.REACTION
    resolved = _resolved(script, row, shards, is_event)
    assert isinstance(resolved, Script)
    text = in_words(resolved, pack) or "No effect."
    if aim_of(script) == Aim.NOBODY and any(map(_has_targets, resolved.walk())):
        if reacts:
            aim = "Target: the attacker. "
        elif is_event or isinstance(row, tables.MonsterRow):
            aim = "Target: all players. "
    return aim + text


def _has_targets(call: Call) -> bool:
    named = "who" in call.word.parameters and call["who"] == Who.TARGETS
    return named or call.verb in HOSTILE


def row_lines(row: Row, pack: Pack, shards: int | None = None) -> list[str]:
    """A line for each of a card's abilities."""
    lines = [
        _HEADINGS.get(column, "") + script_text(row, column, pack, shards)
        for column, script in row
        if isinstance(script, Script) and script
    ]
    return lines + ["Play it to gain a class."] * getattr(row, "glyph", False)


def row_text(row: Row, pack: Pack, shards: int | None = None) -> str:
    return " ".join(row_lines(row, pack, shards))


def levels_text(row: tables.SkillRow, most: int) -> str:
    """The values of a skill's letters, up to the most shards that its slot holds."""
    levels = [
        f"{name.upper()} is {', '.join(map(str, values[: most + 1]))}"
        for name in VALUES.values()
        if (values := getattr(row, name))
    ]
    return f"By the shards on its slot, from none: {'; '.join(levels)}." if levels else ""


def skill_cost(row: tables.SkillRow, energy: int | None = None) -> str:
    """`energy` is what it costs now, if that is not what is printed."""
    costs = [f"{row.cost if energy is None else energy} energy"]
    costs += [f"{row.health_cost} health"] * bool(row.health_cost)
    return joined(costs + [counted(row.discard_cost, "discard")] * bool(row.discard_cost))


def reward_text(row: tables.MonsterRow) -> str:
    reward = ["a prism"] * row.legendary
    reward += [counted(row.reward_shards, "shard")] * bool(row.reward_shards)
    reward += [counted(row.reward_cards, "card")] * bool(row.reward_cards)
    return joined(reward) or "nothing"


def facts(row: Row, cost: int | None = None) -> list[str]:
    """A card's printed numbers and keywords. `cost` is what a skill costs now."""
    match row:
        case tables.SkillRow():
            kind = " ".join(map(words, (row.type, row.size, row.timing)))
            said = [f"{kind} skill", f"costs {skill_cost(row, cost)}"]
            return (
                said
                + ["true strike"] * row.true_strike
                + [f"gives {row.energy} energy if discarded"]
            )
        case tables.ArtifactRow():
            return ["glyph" if row.glyph else "artifact", f"gives {row.energy} energy if discarded"]
        case tables.WonderRow():
            said = ["reactive wonder" if row.timing == Timing.REACTION else "wonder"]
            said += [FATES.get(row.fate, "one use")]
            return said + [f"costs {row.cost} energy"] * bool(row.cost)
        case tables.ClassRow():
            mixed = row.prerequisite == Prerequisite.MIXED
            four = "skills of different types" if mixed else f"{words(row.prerequisite)} skills"
            return ["class", f"needs four {four} and a glyph"]
        case tables.MonsterRow():
            kind = "legendary monster" if row.legendary else "monster"
            return [kind, f"{row.health} health", f"the killer gains {reward_text(row)}"]
        case tables.DistortionRow():
            return ["distortion", "applies to every player", UNTIL[row.ending]]
    return ["event"]


def card_text(row: Row, pack: Pack, shards: int = 0, cost: int | None = None) -> str:
    """A card on one line, with the values for the shards on its slot."""
    return f"{row.name} ({', '.join(facts(row, cost))}) {row_text(row, pack, shards)}".strip()
