"""Plays games and stores every decision, in memory that does not grow with their number."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from meeplegym.agents.scripted import Random, or_random
from meeplegym.agents.specs import Spec, name_of, specs_in
from meeplegym.benchmarks.datasets.npz import Column, npz_bytes
from meeplegym.benchmarks.datasets.scripts import Script, script_of
from meeplegym.benchmarks.simulation.match import Match, game_span
from meeplegym.benchmarks.simulation.stamp import stamp
from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.files import Contents, new_folder, write_together
from meeplegym.envs.interfaces.common import require_agents
from meeplegym.envs.interfaces.lanes import thread_count
from meeplegym.envs.runtime.entries import CERTAIN
from meeplegym.envs.runtime.players import CompiledPlayer
from meeplegym.envs.runtime.recorder import Recorder
from meeplegym.envs.runtime.setup import Setup

METADATA_FILE = "metadata.json"
SHARD_GAMES = 64
"""Few enough that a shard's observations fit in memory once they are read."""
_ROUND_GAMES = 64 * SHARD_GAMES
"""A model's shard in `simulate`, so that it meets the same batches and plays the same games."""


@dataclass(frozen=True)
class Dataset:
    """Iterating gives each shard's arrays in turn."""

    folder: Path
    metadata: dict[str, Any] = field(repr=False)

    @property
    def files(self) -> list[Path]:
        return [self.folder / shard["file"] for shard in self.metadata["shards"]]

    def __iter__(self) -> Iterator[dict[str, np.ndarray]]:
        for file in self.files:
            with np.load(file) as arrays:
                yield dict(arrays)


def _shard(setup: Setup, match: Match, script: Script, games: range) -> tuple[int, bytes]:
    """How many decisions these games have, and their file."""
    script, players = script.of(games), match.players
    recorder = Recorder(setup, players, match.seed, games, script.options)
    at_random = [seat for seat, player in players.items() if isinstance(player, Random)]
    columns: dict[str, Column] = {}
    moves, choices = [], []
    for rows in recorder:
        for name, table in (("observation", rows.observations), ("mask", rows.masks)):
            if name in columns:
                columns[name].add(table)
            else:
                columns[name] = Column(table)
        moves.append(rows.moves.copy())
        if at_random:
            choices.append(rows.masks.sum(axis=1, dtype=np.int16))
    game, seat, option, chance = np.concatenate(moves).T
    probability = np.where(chance, chance / CERTAIN, np.nan).astype(np.float32)
    in_python = [own for own, player in players.items() if not isinstance(player, CompiledPlayer)]
    probability[np.isin(seat, in_python)] = script.probabilities
    if at_random:
        np.divide(1, np.concatenate(choices), probability, where=np.isin(seat, at_random))
    starts = np.frombuffer(bytes(setup.content.action_starts), np.int16)
    rewards = recorder.rewards[:, list(setup.agent_seats)].astype(np.float32)
    small = {
        "game": game,
        "seat": setup.agent_of_seat[seat],
        "action": starts[act_of(option)] + item_of(option),
        "probability": probability,
        "reward": rewards[game - games.start],
    }
    columns |= {name: Column(np.ascontiguousarray(values)) for name, values in small.items()}
    return len(game), npz_bytes(columns)


def collect(
    setup: Setup,
    agents: Spec | Sequence[Spec],
    games: int,
    out: Path,
    seed: int = 0,
    first_game: int = 0,
    threads: int | None = None,
    played: Callable[[int], None] = lambda games: None,
) -> Dataset:
    """The games are those that `simulate` plays. The folder gets all its files, or none."""
    require_agents(setup)
    match, span = Match.seat(setup, agents, seed), game_span(first_game, games)
    match.play(span.start, 0)  # compiles, on the thread that Ctrl-C reaches
    shards: list[dict[str, Any]] = []
    about: dict[str, Any] = stamp("dataset", setup, match.seed) | {
        "models": match.models,
        "agents": list(map(name_of, specs_in(or_random(agents, setup.game)))),
        "observation": setup.observation,
        "first_game": span.start,
        "games": len(span),
        "decisions": 0,
        "seats": list(setup.agents),
        "shards": shards,
        "feature_names": list(setup.feature_names),
        "action_names": list(setup.action_names),
    }

    def files(pool: ThreadPoolExecutor) -> Iterator[tuple[Path, Contents]]:
        for whole in _parts(span, _ROUND_GAMES):
            parts, script = list(_parts(whole, SHARD_GAMES)), script_of(match, whole)
            made = pool.map(partial(_shard, setup, match, script), parts)
            for part, (decisions, data) in zip(parts, made, strict=True):
                name, counts = f"shard_{len(shards):06}.npz", {"decisions": decisions}
                shards.append({"file": name, "first_game": part.start, "games": len(part)} | counts)
                about["decisions"] += decisions
                played(len(part))
                yield out / name, data
        yield out / METADATA_FILE, json.dumps(about, indent=1) + "\n"

    pool = ThreadPoolExecutor(thread_count(threads), "meeplegym")
    try:
        with new_folder(out):
            write_together(files(pool))
    finally:
        pool.shutdown(cancel_futures=True)
    return Dataset(out, about)


def _parts(games: range, size: int) -> Iterator[range]:
    return (games[start : start + size] for start in range(0, len(games), size))
