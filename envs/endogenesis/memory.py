"""Writes what the full observation adds: who holds what, and all else that a seat was told."""

from meeplegym.envs.core.bits import each
from meeplegym.envs.core.features import View
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import features as f
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.observation import place_of
from meeplegym.envs.endogenesis.rules.cards import confidants
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.state import Attack, Op, Phase, Player, State


def observe_full(state: State, content: Content, seat: int, view: View) -> None:
    for place in range(content.seats):
        other = content.seat_after(seat, place)
        player = hidden.player_seen(state, seat, other)
        _slots(content, player, seat, other, view)
        if place:
            _rival_hand(content, player, place - 1, view)
        maximum = hidden.max_health_seen(state, seat, other)
        _count(view, place, f.Count.SHARDS, player.shards)
        _count(view, place, f.Count.PRISMS, player.prisms)
        _count(view, place, f.Count.ENERGY, state.turn.energy[other])
        _count(view, place, f.Count.HAND, len(player.hand))
        _count(view, place, f.Count.SCORE, shard_score(content, player, maximum))
        for timer in range(len(content.kept_slots)):
            for target in each(state.timer_targets[other][timer]):
                view.flag(f.TIMER_TARGETS, timer, place, place_of(content, seat, target))
    _own_secrets(state, content, seat, view)
    for slot in each(state.living_monster_slots):
        view.write(f.SLOT_MONSTER, (state.monsters[slot] + 1) / len(content.monsters), slot)
    for card in range(state.spared):
        view.flag(f.SPARED, state.chaos_deck[card])
    if state.phase != Phase.PREPARATION:
        view.write(f.ACTIONS_TAKEN, state.turn.actions / content.actions_per_turn)
    if state.battle.attack == Attack.SKILL:
        view.flag(f.ATTACK_SLOT, state.battle.slot)
        view.put(f.ATTACK_MODE, state.battle.mode)
    if state.is_asked(seat) and state.frames.top.op == Op.DISCARD:
        view.flag(f.CAUSE, state.frames.top.cause)


def _count(view: View, place: int, count: f.Count, number: int) -> None:
    view.write(f.COUNTS, number / (number + f.HALF_WAY), place, count)


def _slots(content: Content, player: Player, seat: int, other: int, view: View) -> None:
    place = content.offset(seat, other)
    for slot in each(hidden.slots_known(content, player, seat, other)):
        card = player.slots[slot].card
        view.write(f.SLOT_SKILL, (card + 1) / content.skill_count, place, slot)
        if place:
            view.add(f.RIVAL_SKILLS, 1, place - 1, card)
    for slot in each(player.filled):
        held = player.slots[slot]
        if held.wonder != NONE:
            view.write(f.SLOT_WONDER, (held.wonder + 1) / len(content.wonders), place, slot)
        for viewer in each(0 if place or content.royale else held.seen_by):
            view.flag(f.SEEN_BY, slot, content.offset(seat, viewer) - 1)


def _rival_hand(content: Content, player: Player, rival: int, view: View) -> None:
    for card in player.hand if content.royale else player.shown:
        view.add(f.RIVAL_HAND, 1, rival, card)
    for wonder in each(player.wonders if content.royale else player.shown_wonders):
        view.flag(f.RIVAL_WONDERS, rival, wonder)


def _own_secrets(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    for theft in state.memories[seat].thefts:
        if theft.card not in hidden.player_seen(state, seat, theft.thief).shown:
            view.add(f.RIVAL_HAND, 1, content.offset(seat, theft.thief) - 1, theft.card)
    for card in player.shown:
        view.add(f.SHOWN, 1, card)
    for place, card in enumerate(player.aside):
        view.write(f.ASIDE, (card + 1) / content.skill_count, place)
    for other in each(confidants(content, seat) & content.players):
        for wonder in each(state.memories[other].rejected_wonders):
            view.flag(f.REJECTED, wonder)
    for wonder in each(state.turn.wonders_used):
        view.flag(f.WONDERS_USED, wonder)
