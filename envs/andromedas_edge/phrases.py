"""How scripts' keywords read on a card, where a word's plain meaning would read badly."""

from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import Kind, Resource, Source, Track, Trigger, Until
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.packs.vocabulary import Call, Comparison, Script

ENDS = {
    Until.GAME_END: "the game ends",
    Until.NEXT_EVENT: "the next event",
    Until.NEXT_RETURN: "you next return to station",
    Until.TURN_END: "the turn ends",
    Until.BATTLE_END: "the battle ends",
    Until.LAUNCH_END: "you have launched",
}
KINDS = {
    Kind.BASE: "Alliance Base",
    Kind.VORTEX: "Vortex",
    Kind.NETHERVOID: "Nethervoid",
    Kind.STAR: "Corrupted Star",
    Kind.SHRINE: "Shrine",
    Kind.SWAMP: "Cosmic Swamp",
}
TRIGGERS = {
    Trigger.OWN_TURN: "on your turn",
    Trigger.RETURN_STEP: "while you return to station",
    Trigger.TURN_START: "your turn begins",
    Trigger.LAUNCH: "you launch",
    Trigger.REGION_ACTION: "you activate a region",
    Trigger.RETURN_TO_STATION: "you finish a return to station",
    Trigger.REACTOR_ACTIVATION: "you activate a Primary Reactor",
    Trigger.DEVELOPMENT: "you develop a planet",
    Trigger.UPGRADE: "you gain an upgrade",
    Trigger.DAMAGED_MODULE_GAINED: "you gain a damaged module",
    Trigger.COLUMN_COMPLETED: "you complete a column of four modules",
    Trigger.REPAIR: "you take a repair action",
    Trigger.MARKER_REMOVED: "you repair a damage marker",
    Trigger.MODULE_REPAIRED: "you repair a module",
    Trigger.SHIP_DAMAGED: "you take ship damage",
    Trigger.DIPLOMACY_STEP: "you reach a battle's diplomacy step",
    Trigger.PREPARATIONS_STEP: "you reach a battle's preparations step",
    Trigger.DICE_PURCHASE: "you buy dice",
    Trigger.VICTORY: "you win a battle",
    Trigger.DEFEAT: "you lose a battle",
    Trigger.BATTLE_END: "you finish a battle",
    Trigger.EVENT: "an event ends",
}
SHIPS = {
    Source.BOARD: "one of your ships on the board",
    Source.THIS_REGION: "one of your ships in the region",
    Source.LAUNCH_BAY: "a ship in your Launch Bay",
    Source.BOARD_OR_LAUNCH_BAY: "one of your ships on the board or in the Launch Bay",
    Source.THIS_SHIP: "that ship",
}
PLACES = {
    Source.YOUR_STATION: "on your station",
    Source.RIVAL_STATION: "on an opponent's station",
    Source.MARKET: "in the market, and discard it",
    Source.PLANET: "any planet",
    Source.NEBULA: "any nebula",
    Source.DISCARDS: "the discards",
}
SPREADS = {
    Source.PLANET: "each planet",
    Source.NEBULA: "each nebula",
    Source.NEW_PLANET_AND_NEIGHBOURS: "the new planet and each region beside it",
}
_NO_VERB = (
    "[",
    "you ",
    "if ",
    "with ",
    "up to ",
    "once ",
    "for ",
    "as ",
    "all ",
    "your ",
    "opponents ",
    "raiders ",
)


def cards_are_counted(call: Call, comparison: Comparison | None) -> str | None:
    wanted = call["resources"]
    if wanted in (bit(Resource.CARD), bit(Resource.CREDIT)):
        return "discard {amount} {resources}(s)"
    return None


def science_is_the_reactor(call: Call, comparison: Comparison | None) -> str | None:
    """Of a station's science row, only the Reactor can be picked."""
    if call["tracks"] != bit(Track.SCIENCE) or call.given.get("source") == Source.MARKET:
        return None
    named = call.word.meaning.replace(" a[ {tracks}]", " the[ {tracks}]")
    return named.replace("[ {tracks}] module", " Primary Reactor")


def _opens_with_verbs(call: Call) -> bool:
    script = call["then"]
    inner = script.calls if isinstance(script, Script) else ()
    return not any(word.word.meaning.startswith(_NO_VERB) for word in inner)


def clauses_need_a_heading(call: Call, comparison: Comparison | None) -> str | None:
    whom = "player" if call.verb is Verb.EVERYONE else "opponent"
    present = " with a ship in the region" * (call.verb is Verb.RIVALS)
    return None if _opens_with_verbs(call) else f"for each {whom}{present}: {{then:they}}"


def clauses_need_a_joint(call: Call, comparison: Comparison | None) -> str | None:
    joint = call.word.meaning.replace(", to {then}", " to {then}")
    joint = joint.replace(" to {then}", ", and in return {then}")
    return (
        None if _opens_with_verbs(call) else joint.replace("may {then}", "may choose this: {then}")
    )
