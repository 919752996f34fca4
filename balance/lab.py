"""Plays the games that experiments ask for, and keeps them so that a killed run can resume."""

import hashlib
import json
import os
import pickle
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from meeplegym.agents.specs import Spec, file_hash, load_agent, name_of, specs_in
from meeplegym.balance.folder import Folder
from meeplegym.balance.versions import Versions
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.envs.runtime.players import Player
from meeplegym.envs.runtime.setup import Setup

LineUp = Spec | Sequence[Spec]
"""One agent for all seats, or one for each."""
Flag = tuple[str, object]
"""An option of the command line and its value: True if it takes none, or None to leave it out."""
FRESH = 1 << 40
"""Games numbered from a multiple of this share no luck with those from another."""
KEEP_SECONDS = 2.0


@dataclass(frozen=True)
class Job:
    setup: Setup
    agents: LineUp
    games: int
    first: int = 0
    detail: bool = False
    seed: int | None = None
    """If not the lab's."""


def line_up_name(agents: LineUp) -> str:
    return ",".join(map(name_of, specs_in(agents)))


def fingerprint(spec: Spec) -> str:
    """Changes if the agent does, as when a model file is trained further."""
    if isinstance(spec, str | os.PathLike):
        known = " ".join(filter(None, (name_of(spec), file_hash(spec))))
        # An agent's Python file may load weights from anywhere, so its state counts too.
        is_own = not isinstance(agent := load_agent(spec), Player)
        return f"{known} {fingerprint(agent)}" if is_own else known
    try:
        return f"{name_of(spec)} {_digest(pickle.dumps(spec))}"
    except (pickle.PicklingError, AttributeError, TypeError):
        return f"{name_of(spec)} {uuid.uuid4().hex}"


def version_key(setup: Setup) -> str:
    return _digest(json.dumps([setup.pack.hash, setup.option_values]).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Lab:
    versions: Versions
    agents: LineUp
    seed: int
    margin: float
    """The smallest difference in a win rate that matters."""
    runner: Runner
    command: Callable[[str, Sequence[Flag]], str]
    """The command line of another experiment on the same set-up, or with "show" of its pack."""
    folder: Folder | None = None
    played: int = 0
    _announced: int = 0

    @property
    def setup(self) -> Setup:
        return self.versions.setup

    def expect(self, games: int) -> None:
        """Tell the progress bar that about so many more games will be played."""
        more = max(0, self.played + games - self._announced)
        self._announced += more
        self.runner.planned(more)

    def play(self, job: Job) -> Results:
        return next(self.play_each([job]))

    def play_each(self, jobs: Iterable[Job]) -> Iterator[Results]:
        """In order. A runner with many workers gets several jobs at a time."""
        width = self.runner.most_matches
        if width == 1:
            yield from (self._play(job, self._seat(job)) for job in jobs)
            return
        pool, pending = ThreadPoolExecutor(width), deque[Future[Results]]()
        try:
            for job in jobs:
                pending.append(pool.submit(self._play, job, self._seat(job)))
                while len(pending) >= min(width, self.runner.slots()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _seat(self, job: Job) -> Match:
        self.expect(job.games)
        self.played += job.games
        seed = self.seed if job.seed is None else job.seed
        return Match.seat(job.setup, job.agents, seed, job.detail)

    def _play(self, job: Job, match: Match) -> Results:
        if not self.folder:
            return self.runner.run(match, job.games, job.first)
        # The folder vouches for the lab's own options and for what each agent's name stands for.
        what: list[object] = [job.setup.pack.hash, line_up_name(job.agents), match.seed]
        what += job.first, job.games
        what += [job.setup.option_values] * (job.setup.options != self.setup.options)
        key = _digest(json.dumps([*what, job.detail]).encode())
        parts = [Results(job.setup, match.seed, *kept) for kept in self.folder.kept(key, job.first)]
        done = sum(part.games for part in parts)
        self.runner.played(done)
        unkept, since = [], time.monotonic()
        left = job.games - done
        for shard in self.runner.shards(match, left, job.first + done) if left else ():
            unkept.append(shard)
            left -= shard.games
            if not left or time.monotonic() - since >= KEEP_SECONDS:
                parts.append(Results.joined(unkept))
                self.folder.keep(key, parts[-1].first_game, parts[-1].outcomes)
                unkept, since = [], time.monotonic()
        return Results.joined(parts)
