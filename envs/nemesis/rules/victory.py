"""The end of the game: who dies with it, the four checks, and objectives."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Fate, Mode, Status, World
from meeplegym.envs.nemesis.rules.cards import (
    contamination_in_hand,
    draw,
    reshuffle,
    scan_everything,
)
from meeplegym.envs.nemesis.rules.endings import retire, survivors
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import Frame, Op, State


def _perish(state: State, seats: int, cause: Fate) -> None:
    for seat in each(seats & survivors(state)):
        player = state.players[seat]
        player.fate = cause
        state.emit(events.DIES, seat, cause)
        state.asleep &= ~bit(seat)
        if player.status == Status.WAITING:
            state.pods[player.pod].crew &= ~bit(seat)
        retire(state, seat, Status.DEAD)


@steps.does(Op.CASUALTIES)
def count_casualties(state: State, content: Content, frame: Frame) -> None:
    state.emit(events.ENDS, NONE, state.end_reason)
    zero(state.deed)
    if state.ship_destroyed:
        _perish(state, state.awake | state.asleep, Fate.EXPLOSION)
    else:
        _perish(state, state.awake, Fate.JUMP)
    for seat in state.in_order(survivors(state)):
        state.then(Op.OBJECTIVE, seat)
    state.then(Op.VICTORY)


def _check_ship(state: State, content: Content) -> None:
    state.emit(
        events.WORKING_ENGINES, NONE, state.working_engines.bit_count(), content.engines_needed
    )
    if state.working_engines.bit_count() < content.engines_needed:
        state.ship_destroyed = True
        _perish(state, state.asleep, Fate.ENGINES)
        return
    state.arrival = content.coordinates[state.coordinates].worlds[state.destination]
    state.emit(events.ARRIVES, NONE, state.arrival)
    for seat in each(state.asleep):
        if not has(safe_worlds(content, state.players[seat].objective), state.arrival):
            _perish(state, bit(seat), Fate.DESTINATION)


def safe_worlds(content: Content, objective: int) -> int:
    """Where a sleeper with an objective wakes up."""
    return bit(World.EARTH) | content.objectives[objective].worlds


def _check_contamination(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    if scan_everything(state, seat) or player.larva:
        state.emit(events.FINAL_SCAN, seat, content.final_scan)
        reshuffle(state, seat, True)
        draw(state, seat, content.final_scan)
        if contamination_in_hand(player):
            _perish(state, bit(seat), Fate.CONTAMINATION)


@steps.does(Op.VICTORY)
def check_victory(state: State, content: Content, frame: Frame) -> None:
    if survivors(state) and not state.ship_destroyed:
        _check_ship(state, content)
    for seat in state.in_order(survivors(state)):
        _check_contamination(state, content, seat)
    together, alive, met = content.mode == Mode.COOP, survivors(state), 0
    for owner in each(state.everyone if together and alive else alive):
        objective = state.players[owner].objective
        if objective_met(state, content, owner, objective):
            met |= bit(owner)
        state.emit(events.JUDGED, owner, objective, has(met, owner))
    state.finish(state.end_reason, met if met == state.everyone or not together else 0)


def signals_needed(state: State, content: Content) -> int:
    """In co-op, how many different characters must send the signal."""
    return sum(
        content.objectives[state.players[s].objective].needs_signal for s in range(state.seats)
    )


def signals_sent(state: State) -> int:
    return sum(state.players[seat].signal for seat in range(state.seats))


def _delivered(state: State, thing: int, room: int) -> bool:
    place = state.place_of[room]
    return place != NONE and has(state.places[place].things, thing)


def _holders(state: State, content: Content, seat: int) -> int:
    """In co-op, any survivor can meet any objective."""
    return survivors(state) & (EVERYONE if content.mode == Mode.COOP else bit(seat))


def goal_met(state: State, content: Content, seat: int, goal: Effect) -> bool:
    match goal.verb:
        case Goal.SIGNAL:
            if content.mode == Mode.COOP:
                return signals_sent(state) >= max(1, signals_needed(state, content))
            return state.players[seat].signal
        case Goal.SHIP_REACHES:
            return state.arrival == goal.world
        case Goal.SHIP_DESTROYED:
            return state.ship_destroyed
        case Goal.NEST_DESTROYED:
            return state.ship_destroyed or state.nest_eggs == 0
        case Goal.QUEEN_DEAD:
            return state.ship_destroyed or state.queen_dead
        case Goal.ALL_EXPLORED:
            return state.explored == content.all_places
        case Goal.SOLE_SURVIVOR:
            return survivors(state) & ~bit(seat) == 0
        case Goal.OTHERS_SURVIVE:
            return (survivors(state) & ~bit(seat)).bit_count() >= goal.amount
        case Goal.PLAYER_DIES:
            alive = survivors(state)
            return all(state.players[other].number != goal.amount for other in each(alive))
        case Goal.CARRY:
            holders = _holders(state, content, seat)
            return any(state.players[holder].carries(goal.thing) for holder in each(holders))
        case Goal.DELIVER:
            return _delivered(state, goal.thing, goal.room)
        case Goal.ESCAPE_WITH_ITEMS:
            return any(
                state.players[holder].status == Status.ESCAPED
                and item_count(state.players[holder]) >= goal.amount
                for holder in each(_holders(state, content, seat))
            )
        case Goal.WEAKNESS:
            return has(state.revealed, goal.specimen)
    return state.revealed.bit_count() >= goal.amount


def _all_met(state: State, content: Content, seat: int, script: int) -> bool:
    return script != NO_EFFECT and all(
        goal_met(state, content, seat, goal) for goal in chain(content.effects, script)
    )


def objective_met(state: State, content: Content, seat: int, objective: int) -> bool:
    data = content.objectives[objective]
    return _all_met(state, content, seat, data.goal) or _all_met(
        state, content, seat, data.alternative
    )
