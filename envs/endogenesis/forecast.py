"""What a script would do in this position, from what one seat knows. Rules never read it."""

from meeplegym.envs.core.bits import clamp, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE, Record, i8
from meeplegym.envs.core.terms import chain, evaluate
from meeplegym.envs.endogenesis.content import Content, Effect, Foe, Move, Profile
from meeplegym.envs.endogenesis.hidden import max_health_seen
from meeplegym.envs.endogenesis.profiles import LARGEST, NEGATION, WONDER_IN_CARDS
from meeplegym.envs.endogenesis.rules.fighters import aimed_at, enemies, monster_of
from meeplegym.envs.endogenesis.rules.powers import hit_bonus
from meeplegym.envs.endogenesis.rules.queries import answer
from meeplegym.envs.endogenesis.state import Attack, State, is_player
from meeplegym.envs.endogenesis.vocabulary import COMMON, HOSTILE, Aim, Verb, Who, Whose

_USUAL_HEALTH = 8
"""That of the enemy against whom a card is judged when it has no target yet."""


class Sums(Record):
    """The fields of a profile, in expectation."""

    damage: float
    later_damage: float
    defence: float
    heal: float
    harm: float
    energy: float
    cards: float
    shards: float
    counters: float
    disruption: float
    refresh: float
    reflects: float
    stuns: float
    marks: float


class Forecast(Record):
    """Room to work out one profile. It lasts until the next is worked out here."""

    profile: Profile
    sums: Sums
    you: i8
    skill: i8
    shards: i8
    target: i8
    foe: Foe
    marked: bool
    aimless: bool
    hits_you: bool
    hits_enemy: bool
    unpaid: bool
    """Whether the skill has yet to count among those used this turn."""
    responds: bool
    later: bool
    rolled: i8
    minds_mark: bool
    minds_legend: bool
    """Whether the script has asked. If not, there is no other case to read it for."""


def foe_kind(state: State, content: Content, target: int) -> Foe:
    if is_player(target):
        return Foe.PLAYER
    return Foe.LEGENDARY if monster_of(state, content, target).legendary else Foe.MONSTER


def of_skill(
    room: Forecast,
    state: State,
    content: Content,
    seat: int,
    card: int,
    shards: int,
    mode: int = 0,
    target: int = NONE,
    unpaid: bool = True,
) -> Profile:
    if content.profiles[card][shards][mode].steady:
        return content.profiles[card][shards][mode]
    room.skill, room.shards, room.unpaid = card, shards, unpaid
    room.responds = content.cards[card].reaction
    return _work_out(room, state, content, content.cards[card].moves[mode], seat, target)


def of_wonder(
    room: Forecast, state: State, content: Content, seat: int, wonder: int, target: int = NONE
) -> Profile:
    data = content.wonders[wonder]
    if data.profile.steady:
        return data.profile
    room.skill, room.unpaid, room.responds = NONE, False, data.reaction
    move = Move()
    move.aim, move.script = data.move.aim, data.move.script
    if data.power.on_skill_used:
        move.aim, move.script = Aim.ONE_ENEMY, data.power.on_skill_used
    return _work_out(room, state, content, move, seat, target)


def of_monster(
    room: Forecast, state: State, content: Content, monster: int, skill: int, target: int
) -> Profile:
    data = monster_of(state, content, monster)
    if data.profiles[skill].steady:
        return data.profiles[skill]
    room.skill, room.unpaid, room.responds = NONE, False, data.skills[skill].aim == Aim.ATTACKER
    return _work_out(room, state, content, data.skills[skill], monster, target)


def of_artifact(room: Forecast, state: State, content: Content, seat: int, card: int) -> Profile:
    room.skill, room.unpaid, room.responds = NONE, False, False
    move = Move()
    move.script = content.cards[card].on_discard
    return _work_out(room, state, content, move, seat, NONE)


def of_attack(room: Forecast, state: State, content: Content, target: int) -> Profile:
    """The battle in progress, before its user's script has run."""
    battle, user = state.battle, state.battle.user
    if battle.attack == Attack.SKILL:
        shards = state.players[user].slots[battle.slot].shards
        unpaid = state.is_asked(user)
        return of_skill(
            room, state, content, user, battle.card, shards, battle.mode, target, unpaid
        )
    if battle.attack == Attack.WONDER:
        return of_wonder(room, state, content, user, battle.card, target)
    return of_monster(room, state, content, user, battle.mode, target)


def damage_to(state: State, content: Content, profile: Profile, target: int) -> int:
    """Before bonuses and defence."""
    extra = has(state.turn.marked, target) * profile.marked_damage
    return profile.damage[foe_kind(state, content, target)] + extra


def incoming_damage(state: State, content: Content, seat: int) -> int:
    """What the battle in progress will cost a target who adds no more defence."""
    battle = state.battle
    damage = damage_to(state, content, of_attack(Forecast(), state, content, seat), seat)
    if damage:
        damage += hit_bonus(state, content, battle.user, battle.slot, has(state.turn.marked, seat))
    return 0 if has(battle.negated, seat) else max(0, damage - battle.defence[seat])


def _work_out(
    room: Forecast, state: State, content: Content, move: Move, you: int, target: int
) -> Profile:
    profile, sums = room.profile, room.sums
    room.you, room.target, room.aimless = you, target, move.aim == Aim.NOBODY
    covered = aimed_at(state, content, move.aim, you)
    room.hits_you = has(covered, you)
    room.hits_enemy = not room.hits_you or covered & enemies(state, content, you) != 0
    foe = Foe.MONSTER if target == NONE else foe_kind(state, content, target)
    marked = target != NONE and has(state.turn.marked, target)
    room.minds_mark = room.minds_legend = False
    now = _damage(room, state, content, move, foe, marked)
    profile.later_damage, profile.defence = _whole(sums.later_damage), _whole(sums.defence)
    profile.heal, profile.harm = _whole(sums.heal), _whole(sums.harm)
    profile.energy, profile.cards = _whole(sums.energy), _whole(sums.cards)
    profile.shards, profile.counters = _whole(sums.shards), _whole(sums.counters)
    profile.disruption, profile.refresh = _whole(sums.disruption), _whole(sums.refresh)
    profile.reflects = _whole(sums.reflects) > 0
    profile.stuns, profile.marks = _whole(sums.stuns) > 0, _whole(sums.marks) > 0
    minds_legend = room.minds_legend and target == NONE
    other = _damage(room, state, content, move, foe, not marked) if room.minds_mark else now
    for kind in range(len(Foe)):
        profile.damage[kind] = other if marked else now
    profile.marked_damage = now - other if marked else other - now
    if minds_legend:
        profile.damage[Foe.LEGENDARY] = _damage(room, state, content, move, Foe.LEGENDARY, False)
    return profile


def _whole(expected: float) -> int:
    return clamp(int(expected + (0.5 if expected > 0 else -0.5)), -LARGEST, LARGEST)


def _damage(
    room: Forecast, state: State, content: Content, move: Move, foe: Foe, marked: bool
) -> int:
    zero(room.sums)
    room.foe, room.marked = foe, marked
    _read(room, state, content, move.script, 1.0)
    return max(0, _whole(room.sums.damage))


def _read(room: Forecast, state: State, content: Content, script: int, weight: float) -> None:
    for word in chain(content.effects, script):
        amount = evaluate(word.amount, _ask, state, content, room)
        if word.verb == Verb.WHEN:
            holds = evaluate(word.condition, _ask, state, content, room)
            _read(room, state, content, word.then if holds else word.otherwise, weight)
        elif word.verb in COMMON.effect_verbs:
            _read_common(room, state, content, word, amount, weight)
        else:
            on_targets = word.who == Who.TARGETS or word.verb in HOSTILE
            if room.hits_you or not on_targets:
                _add_for_you(room.sums, word.verb, amount, weight)
            if on_targets and room.hits_enemy:
                _add_for_enemy(room, word.verb, amount, weight)


def _read_common(
    room: Forecast, state: State, content: Content, word: Effect, amount: int, weight: float
) -> None:
    keeper = room.you if is_player(room.you) else room.target
    match word.verb:
        case Verb.CHANCE:
            _read(room, state, content, word.then, weight * amount / 100)
            _read(room, state, content, word.otherwise, weight * (100 - amount) / 100)
        case Verb.ROLL if room.rolled:
            # Trying every face of dice within dice would take too long.
            outer, room.rolled = room.rolled, (amount + 1) // 2
            _read(room, state, content, word.then, weight)
            room.rolled = outer
        case Verb.ROLL:
            for face in range(1, amount + 1):
                room.rolled = face
                _read(room, state, content, word.then, weight / amount)
            room.rolled = 0
        case Verb.ADD_COUNTERS:
            room.sums.counters += weight * amount
        case Verb.FOR_ROUNDS | Verb.AFTER_ROUNDS:
            rounds = COMMON.price(state, content, word, keeper, amount, 0.0, _one)
            if word.verb == Verb.FOR_ROUNDS:
                _read(room, state, content, word.then, weight)
                rounds -= 1
            was_later, room.later = room.later, True
            _read(room, state, content, word.then, weight * rounds)
            room.later = was_later
        case _:
            if word.verb == Verb.SPEND_COUNTERS and COMMON.answer(state, word, keeper) >= amount:
                room.sums.counters -= weight * amount
            _read(room, state, content, COMMON.branch(state, word, keeper, amount), weight)


def _one(state: State, content: Content, script: int) -> float:
    return 1.0


def _add_for_you(sums: Sums, verb: int, amount: int, weight: float) -> None:
    match verb:
        case Verb.DAMAGE | Verb.BONUS_DAMAGE | Verb.LOSE_HEALTH:
            sums.harm += weight * amount
        case Verb.DEFENCE | Verb.NEGATE:
            sums.defence += weight * (NEGATION if verb == Verb.NEGATE else amount)
        case Verb.REFLECT:
            sums.reflects += weight
        case Verb.HEAL:
            sums.heal += weight * amount
        case Verb.GAIN_ENERGY:
            sums.energy += weight * amount
        case Verb.DRAW | Verb.RECOVER | Verb.GAIN_WONDER:
            sums.cards += weight * (WONDER_IN_CARDS if verb == Verb.GAIN_WONDER else amount)
        case Verb.DISCARD | Verb.DISCARD_RANDOM:
            sums.cards -= weight * amount
        case Verb.GAIN_SHARDS | Verb.LOSE_SHARDS:
            sums.shards += weight * (amount if verb == Verb.GAIN_SHARDS else -amount)
        case Verb.REFRESH:
            sums.refresh += weight * amount


def _add_for_enemy(room: Forecast, verb: int, amount: int, weight: float) -> None:
    sums = room.sums
    match verb:
        case Verb.DAMAGE | Verb.BONUS_DAMAGE | Verb.LOSE_HEALTH | Verb.HEAL:
            lost = weight * (-amount if verb == Verb.HEAL else amount)
            if room.later:
                sums.later_damage += lost
            else:
                sums.damage += lost
        case Verb.STUN:
            sums.stuns += weight
        case Verb.MARK:
            sums.marks += weight
        case Verb.STEAL_CARD:
            sums.cards += weight * amount
        case Verb.DISCARD | Verb.DISCARD_RANDOM | Verb.LOSE_SHARDS | Verb.EXHAUST:
            sums.disruption += weight * (1 if verb == Verb.EXHAUST else amount)
        case Verb.DRAW | Verb.RECOVER | Verb.GAIN_SHARDS | Verb.GAIN_ENERGY | Verb.REFRESH:
            sums.disruption -= weight * amount


def _ask(state: State, content: Content, query: Effect, room: Forecast) -> int:
    """The table's answer, but for what the script itself will have changed by then."""
    dealt = 0 if room.responds else max(0, _whole(room.sums.damage))
    match query.verb:
        case Verb.X | Verb.Y | Verb.Z:
            return content.cards[room.skill].value(query.verb, room.shards)
        case Verb.ROLLED if room.rolled:
            return room.rolled
        case Verb.SKILLS_USED if room.unpaid:
            return state.turn.skills_used[room.you] + 1
        case Verb.SKILL_IS if room.skill != NONE and not room.responds:
            return content.cards[room.skill].type == query.type
        case Verb.DAMAGE_DEALT if not room.aimless:
            return dealt
        case Verb.HIGHEST_MAX_HEALTH:
            return max(max_health_seen(state, room.you, seat) for seat in range(content.seats))
    if not room.aimless:
        health = _USUAL_HEALTH if room.target == NONE else state.health[room.target]
        match query.verb:
            case Verb.MARKED:
                room.minds_mark = True
                return room.marked
            case Verb.IS_MONSTER:
                return room.foe != Foe.PLAYER
            case Verb.IS_LEGENDARY:
                room.minds_legend = True
                return room.foe == Foe.LEGENDARY
            case Verb.KILLED:
                return dealt >= health
            case Verb.HEALTH if query.of == Whose.TARGET:
                return max(0, health - dealt)
            case Verb.MAX_HEALTH if query.of == Whose.TARGET and room.target == NONE:
                return health
    return answer(state, content, query, room.you, NONE, room.target)
