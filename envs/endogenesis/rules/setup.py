"""Set-up: the decks, the opening deal and customising, which preparation shares."""

from meeplegym.envs.core.bits import bit, clamp, each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import pool_deck
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import clockwise
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import (
    MAX_CHAOS_DECK,
    MAX_KNOWLEDGE_DECK,
    MONSTER_SLOTS,
    TIERS,
    Mode,
)
from meeplegym.envs.endogenesis.rules import building, cards, tactical
from meeplegym.envs.endogenesis.rules.chaos import then_reveal
from meeplegym.envs.endogenesis.rules.deaths import empty_slots
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.rules.rounds import start_round
from meeplegym.envs.endogenesis.rules.turns import refresh_all
from meeplegym.envs.endogenesis.state import Fighters, Frame, Luck, Op, Phase, State


def set_up(state: State, content: Content) -> None:
    state.active = state.distortion = NONE
    state.alive = state.present = Fighters(content.players)
    state.open_slots, state.classes_left = 1, content.class_set
    for slot in range(MONSTER_SLOTS):
        state.monsters[slot] = NONE
    for player in state.players:
        empty_slots(player)
    for seat in range(content.seats):
        health = clamp(content.start_health + content.handicap.health[seat], 1, content.health_cap)
        state.health[seat] = state.max_health[seat] = health
        state.players[seat].shards = max(0, content.start_shards + content.handicap.shards[seat])
    state.deck = content.knowledge_deck
    state.deck.shuffle(state.stream(Luck.KNOWLEDGE))
    for wonder in each(content.wonder_set):
        state.wonder_deck.push(wonder)
    state.wonder_deck.shuffle(state.stream(Luck.WONDERS))
    if content.mode == Mode.TACTICAL:
        tactical.stack_monsters(state, content, TIERS, state.stream(Luck.CHAOS))
    else:
        state.chaos_deck = content.chaos_deck
        early = sum(content.chaos[card].early for card in state.chaos_deck)
        state.early_left = min(early, content.early_chaos)
        layer_chaos(state, content, state.stream(Luck.CHAOS))
    _deal_opening_skills(state, content)


def layer_chaos(state: State, content: Content, luck: Stream) -> None:
    """Shuffle the chaos deck above the spared monsters, with `early_left` early cards on top."""
    early, others = scratch_pile(MAX_CHAOS_DECK), scratch_pile(MAX_CHAOS_DECK)
    pool = scratch_pile(MAX_CHAOS_DECK)
    pool_deck(state.chaos_deck, pool, state.spared)
    pool.sort()
    for card in pool:
        if content.chaos[card].early:
            early.push(card)
        else:
            others.push(card)
    early.shuffle(luck)
    while len(early) > state.early_left:
        others.push(early.pop())
    others.shuffle(luck)
    state.chaos_deck.extend(others)
    state.chaos_deck.extend(early)


def _deal_opening_skills(state: State, content: Content) -> None:
    passed_over = scratch_pile(MAX_KNOWLEDGE_DECK)
    waiting = content.players if content.opening_skills else 0
    while waiting and state.deck:
        for seat in each(waiting):
            hand = state.players[seat].hand
            if state.deck and content.cards[state.deck.top].basic_active:
                cards.draw(state, content, seat, 1)
            elif state.deck:
                passed_over.push(state.deck.pop())
                audience = cards.confidants(content, seat)
                state.emit(events.PASSES_OVER, seat, passed_over.top, to=audience)
            if len(hand) == content.opening_skills:
                waiting &= ~bit(seat)
    passed_over.shuffle(state.stream(Luck.KNOWLEDGE))
    state.passed_over = len(passed_over)
    state.deck.extend(passed_over)
    for seat in range(content.seats):
        state.then_pick(Op.SET_ASIDE, seat, len(state.players[seat].hand) - content.opening_keep)
    state.then(Op.OPENING_DEAL)


@steps.takes(Op.SET_ASIDE)
def set_aside(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    player = state.players[frame.seat]
    player.hand.remove(card)
    player.aside.insert_sorted(card)
    state.emit(events.SETS_ASIDE, frame.seat, card, to=cards.confidants(content, frame.seat))
    state.then_pick(Op.SET_ASIDE, frame.seat, frame.count - 1)


@steps.does(Op.OPENING_DEAL)
def finish_the_deal(state: State, content: Content, frame: Frame) -> None:
    for seat in range(content.seats):
        cards.draw(state, content, seat, content.opening_deal + content.handicap.cards[seat])
    for player in state.players:
        state.deck.take_all(player.aside)
    state.deck.shuffle(state.stream(Luck.KNOWLEDGE))
    for _ in range(min(content.burn, len(state.deck))):
        state.discards.push(state.deck.pop())
        state.emit(events.BURNED, NONE, state.discards.top)
    state.phase, state.passed_over, state.unbuilt = Phase.CUSTOMISING, 0, content.players
    state.then(Op.NEXT_BUILDER)


@steps.does(Op.NEXT_BUILDER)
def next_builder(state: State, content: Content, frame: Frame) -> None:
    refresh_all(state)
    if state.unbuilt:
        seat = next(clockwise(state.unbuilt, state.first))
        state.unbuilt &= ~bit(seat)
        state.then(Op.BUILD, seat)
        state.then(Op.NEXT_BUILDER)
    elif state.phase == Phase.PREPARATION:
        tactical.start_combat(state, content)
    else:
        if content.mode != Mode.TACTICAL:
            then_reveal(state)
        state.then(Op.BEGIN_PLAY)


@steps.offers(Op.BUILD)
def offer_build(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    building.offer_building(state, content, frame.seat)


@steps.takes(Op.BUILD)
def take_build(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    if act != Act.PASS:
        building.build(state, content, frame.seat, act, item)
        state.then(Op.BUILD, frame.seat)


@steps.does(Op.BEGIN_PLAY)
def begin_play(state: State, content: Content, frame: Frame) -> None:
    refresh_all(state)
    start_round(state, content)
