"""Moving, exploring, noise and encounters."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import LARGEST_NUMBER
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import EXITS, Colour, Corridors, Find, Kind, Mode, Noise, Reaction
from meeplegym.envs.nemesis.rules.attacks import IntruderAttack
from meeplegym.envs.nemesis.rules.endings import demand_objectives, lift_character, place_character
from meeplegym.envs.nemesis.rules.intruders import bring_forth, converge, intruders_in, peek_token
from meeplegym.envs.nemesis.rules.queries import crew_in, working_computers
from meeplegym.envs.nemesis.rules.reactions import may_react, offer_reactions, react
from meeplegym.envs.nemesis.rules.registry import Pick, always_offer, can, run_script, steps, word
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


class Entry(Frame, stored_in="a b c d"):
    op: Op = Op.ENTER
    place: int
    corridor: int = NONE
    manner: Manner = Manner.NOISY
    followers: int = 0


class Sending(Frame, stored_in="a"):
    op: Op = Op.SEND
    traveller: int


class Consent(Frame, stored_in="a b"):
    """Whether the seat accepts the treatment or the escort of the word `node`."""

    op: Op = Op.CONSENT
    helper: int
    exit: int = 0


class NoiseRoll(Frame, stored_in="a"):
    op: Op = Op.NOISE
    is_reroll: bool


class NoiseResult(Frame, stored_in="a"):
    op: Op = Op.NOISE_RESULT
    result: int


class Encounter(Frame, stored_in="a"):
    op: Op = Op.ENCOUNTER
    queen_drawn: bool


def go(state: State, entry: Entry, safe: bool = False) -> None:
    if state.in_combat(entry.seat) and not safe:
        foes = intruders_in(state, bit(state.players[entry.seat].place))
        state.emit(events.FLEES, entry.seat)
        state.then(IntruderAttack(seat=entry.seat, intruders=foes))
    state.then(entry)


def go_through(
    state: State,
    content: Content,
    seat: int,
    exit_: int,
    manner: Manner,
    safe: bool = False,
    followers: int = 0,
) -> None:
    here = content.places[state.players[seat].place]
    place, corridor = here.beyond[exit_], here.corridor[exit_]
    go(
        state,
        Entry(seat=seat, place=place, corridor=corridor, manner=manner, followers=followers),
        safe,
    )


def _step_into(state: State, content: Content, seat: int, place: int) -> None:
    lift_character(state, seat)
    place_character(state, seat, place)
    state.emit(events.MOVES, seat, state.called(place))
    if content.rooms[state.places[place].room].traits.amounts[Trait.SLIMY]:
        set_slime(state, seat, True)


def _explore(state: State, content: Content, seat: int, place: int, corridor: int) -> int:
    """Reveal a room, and give the noise result that its token stands for, or NONE."""
    spot = state.places[place]
    token = content.exploration[spot.token]
    turn_face_up(state, content, place)
    spot.room_knowers = spot.token_knowers = EVERYONE
    if content.rooms[spot.room].colour != Colour.NONE:
        spot.items = (token.items + 1) // 2 if content.mode == Mode.SOLO else token.items
    state.emit(events.EXPLORES, seat, place, spot.room, spot.items, token.symbol)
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
def enter(state: State, content: Content, entry: Entry) -> None:
    seat, place = entry.seat, entry.place
    if not state.players[seat].active:
        return
    occupied, result = has(state.crewed | state.infested, place), NONE
    _step_into(state, content, seat, place)
    for follower in each(entry.followers):
        _step_into(state, content, follower, place)
    if not has(state.explored, place):
        result = _explore(state, content, seat, place, entry.corridor)
    if entry.manner == Manner.CAREFUL:
        state.then(Op.PLACE_NOISE, seat)
    elif entry.manner == Manner.NOISY and result != NONE:
        state.then(NoiseResult(seat=seat, result=result))
    elif entry.manner == Manner.NOISY and not occupied:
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
    manner = Manner.QUIET if effect.quiet else Manner.NOISY
    go_through(state, content, seat, exit_, manner, effect.safe)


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
    go(state, Entry(seat=seat, place=place))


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
    state.then(Sending(seat=seat, node=effect.number, traveller=other))


@steps.offers(Op.SEND)
def offer_destinations(state: State, content: Content, frame: Sending) -> None:
    state.offer_all(Act.EXIT, open_exits(state, content, state.players[frame.traveller].place))


@steps.takes(Op.SEND)
def direct(state: State, content: Content, frame: Sending, act: int, exit_: int) -> None:
    if content.effects[frame.node].verb == Verb.ORDER:
        go_through(state, content, frame.traveller, exit_, Manner.NOISY)
    else:
        state.then(Consent(seat=frame.traveller, node=frame.node, helper=frame.seat, exit=exit_))


always_offer(Op.CONSENT, Act.YES, Act.NO)


@steps.takes(Op.CONSENT)
def consent(state: State, content: Content, frame: Consent, act: int, item: int) -> None:
    effect, seat = content.effects[frame.node], frame.seat
    if act == Act.NO:
        state.emit(events.REFUSES, seat)
        if effect.verb == Verb.ESCORT:
            run_script(state, frame.helper, content.move_alone)
    elif effect.verb == Verb.TREAT:
        run_script(state, seat, effect.then)
    elif effect.together:
        go_through(state, content, frame.helper, frame.exit, Manner.NOISY, True, bit(seat))
    else:
        go_through(state, content, seat, frame.exit, Manner.NOISY, safe=True)


# Noise


@word(Verb.NOISE)
def be_noisy(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.then(Op.NOISE, seat)


@steps.does(Op.NOISE)
def roll_noise(state: State, content: Content, frame: NoiseRoll) -> None:
    if has(state.awake, frame.seat):
        result = content.noise_die[state.stream(Luck.NOISE).below(len(content.noise_die))]
        state.emit(events.ROLLS_NOISE, frame.seat, result)
        if not frame.is_reroll and may_react(
            state, content, frame.seat, bit(Reaction.REROLL_NOISE)
        ):
            state.then(NoiseResult(op=Op.REROLL_NOISE, seat=frame.seat, result=result))
        else:
            _resolve_noise(state, content, frame.seat, result)


@steps.offers(Op.REROLL_NOISE, silent=Act.PASS)
def offer_reroll(state: State, content: Content, frame: Frame) -> None:
    offer_reactions(state, content, frame.seat, bit(Reaction.REROLL_NOISE))


@steps.takes(Op.REROLL_NOISE)
def reroll_noise(state: State, content: Content, frame: NoiseResult, act: int, row: int) -> None:
    if act == Act.PASS:
        state.carry_on(Op.NOISE_RESULT, frame)
    else:
        react(state, content, frame.seat, act, row)
        state.then(NoiseRoll(seat=frame.seat, is_reroll=True))


@steps.does(Op.NOISE_RESULT)
def accept_noise(state: State, content: Content, frame: NoiseResult) -> None:
    _resolve_noise(state, content, frame.seat, frame.result)


def _resolve_noise(state: State, content: Content, seat: int, result: int) -> None:
    if result < EXITS:
        _make_noise(state, content, seat, result)
    elif result == Noise.DANGER or state.players[seat].slimed:
        if result == Noise.SILENCE:
            state.emit(events.SLIME_BETRAYS, seat)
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
        state.emit(events.NOISE_AGAIN, seat, state.called(place), exit_)
        encounter(state, content, seat)
    else:
        state.noise |= Corridors.only(corridor)
        state.emit(events.NOISE, seat, state.called(place), exit_)


def encounter(state: State, content: Content, seat: int, queen: bool = False) -> None:
    if not content.official:
        demand_objectives(state)
    state.then(Encounter(seat=seat, queen_drawn=queen))


@steps.does(Op.ENCOUNTER)
def meet(state: State, content: Content, frame: Encounter) -> None:
    player = state.players[frame.seat]
    if not has(state.awake, frame.seat):
        return
    state.emit(events.ENCOUNTER, frame.seat, state.called(player.place))
    state.encounters = min(state.encounters + 1, LARGEST_NUMBER)
    state.noise &= ~content.places[player.place].corridors
    if frame.queen_drawn:
        token = state.stream(Luck.BAG).member(state.bag & content.tokens_of[Kind.QUEEN])
    else:
        token = peek_token(state, content)
    figure = bring_forth(state, content, token, player.place)
    if figure != NONE and len(player.hand) < surprise_number(state, content, token):
        state.emit(events.SURPRISED, frame.seat, surprise_number(state, content, token))
        state.then(IntruderAttack(seat=frame.seat, intruders=bit(figure), surprise=True))


def surprise_number(state: State, content: Content, token: int) -> int:
    printed = content.tokens[token].surprise
    return min(printed, max(1, printed - state.flaw(Trait.SLOW)))
