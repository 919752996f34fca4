"""Writes the rest of what a careful player sees and remembers."""

from meeplegym.envs.andromedas_edge import features as f
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    DIE_FACES,
    MAX_MODULE_DECK,
    MAX_PLAYERS,
    RAIDER_SIDE,
    ROWS,
    STOCKED,
    TRACKS,
    Kind,
    Resource,
)
from meeplegym.envs.andromedas_edge.observation import TILE_OF
from meeplegym.envs.andromedas_edge.rolls import Roll, showing
from meeplegym.envs.andromedas_edge.rules.event_cards import knows_event
from meeplegym.envs.andromedas_edge.state import Player, State
from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.features import View
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

_INFESTED = 1 << MAX_PLAYERS


def observe_full(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(f.FIRST_PLAYER, content.offset(seat, state.first))
    for place in range(content.seats):
        other = content.seat_after(seat, place)
        _player(state, content, other, place, view)
        _station(state, state.players[other], bit(place), view)
        if place:
            _rival(state, other, place - 1, view)
    _piles(state, content, seat, view)
    _tokens(state, content, seat, view)
    _map(state, content, seat, view)
    _raiders(state, content, seat, view)


def _player(state: State, content: Content, seat: Seat, place: int, view: View) -> None:
    player = state.players[seat]
    view.put(f.SEAT_VP, player.vp, place)
    counts = (
        sum(content.tactics[card].exotech for card in player.hand),
        (player.tokens & content.discovery_tokens).bit_count(),
        len(player.reserved),
        player.marks,
        player.stings,
        player.leaders_spent,
        state.battle.bought[seat],
    )
    for index, number in enumerate(counts):
        view.put(f.SEAT_COUNTS, number, place, index)
    for resource in range(STOCKED):
        view.put(f.SEAT_STOCK, player.stock[resource], place, resource)
    view.put(f.SEAT_STOCK, len(player.hand), place, Resource.CARD)
    for track in range(TRACKS):
        view.put(f.SEAT_SHRINES, player.enshrined[track] + 1, place, track)
    for ship in each(player.fleet):
        view.put(f.SHIP_PLACES, player.places[ship] + 1, place, ship)
        view.put(f.SHIP_DAMAGE, player.shield_damage[ship], place, ship)
    view.put(f.OPERATIONS_MOONS, player.operations_moon + 1, place)
    _roll(state.battle.rolls[seat], place, view)


def _roll(roll: Roll, place: int, view: View) -> None:
    for face in range(DIE_FACES if roll else 0):
        view.put(f.ROLLS, showing(roll, face + 1), place, face)


def _station(state: State, player: Player, holder: int, view: View) -> None:
    for tile in player.upgrades:
        if tile != NONE:
            view.add(f.UPGRADE_OWNERS, holder, tile)
    for tile in each(player.set_aside):
        view.add(f.SET_ASIDE, holder, tile)
    for card in player.in_play:
        view.add(f.IN_PLAY, holder, card)
    for module in player.modules:
        fitting = state.fittings[module]
        view.add(f.MODULE_OWNERS, holder, module)
        view.put(f.MODULE_MOONS, fitting.moon + 1, module, 0)
        view.put(f.MODULE_MOONS, fitting.shared + 1, module, 1)
        view.put(f.MODULE_PLACES, fitting.left + 1, module)
    for module in player.damaged:
        view.add(f.MODULE_DAMAGE, holder * (1 + _INFESTED * player.infested.has(module)), module)
    for module in player.borrowed:
        view.write(f.MODULE_USE, 0.5, module)
    for module in player.activated:
        view.flag(f.MODULE_USE, module)


def _rival(state: State, seat: Seat, rival: int, view: View) -> None:
    player = state.players[seat]
    if player.faction != NONE and not state.drafting:
        view.flag(f.SEAT_FACTIONS, rival, player.faction)
    for boost in player.boosts:
        view.add(f.SEAT_PERKS, boost.amount, rival, boost.perk)
    for region in each(player.regions):
        view.put(f.RIVAL_SHIPS, player.at[region].bit_count(), rival, region)
    for region in each(player.leader_regions):
        view.put(f.RIVAL_LEADERS, state.regions[region].leaders[seat], rival, region)
    for moon in player.moons:
        view.add(f.RIVAL_MOONS, 1, rival, moon)


def _piles(state: State, content: Content, seat: int, view: View) -> None:
    for card in state.tactics_discards:
        view.add(f.DISCARDS, 1, card)
    for card in state.exotech_discards:
        view.add(f.DISCARDS, 1, card)
    for moon in range(len(content.moons)):
        view.put(f.MOON_DISCARDS, state.moon_discards[moon], moon)
    sizes = (len(state.tactics_deck), len(state.exotech_deck), len(state.event_deck))
    for deck, size in enumerate(sizes):
        view.put(f.DECKS, size, deck)
    for event in state.event_discards:
        view.write(f.EVENT_PLACES, -1.0, event)
    for index in range(len(state.event_deck)):
        if knows_event(state, seat, index):
            view.put(f.EVENT_PLACES, len(state.event_deck) - index, state.event_deck[index].card)
    for row in range(ROWS):
        for index in range(state.buried[row]):
            view.put(f.MODULE_USE, index / MAX_MODULE_DECK - 1, state.module_decks[row][index])


def _tokens(state: State, content: Content, seat: int, view: View) -> None:
    spent = (content.discovery_tokens | content.supremacy_tokens) & ~state.boxed_supremacy
    for token in state.supremacy_spaces:
        if token != NONE:
            spent = without(spent, token)
    for pile, tokens in enumerate(state.token_piles):
        spent &= ~tokens
        for token in each(tokens if has(state.pile_seen_by[pile], seat) else 0):
            view.put(f.TOKEN_PLACES, -1 - pile, token)
    for other in content.each_seat():
        spent &= ~state.players[other].tokens
        for token in each(state.players[other].tokens & content.supremacy_tokens):
            view.put(f.TOKEN_PLACES, bit(content.offset(seat, other)), token)
    for token in each(spent):
        view.write(f.TOKEN_PLACES, -1.0, token)


def _map(state: State, content: Content, seat: int, view: View) -> None:
    for region in each(state.open | state.barred):
        space = state.regions[region]
        tile = space.tile + 1 if space.kind == Kind.PLANET else -1 - space.tile
        for fact, number in enumerate((tile, space.moon + 1, space.covered)):
            view.put(f.REGION_FACTS, number, region, fact)
    for region in each(state.developed):
        space = state.regions[region]
        card = -1 - space.card if space.spent else space.card + 1
        view.put(f.SETTLEMENTS, bit(content.offset(seat, space.owner)), TILE_OF[region], 0)
        view.put(f.SETTLEMENTS, card, TILE_OF[region], 2)
    for other in content.each_seat():
        for region in each(state.players[other].habs):
            view.put(f.SETTLEMENTS, bit(content.offset(seat, other)), TILE_OF[region], 1)
    for region in each(state.with_bonus):
        for resource in range(STOCKED):
            view.put(f.BONUS, state.regions[region].bonus[resource], region, resource)
    view.put(f.PROBE, state.probe + 1)


def _raiders(state: State, content: Content, seat: int, view: View) -> None:
    for number, figure in enumerate(state.figures):
        if figure.place >= 0:
            view.put(f.FIGURES_AT, figure.place + 1, number, 0)
            view.put(f.FIGURES_AT, figure.damage, number, 1)
    for other in content.each_seat():
        if state.players[other].figure != NONE:
            view.put(f.FIGURES_AT, -bit(content.offset(seat, other)), state.players[other].figure)
    for rank, raider in enumerate(state.raiders):
        if raider.card != NONE:
            view.flag(f.RAIDERS_KNOWN, raider.card)
            view.put(f.HORNETS, raider.hornets, rank)
            for other in content.each_seat():
                view.put(f.CAPTIVES, raider.captives[other], rank, content.offset(seat, other))
    _roll(state.battle.rolls[RAIDER_SIDE], RAIDER_SIDE, view)
