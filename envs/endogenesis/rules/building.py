"""Equipping, upgrading and gaining a class."""

from meeplegym.envs.core.bits import bit, each, has, without
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import Cause, Prerequisite, Size
from meeplegym.envs.endogenesis.rules.cards import (
    cards_in_hand,
    confidants,
    discard,
    forget_theft,
    give_openly,
    take_openly,
)
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import (
    ALL_SLOTS,
    BASIC_SLOTS,
    SLOTS,
    ULTIMATE_SLOT,
    Frame,
    Op,
    Phase,
    Player,
    Slots,
    State,
)
from meeplegym.envs.endogenesis.tables import ARTIFACTS, CLASSES, SKILLS


def onlookers(state: State, seat: int) -> int:
    return bit(seat) if state.phase == Phase.PREPARATION else EVERYONE


def slots_of_size(size: int) -> Slots:
    return BASIC_SLOTS if size == Size.BASIC else Slots.only(ULTIMATE_SLOT)


def slots_keeping_class(content: Content, player: Player, card: int) -> Slots:
    """The slots in which a skill would leave the prerequisite of a player's class met."""
    if player.class_ == NONE:
        return ALL_SLOTS
    needed, type_ = content.classes[player.class_].prerequisite, content.cards[card].type
    if needed != Prerequisite.MIXED:
        return ALL_SLOTS if int(type_) == needed else Slots(0)
    for slot in range(SLOTS):
        held = player.slots[slot].card
        if held != NONE and content.cards[held].type == type_:
            return Slots.only(slot)
    return ALL_SLOTS


def slots_for(content: Content, player: Player, seat: int, card: int) -> Slots:
    """The slots that a card fits, for this player."""
    data = content.cards[card]
    fitting = slots_of_size(data.size) & slots_keeping_class(content, player, card)
    return Slots(fitting * has(data.equippable_by, seat))


def open_to_equip(state: State, content: Content, player: Player) -> Slots:
    slots = ALL_SLOTS if player.filled & BASIC_SLOTS == BASIC_SLOTS else BASIC_SLOTS
    for slot in range(SLOTS):
        if state.turn.equips[slot] >= content.equips_per_slot:
            slots &= ~Slots.only(slot)
    return slots


def shard_limit(content: Content, slot: int) -> int:
    return content.ultimate_shards if slot == ULTIMATE_SLOT else content.basic_shards


def health_cost(content: Content, max_health: int) -> int:
    return 1 if max_health < content.cheap_health else content.dear_health_cost


def offer_building(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    slots = open_to_equip(state, content, player)
    for card, first in cards_in_hand(player):
        fits = slots & slots_for(content, player, seat, card) != 0
        state.offer_if(first & fits, Act.EQUIP, card)
        if state.flow.journal and fits:
            state.note_offered(SKILLS, card, seat)
    if player.shards > 0:
        for slot in range(SLOTS):
            room = player.slots[slot].shards < shard_limit(content, slot)
            state.offer_if(room, Act.UPGRADE, slot)
        maximum = state.max_health[seat]
        if maximum < content.health_cap and player.shards >= health_cost(content, maximum):
            state.offer_new(Act.UPGRADE_HEALTH)


def build(state: State, content: Content, seat: int, act: int, item: int) -> None:
    player, audience = state.players[seat], onlookers(state, seat)
    if act == Act.EQUIP:
        state.then(Frame(op=Op.EQUIP_SLOT, seat=seat, card=item))
    elif act == Act.UPGRADE:
        player.shards -= 1
        player.slots[item].shards += 1
        state.emit(events.UPGRADES, seat, item, player.slots[item].shards, to=audience)
    else:
        player.shards -= health_cost(content, state.max_health[seat])
        state.max_health[seat] += 1
        state.health[seat] += 1
        state.emit(events.GROWS, seat, state.max_health[seat], to=audience)
        if has(content.wonder_health, state.max_health[seat]):
            state.then(Op.KEEP_WONDER, seat)


@steps.offers(Op.EQUIP_SLOT)
def offer_slots(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    fitting = slots_for(content, player, frame.seat, frame.card)
    state.offer_all(Act.SLOT, fitting & open_to_equip(state, content, player))


@steps.takes(Op.EQUIP_SLOT)
def equip(state: State, content: Content, frame: Frame, act: int, slot: int) -> None:
    player = state.players[frame.seat]
    place, old, concealed = player.slots[slot], player.slots[slot].card, has(player.face_down, slot)
    state.turn.equips[slot] += 1
    if place.wonder != NONE:
        player.wonders |= bit(place.wonder)
        player.shown_wonders |= bit(place.wonder)
        place.wonder = NONE
    put_in_slot(state, content, frame.seat, frame.card, slot)
    if concealed or (old != NONE and state.phase == Phase.PREPARATION):
        player.hand.insert_sorted(old)
    elif old != NONE:
        take_openly(player, old)


def put_in_slot(state: State, content: Content, seat: int, card: int, slot: int) -> None:
    player = state.players[seat]
    player.slots[slot].card, player.slots[slot].seen_by = card, 0
    player.filled |= Slots.only(slot)
    state.turn.exhausted[seat] |= Slots.only(slot)
    if content.cards[card].reaction:
        player.hand.remove(card)
        player.face_down |= Slots.only(slot)
        _forget_shown_reactions(content, player)
    else:
        give_openly(player, card)
        player.face_down &= ~Slots.only(slot)
    if state.phase == Phase.PREPARATION:
        state.emit(events.EQUIPS, seat, card, slot, to=bit(seat))
    else:
        announce_skill(state, content, seat, slot)


def announce_skill(state: State, content: Content, seat: int, slot: int) -> None:
    card = state.players[seat].slots[slot].card
    if content.cards[card].reaction:
        state.emit(events.CONCEALS, seat, card, slot, to=confidants(content, seat))
    else:
        forget_theft(state, seat, card)
        state.emit(events.EQUIPS, seat, card, slot)


def _forget_shown_reactions(content: Content, player: Player) -> None:
    """Any of them may be the one that went face down."""
    for index in range(len(player.shown) - 1, -1, -1):
        if content.cards[player.shown[index]].reaction:
            player.shown.delete(index)


def meets(content: Content, player: Player, prerequisite: int) -> bool:
    types = 0
    for slot in each(player.filled):
        types |= bit(content.cards[player.slots[slot].card].type)
    return player.filled == ALL_SLOTS and types_meet(types, prerequisite)


def types_meet(types: int, needed: int) -> bool:
    return types.bit_count() == SLOTS if needed == Prerequisite.MIXED else types == bit(needed)


def glyph_in_hand(state: State, content: Content, seat: int) -> int:
    for card in state.players[seat].hand:
        if content.cards[card].glyph and has(content.cards[card].fuel_for, seat):
            return card
    return NONE


def offer_classes(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    if player.filled != ALL_SLOTS or player.class_ != NONE:
        return
    if not any(p.prisms for p in state.players) or glyph_in_hand(state, content, seat) == NONE:
        return
    for class_ in each(state.classes_left):
        prerequisite = content.classes[class_].prerequisite
        if content.allows(CLASSES, class_, seat) and meets(content, player, prerequisite):
            state.offer_new(Act.CLASS, class_)
            state.note_offered(CLASSES, class_, seat)


def gain_class(state: State, content: Content, seat: int, class_: int) -> None:
    player, glyph = state.players[seat], glyph_in_hand(state, content, seat)
    discard(state, seat, glyph)
    state.emit(events.DISCARDS, seat, glyph, Cause.GLYPH)
    for slot in each(player.face_down):
        player.slots[slot].seen_by = without(content.players, seat)
        state.emit(events.SHOWS, seat, player.slots[slot].card, slot)
    player.class_ = class_
    state.classes_left &= ~bit(class_)
    state.emit(events.ASCENDS, seat, class_)
    state.note_used(ARTIFACTS, glyph - content.skill_count, seat)
    state.note_used(CLASSES, class_, seat)
