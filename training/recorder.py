"""Plays whole games inside the core, and returns the learner's decisions as sparse rows."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from meeplegym.agents.network.neural import Neural
from meeplegym.agents.network.reading import places_of
from meeplegym.agents.scripted import Heuristic
from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.interfaces.lanes import Lanes, new_outcomes
from meeplegym.envs.runtime.engine import Mode, Unit
from meeplegym.envs.runtime.players import AnyPlayer, Chooser, CompiledPlayer
from meeplegym.envs.runtime.setup import Setup
from meeplegym.training import recording
from meeplegym.training.recording import COLUMNS, Recording
from meeplegym.training.rollout import Games

_FIRST_ROOM = 1 << 16
_LANES_FOR_PYTHON = 256
"""An opponent that is not compiled is asked for so many games at once."""


@cache
def _unit() -> Unit:
    table = {"choose": Entry(recording.choose, (), StateBase, ContentBase)}
    return Unit("the learner", table, Mode.FAST, cached=True, origin=__name__)


class _Tape(threading.local):
    """Each thread writes to the same arrays again and again."""

    def __init__(self) -> None:
        self.columns = [np.empty(_FIRST_ROOM, np.int32) for _ in range(COLUMNS)]


_TAPE = _Tape()


@dataclass
class _Seated(CompiledPlayer):
    fixed: Chooser
    seed: int

    def chooser(self, setup: Setup) -> Chooser:
        return self.fixed


def rewards_of(lanes: Lanes, games: int) -> np.ndarray:
    """Plays the lanes' games to their ends. [game, seat]"""
    outcomes = new_outcomes(lanes.setup, games)
    lanes.advance(outcomes)
    return np.pad(outcomes.rewards, [(0, 0), (0, MAX_SEATS - outcomes.rewards.shape[1])])


def lanes_for(setup: Setup, players: Mapping[int, AnyPlayer], seed: int, games: range) -> Lanes:
    """Compiled players finish one game before the next, whose state then stays in the cache."""
    compiled = all(isinstance(player, CompiledPlayer) for player in players.values())
    count = 1 if compiled else min(len(games), _LANES_FOR_PYTHON)
    return Lanes(setup, count, players, seed, first=games.start, stop=games.stop)


class Recorder:
    """The learner's weights for one rollout, ready to be seated in one set-up."""

    def __init__(self, player: Neural, setup: Setup, teacher_leads: float | None) -> None:
        """With `teacher_leads` the heuristic is asked too, and makes that share of the moves."""
        assert player.model is not None
        self._setup, self._seed, self._leads = setup, player.seed, teacher_leads
        self._network = player.chooser(setup)
        self._unit = _unit().calling(setup.unit, {"choose": "choose"})
        self._teacher = None if teacher_leads is None else Heuristic().chooser(setup)
        shown = player.weights(setup).model.features
        self._places = places_of(shown, player.model.features).astype(np.int32)

    def play(self, seats: Sequence[int], opponents: Mapping[int, AnyPlayer], games: range) -> Games:
        """It may run on any thread. Games that overflow the tape are played again on a longer."""
        while True:
            tape = self._recording()
            own = _Seated(Chooser(self._unit, address_of(tape)), self._seed)
            players = {**opponents, **dict.fromkeys(seats, own)}
            lanes = lanes_for(self._setup, players, self._seed, games)
            states, numbers = lanes.tables.states, lanes.tables.games
            tape.states, tape.state_stride = states.ctypes.data, states.strides[0]
            tape.games, tape.first_game = numbers.ctypes.data, games.start
            rewards = rewards_of(lanes, len(games))
            if self._teacher and tape.teacher.fault:
                self._teacher.unit.fail(tape.teacher.fault, "a game that the heuristic taught")
            used = [column.used for column in tape.columns]
            written = [array[:size] for array, size in zip(_TAPE.columns, used, strict=True)]
            if list(map(len, written)) == used:
                return Games.from_columns(*(array.copy() for array in written), rewards)
            _TAPE.columns = [np.empty(max(2 * size, _FIRST_ROOM), np.int32) for size in used]

    def _recording(self) -> Recording:
        tape = Recording()
        tape.networks, tape.places = self._network.setting, self._places.ctypes.data
        tape.progress = self._setup.unit.addresses["progress"]
        if self._teacher:
            tape.teacher.choose = self._teacher.unit.addresses["choose"]
            tape.teacher.setting = self._teacher.setting
            tape.teacher.leads_below = recording.leading(self._leads or 0)
        for column, array in zip(tape.columns, _TAPE.columns, strict=True):
            column.address, column.room = array.ctypes.data, len(array)
        return tape
