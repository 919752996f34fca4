"""Plays matches on a Dask cluster. A game's result does not depend on where it is played."""

import asyncio
import concurrent.futures
import pickle
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from meeplegym.agents.own import own_modules
from meeplegym.benchmarks.simulation.match import Match, game_span
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.benchmarks.simulation.rules_mark import rules_mark
from meeplegym.benchmarks.simulation.runner import Runner
from meeplegym.benchmarks.simulation.shards import Timed, in_order
from meeplegym.envs.core.errors import InputError, needs_extra
from meeplegym.envs.core.user_code import Code
from meeplegym.envs.registry import file_of, sent_game

CONNECT_SECONDS, WORKER_SECONDS = 10, 30
_SHARD_SECONDS = 0.5
_COUNT_SECONDS = 0.1
"""How long a count of the workers stands."""
_on_worker = threading.local()


@contextmanager
def _loading() -> Iterator[None]:
    try:
        yield
    except (InputError, ImportError) as error:
        advice = "start workers with --preload and a module that registers or defines it"
        raise InputError(f"a worker lacks this game or agent ({error}): {advice}") from None


def _play_shard(
    game: str, file: Code | None, mark: str, payload: bytes, first: int, games: int
) -> Timed:
    """Runs on a worker. Each of its threads keeps the last match that it was sent."""
    with _loading():
        own = rules_mark(sent_game(game, file))
    if own != mark:
        raise InputError(
            f"a worker's rules differ from this machine's ({own}; here {mark}): "
            "install the same code everywhere, and restart the workers"
        )
    if getattr(_on_worker, "payload", None) != payload:
        with _loading():
            match = pickle.loads(payload)
        match.play(first, 0)  # compiles
        _on_worker.payload, _on_worker.match = payload, match
    results, seconds = _on_worker.match.timed(first, games)
    return replace(results, setup=None), seconds  # the client has the set-up


class ClusterRunner(Runner):
    """Workers hold nothing that the scheduler cannot make again, so any of them may die."""

    most_matches = 32

    def __init__(self, client: Any) -> None:
        super().__init__()
        self._client, self._slots, self._counted = client, 0, 0.0

    def slots(self) -> int:
        if not self._slots or time.monotonic() - self._counted > _COUNT_SECONDS:
            with self._explained():
                self._slots = max(1, sum(self._client.nthreads().values()))
            self._counted = time.monotonic()
        return self._slots

    def _play(self, match: Match, games: int, first: int) -> Iterator[Results]:
        import cloudpickle

        span, game = game_span(first, games), match.setup.game
        for module in own_modules():
            cloudpickle.register_pickle_by_value(module)
        try:
            payload = cloudpickle.dumps(match)
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"an agent cannot be sent to the cluster: {error}") from None
        with self._explained():
            # As a task and not as scattered data, so that it outlives the worker that holds it.
            sent = self._client.submit(bytes, payload, key=f"match-{uuid.uuid4().hex}")
        work = _play_shard, game.name, file_of(game), rules_mark(game), sent

        def start(first: int, games: int) -> Callable[[], Timed]:
            with self._explained():
                return partial(self._result, self._client.submit(*work, first, games, pure=False))

        for results in in_order(span, start, self.slots, match.fixed_shard, _SHARD_SECONDS):
            yield replace(results, setup=match.setup)

    def _result(self, task: Any) -> Timed:
        from distributed import KilledWorker

        with self._explained():
            if (error := self._wait(task)) is None:
                found: Timed = task.result()
                return found
        if isinstance(error, KilledWorker):
            raise InputError("worker after worker died on one shard: see the workers' logs")
        # An agent's own error, as it would be raised here.
        raise error.with_traceback(task.traceback())

    def _wait(self, task: Any) -> BaseException | None:
        while True:
            try:
                error: BaseException | None = task.exception(timeout=WORKER_SECONDS)
                return error
            except TimeoutError:
                if not self._client.nthreads():
                    warnings.warn("the cluster has no workers left: waiting for one", stacklevel=1)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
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


def runner_for(threads: int | None, cluster: str | None) -> AbstractContextManager[Runner]:
    return connect(cluster) if cluster else nullcontext(Runner(threads))
