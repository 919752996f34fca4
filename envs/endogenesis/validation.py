"""What a pack must satisfy beyond the range of each cell, so that rules stay in bounds."""

from collections.abc import Iterator
from pathlib import Path

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Row, Schema
from meeplegym.envs.core.packs.source import Problem
from meeplegym.envs.core.packs.vocabulary import Call, Keeps, Script
from meeplegym.envs.endogenesis import names, tables
from meeplegym.envs.endogenesis.names import Fate, Mode, Timing
from meeplegym.envs.endogenesis.tables import (
    ArtifactRow,
    DistortionRow,
    EventRow,
    MonsterRow,
    Ruling,
    SkillRow,
    WonderRow,
)
from meeplegym.envs.endogenesis.vocabulary import (
    EFFECTS,
    HOSTILE,
    ONGOING,
    VALUES,
    Aim,
    Verb,
    Who,
    picks_of,
)

MAX_WORDS = 12
"""Effects in one script. This bounds the work that can be pending."""
_FOR_PLAYERS = (
    *(Verb.GAIN_ENERGY, Verb.DRAW, Verb.RECOVER, Verb.GAIN_SHARDS, Verb.GAIN_WONDER),
    *(Verb.REFRESH, Verb.DISCARD, Verb.DISCARD_RANDOM, Verb.LOSE_SHARDS),
)
_FLEETING = (
    *(Verb.DEFENCE, Verb.NEGATE, Verb.REFLECT, Verb.STUN, Verb.MARK),
    *(Verb.GAIN_ENERGY, Verb.REFRESH, Verb.EXHAUST),
)
_OF_THE_TABLE = (Verb.MONSTER_HEALTH, Verb.MONSTER_DAMAGE)
_OF_A_PLAYER = (Verb.EXTRA_HEALING, Verb.NO_HEALING, Verb.EXTRA_DRAWS, Verb.EXTRA_REWARD)


def aim_of(script: Script, otherwise: Aim = Aim.NOBODY) -> Aim:
    first = script.calls[0] if script else None
    return Aim(first.number("aim")) if first and first.verb == Verb.TARGET else otherwise


def _who(call: Call) -> object:
    return call["who"] if "who" in call.word.parameters else None


def _script_faults(row: Row, column: str, script: Script) -> Iterator[str]:
    calls = list(script.walk())
    for verb, name in VALUES.items():
        if any(call.verb == verb for call in calls) and not getattr(row, name, ()):
            yield f"{name} needs numbers in the column {name}, which only skills have"
    words = row.column(column).vocabulary
    assert words is not None
    effects = [call for call in calls if call.word.name in words.words]
    if len(effects) > MAX_WORDS:
        yield f"a script has at most {MAX_WORDS} effects"
    for call in effects:
        if call.word.keeps == Keeps.TIMER:
            yield from _timer_faults(row, call)
    if words is EFFECTS:
        yield from _effect_faults(row, column, script, effects)
    if words is ONGOING:
        verbs = [call.verb for call in effects]
        if len(set(verbs)) < len(verbs):
            yield "each ongoing word may appear once"
        if not isinstance(row, DistortionRow) and any(v in _OF_THE_TABLE for v in verbs):
            yield "only a distortion can change monsters"
        if isinstance(row, WonderRow) and any(v in _OF_A_PLAYER for v in verbs):
            yield "an attached wonder changes only its skill's cost, damage, defence or true strike"


def _timer_faults(row: Row, timer: Call) -> Iterator[str]:
    name = timer.word.name
    for call in Script([timer]).walk():
        if call.verb in VALUES:
            yield f"{name} can outlast its skill's slot, so write a number for {call.word.name}"
        if call.verb in _FLEETING:
            yield f"{name} acts before the first turn, by which {call.word.name} is over"
        if isinstance(row, MonsterRow) and _who(call) == Who.YOU:
            yield f"{name} can outlast its monster, so {call.word.name} needs who=targets"


def _effect_faults(row: Row, column: str, script: Script, effects: list[Call]) -> Iterator[str]:
    verbs, aim = [call.verb for call in effects], aim_of(script)
    inherits = column == "on_skill_used"
    played = isinstance(row, SkillRow | WonderRow) and not inherits
    answers = column == "reaction" or (played and getattr(row, "timing", 0) == Timing.REACTION)
    impersonal = isinstance(row, EventRow) or column == "on_reveal"
    chaotic = impersonal or isinstance(row, MonsterRow)
    if Verb.TARGET in verbs[0 if inherits else 1 :]:
        yield "target must be the first word, and on_skill_used keeps its skill's targets"
    if all(verb in (Verb.TARGET, Verb.WHEN) for verb in verbs):
        yield "the script does nothing"
    if picks_of(aim) and (answers or not played):
        yield "only an active skill or wonder can choose its targets"
    if aim == Aim.ATTACKER and not answers:
        yield "only a reaction has an attacker"
    if aim == Aim.KILLER and column != "death_cry":
        yield "only a death cry has a killer"
    if not answers and (Verb.NEGATE in verbs or Verb.REFLECT in verbs):
        yield "only a reaction can negate or reflect"
    if Verb.DEFENCE in verbs and (impersonal or column in ("turn_start", "turn_end")):
        yield "defence lasts for one battle, and here there is none"
    aimless = aim == Aim.NOBODY and not (answers or chaotic or inherits)
    if aimless and any(c.verb in HOSTILE or _who(c) == Who.TARGETS for c in effects):
        yield "say whom it affects first, as in `target(one_enemy); damage(2)`"
    keeps = any(call.word.keeps is not None for call in script.walk())
    if chaotic and keeps and aim in (Aim.ALL_MONSTERS, Aim.ALL_FRIENDS):
        yield "players keep a chaos card's dice, counters, charges and timers: target players"
    if chaotic and (Verb.STEAL_CARD in verbs or Verb.PEEK in verbs):
        yield "only a player can steal or peek"
    if isinstance(row, MonsterRow) and any(
        call.verb in _FOR_PLAYERS and _who(call) == Who.YOU for call in effects
    ):
        yield "a monster has no cards, energy or shards: add who=targets"


def _row_faults(row: Row) -> Iterator[tuple[str, str]]:
    scripts = {name: value for name, value in row if isinstance(value, Script) and value}
    for column, script in scripts.items():
        yield from ((column, cause) for cause in _script_faults(row, column, script))
    if isinstance(row, SkillRow | EventRow) and not row.effect:
        yield "effect", "the card does nothing"
    if isinstance(row, SkillRow) and row.timing == Timing.REACTION:
        for column in ("or_effect", "discard_cost", "true_strike"):
            if getattr(row, column):
                yield column, "only an active skill can have this"
    if isinstance(row, ArtifactRow) and not (row.energy or row.glyph or scripts):
        yield "on_discard", "the card does nothing"
    if isinstance(row, MonsterRow | EventRow | DistortionRow) and row.forbidden:
        yield "forbidden", "no seat chooses a chaos card: set removed instead"
    if isinstance(row, Ruling) and not scripts:
        yield "ongoing", "the card does nothing"
    if isinstance(row, WonderRow):
        if row.fate != Fate.ATTACH and set(scripts) != {"effect"}:
            yield "effect", "a wonder that does not attach has an effect and no other script"
        if row.fate == Fate.ATTACH and (row.effect or not scripts or row.timing != Timing.ACTIVE):
            yield "fate", "a wonder that attaches is active, with ongoing or on_skill_used only"


def _deck_problems(pack: Pack) -> Iterator[Problem]:
    decks = (
        ("knowledge", tables.knowledge_rows(pack), names.MAX_KNOWLEDGE_DECK),
        ("chaos", tables.chaos_rows(pack), names.MAX_CHAOS_DECK),
    )
    for name, rows, room in decks:
        if (total := sum(row.copies for row in rows)) > room:
            yield pack.problem("", f"the {name} deck has {total} cards and room for {room}")
        seen: set[str] = set()
        for row in rows:
            if row.id in seen:
                yield row.problem("id", f"another {name} card has this id")
            seen.add(row.id)
    monsters = [row for row in pack[tables.MONSTERS] if row.copies and not row.removed]
    for mode in Mode:
        if not any(mode in row.modes for row in monsters):
            yield pack.problem("", f"{mode.name.lower()} mode needs a monster")
    for tier in range(1, names.TIERS + 1):
        if not any(row.tier == tier and Mode.TACTICAL in row.modes for row in monsters):
            yield pack.problem("", f"tactical mode needs a monster of tier {tier}")


def check_pack(pack: Pack) -> Iterator[Problem]:
    for table in tables.TABLES:
        for row in pack.rows[table.name]:
            yield from (row.problem(column, cause) for column, cause in _row_faults(row))
    yield from _deck_problems(pack)
    if pack.settings.start_health > pack.settings.health_cap:
        yield pack.problem("start_health", "is above health_cap")
    if pack.settings.opening_keep > pack.settings.opening_skills:
        yield pack.problem("opening_keep", "is above opening_skills")


SCHEMA = Schema(
    tables.EndogenesisSettings,
    tables.TABLES,
    Path(__file__).parent / "packs" / "standard",
    check_pack,
)
