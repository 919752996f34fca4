"""The amounts and conditions in scripts."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import evaluate
from meeplegym.envs.endogenesis.content import Content, Effect
from meeplegym.envs.endogenesis.rules.fighters import monster_of
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, State, is_player
from meeplegym.envs.endogenesis.vocabulary import COMMON, Verb, Whose


def value_of(state: State, content: Content, amount: int, you: int, slot: int, target: int) -> int:
    """`slot` is that of the skill being used. It, `you` and `target` may each be NONE."""
    return evaluate(amount, answer, state, content, you, slot, target)


def answer(state: State, content: Content, query: Effect, you: int, slot: int, target: int) -> int:
    match query.verb:
        case Verb.X | Verb.Y | Verb.Z:
            place = state.players[you].slots[slot]
            return content.cards[place.card].value(query.verb, place.shards)
        case Verb.ROLLED | Verb.COUNTERS:
            keeper = you if is_player(you) else target
            return COMMON.answer(state, query, keeper) if is_player(keeper) else 0
        case Verb.HIGHEST_MAX_HEALTH:
            return max(state.max_health[seat] for seat in range(content.seats))
        case Verb.DAMAGE_DEALT:
            return sum(dealt for dealt in state.battle.dealt)
        case Verb.SKILL_IS:
            battle = state.battle
            return battle.attack == Attack.SKILL and content.cards[battle.card].type == query.type
        case Verb.SKILLS_USED | Verb.FACE_UP:
            return _about(state, content, query, you)
        case Verb.HEALTH | Verb.MAX_HEALTH | Verb.PRISMS | Verb.HAND:
            return _about(state, content, query, you if query.of == Whose.YOU else target)
    return _about(state, content, query, target)


def _about(state: State, content: Content, query: Effect, fighter: int) -> int:
    if fighter == NONE:
        return 0
    match query.verb:
        case Verb.MARKED:
            return has(state.turn.marked, fighter)
        case Verb.STUNNED:
            return has(state.turn.stunned, fighter)
        case Verb.IS_MONSTER:
            return fighter >= FIRST_MONSTER
        case Verb.IS_LEGENDARY:
            return fighter >= FIRST_MONSTER and monster_of(state, content, fighter).legendary
        case Verb.KILLED:
            return state.health[fighter] == 0
        case Verb.HEALTH:
            return state.health[fighter]
        case Verb.MAX_HEALTH:
            return state.max_health[fighter]
    if not is_player(fighter):
        return 0
    player = state.players[fighter]
    match query.verb:
        case Verb.PRISMS:
            return player.prisms
        case Verb.HAND:
            return len(player.hand)
        case Verb.SKILLS_USED:
            return state.turn.skills_used[fighter]
    return sum(content.cards[player.slots[s].card].type == query.type for s in each(player.face_up))
