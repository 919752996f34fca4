"""The moves of the agents that are asked from Python, written down for a recorder to replay.

Those agents play many games side by side. Keeping their observations until each game ends would
take gigabytes, and replaying the moves takes a fraction of the time that choosing them did.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from meeplegym.agents.network.sampling import Scoring
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.runtime.players import KeyedPlayer
from meeplegym.envs.runtime.setup import Setup


class Script(NamedTuple):
    """A row for each move, in the order of the games and of play."""

    games: np.ndarray
    options: np.ndarray
    probabilities: np.ndarray

    def of(self, games: range) -> "Script":
        rows = slice(*np.searchsorted(self.games, [games.start, games.stop]))
        return Script(*(column[rows] for column in self))


class _Overheard(KeyedPlayer):
    """Leaves the probabilities of a model's last moves in `said`."""

    def __init__(self, player: Scoring, said: list[np.ndarray]) -> None:
        self.seed, self._player, self._said = player.seed, player, said

    def sees(self, setup: Setup) -> Setup:
        return self._player.sees(setup)

    def actions(
        self, setup: Setup, observations: np.ndarray, masks: np.ndarray, keys: np.ndarray
    ) -> np.ndarray:
        actions, logs = self._player.drawn(setup, observations, masks, keys)
        self._said.append(np.exp(logs))
        return actions


def script_of(match: Match, games: range) -> Script:
    said: list[np.ndarray] = []
    rows = [Script(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]

    def note(numbers: np.ndarray, options: np.ndarray) -> None:
        odds = said.pop() if said else np.full(len(numbers), np.nan)
        rows.append(Script(numbers, options, odds.astype(np.float32)))

    if not match.compiled:
        models = {
            id(p): _Overheard(p, said) for p in match.players.values() if isinstance(p, Scoring)
        }
        players = {seat: models.get(id(player), player) for seat, player in match.players.items()}
        replace(match, players=players).play(games.start, len(games), note)
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return Script(*(column[order] for column in columns))
