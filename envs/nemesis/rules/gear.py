"""What a character owns: hand slots, the inventory, and the traits that follow from them."""

from collections.abc import Iterator

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.knowledge import face, face_down, knowers
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, ItemCard, Traits
from meeplegym.envs.nemesis.names import ITEM_DECKS, MAX_AMMO
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.rules.ship import put_object
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Frame, Held, Op, Player, State
from meeplegym.envs.nemesis.tables import ITEMS


def item_of_entry(content: Content, entry: int) -> int:
    return content.item_cards[face(entry)].item


def belongings(content: Content, player: Player) -> Iterator[ItemCard]:
    for held in player.held:
        if held.item != NONE:
            yield content.item_cards[held.card]
    for entry in player.inventory:
        yield content.item_cards[face(entry)]


def owns(content: Content, player: Player, item: int) -> bool:
    return any(card.item == item for card in belongings(content, player))


def item_count(player: Player) -> int:
    return len(player.inventory) + sum(held.item != NONE for held in player.held)


def free_slots(content: Content, player: Player) -> int:
    slots = max(0, content.hand_slots - player.trait(Trait.FEWER_HANDS))
    return slots - len(player.held) + sum(held.bundle != 0 for held in player.held) // 2


def sum_traits(state: State, content: Content, seat: int, traits: Traits) -> None:
    """Duplicates do not stack."""
    player, counted = state.players[seat], 0
    zero(traits)
    for wound in player.wounds:
        if not has(counted, wound):
            counted |= bit(wound)
            for trait in range(len(Trait)):
                traits.amounts[trait] += content.wounds[wound].traits.amounts[trait]
    for card in belongings(content, player):
        if content.items[card.item].has_traits and content.allows(ITEMS, card.item, seat):
            boons = content.items[card.item].traits.amounts
            for trait in range(len(Trait)):
                traits.amounts[trait] = max(traits.amounts[trait], boons[trait])


def refresh_traits(state: State, content: Content, seat: int) -> None:
    sum_traits(state, content, seat, state.players[seat].traits)


def mind_hands(state: State, content: Content, seat: int) -> None:
    if free_slots(content, state.players[seat]) < 0:
        state.then(Op.MAKE_ROOM, seat)


def discard_entry(state: State, content: Content, entry: int) -> None:
    """Crafted and personal items leave the game."""
    deck = content.item_cards[face(entry)].deck
    if deck < ITEM_DECKS:
        state.item_decks[deck].discards.push(entry)


def gain_item(state: State, content: Content, seat: int, entry: int, ammo: int = MAX_AMMO) -> None:
    player, card = state.players[seat], content.item_cards[face(entry)]
    data = content.items[card.item]
    entry |= EVERYONE if data.heavy else bit(seat)
    state.emit(events.GAINS, seat, card.item, card.deck, to=knowers(entry))
    if data.heavy:
        held = player.held.add()
        held.item, held.card, held.thing = card.item, face(entry), NONE
        held.ammo, held.capacity = min(ammo, data.ammo), data.ammo
        mind_hands(state, content, seat)
    elif player.inventory.full:
        discard_entry(state, content, entry)
    else:
        player.inventory.insert_sorted(entry)
    if data.has_traits and content.allows(ITEMS, card.item, seat):
        refresh_traits(state, content, seat)
        state.note_used(ITEMS, card.item, seat)


def gain_object(state: State, content: Content, seat: int, thing: int) -> None:
    held = state.players[seat].held.add()
    held.item, held.card, held.thing = NONE, NONE, thing
    state.emit(events.TAKES, seat, thing)
    mind_hands(state, content, seat)


def release(player: Player, slot: int) -> None:
    bundle = player.held[slot].bundle
    player.held.delete(slot)
    for held in player.held:
        if held.bundle == bundle:
            held.bundle = 0


def slot_of_item(player: Player, item: int) -> int:
    """Of several copies, the one with the least ammo."""
    best = NONE
    for slot, held in enumerate(player.held):
        if held.item == item and (best == NONE or held.ammo < player.held[best].ammo):
            best = slot
    return best


def slot_of_object(player: Player, thing: int) -> int:
    return next((slot for slot, held in enumerate(player.held) if held.thing == thing), NONE)


def inventory_index(content: Content, player: Player, item: int) -> int:
    """Of several copies, the one that the most players know."""
    best, most = NONE, 0
    for index, entry in enumerate(player.inventory):
        if item_of_entry(content, entry) == item and knowers(entry).bit_count() > most:
            best, most = index, knowers(entry).bit_count()
    return best


def show_item(content: Content, player: Player, item: int, seats: int) -> None:
    index = inventory_index(content, player, item)
    if index != NONE:
        player.inventory.insert_sorted(player.inventory.take(index) | seats)


def take_item(state: State, content: Content, seat: int, item: int) -> int:
    """Remove an item from its owner, and give its face-down card."""
    player = state.players[seat]
    if content.items[item].heavy:
        slot = slot_of_item(player, item)
        entry = face_down(player.held[slot].card, EVERYONE)
        release(player, slot)
    else:
        entry = player.inventory.take(inventory_index(content, player, item))
    if content.items[item].has_traits:
        refresh_traits(state, content, seat)
    return entry


def discard_item(state: State, content: Content, seat: int, item: int, shown: bool = False) -> None:
    entry = take_item(state, content, seat, item) | (EVERYONE if shown else 0)
    state.emit(events.LOSES, seat, item, content.item_cards[face(entry)].deck, to=knowers(entry))
    discard_entry(state, content, entry)


def drop_object(state: State, seat: int, thing: int) -> None:
    player = state.players[seat]
    release(player, slot_of_object(player, thing))
    put_object(state, player.place, thing)
    state.emit(events.DROPS, seat, thing)


def offer_held(state: State, player: Player) -> None:
    for held in player.held:
        if held.item == NONE:
            state.offer(Act.OBJECT, held.thing)
        else:
            state.offer(Act.ITEM, held.item)


def offer_everything(state: State, content: Content, player: Player) -> None:
    offer_held(state, player)
    for entry in player.inventory:
        state.offer(Act.ITEM, item_of_entry(content, entry))


@steps.offers(Op.MAKE_ROOM)
def offer_excess(state: State, content: Content, frame: Frame) -> None:
    if free_slots(content, state.players[frame.seat]) < 0:
        offer_held(state, state.players[frame.seat])


@steps.offers(Op.DROP)
def offer_drops(state: State, content: Content, frame: Frame) -> None:
    offer_everything(state, content, state.players[frame.seat])


@steps.takes(Op.MAKE_ROOM, Op.DROP, Op.DISCARD_ITEM)
def drop(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act == Act.OBJECT:
        drop_object(state, frame.seat, item)
    else:
        discard_item(state, content, frame.seat, item)
    mind_hands(state, content, frame.seat)


def set_ammo(state: State, seat: int, held: Held, ammo: int) -> None:
    held.ammo = min(ammo, held.capacity)
    state.emit(events.AMMO, seat, held.item, held.ammo)
