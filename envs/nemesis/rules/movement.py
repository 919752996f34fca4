"""Moving, exploring, noise and encounters."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import LARGEST_NUMBER
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import EXITS, Colour, Find, Kind, Mode, Noise, Reaction
from meeplegym.envs.nemesis.rules.endings import demand_objectives, lift_character, place_character
from meeplegym.envs.nemesis.rules.intruders import bring_forth, converge, intruders_in, peek_token
from meeplegym.envs.nemesis.rules.queries import crew_in, working_computers
from meeplegym.envs.nemesis.rules.reactions import may_react, offer_reactions, react
from meeplegym.envs.nemesis.rules.registry import Pick, can, steps, word
from meeplegym.envs.nemesis.rules.ship import (
    break_room,
    close_door,
    exits_among,
    ignite,
    neighbours,
    noise_all_around,
    open_exits,
    turn_face_up,
)
from meeplegym.envs.nemesis.rules.wounds import set_slime
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Frame, Luck, Op, State
from meeplegym.envs.nemesis.vocabulary import Route, Verb


class Manner(IntEnum):
    NOISY = 0
    QUIET = auto()
    CAREFUL = auto()


def go(state: State, seat: int, place: int, corridor: int, manner: int, safe: bool = False) -> None:
    if state.in_combat(seat) and not safe:
        state.then(Op.ATTACK, seat, intruders=intruders_in(state, bit(state.players[seat].place)))
    state.then(Op.ENTER, seat, a=place, b=corridor, c=manner)


def go_through(
    state: State, content: Content, seat: int, exit_: int, manner: int, safe: bool = False
) -> None:
    here = content.places[state.players[seat].place]
    go(state, seat, here.beyond[exit_], here.corridor[exit_], manner, safe)


def _step_into(state: State, content: Content, seat: int, place: int) -> None:
    lift_character(state, seat)
    place_character(state, seat, place)
    state.emit(events.MOVES, seat, place)
    if content.rooms[state.places[place].room].traits.amounts[Trait.SLIMY]:
        set_slime(state, seat, True)


def _explore(state: State, content: Content, seat: int, place: int, corridor: int) -> int:
    """Reveal a room, and give the noise result that its token stands for, or NONE."""
    spot = state.places[place]
    token = content.exploration[spot.token]
    turn_face_up(state, content, place)
    state.emit(events.EXPLORES, seat, place, spot.room, spot.token)
    spot.room_knowers = spot.token_knowers = EVERYONE
    if content.rooms[spot.room].colour != Colour.NONE:
        spot.items = (token.items + 1) // 2 if content.mode == Mode.SOLO else token.items
    match token.symbol:
        case Find.FIRE:
            ignite(state, content, place)
        case Find.MALFUNCTION:
            break_room(state, content, place)
        case Find.SLIME:
            set_slime(state, seat, True)
        case Find.DOOR:
            if corridor != NONE and not has(state.destroyed, corridor):
                close_door(state, content, corridor)
        case Find.SILENCE:
            return Noise.SILENCE
        case Find.DANGER:
            return Noise.DANGER
    return NONE


@steps.does(Op.ENTER)
def enter(state: State, content: Content, frame: Frame) -> None:
    """`a` is the place, `b` the corridor or NONE, `c` the manner, `d` the set of followers."""
    seat, place = frame.seat, frame.a
    if not state.players[seat].active:
        return
    occupied = has(state.crewed | state.infested, place)
    _step_into(state, content, seat, place)
    for follower in each(frame.d):
        _step_into(state, content, follower, place)
    result = NONE if has(state.explored, place) else _explore(state, content, seat, place, frame.b)
    if frame.c == Manner.CAREFUL:
        state.then(Op.PLACE_NOISE, seat)
    elif frame.c == Manner.NOISY and result != NONE:
        state.then(Op.NOISE_RESULT, seat, a=result)
    elif frame.c == Manner.NOISY and not occupied:
        state.then(Op.NOISE, seat)


@can(Verb.MOVE, Verb.LURE, pick=Pick.EXIT)
def ways_out(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    place = state.players[seat].place
    exits = open_exits(state, content, place)
    if effect.verb == Verb.MOVE:
        return exits
    beyond = content.places[place].beyond
    return sum(
        bit(e) for e in each(exits) if neighbours(state, content, beyond[e]) & state.infested
    )


@word(Verb.MOVE)
def move(state: State, content: Content, seat: int, effect: Effect, exit_: int) -> None:
    go_through(
        state, content, seat, exit_, Manner.QUIET if effect.quiet else Manner.NOISY, effect.safe
    )


def careful_exits(state: State, content: Content, seat: int) -> int:
    place = state.players[seat].place
    return sum(
        bit(exit_)
        for exit_ in each(0 if state.in_combat(seat) else open_exits(state, content, place))
        if content.places[content.places[place].beyond[exit_]].corridors & ~state.noise
    )


@can(Verb.MOVE_CAREFULLY, pick=Pick.EXIT)
def quiet_ways(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return careful_exits(state, content, seat)


@word(Verb.MOVE_CAREFULLY)
def move_carefully(state: State, content: Content, seat: int, effect: Effect, exit_: int) -> None:
    go_through(state, content, seat, exit_, Manner.CAREFUL)


@steps.offers(Op.PLACE_NOISE)
def offer_quiet_exits(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.EXIT, exits_among(content, state.players[frame.seat].place, ~state.noise))


@steps.takes(Op.PLACE_NOISE)
def place_noise(state: State, content: Content, frame: Frame, act: int, exit_: int) -> None:
    _make_noise(state, content, frame.seat, exit_)


@can(Verb.TRAVEL, pick=Pick.PLACE)
def far_rooms(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    place = state.players[seat].place
    linked = content.vent_places if effect.route == Route.VENT else state.coloured[Colour.YELLOW]
    return linked & ~bit(place) if has(linked, place) else 0


@word(Verb.TRAVEL)
def travel(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    go(state, seat, place, NONE, Manner.NOISY)


def within_earshot(state: State, seat: int) -> int:
    """The other characters whom an order or a rally reaches."""
    others = state.company(seat)
    if state.players[seat].trait(Trait.INTERCOM):
        others |= crew_in(state, working_computers(state)) & ~bit(seat)
    return others


@can(Verb.ORDER, Verb.ESCORT, pick=Pick.SEAT)
def movable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    others = within_earshot(state, seat) if effect.verb == Verb.ORDER else state.company(seat)
    return sum(bit(o) for o in each(others) if open_exits(state, content, state.players[o].place))


@word(Verb.ORDER, Verb.ESCORT)
def send(state: State, content: Content, seat: int, effect: Effect, other: int) -> None:
    state.then(Op.SEND, seat, effect.number, other)


@steps.offers(Op.SEND)
def offer_destinations(state: State, content: Content, frame: Frame) -> None:
    """`a` is the character to be moved."""
    state.offer_all(Act.EXIT, open_exits(state, content, state.players[frame.a].place))


@steps.takes(Op.SEND)
def direct(state: State, content: Content, frame: Frame, act: int, exit_: int) -> None:
    if content.effects[frame.node].verb == Verb.ORDER:
        go_through(state, content, frame.a, exit_, Manner.NOISY)
    else:
        state.then(Op.CONSENT, frame.a, frame.node, frame.seat, exit_)


@steps.takes(Op.CONSENT)
def consent(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    """`a` is who offers a treatment or an escort, and `b` the escort's exit."""
    effect, seat = content.effects[frame.node], frame.seat
    if act == Act.NO:
        state.emit(events.REFUSES, seat)
        if effect.verb == Verb.ESCORT:
            state.then(Op.EFFECT, frame.a, content.move_alone)
    elif effect.verb == Verb.TREAT:
        state.then(Op.EFFECT, seat, effect.then)
    elif effect.together:
        go_through(state, content, frame.a, frame.b, Manner.NOISY, True)
        state.frames.top.d = bit(seat)
    else:
        go_through(state, content, seat, frame.b, Manner.NOISY, True)


# Noise


@word(Verb.NOISE)
def be_noisy(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.then(Op.NOISE, seat)


@steps.does(Op.NOISE)
def roll_noise(state: State, content: Content, frame: Frame) -> None:
    """`a` says whether this is a reroll."""
    if has(state.awake, frame.seat):
        result = content.noise_die[state.stream(Luck.NOISE).below(len(content.noise_die))]
        state.emit(events.ROLLS_NOISE, frame.seat, result)
        if not frame.a and may_react(state, content, frame.seat, bit(Reaction.REROLL_NOISE)):
            state.then(Op.REROLL_NOISE, frame.seat, a=result)
        else:
            _resolve_noise(state, content, frame.seat, result)


@steps.offers(Op.REROLL_NOISE, silent=Act.PASS)
def offer_reroll(state: State, content: Content, frame: Frame) -> None:
    """`a` is the result."""
    offer_reactions(state, content, frame.seat, bit(Reaction.REROLL_NOISE))


@steps.takes(Op.REROLL_NOISE)
def reroll_noise(state: State, content: Content, frame: Frame, act: int, row: int) -> None:
    if act == Act.PASS:
        state.then(Op.NOISE_RESULT, frame.seat, a=frame.a)
    else:
        react(state, content, frame.seat, act, row)
        state.then(Op.NOISE, frame.seat, a=True)


@steps.does(Op.NOISE_RESULT)
def accept_noise(state: State, content: Content, frame: Frame) -> None:
    _resolve_noise(state, content, frame.seat, frame.a)


def _resolve_noise(state: State, content: Content, seat: int, result: int) -> None:
    if result < EXITS:
        _make_noise(state, content, seat, result)
    elif result == Noise.DANGER or state.players[seat].slimed:
        place = state.players[seat].place
        responders = danger_responders(state, content, place)
        if responders:
            converge(state, content, responders, place)
        else:
            noise_all_around(state, content, place)


def danger_responders(state: State, content: Content, place: int) -> int:
    near = content.places[place].adjacent if content.official else neighbours(state, content, place)
    return intruders_in(state, near & ~state.crewed)


def _make_noise(state: State, content: Content, seat: int, exit_: int) -> None:
    place = state.players[seat].place
    corridor = content.places[place].corridor[exit_]
    if has(state.noise, corridor):
        encounter(state, content, seat)
    else:
        state.noise |= bit(corridor)
        state.emit(events.NOISE, seat, place, exit_)


def encounter(state: State, content: Content, seat: int, queen: bool = False) -> None:
    if not content.official:
        demand_objectives(state)
    state.then(Op.ENCOUNTER, seat, a=queen)


@steps.does(Op.ENCOUNTER)
def meet(state: State, content: Content, frame: Frame) -> None:
    """`a` says that a Queen token has been drawn for it already."""
    player = state.players[frame.seat]
    if not has(state.awake, frame.seat):
        return
    state.emit(events.ENCOUNTER, frame.seat, player.place)
    state.encounters = min(state.encounters + 1, LARGEST_NUMBER)
    state.noise &= ~content.places[player.place].corridors
    if frame.a:
        token = state.stream(Luck.BAG).member(state.bag & content.tokens_of[Kind.QUEEN])
    else:
        token = peek_token(state, content)
    figure = bring_forth(state, content, token, player.place)
    if figure != NONE and len(player.hand) < surprise_number(state, content, token):
        state.then(Op.ATTACK, frame.seat, a=True, intruders=bit(figure))


def surprise_number(state: State, content: Content, token: int) -> int:
    printed = content.tokens[token].surprise
    return min(printed, max(1, printed - state.flaw(Trait.SLOW)))
