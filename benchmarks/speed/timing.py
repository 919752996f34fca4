"""Times two things by turns, so that a machine's changes of pace reach both alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Sample(NamedTuple):
    decisions: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.decisions / self.seconds


Work = Callable[[int], Sample]
"""Does so many games or steps, and times the part that counts."""
Trial = Callable[[], float]
"""Gives a rate."""

_TRIAL_RUN = 0.1
"""The share of a sample's time that is enough to size it."""


@dataclass(frozen=True)
class Comparison:
    """Medians over the repeats, with the lowest and highest ratio. None stands for no peer."""

    ours: float
    peer: float | None = None
    ratio: float | None = None
    low: float | None = None
    high: float | None = None


def repeated(sweep: Callable[[], object], decisions: int) -> Work:
    def work(sweeps: int) -> Sample:
        start = time.perf_counter()
        for _ in range(sweeps):
            sweep()
        return Sample(sweeps * decisions, time.perf_counter() - start)

    return work


def seconds_of(job: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = time.perf_counter()
    job(*arguments, **keywords)
    return time.perf_counter() - start


def size_for(work: Work, seconds: float) -> int:
    """How much work takes that long. Finding out also compiles it and warms it up."""
    work(1)
    size = 1
    while (taken := work(size).seconds) < seconds * _TRIAL_RUN:
        size *= 4
    return max(1, round(size * seconds / taken))


def trial(work: Work, seconds: float) -> Trial:
    size = size_for(work, seconds)
    return lambda: work(size).rate


def compare(ours: Trial, peer: Trial | None, repeats: int) -> Comparison:
    if peer is None:
        return Comparison(statistics.median(ours() for _ in range(repeats)))
    peers, owns = zip(*((peer(), ours()) for _ in range(repeats)), strict=True)
    ratios = [own / other for own, other in zip(owns, peers, strict=True)]
    median = statistics.median
    return Comparison(median(owns), median(peers), median(ratios), min(ratios), max(ratios))
