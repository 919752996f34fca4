"""Setting up the table."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import (
    CENTRE,
    CENTRE_EAST,
    EVERYWHERE,
    HALF_SPACES,
    LEFT,
    NEBULA_COUNT,
    RIGHT,
    TILE_SPACES,
)
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    BUILT_HULLS,
    COMMANDEERED,
    EVERY_SHIP,
    EVERY_TRACK,
    GONE,
    MARKET_SLOTS,
    NEBULA_MOONS,
    ROWS,
    SHIPS,
    SUPPLY,
    SUPREMACY_SPACES,
    TRACKS,
    Expansion,
    Kind,
    Rank,
    Resource,
    TokenPile,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.event_cards import (
    draw_planet,
    lay_planet,
    lay_tile,
    rebuild_event_deck,
)
from meeplegym.envs.andromedas_edge.rules.hands import draw
from meeplegym.envs.andromedas_edge.rules.leaders import add_leaders, random_nebula
from meeplegym.envs.andromedas_edge.rules.market import top_module
from meeplegym.envs.andromedas_edge.rules.moons import stack_moons
from meeplegym.envs.andromedas_edge.rules.movement import put_ship
from meeplegym.envs.andromedas_edge.rules.raiders import find_base, reveal_raider, summon
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import gain, score
from meeplegym.envs.andromedas_edge.rules.tracks import Step
from meeplegym.envs.andromedas_edge.state import Frame, Luck, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import FACTIONS
from meeplegym.envs.core.bits import Bits, bit, clamp, each, first, last
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

DESTINY_CARDS = sum(1 << a * TRACKS + b for a in range(TRACKS) for b in range(TRACKS) if a != b)
DESTINIES_DEALT = 2
_PAIRS = (
    (Expansion.CORRUPTED_STARS, Kind.STAR),
    (Expansion.QUASARS, Kind.QUASAR),
    (Expansion.VORTEXES, Kind.VORTEX),
)
_SHRINES_FOR_TWO = 2


def set_up(state: State, content: Content) -> None:
    state.last_turn = state.region = state.event = state.probe = NONE
    state.newest_planet = state.event_planet = NONE
    solo = content.unity_seat != NONE
    state.first = state.active = Seat(0 if solo else state.stream(Luck.SEATS).below(content.seats))
    _lay_map(state, content)
    _shuffle_decks(state, content)
    for player in state.players:
        _clear_station(player)
    for places in range(content.seats):
        _seat_player(state, content, content.seat_after(state.first, places), places)
    for figure in state.figures:
        figure.place = NONE
    for raider in state.raiders:
        raider.card = NONE
    reveal_raider(state, content, Rank.S)
    summon(state, content, content.swarm_figures)
    _deal(state, content)


def _lay_site(state: State, content: Content, region: int, site: int) -> None:
    data = content.sites[site]
    lay_tile(state, region, data.kind, site)
    state.needs_voyage |= data.voyage * bit(region)
    if data.kind == Kind.QUASAR:
        state.open &= ~bit(region)
        state.barred |= bit(region)


def _lay_special_regions(state: State, content: Content) -> None:
    for expansion, kind in _PAIRS:
        if content.uses(expansion):
            pair = content.site_pools[kind]
            _lay_site(state, content, LEFT, first(pair))
            _lay_site(state, content, RIGHT, last(pair))
    if content.uses(Expansion.CORRUPTED_STARS):
        state.regions[LEFT].markers = content.left_star_markers[content.players - 1]
        state.regions[RIGHT].markers = content.right_star_markers[content.players - 1]
    if content.uses(Expansion.COSMIC_SWAMP):
        _lay_site(state, content, CENTRE, first(content.site_pools[Kind.SWAMP]))
    if content.uses(Expansion.NETHERVOID):
        _lay_site(state, content, CENTRE, first(content.site_pools[Kind.NETHERVOID]))
    if content.uses(Expansion.SHRINES):
        debris, shrines = content.uses(Expansion.COSMIC_DEBRIS), content.site_pools[Kind.SHRINE]
        halves = len(HALF_SPACES) if debris or content.players > 2 else _SHRINES_FOR_TWO
        spaces = sum(bit(HALF_SPACES[half]) for half in range(halves))
        for region in each(spaces | debris * (bit(CENTRE) | bit(CENTRE_EAST))):
            shrine = state.stream(Luck.MAP).member(shrines)
            shrines &= ~bit(shrine)
            _lay_site(state, content, region, shrine)


def _lay_map(state: State, content: Content) -> None:
    luck = state.stream(Luck.MAP)
    state.kinds[Kind.EMPTY] = EVERYWHERE
    for region in state.regions:
        region.tile = region.moon = region.owner = region.card = NONE
    copy(state.moon_supplies, content.moon_supplies)
    for nebula in range(NEBULA_COUNT):
        _lay_site(state, content, nebula, first(content.site_pools[Kind.NEBULA]))
        stack_moons(state, nebula, NEBULA_MOONS, 1)
    _lay_special_regions(state, content)
    state.planet_stack = Bits.below(len(content.planets))
    bases, spaces = content.site_pools[Kind.BASE], state.kinds[Kind.EMPTY] & TILE_SPACES
    planets = min(content.starting_planets[content.players - 1], len(content.planets))
    planets = min(planets, spaces.bit_count() - bases.bit_count())
    for space in each(spaces):
        if not planets and not bases:
            break
        if luck.below(planets + bases.bit_count()) < planets:
            planets -= 1
            lay_planet(state, content, space, draw_planet(state))
        else:
            base = luck.member(bases)
            bases &= ~bit(base)
            _lay_site(state, content, space, base)


def _shuffle_decks(state: State, content: Content) -> None:
    copy(state.tactics_deck, content.tactics_deck)
    state.tactics_deck.shuffle(state.stream(Luck.TACTICS))
    copy(state.exotech_deck, content.exotech_deck)
    state.exotech_deck.shuffle(state.stream(Luck.EXOTECH))
    copy(state.event_discards, content.event_deck)
    rebuild_event_deck(state)
    copy(state.module_decks, content.module_decks)
    for row in range(ROWS):
        state.module_decks[row].shuffle(state.stream(Luck.MODULES))
        for slot in range(MARKET_SLOTS):
            state.market[row][slot] = top_module(state, row)
    for module in range(len(content.modules)):
        fitting = state.fittings[module]
        fitting.left = fitting.moon = fitting.shared = NONE
    luck, box = state.stream(Luck.TOKENS), content.discovery_tokens
    for pile in range(TokenPile.BOX):
        state.token_piles[pile] = luck.members(box, content.discovery_pile)
        box &= ~state.token_piles[pile]
    state.token_piles[TokenPile.BOX], state.boxed_supremacy = box, content.supremacy_tokens
    for space in range(SUPREMACY_SPACES):
        token = luck.members(state.boxed_supremacy, 1)
        state.supremacy_spaces[space] = first(token) if token else NONE
        state.boxed_supremacy &= ~token


def _clear_station(player: Player) -> None:
    player.faction = player.figure = player.operations_moon = NONE
    for track in range(TRACKS):
        player.enshrined[track] = NONE
    for hull in range(BUILT_HULLS):
        player.upgrades[hull] = NONE
    for ship in range(SHIPS):
        player.places[ship] = SUPPLY
    player.at[SUPPLY] = EVERY_SHIP
    put_ship(player, COMMANDEERED, GONE)


def _seat_player(state: State, content: Content, seat: Seat, position: int) -> None:
    player = state.players[seat]
    player.vp = content.first_player_vp + position
    for ship in range(content.starting_transports):
        put_ship(player, ship, BAY)
    taken = 0
    for other in state.players:
        taken |= other.set_aside
    for hull in range(BUILT_HULLS):
        player.hulls[hull] = content.ships[hull].values
        tiles = content.neutral_upgrades[hull]
        player.set_aside |= state.stream(Luck.UPGRADES).members(tiles & ~taken or tiles, 1)
    if seat != content.unity_seat:
        for core in content.cores:
            player.modules.add(core)
    player.leaders = content.station_leaders + content.uses(Expansion.SHRINES)
    for base in each(state.kinds[Kind.BASE]):
        add_leaders(state, seat, base, 1)
    add_leaders(state, seat, random_nebula(state), content.nebula_leaders)


def deal_factions(state: State, content: Content, seat: Seat, pool: int, luck: Stream) -> int:
    drafters = sum(content.named_factions[other] == NONE for other in range(content.players))
    cards = clamp(content.faction_pool.bit_count() // drafters, 1, content.factions_dealt)
    allowed = sum(bit(f) for f in each(pool) if content.allows(FACTIONS, f, seat))
    state.players[seat].dealt = luck.members(allowed, cards)
    return pool & ~state.players[seat].dealt


def _deal(state: State, content: Content) -> None:
    luck, factions, destinies = state.stream(Luck.FACTIONS), content.faction_pool, DESTINY_CARDS
    state.drafting = True
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        if seat == content.unity_seat:
            continue
        player.faction = content.named_factions[seat]
        if player.faction == NONE:
            factions = deal_factions(state, content, seat, factions, luck)
            state.then(Op.FACTION, seat)
        if content.uses(Expansion.DESTINY):
            for destiny in each(luck.members(destinies, DESTINIES_DEALT)):
                player.destinies.push(destiny)
                destinies &= ~bit(destiny)
            state.then(Op.DESTINY, seat)
    state.then(Op.BEGIN, state.first)


@steps.offers(Op.FACTION)
def offer_factions(state: State, content: Content, frame: Frame) -> None:
    for faction in each(state.players[frame.seat].dealt):
        state.offer(Act.FACTION, faction)
        state.note_offered(FACTIONS, faction, frame.seat)


@steps.takes(Op.FACTION)
def keep_faction(state: State, content: Content, frame: Frame, act: Act, faction: int) -> None:
    state.players[frame.seat].faction = faction


@steps.offers(Op.DESTINY)
def offer_destinies(state: State, content: Content, frame: Frame) -> None:
    for index in range(len(state.players[frame.seat].destinies)):
        state.offer(Act.OPTION, index)


@steps.takes(Op.DESTINY)
def keep_destiny(state: State, content: Content, frame: Frame, act: Act, index: int) -> None:
    state.players[frame.seat].destinies.delete(1 - index)


@steps.does(Op.BEGIN)
def begin(state: State, content: Content, frame: Frame) -> None:
    state.drafting, state.boxed_upgrades = False, content.faction_upgrades
    for seat in state.in_turn_order(content):
        player = state.players[seat]
        player.dealt = 0
        if seat == content.unity_seat:
            _start_unity(state, content, seat)
        elif player.faction != NONE:
            faction = content.factions[player.faction]
            state.emit(events.TAKES_FACTION, seat, player.faction)
            state.note_used(FACTIONS, player.faction, seat)
            if faction.upgrade != NONE:
                player.set_aside |= bit(faction.upgrade)
                state.boxed_upgrades &= ~bit(faction.upgrade)
            state.run(seat, faction.start)
            state.run(seat, faction.ability)
        _give_head_start(state, content, seat)
    state.then(Op.START_TURN, state.first)


def _give_head_start(state: State, content: Content, seat: Seat) -> None:
    handicap = content.handicap
    place = content.offset(state.first, seat) if handicap.by_turn_order else seat
    score(state, content, seat, handicap.vp[place], Why.HANDICAP)
    gain(state, content, seat, Resource.CREDIT, handicap.credits[place])
    draw(state, content, seat, handicap.cards[place])


def _start_unity(state: State, content: Content, seat: Seat) -> None:
    base = find_base(state, content, content.unity.probe_start)
    state.probe = first(state.open) if base == NONE else base
    state.command = len(content.commands) - 1
    draw(state, content, seat, content.unity.starting_cards)
    for track in each(state.stream(Luck.PROBE).members(EVERY_TRACK, content.unity.starting_tracks)):
        state.then(Step(seat=seat, track=track))
    for _ in range(content.unity.evolved_steps if content.evolved else 0):
        for track in range(TRACKS):
            state.then(Step(seat=seat, track=track))
