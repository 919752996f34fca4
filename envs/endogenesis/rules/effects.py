"""What each word of a script does."""

from meeplegym.envs.core.bits import bit, clamp, each, first, has
from meeplegym.envs.core.piles import scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content, Effect
from meeplegym.envs.endogenesis.names import MAX_HAND, MAX_PLAYERS
from meeplegym.envs.endogenesis.rules import cards
from meeplegym.envs.endogenesis.rules.fighters import harm, heal, named
from meeplegym.envs.endogenesis.rules.powers import defence_bonus, hit_bonus
from meeplegym.envs.endogenesis.rules.queries import value_of
from meeplegym.envs.endogenesis.rules.registry import scripts, steps
from meeplegym.envs.endogenesis.state import (
    MAX_SHARDS,
    NO_ONE,
    PLAYER_FIGHTERS,
    Attack,
    Fighters,
    Frame,
    Luck,
    Op,
    Role,
    Slots,
    State,
    is_player,
)
from meeplegym.envs.endogenesis.vocabulary import COMMON, HOSTILE, Verb, Who

MAX_BLOW = 99
"""Damage and defence add up to no more than this in one battle."""


@steps.does(Op.SCRIPT)
def run_script(state: State, content: Content, frame: Frame) -> None:
    if frame.role == Role.USER:
        frame.targets &= ~state.battle.negated
    scripts.run(state, content, frame, _word)


def _value(state: State, content: Content, frame: Frame, amount: int, target: int) -> int:
    you = target if frame.role == Role.EVENT else frame.seat
    return value_of(state, content, amount, you, frame.slot, target)


def _word(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    foremost = next(state.in_order(frame.targets)) if frame.targets else NONE
    match effect.verb:
        case Verb.WHEN:
            _when(state, content, frame, effect)
        case Verb.REDEAL_HANDS:
            _redeal_hands(state, content)
        case Verb.SHARD_POT:
            added = _value(state, content, frame, effect.amount, foremost) * content.seats
            state.pot = min(MAX_SHARDS, state.pot + added)
            state.emit(events.POT, NONE, state.pot)
        case _ if effect.verb in COMMON.effect_verbs:
            if is_player(frame.seat) or effect.verb == Verb.CHANCE:
                amount = _value(state, content, frame, effect.amount, foremost)
                scripts.go_on(state, frame, _common_word(state, frame, effect, frame.seat, amount))
            else:
                _common_word_of_chaos(state, content, frame, effect)
        case _ if frame.role == Role.EVENT or effect.who == Who.TARGETS or effect.verb in HOSTILE:
            for target in state.in_order(frame.targets):
                amount = _value(state, content, frame, effect.amount, target)
                _affect(state, content, frame, effect.verb, target, amount)
        case _:
            amount = _value(state, content, frame, effect.amount, foremost)
            _affect(state, content, frame, effect.verb, frame.seat, amount)


def _when(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    """Each branch runs once, with the targets for which it holds."""
    targets, met = frame.targets, NO_ONE
    if not targets:
        scripts.branch(state, frame, effect, _value(state, content, frame, effect.condition, NONE))
    for target in each(targets):
        if _value(state, content, frame, effect.condition, target):
            met |= Fighters.only(target)
    _split(state, frame, effect, targets, met)


def _split(state: State, frame: Frame, effect: Effect, targets: Fighters, met: Fighters) -> None:
    if met:
        state.then_script(effect.then, frame.seat, frame.role, met, frame.slot)
    if targets != met:
        state.then_script(effect.otherwise, frame.seat, frame.role, targets & ~met, frame.slot)


def _common_word(state: State, frame: Frame, effect: Effect, seat: int, amount: int) -> int:
    if not is_player(seat):
        seat = state.first  # Chance belongs to nobody, and keeps nothing.
    if effect.verb in (Verb.FOR_ROUNDS, Verb.AFTER_ROUNDS):
        state.timer_targets[seat][effect.kept_in] = frame.targets
    return COMMON.carry_out(state, effect, seat, amount)


def _common_word_of_chaos(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    """Each targeted player keeps the die, counters, charges or timer of a monster or an event."""
    met = missed = NO_ONE
    if effect.verb in (Verb.FOR_ROUNDS, Verb.AFTER_ROUNDS):
        state.chaos_timers |= bit(effect.kept_in)
    for seat in state.in_order(frame.targets & PLAYER_FIGHTERS):
        amount = _value(state, content, frame, effect.amount, seat)
        if COMMON.carry_out(state, effect, seat, amount) == effect.then:
            met |= Fighters.only(seat)
        else:
            missed |= Fighters.only(seat)
    _split(state, frame, effect, met | missed, met)


def _affect(
    state: State, content: Content, frame: Frame, verb: int, fighter: int, amount: int
) -> None:
    battle = state.battle
    if verb in (Verb.DRAW, Verb.GAIN_SHARDS):
        # These alone reach the dead.
        if has(state.present, fighter) and verb == Verb.DRAW:
            cards.draw(state, content, fighter, amount)
        elif has(state.present, fighter):
            cards.gain_shards(state, fighter, amount, events.GAINS_SHARDS)
        return
    if not has(state.alive, fighter):
        return
    match verb:
        case Verb.DAMAGE | Verb.BONUS_DAMAGE:
            if frame.role == Role.RESPONSE:
                waiting = battle.responses.top.damage
                waiting[fighter] = min(MAX_BLOW, waiting[fighter] + amount)
            else:
                strike(state, content, frame.seat, frame.slot, fighter, amount)
        case Verb.DEFENCE:
            gained = max(0, amount + defence_bonus(state, content, fighter, frame.slot))
            battle.defence[fighter] = min(MAX_BLOW, battle.defence[fighter] + gained)
            state.emit(events.DEFENDS, NONE, named(state, fighter), battle.defence[fighter])
        case Verb.NEGATE:
            battle.negated |= Fighters.only(fighter)
            state.emit(events.NEGATES, NONE, named(state, fighter))
        case Verb.REFLECT:
            battle.responses.top.reflects = True
        case Verb.HEAL:
            heal(state, content, fighter, amount)
        case Verb.LOSE_HEALTH:
            harm(state, fighter, amount, frame.seat)
        case Verb.STUN:
            battle.stunning |= Fighters.only(fighter)
        case Verb.MARK:
            battle.marking |= Fighters.only(fighter)
        case _:
            if is_player(fighter):
                _affect_player(state, content, frame, verb, fighter, amount)
            elif verb == Verb.EXHAUST:
                state.turn.reacted |= Fighters.only(fighter)


def strike(
    state: State, content: Content, source: int, slot: int, target: int, amount: int
) -> None:
    """Add to the user's one hit on a target, so that its bonus and defence each count once."""
    battle = state.battle
    battle.hit[target] = min(MAX_BLOW, battle.hit[target] + amount)
    total = battle.hit[target]
    if total > 0 and battle.attack not in (Attack.PRISM, Attack.UNANSWERABLE):
        bonus = hit_bonus(state, content, source, slot, has(state.turn.marked, target))
        total = clamp(total + bonus, 0, MAX_BLOW)
    stopped = min(total, battle.defence[target])
    if stopped > battle.stopped[target]:
        state.emit(events.STOPS, NONE, named(state, target), stopped - battle.stopped[target])
    battle.stopped[target] = stopped
    landing = max(0, total - battle.defence[target] - battle.dealt[target])
    battle.dealt[target] += landing
    harm(state, target, landing, source)


def _affect_player(
    state: State, content: Content, frame: Frame, verb: int, seat: int, amount: int
) -> None:
    player = state.players[seat]
    match verb:
        case Verb.GAIN_ENERGY:
            cards.gain_energy(state, seat, amount)
            state.emit(events.HAS_ENERGY, seat, state.turn.energy[seat])
        case Verb.DISCARD:
            state.then_pick(Op.DISCARD, seat, amount)
        case Verb.DISCARD_RANDOM:
            for _ in range(min(amount, len(player.hand))):
                card = player.hand[state.stream(Luck.HANDS).below(len(player.hand))]
                cards.discard(state, seat, card)
                state.emit(events.DISCARDS_AT_RANDOM, seat, card)
        case Verb.STEAL_CARD:
            _steal(state, content, frame.seat, seat, amount)
        case Verb.LOSE_SHARDS:
            if min(amount, player.shards) > 0:
                state.emit(events.LOSES_SHARDS, seat, min(amount, player.shards))
                player.shards = max(0, player.shards - amount)
        case Verb.GAIN_WONDER:
            state.then(Op.KEEP_WONDER, seat)
        case Verb.RECOVER | Verb.REFRESH:
            state.then_pick(Op.RECOVER if verb == Verb.RECOVER else Op.REFRESH, seat, amount)
        case Verb.EXHAUST:
            chooser = frame.seat if is_player(frame.seat) else seat
            state.then(Frame(op=Op.EXHAUST, seat=chooser, targets=Fighters.only(seat)))
        case Verb.PEEK if seat != frame.seat:
            state.then(Frame(op=Op.PEEK, seat=frame.seat, targets=Fighters.only(seat)))


def _steal(state: State, content: Content, thief: int, victim: int, amount: int) -> None:
    hand, loot = state.players[victim].hand, state.players[thief].hand
    for _ in range(0 if thief == victim else min(amount, len(hand), MAX_HAND - len(loot))):
        card = hand.take(state.stream(Luck.HANDS).below(len(hand)))
        loot.insert_sorted(card)
        state.players[victim].shown.clear()
        cards.remember_theft(state, victim, thief, card)
        audience = cards.confidants(content, thief) | bit(victim)
        state.emit(events.STEALS, thief, victim, card, to=audience)


def _redeal_hands(state: State, content: Content) -> None:
    pool, living = scratch_pile(MAX_PLAYERS * MAX_HAND), state.alive & PLAYER_FIGHTERS
    for seat in each(living):
        pool.take_all(state.players[seat].hand)
        state.players[seat].shown.clear()
        for memory in state.memories:
            memory.thefts.clear()
    pool.shuffle(state.stream(Luck.HANDS))
    state.emit(events.REDEALT)
    while pool:
        for seat in state.in_order(living):
            if pool:
                state.emit(events.DRAWS, seat, pool.top, to=cards.confidants(content, seat))
                state.players[seat].hand.insert_sorted(pool.pop())


def owner_of_slots(frame: Frame) -> int:
    """Whose slots a question about a slot concerns."""
    return first(frame.targets) if frame.op in (Op.EXHAUST, Op.PEEK) else frame.seat


@steps.offers(Op.REFRESH, Op.EXHAUST, Op.PEEK)
def offer_named_slots(state: State, content: Content, frame: Frame) -> None:
    owner = owner_of_slots(frame)
    player, exhausted = state.players[owner], state.turn.exhausted[owner]
    slots: int = player.face_down
    if frame.op != Op.PEEK:
        slots = exhausted if frame.op == Op.REFRESH else player.filled & ~exhausted
    state.offer_all(Act.SLOT, slots)


@steps.takes(Op.REFRESH, Op.EXHAUST, Op.PEEK)
def take_named_slot(state: State, content: Content, frame: Frame, act: int, slot: int) -> None:
    owner = owner_of_slots(frame)
    if frame.op == Op.REFRESH:
        state.turn.exhausted[owner] &= ~Slots.only(slot)
        state.emit(events.REFRESHES, owner, slot)
        state.then_pick(Op.REFRESH, owner, frame.count - 1)
    elif frame.op == Op.EXHAUST:
        state.turn.exhausted[owner] |= Slots.only(slot)
        state.emit(events.EXHAUSTED, owner, slot)
    else:
        place, audience = state.players[owner].slots[slot], cards.confidants(content, frame.seat)
        place.seen_by |= bit(frame.seat)
        state.emit(events.PEEKS, frame.seat, owner, slot, place.card, to=audience | bit(owner))
