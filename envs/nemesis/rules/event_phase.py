"""The event phase: time, attacks, fire, the event card and the bag."""

from meeplegym.envs.core.bits import Bits, bit, each, first, has
from meeplegym.envs.core.knowledge import face_down
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import (
    VENTS,
    Afterwards,
    Colour,
    Corridors,
    End,
    Kind,
    Role,
    Thing,
)
from meeplegym.envs.nemesis.rules.attacks import assault, prey
from meeplegym.envs.nemesis.rules.cards import scan_pile, top_card
from meeplegym.envs.nemesis.rules.doors import open_airlock
from meeplegym.envs.nemesis.rules.endings import end_game, jump
from meeplegym.envs.nemesis.rules.intruders import (
    add_token,
    advance,
    draw_event,
    in_groups,
    in_sequence,
    injure,
    intruders_in,
    of_kinds,
    places_of,
    restock_events,
    return_to_bag,
    roaming,
    shuffle_events,
)
from meeplegym.envs.nemesis.rules.movement import encounter
from meeplegym.envs.nemesis.rules.pods import docked_pods, launch
from meeplegym.envs.nemesis.rules.queries import crew_in, holds, located
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.rules.ship import (
    break_room,
    destroy_eggs,
    egg_groups,
    exit_towards,
    ignite,
    neighbours,
    noise_all_around,
    open_door,
    set_self_destruct,
)
from meeplegym.envs.nemesis.rules.wounds import burst, infest, set_larva
from meeplegym.envs.nemesis.ship_vocabulary import Omen, Trait, Where
from meeplegym.envs.nemesis.state import MAX_OWNED, Frame, Luck, Op, State

omens = Interpreter(steps, Op.OMEN)


class SpentEvent(Frame, stored_in="a"):
    op: Op = Op.EVENT_DONE
    event: int


@steps.does(Op.EVENT_PHASE)
def start_event_phase(state: State, content: Content, frame: Frame) -> None:
    if state.airlock != NONE:
        open_airlock(state, content)
    if state.ending:
        return
    state.time -= 1
    if state.self_destruct == 1:
        end_game(state, End.SELF_DESTRUCT)
    elif not state.time:
        jump(state, End.JUMP)
    elif state.self_destruct:
        set_self_destruct(state, content, state.self_destruct - 1)
    if not state.no_attacks:
        assault(state, state.figures)
    if state.burning:
        state.then(Op.FIRE_DAMAGE)
    state.then(Op.EVENT)
    state.then(Op.DEVELOP_BAG)
    state.then(Op.ROUND)


@steps.does(Op.FIRE_DAMAGE)
def burn(state: State, content: Content, frame: Frame) -> None:
    damage = 1 + state.flaw(Trait.FLAMMABLE)
    if state.burning & state.infested:
        state.emit(events.SCORCHES)
    for figure in in_sequence(state, intruders_in(state, state.burning)):
        injure(state, content, figure, damage)
    for place in each(state.burning):
        for _ in range(damage):
            if egg_groups(state, content, place):
                destroy_eggs(state, place, first(egg_groups(state, content, place)), 1)


@steps.does(Op.EVENT)
def resolve_event(state: State, content: Content, frame: Frame) -> None:
    event = draw_event(state)
    if event == NONE:
        return
    data = content.events[event]
    state.emit(events.EVENT, NONE, event, event)
    for _, group in in_groups(state, of_kinds(state, roaming(state), data.movers)):
        advance(state, content, group, data.exit)
    omens.go_on(state, frame, data.effect)
    state.then(SpentEvent(event=event))


@steps.does(Op.EVENT_DONE)
def put_event_away(state: State, content: Content, frame: SpentEvent) -> None:
    match content.events[frame.event].afterwards:
        case Afterwards.DISCARD:
            state.event_discards.push(frame.event)
        case Afterwards.REMOVE:
            restock_events(state)
        case Afterwards.RESHUFFLE:
            state.events.push(face_down(frame.event))
            shuffle_events(state)


def rooms_where(state: State, content: Content, where: int) -> int:
    match where:
        case Where.BURNING_ROOMS:
            return state.burning
        case Where.ROOMS_WITH_LARGE_INTRUDERS:
            return places_of(state, of_kinds(state, state.figures, ~Bits.below(Kind.ADULT)))
        case Where.ROOMS_WITH_CHARACTERS:
            return state.crewed
        case Where.ROOMS_WITH_SLIMED_CHARACTERS:
            slimed = sum(bit(seat) for seat in each(state.awake) if state.players[seat].slimed)
            return sum(bit(p) for p in each(state.crewed) if state.places[p].crew & slimed)
        case Where.RED_ROOMS:
            return state.coloured[Colour.RED]
        case Where.YELLOW_ROOMS:
            return state.coloured[Colour.YELLOW]
        case Where.GREEN_ROOMS:
            return state.coloured[Colour.GREEN]
        case Where.YELLOW_COMPUTER_ROOMS:
            return state.coloured[Colour.YELLOW] & state.computers
        case Where.THE_FIRST_ROOM:
            return bit(first(state.explored))
        case Where.THE_NEST:
            return located(state, content, Role.NEST)
    return located(state, content, Role.HIBERNATORIUM)


def _strike_room(state: State, content: Content, omen: int, place: int) -> None:
    match omen:
        case Omen.MALFUNCTION:
            break_room(state, content, place)
        case Omen.IGNITE:
            ignite(state, content, place)
        case Omen.SPREAD_FIRE:
            for neighbour in each(neighbours(state, content, place)):
                ignite(state, content, neighbour)
        case Omen.BURN_ITEMS:
            state.places[place].items = 0
        case Omen.NOISE:
            noise_all_around(state, content, place)


@steps.does(Op.OMEN)
def resolve_omen(state: State, content: Content, frame: Frame) -> None:
    omens.run(state, content, frame, _omen)


def _omen(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    match effect.verb:
        case Omen.WHEN:
            omens.branch(state, frame, effect, holds(state, content, NONE, effect))
        case Omen.VENT_NOISE:
            if has(state.noise, VENTS):
                for seat in state.in_order(crew_in(state, content.vent_places)):
                    state.then(Op.NOISE, seat)
            state.noise |= Corridors.only(VENTS)
        case Omen.OPEN_DOORS:
            for corridor in each(state.closed):
                open_door(state, content, corridor)
        case Omen.START_SELF_DESTRUCT:
            if not state.self_destruct:
                set_self_destruct(state, content, content.self_destruct_time)
        case Omen.EJECT_POD:
            if docked_pods(state):
                launch(state, first(docked_pods(state)))
        case Omen.REGENERATE:
            for figure in each(state.figures):
                intruder = state.intruders[figure]
                intruder.injuries = max(0, intruder.injuries - effect.amount)
        case Omen.HUNT:
            _hunt(state, content)
        case Omen.LURK:
            for figure in each(roaming(state)):
                return_to_bag(state, content, figure)
        case Omen.PROTECT_EGGS:
            _protect_eggs(state, content)
        case Omen.HATCH:
            _hatch(state, content)
        case Omen.ECLOSE:
            for seat in state.in_order(crew_in(state, state.crewed)):
                _eclose(state, content, seat, effect.amount)
        case _:
            for place in each(rooms_where(state, content, effect.where)):
                _strike_room(state, content, effect.verb, place)


def _hunt(state: State, content: Content) -> None:
    for place, group in in_groups(state, of_kinds(state, roaming(state), bit(Kind.ADULT))):
        scented = neighbours(state, content, place) & state.crewed
        if scented:
            advance(state, content, group, exit_towards(content, place, first(scented)))


def _protect_eggs(state: State, content: Content) -> None:
    nest = located(state, content, Role.NEST)
    for seat in state.in_order(crew_in(state, state.crewed)):
        if has(nest, state.players[seat].place) or state.players[seat].carries(Thing.EGG):
            encounter(state, content, seat)


def _hatch(state: State, content: Content) -> None:
    if state.nest_eggs:
        state.nest_eggs, state.eggs = state.nest_eggs - 1, state.eggs - 1
        state.emit(events.EGGS, NONE, state.nest_eggs)
    present = crew_in(state, located(state, content, Role.NEST))
    helpless = sum(bit(seat) for seat in each(present) if not state.players[seat].action_cards)
    for seat in state.in_order(helpless):
        infest(state, seat)
    if not helpless:
        add_token(state, content, Kind.LARVA)


def _eclose(state: State, content: Content, seat: int, cards: int) -> None:
    if state.players[seat].larva:
        burst(state, content, seat)
        return
    drawn = scratch_pile(MAX_OWNED)
    for _ in range(cards):
        card = top_card(state, seat)
        if card != NONE:
            drawn.push(card)
    if scan_pile(state, seat, drawn):
        set_larva(state, seat, True)
    state.players[seat].discards.extend(drawn)


@steps.does(Op.DEVELOP_BAG)
def develop_bag(state: State, content: Content, frame: Frame) -> None:
    token = state.stream(Luck.BAG).member(state.bag)
    kind = content.tokens[token].kind
    state.emit(events.DEVELOPS, NONE, kind)
    if kind in (Kind.LARVA, Kind.CREEPER):
        state.bag &= ~bit(token)
        add_token(state, content, Kind.ADULT if kind == Kind.LARVA else Kind.BREEDER)
    elif kind == Kind.BLANK:
        add_token(state, content, Kind.ADULT)
    elif kind != Kind.QUEEN:
        for seat in state.in_order(state.awake):
            state.then(Op.UNREST, seat)
    elif located(state, content, Role.NEST) & state.crewed:
        encounter(state, content, prey(state, first(located(state, content, Role.NEST))), True)
    elif state.nest_eggs and state.eggs < content.egg_tokens:
        state.nest_eggs, state.eggs = state.nest_eggs + 1, state.eggs + 1
        state.emit(events.EGGS, NONE, state.nest_eggs)


@steps.does(Op.UNREST)
def stir(state: State, content: Content, frame: Frame) -> None:
    if not state.in_combat(frame.seat):
        state.then(Op.NOISE, frame.seat)
