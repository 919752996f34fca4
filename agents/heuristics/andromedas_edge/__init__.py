"""A player of Andromeda's Edge that prices everything in VP and takes the best bargain."""

from meeplegym.agents.heuristics.andromedas_edge.answers import appraise
from meeplegym.agents.heuristics.andromedas_edge.mind import Mind, take_stock
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.steps import best_option

_TIE_BREAK = 0.02


def _score(state: State, content: Content, act: int, item: int, mind: Mind, noise: Stream) -> float:
    return appraise(state, content, mind, act, item) + _TIE_BREAK * noise.uniform()


def choose(state: State, content: Content, style: int, noise: Stream) -> int:
    if state.offers(Act.RECRUIT):
        return option(Act.RECRUIT)
    if state.offers(Act.COLLECT):
        return option(Act.COLLECT)
    mind = Mind()
    take_stock(state, content, mind, style)
    return best_option(_score, state, content, mind, noise)
