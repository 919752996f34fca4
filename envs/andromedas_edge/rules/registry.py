"""The table in which every chapter of the rules registers its steps."""

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.state import Frame, Op, State
from meeplegym.envs.core.steps import Steps

steps = Steps()


def offer_among(act: Act, *ops: Op) -> None:
    """Let some questions offer every member of their frame's set."""

    @steps.offers(*ops)
    def offer_members(state: State, content: Content, frame: Frame) -> None:
        state.offer_all(act, frame.among)
