"""A Nemesis player that weighs errands and dangers in points of its chance to win."""

from meeplegym.agents.heuristics.nemesis.answers import score_option, weigh_fallback
from meeplegym.agents.heuristics.nemesis.mind import Mind, take_stock
from meeplegym.agents.heuristics.nemesis.objectives import form_wishes
from meeplegym.agents.heuristics.nemesis.planning import plan
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.steps import best_option
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.state import Op, State

_PLANNED = (
    Op.TURN,
    Op.MODE,
    Op.AIM,
    Op.OPTIONAL,
    Op.TARGET,
    Op.SEND,
    Op.PASS_DISCARD,
    Op.PLACE_NOISE,
    Op.SET_ENGINE,
)


def choose(state: State, content: Content, style: int, noise: Stream) -> int:
    mind, question = Mind(), state.frames.top.op
    take_stock(state, content, mind, style)
    if question != Op.DRAFT:
        form_wishes(state, content, mind)
    if question in _PLANNED:
        plan(state, content, mind)
        weigh_fallback(state, content, mind)
    return best_option(score_option, state, content, mind, noise)
