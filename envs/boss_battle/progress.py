"""How well a seat stands while the game goes on, for shaping and search."""

from meeplegym.envs.boss_battle.board import BOSS, HEROES, Side
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.state import State


def progress(state: State, content: Content, seat: int) -> float:
    """The share of its health that the boss has lost, against the heroes' wounds and the clock."""
    left = sum(max(0, state.players[hero].health) for hero in range(HEROES))
    whole = sum(state.players[hero].max_health for hero in range(HEROES))
    boss_lost = 1 - max(0, state.boss.health) / state.boss.max_health
    time_gone = (state.markers[Side.BOSS] - 1) / content.rounds
    lead = boss_lost - (1 - left / whole) / 3 - time_gone * 2 / 3
    return -lead if seat == BOSS else lead
