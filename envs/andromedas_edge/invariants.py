"""What must hold between any two decisions."""

from meeplegym.envs.andromedas_edge import names
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    GONE,
    RANK_OF,
    REGIONS,
    Expansion,
    Kind,
)
from meeplegym.envs.andromedas_edge.rules.developments import of_type
from meeplegym.envs.andromedas_edge.rules.raiders import raider_of, room_for
from meeplegym.envs.andromedas_edge.state import Player, State
from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.intrinsics import all_zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


def check(state: State, content: Content) -> None:
    assert 0 <= state.active < content.seats, "the active player is not at the table"
    assert 0 <= state.first < content.seats, "the first player is not at the table"
    assert NONE <= state.region < REGIONS, "the active region is off the map"
    assert not state.open & state.barred, "a barred region is open"
    assert 0 <= state.event_marker <= content.event_steps[content.players - 1], "event marker"
    for seat in content.each_seat():
        _check_player(state, content, seat)
        _check_fleet(state, state.players[seat])
    _check_cards(state, content)
    _check_modules(state, content)
    _check_moons(state, content)
    _check_raiders(state, content)
    _check_map(state, content)


def _check_player(state: State, content: Content, seat: Seat) -> None:
    player = state.players[seat]
    assert 0 <= player.vp <= names.MAX_SCORE, "a score is out of range"
    assert all(0 <= held <= names.MAX_STOCK for held in player.stock), "a stock is out of range"
    assert NONE <= player.faction < len(content.factions), "no such faction"
    assert player.leaders >= 0, "a station has fewer than no leaders"
    assert len(player.moons) <= content.moon_limit + 1, "a moon area overflows"
    for track in range(names.TRACKS):
        assert 0 <= player.tracks[track] < len(content.tracks[track]), "a marker is off its track"
        assert NONE <= player.enshrined[track] <= player.tracks[track], "a leader passed its marker"
    leaders = player.leaders + player.leaders_spent + sum(s != NONE for s in player.enshrined)
    leaders += sum(raider.captives[seat] for raider in state.raiders)
    for number, region in enumerate(state.regions):
        assert region.leaders[seat] >= 0, "a region has fewer than no leaders"
        assert has(player.leader_regions, number) == (region.leaders[seat] > 0), "leader regions"
        owned = region.owner == seat and not has(state.inert, number)
        assert has(player.developments, number) == owned, "a development has the wrong owner"
        leaders += region.leaders[seat]
    dealt = content.station_leaders + content.nebula_leaders + content.uses(Expansion.SHRINES)
    assert leaders == dealt + state.kinds[Kind.BASE].bit_count(), "a leader is lost"
    unexplained = [0] * names.PERKS
    for perk in range(names.PERKS):
        unexplained[perk] = player.perks[perk]
    for boost in player.boosts:
        unexplained[boost.perk] -= boost.amount
    assert all_zero(unexplained), "a perk outlived its source"
    assert all(0 < hook.node < len(content.effects) for hook in player.hooks), "no such ability"


def _check_fleet(state: State, player: Player) -> None:
    regions = afloat = 0
    for ship, place in enumerate(player.places):
        assert 0 <= place < names.PLACES, "a ship is in no place"
        assert has(player.at[place], ship), "a ship is missing from its place"
        assert 0 <= player.shield_damage[ship] <= player.values(ship).shields, "shield damage"
        if place < REGIONS:
            assert state.regions[place].kind != Kind.EMPTY, "a ship is on an empty space"
            regions, afloat = regions | bit(place), afloat | bit(ship)
    assert sum(ships.bit_count() for ships in player.at) == names.SHIPS, "a ship is in two places"
    assert player.regions == regions, "a player's set of regions is stale"
    assert player.afloat == afloat, "a player's set of ships on the board is stale"
    assert (player.figure == NONE) == (player.places[COMMANDEERED] == GONE), "a raider is lost"


def _check_cards(state: State, content: Content) -> None:
    copies = [0] * names.MAX_CARDS
    content.tactics_deck.tally(copies, -1)
    content.exotech_deck.tally(copies, -1)
    state.tactics_deck.tally(copies)
    state.tactics_discards.tally(copies)
    state.exotech_deck.tally(copies)
    state.exotech_discards.tally(copies)
    tokens = state.boxed_supremacy
    for player in state.players:
        player.hand.tally(copies)
        player.in_play.tally(copies)
        assert not tokens & player.tokens, "a token is in two places"
        tokens |= player.tokens
    assert all_zero(copies), "a tactics card is lost"
    for pile in state.token_piles:
        assert not tokens & pile, "a token is in two places"
        tokens |= pile
    assert not tokens & ~(content.discovery_tokens | content.supremacy_tokens), "no such token"
    content.event_deck.tally(copies, -1)
    state.event_discards.tally(copies)
    for event in state.event_deck:
        copies[event.card] += 1
    if state.event != NONE:
        copies[state.event] += 1
    assert all_zero(copies), "an event is lost"


def _check_modules(state: State, content: Content) -> None:
    copies = [0] * names.MAX_MODULES
    for row in range(names.ROWS):
        content.module_decks[row].tally(copies, -1)
        state.module_decks[row].tally(copies)
        copies[content.cores[row]] -= content.players
        assert 0 <= state.buried[row] <= len(state.module_decks[row]), "buried modules"
        for module in state.market[row]:
            if module != NONE:
                copies[module] += 1
    for raider in state.raiders:
        raider.modules.tally(copies)
    for player in state.players:
        player.reserved.tally(copies)
        for module in player.modules:
            copies[module] += 1
        assert all(player.modules.has(m) for m in player.damaged), "damage is on no module"
    assert all_zero(copies), "a module is lost"


def _check_moons(state: State, content: Content) -> None:
    copies = [0] * (names.MAX_MOON_FACES + 1)
    for supply in range(names.NEBULA_MOONS + 1):
        content.moon_supplies[supply].tally(copies, -1)
        state.moon_supplies[supply].tally(copies)
    for face, discarded in enumerate(state.moon_discards):
        copies[face] += discarded
    for region in state.regions:
        _find(copies, region.moon)
    for module in range(len(content.modules)):
        _find(copies, state.fittings[module].moon)
        _find(copies, state.fittings[module].shared)
    for player in state.players:
        player.moons.tally(copies)
        _find(copies, player.operations_moon)
    assert all_zero(copies), "a moon is lost"


def _find(copies: list[int], moon: int) -> None:
    if moon != NONE:
        copies[moon] += 1


def _check_raiders(state: State, content: Content) -> None:
    raided = 0
    for number, figure in enumerate(state.figures):
        controllers = sum(player.figure == number for player in state.players)
        assert controllers == (figure.place == names.CONTROLLED), (
            "a raider has the wrong controller"
        )
        if figure.place != NONE:
            assert raider_of(state, content, number).rank == RANK_OF[number], "a raider's class"
        if figure.place >= 0:
            assert has(room_for(state, number), figure.place), "two classes share a region"
            raided |= bit(figure.place)
    assert raided == state.raided, "the set of regions with raiders is stale"


def _check_map(state: State, content: Content) -> None:
    for number, region in enumerate(state.regions):
        assert has(state.kinds[region.kind], number), "a region is of the wrong kind"
        tiles = len(content.planets) if region.kind == Kind.PLANET else len(content.sites)
        assert region.kind == Kind.EMPTY or 0 <= region.tile < tiles, "no such tile"
        assert has(state.developed, number) == (region.owner != NONE), "a development is lost"
        assert NONE <= region.card < len(content.developments), "no such development card"
    assert sum(spaces.bit_count() for spaces in state.kinds) == REGIONS, "a space has two kinds"
    assert not state.developed & ~state.kinds[Kind.PLANET], "a development is off the planets"
    for track in range(names.TRACKS):
        built = of_type(state, content, state.developed, bit(track))
        assert built <= content.developments_per_type, "too many developments of one type"
