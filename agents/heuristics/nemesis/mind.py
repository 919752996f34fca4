"""What the player makes of its position: dangers, beliefs about the ship, and its wishes."""

from typing import Annotated

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.reading import places_that
from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.records import NONE, Record, i8, i16, i64
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    ENGINES,
    EXITS,
    MAX_PLACES,
    MAX_PLAYERS,
    PERCENT,
    Belief,
    Kind,
    Mode,
    World,
)
from meeplegym.envs.nemesis.rules.cards import final_scan_risk
from meeplegym.envs.nemesis.rules.intruders import intruders_in
from meeplegym.envs.nemesis.rules.ship import neighbours, noisy_exits
from meeplegym.envs.nemesis.state import Player, State
from meeplegym.envs.nemesis.vocabulary import Verb

_CAUTION = (1.0, 0.85, 1.4)
_BOLDNESS = (1.0, 2.0, 0.5)
_MENACE = (0.0, 0.45, 1.0, 1.45, 1.8)
_SAFE_HAND = 4
_ARMED = 3


class Mind(Record):
    seat: i8
    here: i8
    cards: i8
    caution: float
    boldness: float
    frailty: float
    threat: float
    """The attacks of the intruders in the room."""
    meeting: float
    """An encounter, before the risk of a surprise attack."""
    unrest: float
    """The chance that the bag makes everyone roll for noise."""
    team: i8
    """The set of seats that win or lose with it."""
    # Wishes
    worlds: i8
    needs_ship: bool
    signals: i8
    """How many more of the team must send the signal."""
    carry: i16
    deliver: i16
    deliver_to: i8
    specimens: i8
    studies: i8
    """How many of those specimens must be analysed."""
    explore: bool
    raze_nest: bool
    slay_queen: bool
    wreck_ship: bool
    hoard: i8
    by_pod: bool
    quarry: i8
    zeal: float
    """What a step of the objective is worth."""
    hopeful: bool
    """Whether the objective is worth staying aboard for."""
    # The plan
    fetch: i16
    """The objects that the team still has to pick up."""
    chores: float
    """The team's steps that are still to do, each in about a round."""
    way_out: i8
    stake: float
    """How much the engines and the course matter."""
    sabotage: bool
    """Whether the engines should fail."""
    expendable: bool
    """Whether the team can win without this character's survival."""
    seeking: bool
    """Whether a room that is needed has not been found."""
    goal: i8
    heading: i8
    """The exit towards the goal, or NONE."""
    leaving: bool
    camping: bool
    """Whether it is only waiting for hibernation to open."""
    haste: float
    fallback: float
    """The better of passing and the best basic move, against which other actions are weighed."""
    duties: i64
    """The set of places whose errands it cannot win without."""
    pledges: i64
    """Those of them that no crewmate will see to."""
    loads: Annotated[list[float], MAX_PLAYERS]
    """How busy each character is, in moves."""
    errands: Annotated[list[float], MAX_PLACES]
    costs: Annotated[list[float], MAX_PLACES]
    first_exits: Annotated[list[i8], MAX_PLACES]


def take_stock(state: State, content: Content, mind: Mind, style: int) -> None:
    seat = state.flow.seat
    player = state.players[seat]
    mind.seat, mind.here, mind.cards = seat, player.place, player.action_cards
    mind.caution, mind.boldness = _CAUTION[style], _BOLDNESS[style]
    mind.caution *= w.TEAM_CAUTION if content.mode == Mode.COOP else 1.0
    spare = content.serious_wounds - player.serious_wounds
    wounded = w.THREE_WOUNDS if spare == 0 else w.TWO_WOUNDS if spare == 1 else w.ONE_WOUND
    mind.frailty = mind.caution * (wounded if player.serious_wounds else 1.0)
    mind.threat = threat_in(state, content, mind, player.place)
    unarmed = w.UNARMED * max(0, _ARMED - ammo_of(player))
    mind.meeting = w.ADULT * mind.frailty * (w.ENCOUNTER + unarmed)
    restless = state.bag & (content.tokens_of[Kind.ADULT] | content.tokens_of[Kind.BREEDER])
    mind.unrest = restless.bit_count() / state.bag.bit_count()
    mind.team = state.everyone if content.mode == Mode.COOP else bit(seat)
    mind.goal = mind.heading = mind.way_out = mind.deliver_to = NONE


def ammo_of(player: Player) -> int:
    return sum(held.ammo for held in player.held)


def attack_cost(state: State, content: Content, mind: Mind, kind: int) -> float:
    if kind == Kind.LARVA:
        return w.LARVA * mind.caution * (0.3 if state.players[mind.seat].larva else 1.0)
    return w.ADULT * _MENACE[kind] * mind.frailty


def threat_in(state: State, content: Content, mind: Mind, place: int) -> float:
    threat = 0.0
    for figure in each(intruders_in(state, bit(place))):
        threat += attack_cost(state, content, mind, state.intruders[figure].kind)
    return threat


def wound_cost(state: State, content: Content, mind: Mind) -> float:
    dying = state.players[mind.seat].serious_wounds >= content.serious_wounds
    return 100.0 if dying else w.LIGHT_WOUND * mind.frailty


def _prowlers(state: State, content: Content, mind: Mind, place: int) -> int:
    """How many neighbours would hold intruders out of combat, with the player in a place."""
    deserted = bit(mind.here) if place != mind.here and not state.company(mind.seat) else 0
    return (
        neighbours(state, content, place) & state.infested & (~state.crewed | deserted)
    ).bit_count()


def roll_cost(
    state: State, content: Content, mind: Mind, place: int, hand: int, more: int = 0
) -> float:
    """What a noise roll in a room risks, with so many cards in hand and `more` noise."""
    meeting = mind.meeting + w.ADULT * mind.frailty * w.SURPRISE * max(0, _SAFE_HAND - hand)
    meeting += w.EMPTY_HAND * w.ADULT * (hand <= 0)
    cost = 0.2 * min(EXITS, noisy_exits(state, content, place) + more) * meeting
    danger = 0.2 if state.players[mind.seat].slimed else 0.1
    drawn = _prowlers(state, content, mind, place)
    return cost + danger * meeting * (w.DRAWN * drawn if drawn else w.UPROAR)


def exposure(
    state: State, content: Content, mind: Mind, place: int, spent: int, more: int = 0
) -> float:
    """What the event phase risks for one who waits in a room without an intruder."""
    if has(state.infested, place):
        return 0.0
    hand = len(state.players[mind.seat].hand) - spent
    prowlers = _prowlers(state, content, mind, place)
    rollers = without(state.places[place].crew, mind.seat).bit_count()
    visit = mind.meeting * (w.PROWLER * prowlers + w.CROWD * mind.unrest * rollers)
    return visit + w.EXPOSURE * mind.unrest * roll_cost(state, content, mind, place, hand, more)


def infection_risk(state: State, content: Content, player: Player) -> float:
    """The chance of dying in the contamination check, or of a Larva before it."""
    return min(1.0, final_scan_risk(state, content, player) + w.ECLOSION * player.larva)


def engine_odds(state: State, content: Content, seat: int, engine: int) -> float:
    """Others are assumed to repair rather than to break, and to tell the truth."""
    if state.players[seat].knows_engine(engine):
        return float(state.players[seat].engine_beliefs[engine] == Belief.WORKING)
    if has(state.handled_engines, engine):
        return 0.97
    for other in range(state.seats):
        claim = state.players[other].engine_claims[engine]
        if other != seat and claim != Belief.UNKNOWN:
            return 0.95 if claim == Belief.WORKING else 0.05
    return content.engine_odds / PERCENT


def engines_odds(
    state: State, content: Content, seat: int, engine: int = NONE, works: float = 1.0
) -> float:
    """The chance that enough engines work, supposing that of one of them."""
    a = works if engine == 0 else engine_odds(state, content, seat, 0)
    b = works if engine == 1 else engine_odds(state, content, seat, 1)
    c = works if engine == 2 else engine_odds(state, content, seat, 2)
    if content.engines_needed == ENGINES:
        return a * b * c
    if content.engines_needed == 2:
        return a * b + a * c + b * c - 2 * a * b * c
    return 1 - (1 - a) * (1 - b) * (1 - c) * content.engines_needed


def course_odds(state: State, content: Content, seat: int, worlds: int) -> float:
    if has(state.coordinates_knowers, seat):
        return float(has(worlds, content.coordinates[state.coordinates].worlds[state.destination]))
    cockpit = places_that(state, content, seat, Verb.SET_DESTINATION)
    # One who looked and then walked away, or moved the marker, presumably chose Earth.
    settled = any(
        other == state.course_setter or not has(cockpit, state.players[other].place)
        for other in each(state.coordinates_knowers)
    )
    if settled:
        doubt = 0.0 if content.mode == Mode.COOP else min(1.0, w.DOUBT)
        return 1 - doubt if has(worlds, World.EARTH) else 0.1
    return 0.25
