"""What holds in every state: components are conserved, and summaries agree with the board."""

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.knowledge import face
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content, Traits
from meeplegym.envs.nemesis.names import (
    ENGINES,
    INTRUDER_KINDS,
    ITEM_DECKS,
    LETTERS,
    MAX_ITEM_CARDS,
    OBJECTIVES_DEALT,
    Fate,
    Kind,
    Status,
    Thing,
)
from meeplegym.envs.nemesis.rules.cards import contamination_owned, unscanned_owned
from meeplegym.envs.nemesis.rules.gear import free_slots, item_of_entry, sum_traits
from meeplegym.envs.nemesis.rules.intruders import of_kinds, places_of
from meeplegym.envs.nemesis.rules.systems import engine_status
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Op, State
from meeplegym.envs.nemesis.tables import CARDS


def check(state: State, content: Content) -> None:
    assert state.seats == content.seats, "the table has the wrong number of seats"
    assert 0 <= state.time <= content.time, "time is off its track"
    assert 0 <= state.self_destruct <= content.self_destruct_time, "self-destruct is off its track"
    assert 0 <= state.first_player < state.seats and 0 <= state.turn_seat < state.seats, (
        "no such seat"
    )
    assert 0 <= state.coordinates < len(content.coordinates), "no such coordinates"
    assert 0 <= state.destination < LETTERS, "the destination marker is off its track"
    assert all(0 <= w < len(content.weaknesses) for w in state.weaknesses), "no such weakness"
    assert all(0 <= face(e) < len(content.events) for e in state.events), "no such event"
    assert all(0 <= e < len(content.events) for e in state.event_discards), "no such event"
    assert all(0 <= f.node < len(content.effects) for f in state.frames), "no such effect"
    assert all(NONE <= f.seat < state.seats for f in state.frames), "a frame has no seat"
    _check_ship(state, content)
    _check_intruders(state, content)
    _check_objects(state, content)
    _check_items(state, content)
    for seat in range(state.seats):
        _check_player(state, content, seat)
    owned = sum(contamination_owned(state.players[seat]) for seat in range(state.seats))
    assert 0 <= state.contamination_left <= content.contamination - owned, "contamination is copied"
    unscanned = sum(unscanned_owned(player) for player in state.players)
    assert state.unscanned == state.contamination_left + unscanned, "an unscanned card is lost"
    assert 0 <= state.unscanned_infected <= state.unscanned, "too many cards are infected"
    for wound, data in enumerate(content.wounds):
        suffered = sum(p.wounds.count(wound) + p.dressed.count(wound) for p in state.players)
        unused = state.wound_deck.count(wound) + state.wound_discards.count(wound)
        assert suffered + unused == data.copies, "a serious wound is lost"


def _check_ship(state: State, content: Content) -> None:
    assert state.burning.bit_count() <= content.fire_markers, "too many fires"
    assert state.broken.bit_count() <= content.malfunction_markers, "too many malfunctions"
    assert not (state.burning | state.explored) & ~content.all_places, "a marker is off the map"
    assert not state.broken & ~state.explored, "an unexplored room has a malfunction"
    assert not state.crewed & ~state.explored, "a character is in an unexplored room"
    assert not state.closed & state.destroyed, "a door is both closed and destroyed"
    doors = sum(bit(corridor) for corridor in state.door_tokens)
    assert doors == state.closed | state.destroyed, "a door token is lost"
    assert len(state.door_tokens) <= content.door_tokens, "too many doors"
    rooms = 0
    for place, printed in enumerate(content.places):
        spot = state.places[place]
        assert content.rooms[spot.room].group == printed.group, "a room is in the wrong slot"
        assert not has(rooms, spot.room), "a room is on the map twice"
        rooms |= bit(spot.room)
        assert NONE <= spot.token < len(content.exploration), "no such exploration token"
        assert has(state.explored, place) == (state.place_of[spot.room] == place), (
            "a room is mislaid"
        )
        crew = sum(
            bit(s)
            for s in range(state.seats)
            if state.players[s].active and state.players[s].place == place
        )
        assert crew == spot.crew and has(state.crewed, place) == (crew != 0), "a crew is miscounted"
        assert spot.items >= 0, "an item counter is below 0"


def _check_intruders(state: State, content: Content) -> None:
    assert state.figures == sum(bit(figure) for figure in state.arrivals), "a figure is lost"
    infested = places_of(state, state.figures)
    assert infested == state.infested and not infested & ~content.all_places, "a figure is mislaid"
    for kind in range(INTRUDER_KINDS):
        count = of_kinds(state, state.figures, bit(kind)).bit_count()
        assert count <= content.figure_limits[kind], "too many figures"
    assert not content.tokens_of[Kind.BLANK] & ~state.bag, "the blank left the bag"
    assert 0 < state.bag < bit(len(content.tokens)), "the bag holds no such token"
    for card in range(len(content.attacks)):
        assert (card in state.attacks) != (card in state.attack_discards), "an attack card is lost"
    assert len(state.attacks) + len(state.attack_discards) == len(content.attacks), (
        "an attack is copied"
    )


def _check_objects(state: State, content: Content) -> None:
    counts = [0] * len(Thing)
    for spot in state.places:
        for thing, count in enumerate(spot.objects):
            assert count >= 0 and has(spot.things, thing) == (count > 0), "objects are miscounted"
            counts[thing] += count
    for player in state.players:
        for held in player.held:
            if held.thing != NONE:
                counts[held.thing] += 1
    assert counts[Thing.BLUE_CORPSE] == 1, "the blue corpse is lost"
    assert state.nest_eggs >= 0 and counts[Thing.EGG] + state.nest_eggs == state.eggs, (
        "an egg is lost"
    )


def _check_items(state: State, content: Content) -> None:
    counts = [0] * MAX_ITEM_CARDS
    for deck in state.item_decks:
        for pile in (deck.cards, deck.discards, deck.lost):
            for entry in pile:
                counts[face(entry)] += 1
    for entry in state.found:
        counts[face(entry)] += 1
    for player in state.players:
        for entry in player.inventory:
            assert not content.items[item_of_entry(content, entry)].heavy, "a heavy item is hidden"
            counts[face(entry)] += 1
        for held in player.held:
            assert 0 <= held.ammo <= held.capacity, "ammo is over capacity"
            if held.item != NONE:
                assert content.item_cards[held.card].item == held.item, "an item has the wrong card"
                counts[held.card] += 1
    for card, data in enumerate(content.item_cards):
        assert data.deck >= ITEM_DECKS or counts[card] == data.copies, "an item card is lost"


def _check_player(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    assert 0 <= player.place < len(content.places), "a character is off the map"
    assert has(state.awake, seat) == (player.status <= Status.WAITING), "the awake are miscounted"
    assert has(state.asleep, seat) == (player.status == Status.ASLEEP), "sleepers are miscounted"
    assert (player.status == Status.DEAD) == (player.fate != Fate.ALIVE), "a death has no cause"
    assert player.status != Status.WAITING or has(state.pods[player.pod].crew, seat), (
        "a pod is empty"
    )
    assert 0 <= player.light_wounds < content.light_wounds, "light wounds are off their track"
    assert player.serious_wounds <= content.serious_wounds, "too many serious wounds"
    assert player.hand.is_sorted(), "a hand is unsorted"
    assert NONE <= player.kept < OBJECTIVES_DEALT, "no such objective was dealt"
    assert all(NONE <= o < len(content.objectives) for o in player.objectives), "no such objective"
    for engine in range(ENGINES):
        truth = engine_status(state, engine)
        assert not player.knows_engine(engine) or player.engine_beliefs[engine] == truth, (
            "an engine is misremembered"
        )
    traits = Traits()
    sum_traits(state, content, seat, traits)
    assert all(traits.amounts[t] == player.trait(t) for t in range(len(Trait))), "traits are stale"
    if state.frames and state.frames.top.op == Op.TURN and player.active:
        assert free_slots(content, player) >= 0, "a character holds too much"
    if player.character != NONE:
        printed = content.characters[player.character].deck
        for card in printed:
            piles = player.hand, player.deck, player.discards
            found = sum(pile.count_between(card, card) for pile in piles)
            assert found == printed.count_between(card, card) * content.includes(CARDS, card), (
                "an action card is lost"
            )
