"""Plays games one after another without the GIL, and writes down every decision."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE, size_of
from meeplegym.envs.core.state import Flow
from meeplegym.envs.runtime import memory
from meeplegym.envs.runtime.entries import CHANCE_SHIFT
from meeplegym.envs.runtime.jit import call, driver, row_of
from meeplegym.envs.runtime.players import AnyPlayer, Chooser, CompiledPlayer
from meeplegym.envs.runtime.setup import Setup

_ROWS = 64
"""So few that they are still in the cache when the caller reads them."""
_SEAT, _REWARDS = (Flow._kind.fields[name][0] for name in ("seat", "rewards"))
_GAME, _NOISE, _SCRIPTED, _DEALT = range(4)


class Decisions(NamedTuple):
    moves: np.ndarray
    """[row, 4]: the game, the seat, the option that it took, and its chance in `CERTAIN` or 0."""
    observations: np.ndarray
    masks: np.ndarray


class _Tape(NamedTuple):
    content: int
    reset: int
    take: int
    observe: int
    seed: int
    first: int
    players: np.ndarray
    """[seat, 3]: a compiled player's address or 0, its seed and its setting."""
    script: np.ndarray
    state: np.ndarray
    cursor: np.ndarray
    rewards: np.ndarray


@driver
def _fill(tape: _Tape, out: Decisions) -> tuple[int, int, int]:
    """Returns how many rows it wrote, a fault or 0, and the seat whose player faulted."""
    state, flow, cursor, row = row_of(tape.state, 0), tape.state[0], tape.cursor, 0
    while row < len(out.moves) and cursor[_GAME] < len(tape.rewards):
        game, seat, result = tape.first + cursor[_GAME], flow[_SEAT], 0
        if not cursor[_DEALT]:
            result = call(tape.reset, state, tape.content, tape.seed, game, 0)
            cursor[_NOISE], cursor[_DEALT] = result, True
        elif seat == NONE:
            for place in range(tape.rewards.shape[1]):
                tape.rewards[cursor[_GAME], place] = flow[_REWARDS + place]
            cursor[_GAME], cursor[_DEALT] = cursor[_GAME] + 1, False
        else:
            player = tape.players[seat]
            if player[0]:
                choice = call(player[0], state, tape.content, cursor[_NOISE], player[1], player[2])
            else:
                choice = tape.script[cursor[_SCRIPTED]]
                cursor[_SCRIPTED] += 1
            if choice < 0:
                return row, choice, seat
            out.moves[row, 3], choice = divmod(choice, 1 << CHANCE_SHIFT)
            out.moves[row, 0], out.moves[row, 1], out.moves[row, 2] = game, seat, choice
            values, mask = row_of(out.observations, row), row_of(out.masks, row)
            result = call(tape.observe, state, tape.content, seat, values, mask)
            result = min(result, call(tape.take, state, tape.content, choice, 0, 0))
            row += 1
        if result < 0:
            return row, result, NONE
    return row, 0, NONE


class Recorder:
    """Compiled players choose as it goes. `script` has the others' options, game after game."""

    def __init__(
        self,
        setup: Setup,
        players: Mapping[int, AnyPlayer],
        seed: int,
        games: range,
        script: np.ndarray,
    ) -> None:
        self._setup, self._units = setup, {NONE: setup.unit}
        self._choosers: list[Chooser] = []
        compiled = np.zeros((MAX_SEATS, 3), np.int64)
        for seat, player in players.items():
            if isinstance(player, CompiledPlayer):
                chooser = player.chooser_for([setup], one_game=True)
                addresses = chooser.unit.addresses
                choose = addresses.get("choose_with_chance", addresses["choose"])
                compiled[seat] = choose, player.seed, chooser.setting
                self._units[seat] = chooser.unit
                self._choosers.append(chooser)
        self.rewards = np.zeros((len(games), len(setup.seat_names)), np.int8)
        """[game, seat], once the games are played."""
        entries = setup.unit.addresses
        self._tape = _Tape(
            setup.content_address,
            entries["reset"],
            entries["take"],
            entries["observe"],
            seed,
            games.start,
            compiled,
            script,
            memory.table(1, size_of(setup.game.rules.state), np.int8),
            np.zeros(_DEALT + 1, np.int64),
            self.rewards,
        )

    def __iter__(self) -> Iterator[Decisions]:
        """A few rows at a time, each lot in the place of the last."""
        setup, tape, rows = self._setup, self._tape, _ROWS
        out = Decisions(
            np.empty((_ROWS, 4), np.int64),
            memory.table(_ROWS, setup.feature_count, np.float32),
            memory.table(_ROWS, len(setup.action_names), np.int8),
        )
        while rows == _ROWS:
            rows, fault, seat = _fill(tape, out)
            if fault:
                deal = f"seed {tape.seed}, game {tape.first + tape.cursor[_GAME]}"
                self._units[seat].fail(fault, f"{setup.game.name} {setup.option_values}, {deal}")
            yield out if rows == _ROWS else Decisions(*(table[:rows] for table in out))
