"""Where matches are played. This runner uses local threads."""

from collections.abc import Callable, Iterator

from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.results import Results


class Runner:
    """`played` hears of each shard's number of games, and `planned` of work to come."""

    most_matches = 1
    """How many matches it can play side by side."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads
        self.planned: Callable[[int], None] = lambda games: None
        self.played: Callable[[int], None] = lambda games: None

    def slots(self) -> int:
        """How many matches it takes to keep it busy just now."""
        return 1

    def _play(self, match: Match, games: int, first: int) -> Iterator[Results]:
        return match.shards(games, first, self.threads)

    def shards(self, match: Match, games: int, first: int = 0) -> Iterator[Results]:
        for results in self._play(match, games, first):
            self.played(results.games)
            yield results

    def run(self, match: Match, games: int, first: int = 0) -> Results:
        return Results.joined(list(self.shards(match, games, first)))
