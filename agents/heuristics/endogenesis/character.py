"""Building a character: which skills to equip, where shards go, and which cards to keep."""

from meeplegym.agents.heuristics import Style
from meeplegym.agents.heuristics.endogenesis.worth import TASTES, Outlook, skill_worth
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.bits import bit, each, has, with_member
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import Mode
from meeplegym.envs.endogenesis.rules.building import (
    health_cost,
    open_to_equip,
    shard_limit,
    slots_for,
    types_meet,
)
from meeplegym.envs.endogenesis.rules.cards import cards_in_hand
from meeplegym.envs.endogenesis.state import ALL_SLOTS, SLOTS, ULTIMATE_SLOT, Slots, State

_WORTH_A_SWAP = 0.15
_FILLED_SLOT = 1.5
_SAME_TYPE = 0.15
_CLASS_IN_REACH = 5.0
_SECOND_REACTION = 3.0
_SHARDS_TO_COME = 2


def _class_on_offer(state: State, content: Content, types: int) -> bool:
    return any(types_meet(types, content.classes[c].prerequisite) for c in each(state.classes_left))


def _fit(state: State, content: Content, seat: int, slot: int, card: int) -> float:
    """What a skill adds in a slot, beside the skills in the others."""
    player, skill = state.players[seat], content.cards[card]
    shards = min(player.slots[slot].shards + _SHARDS_TO_COME, shard_limit(content, slot))
    worth, types = _FILLED_SLOT + skill_worth(state, content, seat, card, shards), bit(skill.type)
    seeking = player.class_ == NONE and state.classes_left != 0
    for other in each(player.filled & ~Slots.only(slot)):
        neighbour = content.cards[player.slots[other].card]
        types |= bit(neighbour.type)
        if seeking and neighbour.type == skill.type:
            worth += _SAME_TYPE
        if neighbour.reaction and skill.reaction:
            worth -= _SECOND_REACTION
    complete = seeking and with_member(player.filled, slot) == ALL_SLOTS
    if complete and _class_on_offer(state, content, types):
        holds_glyph = any(content.cards[held].glyph for held in player.hand)
        worth += _CLASS_IN_REACH * (1.0 if holds_glyph else 0.2)
    return worth


def equip_gain(state: State, content: Content, outlook: Outlook, card: int, slot: int) -> float:
    player = state.players[outlook.seat]
    if has(player.filled & ~outlook.judged, slot):
        outlook.judged |= bit(slot)
        outlook.equipped[slot] = _fit(state, content, outlook.seat, slot, player.slots[slot].card)
    return _fit(state, content, outlook.seat, slot, card) - outlook.equipped[slot]


def best_equip(state: State, content: Content, outlook: Outlook, busy: int) -> int:
    """The option that most improves the player's skills, or NONE. `busy` slots must stay."""
    player, choice, best = state.players[outlook.seat], NONE, _WORTH_A_SWAP
    slots = open_to_equip(state, content, player)
    for card, first in cards_in_hand(player):
        gain, place = 0.0, NONE
        for slot in each(slots & slots_for(content, player, outlook.seat, card) if first else 0):
            here = equip_gain(state, content, outlook, card, slot)
            if here > gain:
                gain, place = here, slot
        if gain > best and not has(busy, place):
            choice, best = option(Act.EQUIP, card), gain
    return choice


def keep_worth(state: State, content: Content, outlook: Outlook, card: int) -> float:
    """What a card in hand is worth besides its energy."""
    player, data = state.players[outlook.seat], content.cards[card]
    if data.glyph:
        wanted = player.class_ == NONE and state.classes_left != 0
        return 1.5 if wanted and player.hand.count(card) == 1 else 0.0
    best = 0.0
    for slot in each(slots_for(content, player, outlook.seat, card)):
        best = max(best, equip_gain(state, content, outlook, card, slot))
    return best


def _health_worth(state: State, content: Content, outlook: Outlook) -> float:
    maximum = state.max_health[outlook.seat]
    worth = TASTES[content.mode].health_upgrade
    if content.royale and state.health[outlook.seat] <= 2 * outlook.incoming + 1:
        worth *= 2.2
    elif content.mode == Mode.STANDARD and state.players[outlook.seat].prisms:
        worth *= 1.33
    for steps in range(1, 4):
        if has(content.wonder_health, maximum + steps):
            worth += 0.9 / steps
    if outlook.style != Style.DEFAULT:
        worth *= 0.5 if outlook.style == Style.AGGRESSIVE else 1.6
    return worth / health_cost(content, maximum)


def _shard_worth(state: State, content: Content, seat: int, slot: int) -> float:
    player = state.players[seat]
    card, shards = player.slots[slot].card, player.slots[slot].shards
    if card == NONE:
        return 0.1
    ahead = min(_SHARDS_TO_COME, shard_limit(content, slot) - shards)
    later = skill_worth(state, content, seat, card, shards + ahead)
    # The better a skill is, the more often it will be the one used.
    usage = 0.75 + 0.05 * later - (0.15 if slot == ULTIMATE_SLOT else 0.0)
    return 0.1 + usage * (later - skill_worth(state, content, seat, card, shards)) / ahead


def best_upgrade(state: State, content: Content, outlook: Outlook) -> int:
    """Where the next shard goes, or NONE."""
    player, choice, best = state.players[outlook.seat], NONE, -1.0
    if player.shards == 0:
        return NONE
    if state.offers(Act.UPGRADE_HEALTH):
        choice, best = option(Act.UPGRADE_HEALTH), _health_worth(state, content, outlook)
    for slot in range(SLOTS):
        if player.slots[slot].shards < shard_limit(content, slot):
            worth = _shard_worth(state, content, outlook.seat, slot)
            if worth > best:
                choice, best = option(Act.UPGRADE, slot), worth
    return choice
