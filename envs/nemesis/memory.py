"""Writes the rest of what a careful player remembers, for the full observation."""

from meeplegym.envs.core.bits import bit, each, has, last, without
from meeplegym.envs.core.features import View
from meeplegym.envs.core.knowledge import face, knowers, knows
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import features as f
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.errands import observe_errands
from meeplegym.envs.nemesis.names import (
    INTRUDER_KINDS,
    MAX_ITEMS,
    MAX_PLACES,
    MAX_PLAYERS,
    MAX_ROOMS,
    PODS,
    VENTS,
    Belief,
    Specimen,
    Taint,
    Thing,
)
from meeplegym.envs.nemesis.rules.cards import unscanned_owned
from meeplegym.envs.nemesis.rules.gear import item_of_entry
from meeplegym.envs.nemesis.rules.systems import specimen_of
from meeplegym.envs.nemesis.rules.talk import SUBJECTS
from meeplegym.envs.nemesis.state import Player, State

_SETS_OF_SEATS = bit(MAX_PLAYERS)


def observe_full(state: State, content: Content, seat: int, view: View) -> None:
    for who in range(state.seats):
        other = content.seat_after(seat, who)
        _remember_work(state.players[other], who, view)
        _remember_character(state, content, seat, who, view)
        if who:
            _remember_belongings(content, seat, who - 1, state.players[other], view)
    _remember_map(state, content, seat, view)
    _remember_decks(state, content, seat, view)
    if state.players[seat].active:
        observe_errands(state, content, seat, view)


def _remember_work(player: Player, who: int, view: View) -> None:
    for engine, belief in enumerate(player.engine_beliefs):
        if belief != Belief.UNKNOWN:
            view.flag(f.ENGINE_WORK, who, engine, f.Work.LOOKED)
            view.put(f.ENGINE_WORK, player.knows_engine(engine), who, engine, f.Work.UP_TO_DATE)
    for engine in each(player.engines_worked):
        view.flag(f.ENGINE_WORK, who, engine, f.Work.WORKED)
        view.put(
            f.ENGINE_WORK, has(player.engines_last_worked, engine), who, engine, f.Work.WORKED_LAST
        )
        view.put(f.ENGINE_WORK, has(player.engines_changed, engine), who, engine, f.Work.CHANGED)
    for letter in each(player.letters_chosen):
        view.flag(f.LETTERS_CHOSEN, who, letter)


def _as_seen_from(content: Content, seat: int, seats: int) -> float:
    return sum(bit(content.offset(seat, other)) for other in each(seats)) / _SETS_OF_SEATS


def _remember_character(state: State, content: Content, seat: int, who: int, view: View) -> None:
    other, you = content.seat_after(seat, who), state.players[seat]
    player = state.players[other]
    if has(state.awake, other):
        view.flag(f.WHEREABOUTS, who, player.place)
    for wound in player.dressed:
        view.put(f.CREW_WOUNDS, -1, who, wound)
    for wound in player.wounds:
        view.flag(f.CREW_WOUNDS, who, wound)
    for slot, objective in enumerate(player.objectives):
        if objective != NONE and player.shows_objective(slot, seat):
            shown = (objective + 1) / len(content.objectives)
            view.write(f.EXTRAS, shown, who, f.Extra.FIRST_OBJECTIVE + slot)
    spied = you.kept_knowers | you.objective_knowers[0] | you.objective_knowers[1]
    peeked = len(state.events) > 0 and knows(other, state.events.top)
    tainted = player.discards.count_between(Taint.UNSCANNED, Taint.SEEN_INFECTED)
    view.write(f.EXTRAS, (player.pod + 1) / PODS, who, f.Extra.POD)
    view.put(f.EXTRAS, tainted / 8, who, f.Extra.CONTAMINATION_DISCARDED)
    view.put(f.EXTRAS, unscanned_owned(player) / 8, who, f.Extra.UNSCANNED)
    view.put(f.EXTRAS, peeked, who, f.Extra.SAW_NEXT_EVENT)
    view.put(f.EXTRAS, has(spied, other), who, f.Extra.SAW_YOUR_OBJECTIVE)
    view.write(f.EXTRAS, _as_seen_from(content, seat, player.interrupted), who, f.Extra.INTERRUPTED)
    view.write(f.EXTRAS, _as_seen_from(content, seat, player.refused), who, f.Extra.REFUSED)
    view.write(f.EXTRAS, player.carried / bit(len(Thing)), who, f.Extra.OBJECTS)
    if player.statement.made:
        _remember_claims(content, seat, who, player, view)


def _remember_claims(content: Content, seat: int, who: int, player: Player, view: View) -> None:
    said = player.statement
    subject = (
        content.offset(seat, said.subject) if SUBJECTS[said.topic] == Act.SEAT else said.subject
    )
    view.write(f.EXTRAS, (subject + 1) / MAX_ITEMS, who, f.Extra.SUBJECT)
    view.write(f.EXTRAS, (said.detail + 1) / MAX_ROOMS, who, f.Extra.DETAIL)
    for letter, worlds in enumerate(player.world_claims):
        view.put(f.WORLD_CLAIMS, last(worlds) + 1, who, letter)


def _remember_belongings(content: Content, seat: int, who: int, player: Player, view: View) -> None:
    for card in player.discards:
        is_action = card < Taint.UNSCANNED
        view.add(f.THEIR_DISCARDS, is_action, who, card * is_action)
    for quest in player.quests:
        view.put(f.THEIR_ITEMS, -1, who, quest)
    for held in player.held:
        if held.item != NONE:
            view.add(f.THEIR_ITEMS, 1, who, held.item)
    for entry in player.inventory:
        printed = content.item_cards[face(entry)]
        if knows(seat, entry):
            view.add(f.THEIR_ITEMS, 1, who, printed.item)
        else:
            view.add(f.ITEM_BACKS, 1, who, printed.deck)


def _remember_map(state: State, content: Content, seat: int, view: View) -> None:
    by_room = 1 / len(content.rooms)
    for place in each(state.explored):
        spot, specimens = state.places[place], 0
        view.put(f.SPOTS, (spot.room + 1) * by_room, place, f.Spot.ROOM)
        for thing in each(spot.things):
            specimens |= bit(specimen_of(thing))
            view.write(f.SPOTS, specimens / bit(len(Specimen)), place, f.Spot.SPECIMENS)
    for place in each(content.all_places & ~state.explored):
        spot = state.places[place]
        for looker in each(spot.room_knowers):
            view.put(f.WHEREABOUTS, -1, content.offset(seat, looker), place)
        if has(spot.room_knowers, seat):
            view.put(f.SPOTS, (spot.room + 1) * by_room, place, f.Spot.ROOM)
        if has(spot.token_knowers, seat):
            view.put(f.SPOTS, (spot.token + 1) / len(content.exploration), place, f.Spot.TOKEN)
    largest = [0] * MAX_PLACES
    for figure in each(state.figures):
        foe = state.intruders[figure]
        largest[foe.place] = max(largest[foe.place], foe.kind + 1)
        view.write(f.SPOTS, largest[foe.place] / INTRUDER_KINDS, foe.place, f.Spot.LARGEST_INTRUDER)
        view.add(f.SPOTS, foe.injuries / 8, foe.place, f.Spot.INJURIES)
    for corridor in each(without(state.noise, VENTS)):
        view.flag(f.CORRIDOR_NOISE, corridor)
    for corridor in state.door_tokens:
        view.put(f.CORRIDOR_DOORS, 2 * has(state.closed, corridor) - 1, corridor)


def _remember_decks(state: State, content: Content, seat: int, view: View) -> None:
    for colour, deck in enumerate(state.item_decks):
        view.put(f.DECK_SIZES, len(deck.cards), colour)
        for entry in deck.cards:
            if not knowers(entry):
                break  # Cards that anyone knows lie at the bottom.
            view.add(f.ITEMS_GONE, knows(seat, entry), item_of_entry(content, entry))
        for pile in (deck.discards, deck.lost):
            for entry in pile:
                view.add(f.ITEMS_GONE, knows(seat, entry), item_of_entry(content, entry))
    for number, recipe in enumerate(content.recipes):
        view.add(
            f.ITEMS_GONE,
            content.item_cards[recipe.card].copies - state.craftable[number],
            recipe.item,
        )
    left = [0] * (f.TOUGHEST + 1)
    for card in state.attacks:
        left[min(content.attacks[card].toughness, f.TOUGHEST)] += 1
    for toughness, cards in enumerate(left):
        view.put(f.TOUGHNESS_LEFT, cards, toughness)
    for height, entry in enumerate(state.events):
        if knows(seat, entry):
            view.put(f.KNOWN_EVENTS, (height + 1) / len(state.events), face(entry))
    view.put(f.INFECTION_ODDS, state.unscanned_infected / max(1, state.unscanned))
    for character in each(state.draft):
        view.flag(f.ON_OFFER, character)
