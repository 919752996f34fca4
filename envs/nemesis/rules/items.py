"""Finding items, picking up objects, and looking after weapons."""

from meeplegym.envs.core.bits import Bits, bit, first
from meeplegym.envs.core.knowledge import face, face_down
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import ITEM_DECKS, MAX_AMMO, Colour, Deck
from meeplegym.envs.nemesis.rules.combat import fits, fullest
from meeplegym.envs.nemesis.rules.gear import (
    belongings,
    gain_item,
    gain_object,
    item_count,
    item_of_entry,
    set_ammo,
    slot_of_item,
)
from meeplegym.envs.nemesis.rules.queries import amount_of, room_here
from meeplegym.envs.nemesis.rules.registry import Pick, can, steps, word
from meeplegym.envs.nemesis.rules.ship import remove_object
from meeplegym.envs.nemesis.state import Frame, Luck, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb

_ALL_DECKS = Bits.below(ITEM_DECKS)


class Finds(Frame, stored_in="a b"):
    op: Op = Op.KEEP
    deck: Deck
    rest_go_under: bool


def _stocked_decks(state: State) -> int:
    decks = state.item_decks
    return sum(bit(d) for d in range(ITEM_DECKS) if decks[d].cards or decks[d].discards)


@can(Verb.SEARCH, Verb.REQUISITION, pick=Pick.DECK)
def searchable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    if effect.verb == Verb.REQUISITION:
        return _stocked_decks(state)
    if not (state.places[state.players[seat].place].items or effect.even_empty):
        return 0
    colour = room_here(state, content, seat).colour
    return _stocked_decks(state) & (_ALL_DECKS if colour == Colour.WHITE else bit(colour))


@word(Verb.SEARCH, Verb.REQUISITION)
def search(state: State, content: Content, seat: int, effect: Effect, colour: int) -> None:
    place, deck = state.places[state.players[seat].place], state.item_decks[colour]
    if effect.verb == Verb.SEARCH and place.items:
        place.items -= 1
    for _ in range(content.search_draws):
        if not deck.cards:
            for entry in deck.discards:
                deck.cards.push(face_down(face(entry)))
            deck.discards.clear()
            deck.cards.shuffle(state.stream(Luck.RED_ITEMS + colour))
        if deck.cards:
            item = item_of_entry(content, deck.cards.top)
            state.emit(events.FINDS, seat, item, colour, to=bit(seat))
            # Whoever knew where a card lay cannot tell which of the drawn ones is kept.
            state.found.insert_sorted(face_down(face(deck.cards.pop()), bit(seat)))
    under = content.official or effect.verb == Verb.REQUISITION
    state.then(Finds(seat=seat, deck=Deck(colour), rest_go_under=under))


@steps.offers(Op.KEEP)
def offer_finds(state: State, content: Content, frame: Frame) -> None:
    for entry in state.found:
        state.offer(Act.ITEM, item_of_entry(content, entry))


@steps.takes(Op.KEEP)
def keep_find(state: State, content: Content, frame: Finds, act: int, item: int) -> None:
    kept = next(entry for entry in state.found if item_of_entry(content, entry) == item)
    state.found.remove(kept)
    for entry in state.found:
        if frame.rest_go_under:
            state.item_decks[frame.deck].cards.insert(0, entry)
        else:
            state.item_decks[frame.deck].discards.push(entry)
    state.found.clear()
    gain_item(state, content, frame.seat, kept, content.found_ammo)


@can(Verb.PICK_UP, pick=Pick.OBJECT)
def objects_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return state.places[state.players[seat].place].things


@word(Verb.PICK_UP)
def pick_up(state: State, content: Content, seat: int, effect: Effect, thing: int) -> None:
    remove_object(state, state.players[seat].place, thing)
    gain_object(state, content, seat, thing)


@can(Verb.RELOAD, Verb.ATTACH, pick=Pick.HELD)
def weapons_to_load(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return sum(
        bit(slot)
        for slot, held in enumerate(state.players[seat].held)
        if fits(content, held, effect, True)
        and (effect.verb == Verb.ATTACH or held.ammo < held.capacity)
    )


@word(Verb.RELOAD, Verb.ATTACH)
def reload(state: State, content: Content, seat: int, effect: Effect, weapon: int) -> None:
    player = state.players[seat]
    slot = slot_of_item(player, weapon)
    if slot != NONE:
        held, ammo = player.held[slot], amount_of(state, content, seat, effect)
        if effect.verb == Verb.ATTACH:
            held.capacity = min(2 * MAX_AMMO, held.capacity + ammo)
            held.autoload = held.autoload or effect.autoload
        refill = effect.verb == Verb.RELOAD and ammo == MAX_AMMO
        set_ammo(state, seat, held, held.capacity if refill else held.ammo + ammo)


@can(Verb.SPEND_AMMO, pick=Pick.HELD)
def weapons_with_ammo(
    state: State, content: Content, seat: int, effect: Effect, remote: int
) -> int:
    held = state.players[seat].held
    return sum(bit(slot) for slot in range(len(held)) if held[slot].ammo >= effect.amount)


@word(Verb.SPEND_AMMO)
def spend_ammo(state: State, content: Content, seat: int, effect: Effect, weapon: int) -> None:
    player = state.players[seat]
    if fullest(player, weapon) != NONE:
        held = player.held[fullest(player, weapon)]
        set_ammo(state, seat, held, max(0, held.ammo - effect.amount))


@can(Verb.BIND)
def two_loose_items(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return sum(held.item != NONE and not held.bundle for held in state.players[seat].held) >= 2


@word(Verb.BIND)
def bind(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    if not two_loose_items(state, content, seat, effect, NONE):
        return
    hands, taken, bound = state.players[seat].held, bit(0), 0
    for held in hands:
        taken |= bit(held.bundle)
    for held in hands:
        if held.item != NONE and not held.bundle and bound < 2:
            held.bundle, bound = first(~taken), bound + 1
    state.emit(events.BINDS, seat)


@can(Verb.DISCARD_ITEM)
def has_items(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return item_count(state.players[seat]) > 0


@word(Verb.DISCARD_ITEM)
def give_up_item(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    state.then(Op.DISCARD_ITEM, seat)


@steps.offers(Op.DISCARD_ITEM)
def offer_items(state: State, content: Content, frame: Frame) -> None:
    for card in belongings(content, state.players[frame.seat]):
        state.offer(Act.ITEM, card.item)
