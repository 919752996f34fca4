"""Intruders: the bag, figures on the map, their movement, injuries and deaths."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import bit, each, first, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.knowledge import face, face_down
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    MAX_COUNT,
    MAX_INTRUDERS,
    TARGET_RANKS,
    VENTS,
    Kind,
    Places,
    Status,
    Thing,
)
from meeplegym.envs.nemesis.rules.endings import demand_objectives
from meeplegym.envs.nemesis.rules.ship import (
    destroy_door,
    exit_towards,
    leave_pod,
    noise_all_around,
    put_object,
)
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Luck, State

_LARGE = bit(Kind.BREEDER) | bit(Kind.QUEEN)


def add_token(state: State, content: Content, kind: int) -> None:
    supply = content.tokens_of[kind] & ~state.bag
    if supply:
        state.bag |= bit(state.stream(Luck.SUPPLY).member(supply))


def peek_token(state: State, content: Content) -> int:
    """Draw a token. It stays in the bag until a rule sends it to the supply."""
    token = state.stream(Luck.BAG).member(state.bag)
    if content.tokens[token].kind == Kind.BLANK:
        state.emit(events.BLANK_TOKEN)
    else:
        state.emit(events.TOKEN, NONE, content.tokens[token].kind, content.tokens[token].surprise)
    return token


def intruders_in(state: State, places: int) -> int:
    if not places & state.infested:
        return 0
    return sum(bit(i) for i in each(state.figures) if has(places, state.intruders[i].place))


def of_kinds(state: State, figures: int, kinds: int) -> int:
    return sum(bit(i) for i in each(figures) if has(kinds, state.intruders[i].kind))


def places_of(state: State, figures: int) -> Places:
    places: Places = Places(0)
    for figure in each(figures):
        places |= Places.only(state.intruders[figure].place)
    return places


def roaming(state: State) -> int:
    """The intruders that are not in combat."""
    return intruders_in(state, ~state.crewed)


def first_intruder(state: State, figures: int) -> int:
    """The next in the default sequence: by room, then size, then arrival."""
    best, lowest = NONE, 0
    for figure in state.arrivals:
        rank = state.intruders[figure].place * len(Kind) - state.intruders[figure].kind
        if has(figures, figure) and (best == NONE or rank < lowest):
            best, lowest = figure, rank
    return best


def in_sequence(state: State, figures: int) -> Iterator[int]:
    while figures & state.figures:
        figure = first_intruder(state, figures)
        figures &= ~bit(figure)
        yield figure


def _arrive(state: State, figure: int, place: int) -> None:
    state.intruders[figure].place = place
    state.infested |= Places.only(place)
    state.intruded |= Places.only(place)
    for seat in each(state.awake):
        if state.players[seat].status == Status.WAITING and state.players[seat].place == place:
            leave_pod(state, seat)


def remove_figure(state: State, figure: int) -> None:
    state.figures &= ~bit(figure)
    state.arrivals.remove(figure)
    zero(state.intruders[figure])
    state.infested = places_of(state, state.figures)
    for frame in state.frames:
        frame.intruders &= ~bit(figure)


def return_to_bag(state: State, content: Content, figure: int) -> None:
    intruder = state.intruders[figure]
    state.emit(events.HIDES, NONE, intruder.kind, state.called(intruder.place))
    add_token(state, content, intruder.kind)
    remove_figure(state, figure)


def figure_free(state: State, content: Content, kind: int) -> bool:
    return of_kinds(state, state.figures, bit(kind)).bit_count() < content.figure_limits[kind]


def spawn(state: State, content: Content, kind: Kind, place: int) -> int:
    """Put a figure on the map and give its number, or NONE if none is free."""
    if kind == Kind.ADULT and not figure_free(state, content, kind):
        for adult in each(of_kinds(state, roaming(state), bit(Kind.ADULT))):
            return_to_bag(state, content, adult)
    if not figure_free(state, content, kind):
        return NONE
    figure = first(~state.figures)
    state.figures |= bit(figure)
    state.arrivals.push(figure)
    state.intruders[figure].kind = kind
    state.emit(events.APPEARS, NONE, kind, state.called(place))
    _arrive(state, figure, place)
    demand_objectives(state)
    return figure


def bring_forth(state: State, content: Content, token: int, place: int) -> int:
    """Resolve a drawn token in a room, and give the figure that appears, or NONE."""
    kind = content.tokens[token].kind
    if kind == Kind.BLANK:
        noise_all_around(state, content, place)
        if state.bag == bit(token):
            add_token(state, content, Kind.ADULT)
        return NONE
    figure = spawn(state, content, kind, place)
    state.bag &= ~bit(token)
    return figure


def advance(state: State, content: Content, group: int, exit_: int) -> None:
    """Move intruders that share a room through one of its exits."""
    place = state.intruders[first(group)].place
    corridor, beyond = content.places[place].corridor[exit_], content.places[place].beyond[exit_]
    if has(state.closed, corridor):
        if not state.flaw(Trait.STOPPED_BY_DOORS) or of_kinds(state, group, _LARGE):
            destroy_door(state, content, corridor)
        return
    for figure in each(group):
        if corridor == VENTS:
            return_to_bag(state, content, figure)
        else:
            state.emit(
                events.ADVANCES,
                NONE,
                state.intruders[figure].kind,
                state.called(place),
                state.called(beyond),
            )
            _arrive(state, figure, beyond)
    state.infested = places_of(state, state.figures)


def in_groups(state: State, figures: int) -> Iterator[tuple[int, int]]:
    """Each place and those of the figures that are in it, by room number."""
    while figures & state.figures:
        place = first(places_of(state, figures & state.figures))
        group = figures & intruders_in(state, bit(place))
        figures &= ~group
        yield place, group


def converge(state: State, content: Content, figures: int, goal: int) -> None:
    for place, group in in_groups(state, figures):
        advance(state, content, group, exit_towards(content, place, goal))


def shuffle_events(state: State) -> None:
    for index in range(len(state.events)):
        state.events[index] = face_down(face(state.events[index]))
    state.events.shuffle(state.stream(Luck.EVENTS))


def restock_events(state: State) -> None:
    for event in state.event_discards:
        state.events.push(face_down(event))
    state.event_discards.clear()
    shuffle_events(state)


def draw_event(state: State) -> int:
    if not state.events:
        restock_events(state)
    return face(state.events.pop()) if state.events else NONE


def draw_attack(state: State) -> int:
    if not state.attacks:
        state.attacks.shuffle_in(state.attack_discards, state.stream(Luck.ATTACKS))
    return state.attacks.pop()


def retreat(state: State, content: Content, figure: int) -> None:
    event = draw_event(state)
    if event != NONE:
        state.event_discards.push(event)
        exit_ = content.events[event].exit
        state.emit(events.RETREATS, NONE, state.intruders[figure].kind, exit_, event)
        advance(state, content, bit(figure), exit_)


def kill(state: State, figure: int, by: int = NONE) -> None:
    intruder = state.intruders[figure]
    state.emit(events.KILLED, NONE, intruder.kind, state.called(intruder.place))
    if intruder.kind != Kind.LARVA:
        put_object(state, intruder.place, Thing.CARCASS)
    if intruder.kind == Kind.QUEEN:
        state.queen_dead = True
    if by != NONE:
        state.players[by].kills = min(MAX_COUNT, state.players[by].kills + 1)
    remove_figure(state, figure)


def _toughness(state: State, content: Content, kind: int) -> int:
    """Draw the cards of an injury check, and give their total, or NONE for a retreat."""
    drawn = scratch_pile(2)
    for _ in range(2 if has(_LARGE, kind) else 1):
        drawn.push(draw_attack(state))
    total, arrow = 0, False
    for card in drawn:
        state.attack_discards.push(card)
        data = content.attacks[card]
        total, arrow = total + data.toughness, arrow or data.toughness == 0
        if data.toughness:
            state.emit(events.TOUGHNESS, NONE, data.row, data.toughness)
        else:
            state.emit(events.ARROW, NONE, data.row)
    return NONE if arrow else max(0, total - state.flaw(Trait.FRAIL))


def injure(
    state: State,
    content: Content,
    figure: int,
    injuries: int,
    by: int = NONE,
    repelled: bool = False,
) -> None:
    intruder = state.intruders[figure]
    if injuries:
        intruder.injuries = min(MAX_COUNT, intruder.injuries + injuries)
        state.emit(
            events.INJURED, NONE, intruder.kind, state.called(intruder.place), intruder.injuries
        )
        toughness = 0 if intruder.kind == Kind.LARVA else _toughness(state, content, intruder.kind)
        if toughness == NONE:
            repelled = True
        elif intruder.injuries >= toughness:
            kill(state, figure, by)
            return
    if repelled:
        retreat(state, content, figure)


def target_of(state: State, figure: int) -> int:
    """A figure's kind, and its rank by injuries among the like in its room."""
    intruder, worse = state.intruders[figure], 0
    for other in each(state.figures):
        rival = state.intruders[other]
        alike = rival.kind == intruder.kind and rival.place == intruder.place
        if alike and rival.injuries > intruder.injuries:
            worse |= bit(min(rival.injuries, MAX_INTRUDERS))
    return intruder.kind * TARGET_RANKS + min(worse.bit_count(), TARGET_RANKS - 1)


def intruder_targets(state: State, place: int) -> int:
    targets = 0
    for figure in each(intruders_in(state, bit(place))):
        targets |= bit(target_of(state, figure))
    return targets


def targeted(state: State, place: int, target: int) -> int:
    """The figure that a target names."""
    here = intruders_in(state, bit(place))
    return next(i for i in state.arrivals if has(here, i) and target_of(state, i) == target)
