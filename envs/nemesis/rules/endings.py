"""The moments that stop play: the choice of objectives, and the end of the game."""

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import End, Places, Status
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.state import Frame, Op, State


def demand_objectives(state: State) -> None:
    """The first time, have everyone keep one objective."""
    if not state.objectives_due:
        state.objectives_due = True
        for seat in state.in_order(state.everyone):
            state.then(Op.OBJECTIVE, seat)


@steps.offers(Op.OBJECTIVE)
def offer_objectives(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if player.kept == NONE and player.status != Status.DEAD:
        for objective in player.objectives:
            state.offer(Act.OBJECTIVE, objective)


@steps.takes(Op.OBJECTIVE)
def keep_objective(state: State, content: Content, frame: Frame, act: int, objective: int) -> None:
    player = state.players[frame.seat]
    player.kept = 0 if player.objectives[0] == objective else 1
    player.kept_knowers = bit(frame.seat)
    state.emit(events.KEEPS_OBJECTIVE, frame.seat, objective, to=bit(frame.seat))


def end_game(state: State, reason: End) -> None:
    """Drop all pending work, and go to the victory check."""
    if reason in (End.SELF_DESTRUCT, End.FIRE, End.MALFUNCTION) and not state.ship_destroyed:
        state.ship_destroyed, state.end_reason = True, reason
    elif not state.ending:
        state.end_reason = reason
    if not state.ending:
        state.ending = True
        state.abandon_work()
        state.then(Op.CASUALTIES)


def jump(state: State, reason: End) -> None:
    end_game(state, End.SELF_DESTRUCT if state.self_destruct else reason)


def place_character(state: State, seat: int, place: int) -> None:
    state.players[seat].place, state.players[seat].status = place, Status.ACTIVE
    state.places[place].crew |= bit(seat)
    state.crewed |= Places.only(place)


def lift_character(state: State, seat: int) -> None:
    place = state.players[seat].place
    state.places[place].crew &= ~bit(seat)
    if not state.places[place].crew:
        state.crewed &= ~Places.only(place)


def survivors(state: State) -> int:
    return sum(bit(s) for s in range(state.seats) if state.players[s].status != Status.DEAD)


def retire(state: State, seat: int, status: Status) -> None:
    """Take a character out of play. The game ends with the last one awake."""
    lift_character(state, seat)
    player = state.players[seat]
    player.left_in_round = state.round if has(state.awake, seat) else player.left_in_round
    player.status = status
    state.awake &= ~bit(seat)
    if not state.awake and not state.ending:
        jump(state, End.EVACUATED if survivors(state) else End.CREW_DEAD)
