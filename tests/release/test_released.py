"""A game may gain words, triggers, frames and fields, and its default vectors do not move."""

import subprocess
import sys
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest

from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.core.features import Features, Layout, View
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16
from meeplegym.envs.core.released import Released
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime.engine import Mode, Unit
from meeplegym.envs.runtime.snapshot import state_vectors

from support.duel import GAME as DUEL

RELEASED = Released(
    enums={"Word": "- draw heal"},
    records={"State": "round:i8 words:i8[2] seats:Seat[1]", "Seat": "score:i16 hand:i8"},
)
Word = IntEnum("Word", "DRAW WEDGED HEAL LATER")
WORDS = Features().add("words", "", RELEASED.axis("word", Word), scale=4)


class Seat(Record):
    later: i8
    score: i16
    hand: i16


class State(StateBase):
    round: i8
    words: Annotated[Pile[Word], 3]
    seats: Annotated[list[Seat], 2]


def show(view: View, layout: Layout, word: int) -> None:
    view.flag(WORDS, word)
    view.put(WORDS, 1, word)
    view.add(WORDS, 1, word)


@pytest.mark.parametrize("mode", Mode)
def test_an_observation_shows_nothing_for_a_later_member(mode):
    layout, view = Layout(), View()
    block = layout.blocks[0]
    block.start, block.lengths[0], block.lengths[1], block.lengths[2] = 1, 2, 1, 1
    unit = Unit("words", {"show": Entry(show, (), View, Layout)}, mode, cached=False)
    for word, expected in zip(Word, ([0.5, 0], [0, 0], [0, 0.5], [0, 0]), strict=True):
        values = np.zeros(4, np.float32)
        view.values_address, view.layout_address = values.ctypes.data, address_of(layout)
        assert unit.calls["show"](address_of(view), address_of(layout), word, 0, 0) == 0
        assert values.tolist() == [0, *expected, 0]


def vector_of(state, released=RELEASED):
    game = replace(DUEL, rules=replace(DUEL.rules, state=State), released=released)
    views, states = [np.zeros((1, 0))], np.frombuffer(bytes(state), np.int8)[None]
    return state_vectors(SimpleNamespace(game=game, observation="default"), views, states)[0]


def test_a_state_vector_keeps_the_released_fields_order_and_numbers():
    state = State()
    state.round, state.seats[0].later, state.seats[0].score, state.seats[0].hand = 5, 9, 6, 7
    for word in (Word.HEAL, Word.WEDGED, Word.DRAW):
        state.words.push(word)
    # What was a byte comes first: round, two words, hand. Then the pile's size and the score.
    numbers = np.array([5, 2, -1, 7, 3, 6])
    np.testing.assert_allclose(vector_of(state), numbers / (abs(numbers) + 8), rtol=1e-6)


@pytest.mark.parametrize("fields, cause", [("turn:i8", "lost turn"), ("words:i8[4]", "shrink")])
def test_a_released_field_cannot_be_lost(fields, cause):
    with pytest.raises(TypeError, match=cause):
        vector_of(State(), replace(RELEASED, records={"State": fields}))


def test_the_four_games_keep_their_vectors_when_their_enums_grow():
    program = Path(__file__).with_name("grown.py")
    result = subprocess.run([sys.executable, program], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
