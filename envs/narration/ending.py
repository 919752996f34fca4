"""Who won a finished game, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.presentation import Clause, Objective, Standing
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import DRAW, LOSS, WIN
from meeplegym.envs.core.wording import capitalised, joined, words
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.position import Position

_RESULTS = {WIN: "won", DRAW: "drew", LOSS: "lost"}
_MET = {True: "met", False: "missed"}


class Result(NamedTuple):
    """One seat's."""

    player: str
    own: bool
    result: str
    standing: Standing

    def lines(self) -> Iterator[str]:
        standing = self.standing
        yield f"{self.player}{' (you)' * self.own} {self.result}. {standing.fate}".strip()
        if standing.score:
            sources = ", ".join(f"{source} {points}" for source, points in standing.score)
            yield f"  Score {sum(points for _, points in standing.score)}: {sources}."
        for objective in standing.objectives:
            yield f"  {objective.name}: {_MET[objective.met]}."
            for number, way in enumerate(objective.ways):
                clauses = (f"{clause.text.rstrip('.')} ({_MET[clause.met]})" for clause in way)
                yield f"    {'Or: ' * bool(number)}{'; and '.join(clauses)}"


class Ending(NamedTuple):
    headline: str
    why: str
    results: list[Result]
    """The viewer's first, then the winners'."""

    def lines(self) -> list[str]:
        said = [f"{self.headline} {self.why}"]
        return said + [line for result in self.results for line in result.lines()]


def ending(position: Position, viewer: int, names: Names) -> Ending:
    state, setup = position.state, position.setup
    own, rewards = setup.game.presentation, state.flow.rewards
    seats = sorted(range(len(names.of)), key=lambda seat: (seat != viewer, -rewards[seat]))
    results = [
        Result(
            names.of[seat],
            seat == viewer,
            _RESULTS[clamp(rewards[seat], LOSS, WIN)],
            _named(own.standing(state, setup, seat), names) if own.standing else Standing(),
        )
        for seat in seats
    ]
    why = own.why(state, setup) if own.why else f"{capitalised(words(position.end_reason))}."
    return Ending(_headline(results, viewer), names(why), results)


def _headline(results: list[Result], viewer: int) -> str:
    winners, drawers = (
        [result.player for result in results if result.result == _RESULTS[reward]]
        for reward in (WIN, DRAW)
    )
    if winners:
        outcome = f"{joined(winners)} {'wins' if len(winners) == 1 else 'win'}."
    else:
        outcome = f"A draw for {joined(drawers)}." if drawers else "Nobody wins."
    if viewer == NONE:
        return f"Game over. {outcome}"
    if len(results) == 1 or winners == [results[0].player]:
        return f"Game over: you {results[0].result}."
    return f"Game over: you {results[0].result}. {outcome}"


def _named(standing: Standing, names: Names) -> Standing:
    return Standing(
        fate=names(standing.fate),
        score=[(names(source), int(points)) for source, points in standing.score],
        objectives=[
            Objective(name, [[Clause(names(text), bool(met)) for text, met in way] for way in ways])
            for name, ways in standing.objectives
        ],
    )
