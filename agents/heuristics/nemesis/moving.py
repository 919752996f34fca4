"""What staying in a room, or leaving it, is worth."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    ammo_of,
    exposure,
    roll_cost,
    threat_in,
    wound_cost,
)
from meeplegym.envs.core.bits import has
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.rules.movement import Manner
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State


def arrival_worth(
    state: State, content: Content, mind: Mind, place: int, manner: int, spent: int
) -> float:
    """What is risked by entering a room with so many cards spent."""
    player, left = state.players[mind.seat], mind.cards - spent
    worth = 0.0
    if has(state.infested, place):
        armed = left >= 2 and any(held.ammo >= 2 for held in player.held)
        worth -= threat_in(state, content, mind, place) * (
            w.STORMING if armed else 1.0 if left else 1.8
        )
    elif manner == Manner.NOISY and not has(state.crewed, place):
        # One who meets an intruder with no card left must wait for its attack.
        helpless = 1 + w.SPENT * max(0, 2 - left)
        worth -= helpless * roll_cost(state, content, mind, place, len(player.hand) - spent)
    lingering = w.PASSING_THROUGH if left > 1 and place != mind.goal and not mind.camping else 1.0
    marker = manner == Manner.CAREFUL or (manner == Manner.NOISY and not has(state.crewed, place))
    worth -= lingering * exposure(state, content, mind, place, spent, marker)
    worth -= w.UNKNOWN_ROOM * (not has(state.explored, place)) * (1.0 if manner else 1.5)
    if has(state.burning, place):
        worth -= wound_cost(state, content, mind) * (
            1.0 if state.actions_left <= 1 or left <= 0 else 0.2
        )
    if (
        has(state.explored, place)
        and content.rooms[state.places[place].room].traits.amounts[Trait.SLIMY]
    ):
        worth -= w.WASH * (not player.slimed)
    company = has(state.crewed, place) * w.COMPANY
    return worth + company - 100.0 * (state.airlock == place)


def _stay_cost(state: State, content: Content, mind: Mind) -> float:
    burning = has(state.burning, mind.here)
    return wound_cost(state, content, mind) * burning + 100.0 * (state.airlock == mind.here)


def pass_worth(state: State, content: Content, mind: Mind, spent: int = 0) -> float:
    waiting = exposure(state, content, mind, mind.here, spent) + _camp_cost(
        content, mind, mind.here
    )
    # An intruder in combat never leaves, so one who cannot fight it gains nothing by waiting.
    linger = w.LINGER + w.STALEMATE * (ammo_of(state.players[mind.seat]) == 0)
    return -linger * mind.threat - _stay_cost(state, content, mind) - waiting


def _camp_cost(content: Content, mind: Mind, place: int) -> float:
    """Waiting is best next door to the Hibernatorium, which stays quiet then."""
    return w.CAMP * abs(content.places[mind.goal].distance[place] - 1) * mind.camping


def card_price(mind: Mind) -> float:
    return w.IDLE_CARD if mind.camping and not mind.threat else w.CARD + mind.haste * w.HASTY_CARD


def move_worth(
    state: State, content: Content, mind: Mind, exit_: int, manner: int, spent: int
) -> float:
    place = content.places[mind.here].beyond[exit_]
    worth = arrival_worth(state, content, mind, place, manner, spent)
    stride = (w.STRIDE * mind.frailty + mind.haste) * (w.FLIGHT if mind.threat else 1.0)
    if exit_ == mind.heading:
        return worth + stride
    worth -= w.RETURN * mind.threat * (mind.goal == mind.here and not mind.camping)
    distance = content.places[mind.goal].distance
    nearer = distance[mind.here] - distance[place]
    along = 0.0 if mind.camping else w.SIDESTEP if nearer > 0 else w.BACKSTEP * nearer
    return worth - w.WANDER + stride * along - _camp_cost(content, mind, place)
