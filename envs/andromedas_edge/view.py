"""The table as text, as one seat sees it."""

from collections.abc import Iterable, Iterator
from typing import Any

from meeplegym.envs.andromedas_edge.board import LABELS
from meeplegym.envs.andromedas_edge.content import Content, Values
from meeplegym.envs.andromedas_edge.goods import describe, resource_words
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    HULL_OF,
    ON_MODULE,
    RAIDER_SIDE,
    RANK_OF,
    REGIONS,
    ROWS,
    SCRAPYARD,
    TRACKS,
    Hull,
    Keyword,
    Kind,
    Rank,
    Track,
)
from meeplegym.envs.andromedas_edge.rolls import Roll, best_first
from meeplegym.envs.andromedas_edge.rules.developments import planet_at, with_cards
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.rules.leaders import bonus_goods
from meeplegym.envs.andromedas_edge.rules.market import right_of
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in
from meeplegym.envs.andromedas_edge.rules.scoring import final_score, public_score
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Player, State
from meeplegym.envs.andromedas_edge.tables import (
    COMMANDS,
    DEVELOPMENTS,
    EVENTS,
    FACTIONS,
    MODULES,
    MOONS,
    PLANETS,
    RAIDERS,
    SITES,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, listed, words
from meeplegym.envs.runtime.setup import Setup

_STORES = {
    BAY: "Launch Bay",
    SCRAPYARD: "Scrapyard",
    BARGE: "Repair Barge",
    ON_MODULE: "on modules",
}


def sees_secrets(content: Content, viewer: int, seat: int) -> bool:
    """Unity's cards lie face down even for its own seat."""
    return viewer == NONE or viewer == seat != content.unity_seat


def region_name(state: State, setup: Setup, region: int) -> str:
    space = state.regions[region]
    if space.kind == Kind.NEBULA:
        return f"Nebula {region + 1}"
    table: Table[Any] = PLANETS if space.kind == Kind.PLANET else SITES
    return f"{LABELS[region]} {setup.pack[table][space.tile].name}"


def place_name(state: State, setup: Setup, place: int) -> str:
    return region_name(state, setup, place) if place < REGIONS else _STORES[place]


def raider_name(state: State, setup: Setup, figure: int) -> str:
    return setup.pack[RAIDERS][state.raiders[RANK_OF[figure]].card].name


def values_words(values: Values) -> str:
    numbers = f"range {values.range}, weapons {values.weapons}, shields {values.shields}"
    extras = [f"targeting +{values.targeting}"] * bool(values.targeting)
    return ", ".join(
        [numbers, *extras, *(words(Keyword(k)).title() for k in each(values.keywords))]
    )


def event_words(setup: Setup, event: int) -> str:
    row = setup.pack[EVENTS][event]
    effect = in_words(row.effect, setup.pack)
    return f"{row.name} (scores {words(row.track)}, calls class {row.rank.name}): {effect}"


def destiny_words(destiny: int) -> str:
    main, second = divmod(destiny, TRACKS)
    return f"Lead on {words(Track(main))} (main) and {words(Track(second))} (second)"


def roll_words(roll: Roll) -> str:
    return " ".join(map(str, best_first(roll)))


def _names(setup: Setup, table: Table[Any], rows: Iterable[int]) -> str:
    return listed(setup.pack[table][row].name for row in rows)


def _ships(player: Player, ships: int) -> str:
    return ", ".join(
        words(Hull(HULL_OF[ship])) + "*" * player.shield_damage[ship] for ship in each(ships)
    )


def _region(state: State, setup: Setup, region: int) -> str:
    space, seats, parts = state.regions[region], setup.seat_names, []
    if has(state.barred, region):
        parts.append("barred")
    if space.kind == Kind.PLANET and space.owner == NONE:
        planet = planet_at(state, setup.content, region)
        parts.append(f"develop for {counted(planet.leaders, 'leader')}, {describe(planet.price)}")
    if space.owner != NONE:
        parts.append(f"developed by {seats[space.owner]}" + " (inert)" * has(state.inert, region))
    if has(state.blighted, region):
        parts.append("needs a repair")
    if space.moon != NONE:
        parts.append(f"moon: {_names(setup, MOONS, [space.moon])}")
        parts += [f"{space.covered} more under it"] * bool(space.covered)
    if space.kind not in (Kind.PLANET, Kind.NEBULA) and has(state.open, region):
        parts.append(in_words(setup.pack[SITES][space.tile].action, setup.pack).rstrip("."))
    if space.markers:
        parts.append(counted(space.markers, "marker"))
    if has(state.with_bonus, region):
        parts.append(f"bonus: {describe(bonus_goods(state, bit(region)))}")
    for seat, name in enumerate(seats):
        player = state.players[seat]
        pieces = [_ships(player, player.at[region])] * bool(player.at[region])
        pieces += [counted(space.leaders[seat], "leader")] * bool(space.leaders[seat])
        pieces += ["Hab"] * has(player.habs, region)
        if pieces:
            parts.append(f"{name}: {', '.join(pieces)}")
    for figure in each(figures_in(state, bit(region))):
        parts.append(raider_name(state, setup, figure) + "*" * state.figures[figure].damage)
    parts += ["probe"] * (state.probe == region)
    pointer = ">" if region == state.region else " "
    return f"{pointer} {region_name(state, setup, region)}  {'; '.join(parts)}"


def _module(state: State, setup: Setup, player: Player, module: int) -> str:
    fitting, text = state.fittings[module], setup.pack[MODULES][module].name
    if fitting.shared != NONE:
        text = f"<{_names(setup, MOONS, [fitting.shared]).lower()}> {text}"
    if fitting.moon != NONE:
        text += f" [{_names(setup, MOONS, [fitting.moon]).lower()}]"
    text += " (infested)" if player.infested.has(module) else "*" * player.damaged.has(module)
    return text + " (activated)" * player.activated.has(module)


def row_in_order(state: State, content: Content, player: Player, row: int) -> list[int]:
    """A row of a station, from the core module rightwards."""
    modules = [module for module in player.modules if content.modules[module].row == row]
    line = [module for module in modules if content.modules[module].core]
    while line and (right := right_of(state, player, line[-1])) != NONE:
        line.append(right)
    return line + [module for module in modules if module not in line]


def _secrets(setup: Setup, player: Player, shown: bool) -> Iterator[str]:
    content = setup.content
    if shown:
        yield f"hand: {_names(setup, TACTICS, player.hand)}"
        yield f"tokens: {_names(setup, TOKENS, each(player.tokens))}"
        yield from (f"destiny: {destiny_words(destiny)}" for destiny in player.destinies)
        if player.dealt:
            yield f"factions dealt: {_names(setup, FACTIONS, each(player.dealt))}"
        if player.reserved:
            yield f"secret modules: {_names(setup, MODULES, player.reserved)}"
    else:
        exotech = sum(content.tactics[card].exotech for card in player.hand)
        hidden = (player.tokens & content.discovery_tokens).bit_count()
        public = _names(setup, TOKENS, each(player.tokens & content.supremacy_tokens))
        yield f"hand: {len(player.hand) - exotech} tactics, {exotech} exotech"
        yield f"tokens: {hidden} discovery; supremacy: {public}"


def _track(player: Player, content: Content, track: Track) -> str:
    leader = player.enshrined[track]
    enshrined = f" (leader on {content.tracks[track][leader].vp})" if leader != NONE else ""
    return f"{words(track)} {space_of(player, content, track).vp}{enshrined}"


def _player(state: State, setup: Setup, seat: int, viewer: int) -> Iterator[str]:
    player, content = state.players[seat], setup.content
    shown = sees_secrets(content, viewer, seat)
    known = player.faction != NONE and (shown or not state.drafting)
    faction = f" ({setup.pack[FACTIONS][player.faction].name})" if known else ""
    total = (final_score if state.flow.over else public_score)(state, content, seat)
    yield f"{setup.seat_names[seat]}{faction}: {player.vp} VP, {total} with final scoring"
    stock = ", ".join(f"{held} {resource_words(r, held)}" for r, held in enumerate(player.stock))
    counters = ((player.leaders, "leader"), (player.marks, "mark"), (player.stings, "Sting"))
    lines = [", ".join([stock, *(counted(number, what) for number, what in counters if number)])]
    lines.append(", ".join(_track(player, content, track) for track in Track))
    lines += [
        f"{name}: {_ships(player, player.at[p])}" for p, name in _STORES.items() if player.at[p]
    ]
    if player.figure != NONE:
        lines.append(f"commands: {raider_name(state, setup, player.figure)}")
    upgrades = _names(setup, UPGRADES, (tile for tile in player.upgrades if tile != NONE))
    lines.append(
        f"upgrades: {upgrades}; set aside: {_names(setup, UPGRADES, each(player.set_aside))}"
    )
    for row in range(ROWS):
        modules = [
            _module(state, setup, player, m) for m in row_in_order(state, content, player, row)
        ]
        lines += [f"{words(Track(row))}: {', '.join(modules)}"] * bool(modules)
    slotted = [player.operations_moon] * (player.operations_moon != NONE)
    moons = _names(setup, MOONS, player.moons)
    lines.append(f"moons: {moons}; Tactical Operations: {_names(setup, MOONS, slotted)}")
    cards = [state.regions[region].card for region in each(with_cards(state, player, False))]
    lines += [f"development cards: {_names(setup, DEVELOPMENTS, cards)}"] * bool(cards)
    lines += [f"in play: {_names(setup, TACTICS, player.in_play)}"] * bool(player.in_play)
    yield from (f"  {line}" for line in (*lines, *_secrets(setup, player, shown)))


def _table(state: State, setup: Setup, viewer: int) -> Iterator[str]:
    content = setup.content
    trigger = content.event_steps[content.players - 1]
    ending = f"; the last turn is {state.last_turn + 1}" * state.ending
    turn = f"Turn {state.turn + 1}: {setup.seat_names[state.active]}"
    turn = "The game is over" if state.flow.over else turn
    yield f"{turn}. Terminus {content.terminus}{ending}."
    yield f"Event marker: {state.event_marker} of {trigger}"
    if state.event != NONE:
        yield f"Event: {event_words(setup, state.event)}"
    deck = range(len(state.event_deck) - 1, -1, -1)
    seen = [index for index in deck if viewer == NONE or knows_event(state, viewer, index)]
    if seen:
        cards = (
            f"{len(deck) - i}. {_names(setup, EVENTS, [state.event_deck[i].card])}" for i in seen
        )
        yield f"Events known, from the top: {', '.join(cards)}"
    if state.probe != NONE:
        yield f"Unity's Command marker: {_names(setup, COMMANDS, [state.command])}"
    tokens = (token for token in state.supremacy_spaces if token != NONE)
    yield f"Supremacy tokens: {_names(setup, TOKENS, tokens)}"
    for row, column in enumerate(state.market):
        offers = (
            f"{_names(setup, MODULES, [module])}{'*' * content.modules[module].damaged}"
            f" ({describe(content.prices[row][slot])})"
            for slot, module in enumerate(column)
            if module != NONE
        )
        yield f"Market, {words(Track(row))}: {'; '.join(offers)}"


def _raiders(state: State, setup: Setup) -> Iterator[str]:
    for rank, raider in enumerate(state.raiders):
        if raider.card == NONE:
            continue
        data = setup.content.raiders[raider.card]
        parts = [values_words(data.values), *[words(data.power).title()] * bool(data.power)]
        parts += [f"carries {_names(setup, MODULES, raider.modules)}"] * bool(raider.modules)
        parts += [f"carries {counted(raider.hornets, 'Hornet')}"] * bool(raider.hornets)
        parts += [f"holds {counted(sum(raider.captives), 'leader')}"] * any(raider.captives)
        name = setup.pack[RAIDERS][raider.card].name
        yield f"Class {Rank(rank).name}: {name} ({'; '.join(parts)})"
    for side, roll in enumerate(state.battle.rolls):
        if roll:
            who = "the raiders" if side == RAIDER_SIDE else setup.seat_names[side]
            yield f"Roll of {who}: {roll_words(roll)}"


def render(state: State, setup: Setup, seat: int) -> str:
    lines = [*_table(state, setup, seat), *_raiders(state, setup), "Map (* marks damage):"]
    lines += (_region(state, setup, region).rstrip() for region in each(state.open | state.barred))
    for other in range(setup.content.seats):
        lines += _player(state, setup, other, seat)
    return "\n".join(lines)
