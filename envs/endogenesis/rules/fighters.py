"""Who is whose enemy, whom a card can target, and health."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.content import Content, Monster
from meeplegym.envs.endogenesis.rules.powers import healing
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    MONSTER_FIGHTERS,
    NO_ONE,
    PLAYER_FIGHTERS,
    Fighters,
    State,
    is_player,
)
from meeplegym.envs.endogenesis.vocabulary import Aim


def monster_card(state: State, fighter: int) -> int:
    return state.monsters[fighter - FIRST_MONSTER]


def monster_of(state: State, content: Content, fighter: int) -> Monster:
    return content.monsters[monster_card(state, fighter)]


def named(state: State, fighter: int) -> int:
    """A fighter as the log names it."""
    return fighter if is_player(fighter) else FIRST_MONSTER + monster_card(state, fighter)


def enemies(state: State, content: Content, fighter: int) -> Fighters:
    """The living enemies of a fighter. To a monster or an event, those are the players."""
    if not is_player(fighter):
        return state.alive & PLAYER_FIGHTERS
    return state.alive & (MONSTER_FIGHTERS if content.royale else ~Fighters.only(fighter))


def aimed_at(state: State, content: Content, aim: int, source: int, cause: int = NONE) -> Fighters:
    """The living fighters that an aim covers or chooses among. `cause` attacked or killed."""
    match aim:
        case Aim.NOBODY:
            return NO_ONE
        case Aim.ONE_ENEMY | Aim.UP_TO_TWO_ENEMIES | Aim.UP_TO_THREE_ENEMIES | Aim.ALL_ENEMIES:
            return enemies(state, content, source)
        case Aim.ONE_OPPONENT | Aim.ALL_OPPONENTS:
            return enemies(state, content, source) & PLAYER_FIGHTERS
        case Aim.ONE_MONSTER | Aim.ALL_MONSTERS:
            return state.alive & MONSTER_FIGHTERS
        case Aim.ALL_PLAYERS:
            return state.alive & PLAYER_FIGHTERS
        case Aim.ALL_FRIENDS:
            return state.alive & ~enemies(state, content, source)
        case Aim.ATTACKER | Aim.KILLER:
            return NO_ONE if cause == NONE else state.alive & Fighters.only(cause)
    return _singled_out(state, aim, enemies(state, content, source) & PLAYER_FIGHTERS)


def _singled_out(state: State, aim: int, players: Fighters) -> Fighters:
    chosen, best = NO_ONE, 0
    for seat in state.in_order(players):
        rank = _rank(state, aim, seat)
        if not chosen or rank > best:
            chosen, best = Fighters.only(seat), rank
    return chosen


def _rank(state: State, aim: int, seat: int) -> int:
    match aim:
        case Aim.PLAYER_WITH_MOST_HEALTH:
            return state.health[seat]
        case Aim.PLAYER_WITH_LEAST_HEALTH:
            return -state.health[seat]
        case Aim.PLAYER_WITH_MOST_PRISMS:
            return state.players[seat].prisms
        case Aim.PLAYER_WITH_FEWEST_PRISMS:
            return -state.players[seat].prisms
        case Aim.PLAYER_WITH_MOST_CARDS:
            return len(state.players[seat].hand)
    return -len(state.players[seat].hand)


def harm(state: State, fighter: int, amount: int, source: int) -> None:
    lost = min(amount, state.health[fighter])
    if lost > 0:
        state.health[fighter] -= lost
        state.emit(events.HURT, NONE, named(state, fighter), lost, state.health[fighter])
        if state.health[fighter] == 0:
            state.killers[fighter] = source


def heal(state: State, content: Content, fighter: int, amount: int) -> None:
    missing = state.max_health[fighter] - state.health[fighter]
    gained = min(missing, healing(state, content, fighter, amount))
    if gained > 0 and has(state.alive, fighter):
        state.health[fighter] += gained
        state.emit(events.HEALS, NONE, named(state, fighter), gained, state.health[fighter])


def revive(state: State, fighter: int) -> None:
    state.alive |= Fighters.only(fighter)
    state.health[fighter] = state.max_health[fighter]
    state.emit(events.REVIVES, NONE, named(state, fighter))
