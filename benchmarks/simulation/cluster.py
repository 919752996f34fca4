"""Plays matches on a Dask cluster. A game's result does not depend on where it is played."""

import asyncio
import concurrent.futures
import pickle
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from meeplegym.benchmarks.simulation.match import BATCHED_SHARD, Match, game_span
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.envs.core.errors import InputError, needs_extra
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.runtime.drivers import Outcomes

CONNECT_SECONDS, WORKER_SECONDS = 10, 30
_SHARD_SECONDS = 0.5
_FIRST_SHARD, _LARGEST_SHARD, _GROWTH = 16, 1 << 16, 16
_MOST_MATCHES = 32
_on_worker = threading.local()


def _play_shard(version: str, payload: bytes, first: int, games: int) -> tuple[Outcomes, float]:
    """Runs on a worker. Each of its threads keeps the last match that it was sent."""
    if version != VERSION:
        raise InputError(f"a worker has meeplegym {VERSION}, and this machine has {version}")
    if getattr(_on_worker, "payload", None) != payload:
        try:
            match = pickle.loads(payload)
        except (InputError, ImportError) as error:
            advice = "start workers with --preload and a module that registers or defines it"
            raise InputError(f"a worker lacks this game or agent ({error}): {advice}") from None
        match.play(first, 0)  # compiles
        _on_worker.payload, _on_worker.match = payload, match
    start = time.perf_counter()
    return _on_worker.match.play(first, games).outcomes, time.perf_counter() - start


class ClusterRunner(Runner):
    """Workers hold nothing that the scheduler cannot make again, so any of them may die."""

    def __init__(self, client: Any) -> None:
        super().__init__()
        self._client = client
        self.matches_at_once = min(self._slots(), _MOST_MATCHES)

    def _slots(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def _play(self, match: Match, games: int, first: int) -> Iterator[Results]:
        import cloudpickle

        first, stop = game_span(first, games)
        try:
            payload = cloudpickle.dumps(match)
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"an agent cannot be sent to the cluster: {error}") from None
        with self._explained():
            yield from self._shards(match, payload, first, stop)

    def _shards(self, match: Match, payload: bytes, first: int, stop: int) -> Iterator[Results]:
        client, slots = self._client, self._slots()
        # As a task and not as scattered data, so that it outlives the worker that holds it.
        sent = client.submit(bytes, payload, key=f"match-{uuid.uuid4().hex}")
        size = _FIRST_SHARD if match.compiled else BATCHED_SHARD
        pending: deque[tuple[int, Any]] = deque()
        while first < stop or pending:
            while first < stop and len(pending) < 2 * slots:
                games = min(size, stop - first)
                if match.compiled:
                    games = min(games, max(_FIRST_SHARD, (stop - first) // slots))
                task = client.submit(_play_shard, VERSION, sent, first, games, pure=False)
                pending.append((first, task))
                first += games
            start, task = pending.popleft()
            outcomes, seconds = self._result(task)
            if match.compiled:
                fits = int(len(outcomes.ends) * _SHARD_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fits, _GROWTH * size, _LARGEST_SHARD))
            yield Results(match.setup, match.seed, start, outcomes)

    def _result(self, task: Any) -> tuple[Outcomes, float]:
        while True:
            try:
                found: tuple[Outcomes, float] = task.result(timeout=WORKER_SECONDS)
                return found
            except TimeoutError:
                if task.done():
                    raise
                if not self._client.nthreads():
                    warnings.warn("the cluster has no workers left: waiting for one", stacklevel=1)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise InputError(
                "worker after worker died on one shard: see the workers' logs"
            ) from None
        except (OSError, concurrent.futures.CancelledError, asyncio.CancelledError) as error:
            raise InputError(f"the connection to the cluster was lost: {error}") from None
        except Exception as error:
            if self._client.status == "running":
                raise
            raise InputError(f"the connection to the cluster was lost: {error}") from None


@contextmanager
def connect(address: str) -> Iterator[Runner]:
    """A runner on the scheduler at an address such as tcp://127.0.0.1:8786."""
    with needs_extra("cluster"):
        from distributed import Client

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with closing(client):
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            advice = f"start one with `dask worker {address}`"
            raise InputError(f"the scheduler at {address} has no workers: {advice}") from None
        yield ClusterRunner(client)
