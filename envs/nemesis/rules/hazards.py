"""The words that cause or clear fires and malfunctions."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Places
from meeplegym.envs.nemesis.rules.queries import working_computers
from meeplegym.envs.nemesis.rules.registry import Pick, can, word
from meeplegym.envs.nemesis.rules.ship import break_room, breakable, extinguish, ignite
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


@can(Verb.REPAIR)
def broken_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return has(state.broken, state.players[seat].place)


@word(Verb.REPAIR)
def repair(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.broken &= ~Places.only(state.players[seat].place)
    state.emit(events.REPAIRS, seat, state.called(state.players[seat].place))


@can(Verb.SABOTAGE)
def breakable_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return breakable(state, content, state.players[seat].place)


@can(Verb.HACK, pick=Pick.PLACE)
def hackable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return sum(bit(p) for p in each(working_computers(state)) if breakable(state, content, p))


@word(Verb.SABOTAGE, Verb.HACK)
def sabotage(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    break_room(state, content, place if effect.verb == Verb.HACK else state.players[seat].place)


@can(Verb.PUT_OUT_FIRE, Verb.START_FIRE)
def fire_would_change(
    state: State, content: Content, seat: int, effect: Effect, remote: int
) -> int:
    return has(state.burning, state.players[seat].place) == (effect.verb == Verb.PUT_OUT_FIRE)


@word(Verb.PUT_OUT_FIRE, Verb.START_FIRE)
def change_fire(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    if effect.verb == Verb.START_FIRE:
        ignite(state, content, state.players[seat].place)
    else:
        extinguish(state, state.players[seat].place)
