"""A player for either side of Boss Battle that tries each move on a sketch of the table."""

from meeplegym.agents.heuristics.boss_battle.answers import answer
from meeplegym.agents.heuristics.boss_battle.temper import TEMPERS
from meeplegym.envs.boss_battle.board import side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.chance import Stream


def choose(state: State, content: Content, style: int, noise: Stream) -> int:
    return answer(state, content, TEMPERS[side_of(state.frames.top.seat)][style], noise)
