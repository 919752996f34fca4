"""Running a card's script: its words in order, and those that branch or ask."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.script_counts import begin_word, count_word
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.core.terms import NO_EFFECT


@dataclass(frozen=True, eq=False)
class Interpreter:
    """Runs scripts in frames of one operation. A frame's `node` is the word in hand.

    The frame's other fields, such as whose card it is and its targets, go along with the script.
    """

    steps: Steps
    op: IntEnum

    def run(
        self, state: StateBase, content: ContentBase, frame: Any, word: Callable[..., None]
    ) -> None:
        """Call `word(state, content, frame, effect)` for each word from `frame.node` on.

        Once work is scheduled, the rest of the script waits behind it.
        """
        while frame.node != NO_EFFECT and not state.has_scheduled:
            node, effect = frame.node, content.effects[frame.node]
            if state.flow.journal:
                begin_word(state.flow.journal)
            word(state, content, frame, effect)
            if state.flow.journal:
                count_word(state.flow.journal, node, state.has_scheduled)
            if frame.node != NO_EFFECT:
                frame.node = effect.following
        self.go_on(state, frame, frame.node)

    def stop(self, frame: Any) -> None:
        """Called by a word, to skip the words that follow it."""
        frame.node = NO_EFFECT

    def go_on(self, state: StateBase, frame: Any, node: int) -> None:
        """Schedule a script, such as a word's branch, for the same card as a frame."""
        if node != NO_EFFECT:
            state.carry_on(self.op, frame).node = node

    def branch(self, state: StateBase, frame: Any, effect: Any, holds: int) -> None:
        """Schedule a word's `then` if its condition holds, or else its `otherwise`."""
        self.go_on(state, frame, effect.then if holds else effect.otherwise)

    def add_may(self, op: IntEnum, *answers: IntEnum, yes: IntEnum) -> None:
        """Make an operation the question whether to run the `then` of its word."""

        @self.steps.offers(op)
        def offer_yes_or_no(state: StateBase, content: ContentBase, frame: Any) -> None:
            for answer in answers:
                state.offer(answer)

        @self.steps.takes(op)
        def accept(state: StateBase, content: ContentBase, frame: Any, act: int, _: int) -> None:
            if act == yes:
                self.go_on(state, frame, content.effects[frame.node].then)

    def add_either(self, op: IntEnum, act: IntEnum, open_branches: Callable[..., int]) -> None:
        """Make an operation the question which `effect.branch(number)` of its word to run.

        `open_branches(state, content, frame)` is the set of the numbers on offer.
        """

        @self.steps.offers(op)
        def offer_branches(state: StateBase, content: ContentBase, frame: Any) -> None:
            state.offer_all(act, open_branches(state, content, frame))

        @self.steps.takes(op)
        def choose(state: StateBase, content: ContentBase, frame: Any, _: int, number: int) -> None:
            self.go_on(state, frame, content.effects[frame.node].branch(number))
