"""Cuts a run of games into shards, and keeps a pool of threads or of workers supplied with them."""

from collections import deque
from collections.abc import Callable, Iterator

from meeplegym.benchmarks.simulation.results import Results

Timed = tuple[Results, float]
"""A shard, and the seconds that it took."""
Start = Callable[[int, int], Callable[[], Timed]]
"""Starts so many games from a first one, and gives the way to wait for them."""
_GROWTH, _LARGEST = 8, 1 << 16


def in_order(
    span: range, start: Start, slots: Callable[[], int], fixed: int | None, seconds: float
) -> Iterator[Results]:
    """Shards of a `fixed` size, or else growing to take about `seconds`. Two wait for each slot."""
    first, size = span.start, 1
    pending: deque[Callable[[], Timed]] = deque()
    while first < span.stop or pending:
        width = slots()
        while (left := span.stop - first) and len(pending) < 2 * width:
            games = min(fixed, left) if fixed else min(size, -(-left // width))
            pending.append(start(first, games))
            first += games
        results, took = pending.popleft()()
        size = max(1, min(int(results.games * seconds / max(took, 1e-6)), _GROWTH * size, _LARGEST))
        yield results
