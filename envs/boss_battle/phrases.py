"""How scripts' keywords read on a card, where a word's plain meaning would read badly."""

from meeplegym.envs.boss_battle.board import LANES
from meeplegym.envs.boss_battle.keywords import Query, Stat, Target, Verb, Which, Whose
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.core.bits import bit, several
from meeplegym.envs.core.packs.vocabulary import NOT_ANY, SOME, Call, Comparison, Operation
from meeplegym.envs.core.terms import Operator

TYPES = {Type.RESOLUTION: "resolution card", Type.ACTIVE: "active card"}
AS_LANES = {
    Target.OPPOSITE_LANE: "the opposite lane",
    Target.TRIGGERING_LANE: "that lane",
    Target.ADJACENT_FRIENDLY_LANES: "each friendly lane beside this one",
    Target.ADJACENT_ENEMY_LANES: "each enemy lane beside the opposite one",
    Target.FRIENDLY_LANES: "each friendly lane",
    Target.ENEMY_LANES: "each enemy lane",
    Target.YOURSELF: "your lane",
    Target.THE_BOSS: "the boss's half of this lane",
    Target.ALL_HEROES: "each hero's lane",
    Target.WEAKEST_HERO: "the weakest hero's lane",
    Target.CHOSEN_HERO: "a hero's lane of your choice",
    Target.CHOSEN_FRIENDLY_LANE: "a friendly lane of your choice",
    Target.CHOSEN_ENEMY_LANE: "an enemy lane of your choice",
}
AS_AREAS = AS_LANES | {
    Target.ANY_LANE: "either queue",
    Target.ADJACENT_FRIENDLY_LANES: "the friendly lanes beside this one",
    Target.ADJACENT_ENEMY_LANES: "the enemy lanes beside the opposite one",
    Target.FRIENDLY_LANES: "your side's queue",
    Target.ENEMY_LANES: "the enemy queue",
    Target.ALL_HEROES: "the heroes' queue",
}
AS_PLAYERS = {
    Target.THIS_LANE: "this lane's owner",
    Target.OPPOSITE_LANE: "the opposite lane's owner",
    Target.TRIGGERING_LANE: "that lane's owner",
    Target.ADJACENT_FRIENDLY_LANES: "the owner of each friendly lane beside this one",
    Target.ADJACENT_ENEMY_LANES: "the owner of each enemy lane beside the opposite one",
    Target.FRIENDLY_LANES: "each player on your side",
    Target.ENEMY_LANES: "each enemy",
    Target.YOURSELF: "you",
    Target.THE_BOSS: "the boss",
    Target.ALL_HEROES: "each hero",
    Target.WEAKEST_HERO: "the weakest hero",
    Target.CHOSEN_HERO: "a hero of your choice",
    Target.CHOSEN_FRIENDLY_LANE: "a player of your choice on your side",
    Target.CHOSEN_ENEMY_LANE: "an enemy of your choice",
}
AS_HEALED = AS_PLAYERS | {
    Target.FRIENDLY_LANES: "the owner of each friendly lane",
    Target.ENEMY_LANES: "the owner of each enemy lane",
}
"""Healing comes once for each lane, so the boss can have it three times."""
AS_TOTALS = AS_PLAYERS | {
    Target.ANY_LANE: "the whole table",
    Target.ADJACENT_FRIENDLY_LANES: "the group of friends beside this lane",
    Target.ADJACENT_ENEMY_LANES: "the group of enemies beside the opposite lane",
    Target.FRIENDLY_LANES: "your side",
    Target.ENEMY_LANES: "the enemy side",
    Target.ALL_HEROES: "the hero side",
}

TAGGED = "[ tagged {tag}]"
FILTERS = "[ of type {types}]" + TAGGED + "[ in slot {slot}][ in {within}]"
_WHOLE_QUEUES = (Target.FRIENDLY_LANES, Target.ENEMY_LANES, Target.ALL_HEROES)
_SEVERAL_LANES = (
    Target.ANY_LANE,
    Target.ADJACENT_FRIENDLY_LANES,
    Target.ADJACENT_ENEMY_LANES,
    *_WHOLE_QUEUES,
)
_NOUNS = {
    Verb.DAMAGE_CARD: "field or minion",
    Verb.REPAIR: "field or minion",
    Verb.ACTIVATE: "field in slot 0",
}
_CARDS = "{by:'s} [{types:s}|cards]" + TAGGED + "[ in {within}]"
_CHANGES = {
    Stat.STRENGTH: _CARDS + " have {amount:+} strength",
    Stat.SPEED: _CARDS + " have {amount:+} speed",
    Stat.COST: _CARDS + " cost {amount:+more/less}",
    Stat.DAMAGE_TAKEN: "each hit on {by}[ in {within}] deals {amount:+more/less} damage",
    Stat.HEALING: "each healing of {by}[ in {within}] heals {amount:+more/less}",
    Stat.HAND_LIMIT: "the hand limit of {by}[ in {within}] is {amount:+higher/lower}",
}


def on_cards(call: Call, comparison: Comparison | None) -> str:
    noun = _NOUNS.get(Verb(call.verb), "card")
    kind = noun if call.verb == Verb.ACTIVATE else f"[{{types}}|{noun}]"
    where = TAGGED + "[ in slot {slot}][ in {within}]"
    match call["card"]:
        case Which.CHOSEN_CARD:
            card = f"a {kind} of your choice{where}"
        case Which.EVERY_CARD:
            card = f"each {kind}{where}"
        case _:
            is_filtered = bool(_not_default(call).keys() - {"amount", "card"})
            card = "{card}" + f" (if it is a {kind}{where})" * is_filtered
    return call.word.meaning.replace("{card}" + FILTERS, card)


def ongoing_change(call: Call, comparison: Comparison | None) -> str:
    return "ongoing[, if {only_if}]: " + _CHANGES[Stat(call.number("stat"))]


def free_window(call: Call, comparison: Comparison | None) -> str:
    template = call.word.meaning
    if call["by"] != Whose.ANYONE:
        template = (
            "in the free window before one of {by:'s} turns" + template[template.index("[, if") :]
        )
    match call["only_if"]:
        case Operation(
            Operator.MORE, [Call() as fields, Operation(Operator.SUBTRACT, [3, Call() as opened])]
        ) if _counts_idle_fields(fields, opened):
            return template.replace(
                "[, if {only_if}]", ", if your side has more fields in slot 0 than defended lanes"
            )
    return template


def _not_default(call: Call) -> dict[str, object]:
    return {name: x for name, x in call.given.items() if x != call.word.parameters[name].default}


def _counts_idle_fields(fields: Call, opened: Call) -> bool:
    ours = {"within": Target.FRIENDLY_LANES}
    in_front = ours | {"types": bit(Type.FIELD), "slot": 0}
    return (fields.verb, _not_default(fields), opened.verb, _not_default(opened)) == (
        Query.CARDS,
        in_front,
        Query.OPEN,
        ours,
    )


def lookup(call: Call, comparison: Comparison | None) -> str | None:
    """Conditions on one number that have plainer words than "... is at least 1"."""
    if comparison is None:
        return None
    operator, number = comparison
    onwards = {Operator.AT_LEAST: " or later", Operator.AT_MOST: " or earlier", Operator.EQUAL: ""}
    match call.verb:
        case Query.OPEN if call["within"] not in _SEVERAL_LANES and comparison in (SOME, NOT_ANY):
            return "{within} is " + ("undefended" if comparison == SOME else "defended")
        case Query.OPEN if call["within"] in _WHOLE_QUEUES and comparison == (
            Operator.AT_MOST,
            LANES - 1,
        ):
            return "a lane in {within} is defended"
        case Query.CARDS if comparison in (SOME, NOT_ANY) and several(call.number("types")):
            some = "a" if comparison == SOME else "no"
            return f"there is {some} {{types}}" + TAGGED + "[ in slot {slot}] in {within}"
        case Query.WOUNDS if comparison == SOME:
            return "{of} {of:has/have} lost any health"
        case Query.SWORDS if comparison == SOME:
            return "{card} has swords"
        case Query.LANES_HIT if operator == Operator.EQUAL and number == 1:
            return "it hits only one lane"
        case Query.WEAKENED if comparison in (SOME, NOT_ANY):
            return f"{'a' if comparison == SOME else 'no'} hero is weakened"
        case Query.ROUND if operator in onwards:
            return f"it is round {number}{onwards[operator]}"
    return None
