"""The table as text, as one seat sees it."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.knowledge import face, knowers
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, joined, listed, words
from meeplegym.envs.nemesis.actions import KIND, LETTER, THING, WORLD
from meeplegym.envs.nemesis.card_text import chart_text, goals_text, token_text
from meeplegym.envs.nemesis.events import CAUSES, ENDINGS
from meeplegym.envs.nemesis.names import (
    ENGINES,
    EXITS,
    Belief,
    Hatch,
    Kind,
    Role,
    Specimen,
    Status,
    Taint,
    Thing,
)
from meeplegym.envs.nemesis.rules.cards import contamination_owned, known_infected
from meeplegym.envs.nemesis.rules.intruders import intruders_in
from meeplegym.envs.nemesis.rules.systems import engine_status
from meeplegym.envs.nemesis.state import Player, State
from meeplegym.envs.nemesis.tables import (
    CARDS,
    EVENTS,
    EXPLORATION,
    ITEMS,
    OBJECTIVES,
    PLACES,
    ROOMS,
    WEAKNESSES,
    WOUNDS,
)
from meeplegym.envs.runtime.setup import Setup


def knows(seats: int, seat: int) -> bool:
    return seat == NONE or has(seats, seat)


def place_name(state: State, setup: Setup, place: int, seat: int) -> str:
    """A place, with its room if the seat has seen it."""
    name, spot = setup.pack[PLACES][place].name, state.places[place]
    room = setup.pack[ROOMS][spot.room].name
    return f"{room} ({name})" if room != name and knows(spot.room_knowers, seat) else name


def known_objectives(player: Player, seat: int) -> list[int]:
    """Those of a player's objectives that a seat knows of and has not seen discarded."""
    return [
        objective
        for slot, objective in enumerate(player.objectives)
        if objective != NONE
        and not (knows(player.kept_knowers, seat) and player.kept not in (NONE, slot))
        and (seat == NONE or player.shows_objective(slot, seat))
    ]


def objective_text(setup: Setup, objective: int) -> str:
    row = setup.pack[OBJECTIVES][objective]
    return f"{row.name}. {goals_text(row, setup.pack)}"


def injuries_text(injuries: int) -> str:
    return counted(injuries, "injury", "injuries")


def claims_of(player: Player, pack: Pack) -> list[str]:
    """What a player has said of the engines and the coordinates."""
    claims = [f"engine {e + 1} {words(c)}" for e, c in enumerate(player.engine_claims) if c]
    return claims + [
        f"{LETTER.words(pack)[letter]} is {WORLD.words(pack)[world]}"
        for letter, worlds in enumerate(player.world_claims)
        for world in each(worlds)
    ]


def _ship_lines(state: State, setup: Setup, seat: int) -> Iterator[str]:
    pack, content = setup.pack, setup.content
    countdown = (
        f"; self-destruct in {counted(state.self_destruct, 'round')}" if state.self_destruct else ""
    )
    yield f"Round {state.round}, with {counted(state.time, 'round')} until the jump{countdown}"
    if state.flow.over:
        yield f"{ENDINGS[state.end_reason]}."
    engines = []
    for engine in range(ENGINES):
        belief = (
            engine_status(state, engine)
            if seat == NONE
            else state.players[seat].engine_beliefs[engine]
        )
        stale = seat != NONE and has(state.players[seat].stale_engines, engine)
        engines.append(
            f"{engine + 1} {Belief(belief).name.lower()}{' (worked on since you looked)' * stale}"
        )
    yield f"Engines: {listed(engines)}"
    for other in range(state.seats):
        if worked := [str(engine + 1) for engine in each(state.players[other].engines_worked)]:
            yield f"  {setup.seat_names[other]} has worked on engine {joined(worked)}"
    letters, chart = LETTER.words(pack), "unseen"
    if knows(state.coordinates_knowers, seat):
        chart = chart_text(content.coordinates[state.coordinates].worlds, pack)
    yield f"Destination {letters[state.destination]}; coordinates: {chart}"
    pods = [
        f"{number + 1} {pod.hatch.name.lower()} in {'B' if pod.section == Role.SECTION_B else 'A'}"
        for number, pod in enumerate(state.pods)
        if pod.hatch != Hatch.ABSENT
    ]
    yield f"Pods: {listed(pods)}"
    bag = [
        f"{(state.bag & content.tokens_of[kind]).bit_count()} {kind.name.lower()}" for kind in Kind
    ]
    queen = "; the Queen is dead" * state.queen_dead
    yield f"Bag: {listed(bag)}; Nest eggs: {state.nest_eggs}{queen}"
    for slot in each(state.revealed):
        row = pack[WEAKNESSES][state.weaknesses[slot]]
        yield f"Weakness ({Specimen(slot).name.lower()}): {row.name}. {in_words(row.passive, pack)}"
    if state.events and knows(knowers(state.events.top), seat):
        yield f"Next event: {pack[EVENTS][face(state.events.top)].name}"


def _place_line(state: State, setup: Setup, place: int, seat: int) -> str:
    pack, spot, data = setup.pack, state.places[place], setup.content.places[place]
    marks = []
    if not has(state.explored, place):
        token = token_text(pack[EXPLORATION][spot.token])
        marks.append(
            f"unexplored, with {token}" if knows(spot.token_knowers, seat) else "unexplored"
        )
    marks += [counted(spot.items, "item")] * (spot.items > 0)
    marks += ["FIRE"] * has(state.burning, place) + ["MALFUNCTION"] * has(state.broken, place)
    marks += ["AIRLOCK"] * (state.airlock == place)
    marks += [setup.seat_names[other] for other in each(spot.crew)]
    for figure in each(intruders_in(state, bit(place))):
        intruder = state.intruders[figure]
        marks.append(f"{KIND.words(pack)[intruder.kind]} ({injuries_text(intruder.injuries)})")
    marks += [THING.words(pack)[thing] for thing in Thing for _ in range(spot.objects[thing])]
    exits = []
    for exit_ in each(data.distinct_exits):
        corridor, beyond = data.corridor[exit_], data.beyond[exit_]
        numbers = "/".join(str(e + 1) for e in range(EXITS) if data.corridor[e] == corridor)
        signs = (
            "!" * has(state.noise, corridor)
            + "#" * has(state.closed, corridor)
            + "x" * has(state.destroyed, corridor)
        )
        exits.append(f"{numbers}>{'vents' if beyond == NONE else beyond + 1}{signs}")
    name = place_name(state, setup, place, seat)
    return f"{place + 1:>3} {name} [{' '.join(exits)}] {listed(marks, '')}".rstrip()


def _cards(setup: Setup, pile: Pile[int]) -> str:
    seen = {Taint.SEEN_CLEAN: "clean contamination", Taint.SEEN_INFECTED: "infected contamination"}
    names = CARDS.words(setup.pack)
    return listed(
        names[c] if c < Taint.UNSCANNED else seen.get(Taint(c), "contamination") for c in pile
    )


def _player_lines(state: State, setup: Setup, other: int, seat: int) -> Iterator[str]:
    pack, content, player = setup.pack, setup.content, state.players[other]
    items, wounds = ITEMS.words(pack), WOUNDS.words(pack)
    status = player.status.name.lower()
    if player.status == Status.DEAD:
        status = f"dead of {CAUSES[player.fate]}"
    elif player.active:
        status = f"in {place_name(state, setup, player.place, seat)}"
    flags = {
        "first player": state.first_player == other,
        "passed": has(state.passed, other),
        "slimed": player.slimed,
        "Larva": player.larva,
        "signal sent": player.signal,
    }
    yield f"{setup.seat_names[other]}: {listed([status, *(f for f, on in flags.items() if on)])}"
    serious = [wounds[w] for w in player.wounds] + [
        f"{wounds[w]} (dressed)" for w in player.dressed
    ]
    yield f"  Wounds: {player.light_wounds} light; serious: {listed(serious)}"
    yield f"  Contamination: {contamination_owned(player)}, {known_infected(player)} known infected"
    hand = (
        _cards(setup, player.hand) if seat in (other, NONE) else counted(len(player.hand), "card")
    )
    yield f"  Hand: {hand}; deck: {len(player.deck)}; discards: {_cards(setup, player.discards)}"
    held = [
        THING.words(pack)[h.thing]
        if h.item == NONE
        else items[h.item]
        + f" {h.ammo}/{h.capacity}" * (h.capacity > 0)
        + " (bound)" * (h.bundle > 0)
        for h in player.held
    ]
    cards = ((entry, content.item_cards[face(entry)]) for entry in player.inventory)
    inventory = sorted(
        items[card.item] if knows(knowers(entry), seat) else f"a {card.deck.name.lower()} item"
        for entry, card in cards
    )
    yield f"  Holding: {listed(held)}; inventory: {listed(inventory)}"
    yield f"  Quests: {listed([items[quest] for quest in player.quests])}"
    for objective in known_objectives(player, seat):
        yield f"  Objective: {objective_text(setup, objective)}"
    if claims := claims_of(player, pack):
        yield f"  Says: {listed(claims)}"


def render(state: State, setup: Setup, seat: int) -> str:
    lines = [
        *_ship_lines(state, setup, seat),
        "Map (exit>room; ! noise, # closed door, x destroyed door):",
    ]
    lines += (_place_line(state, setup, place, seat) for place in range(len(setup.pack[PLACES])))
    for other in range(state.seats):
        lines += _player_lines(state, setup, other, seat)
    return "\n".join(lines)
