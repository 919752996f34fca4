"""Sequential halving: how a search spends its playouts on the rivals of a favourite option.

All options meet the same worlds and the same noise, so their differences show after few playouts.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any

from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.limits import MAX_OPTIONS
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i32, i64

MOST_ITERATIONS = 100_000
ITERATION = 80
"""The simulated decisions that an iteration pays for: one playout cut short, or several brief."""
MARGIN = 0.5
"""What the progress score adds to a finished game's reward: a clear win beats a narrow one."""
HOPELESS = 1.5
"""The standard errors by which a rival must trail to be dropped out of turn."""
DECISIVE = 3.0
"""The lead with which the last rival wins at once."""
PATIENCE = 32
"""A rival that has made no difference in this many worlds is dropped."""


def read_iterations(text: str) -> int:
    """From the N of `search:N`."""
    digits = text.isdecimal() and len(text) <= len(str(MOST_ITERATIONS))
    if not digits or not 1 <= int(text) <= MOST_ITERATIONS:
        raise InputError(
            f"search:N takes a number of iterations from 1 to {MOST_ITERATIONS}, not {text!r}"
        )
    return int(text)


class Rival(Record):
    """An option, and its gains over the favourite in the worlds so far."""

    choice: i32
    gain: float
    squares: float


class Contest(Record):
    favourite: i32
    rivals: Annotated[Pile[Rival], MAX_OPTIONS]
    budget: i32
    """The simulated decisions that are left."""
    worlds: i32
    key: i64
    """Of the present world."""
    last_round: i32
    """Where this world's playouts stop. The favourite's playout sets it."""


def outcome(reward: float, standing: float) -> float:
    return (reward + MARGIN * standing) / (1 + MARGIN)


def _leads_by(rival: Rival, errors: float) -> bool:
    return rival.gain > errors * math.sqrt(rival.squares)


def _keep_best(rivals: Pile[Rival], count: int) -> None:
    while len(rivals) > count:
        worst = 0
        for place in range(len(rivals)):
            if rivals[place].gain <= rivals[worst].gain:
                worst = place
        rivals.delete(worst)


def _drop_hopeless(contest: Contest) -> None:
    for place in reversed(range(len(contest.rivals))):
        rival = contest.rivals[place]
        idle = rival.squares == 0 and contest.worlds >= PATIENCE
        if idle or rival.gain < -HOPELESS * math.sqrt(rival.squares):
            contest.rivals.delete(place)


def _settled(rivals: Pile[Rival]) -> bool:
    return not rivals or (len(rivals) == 1 and _leads_by(rivals[0], DECISIVE))


def _stages(rivals: int) -> int:
    """How many stages of halving leave one rival, with a last stage for that one."""
    stages = 1
    while rivals > 1:
        rivals, stages = (rivals + 1) // 2, stages + 1
    return stages


def winner(
    contest: Contest,
    luck: Stream,
    evidence: float,
    deal: Callable[..., None],
    play_out: Callable[..., float],
    *context: Any,
) -> int:
    """The favourite, unless a rival beats it by so many standard errors within the budget.

    `deal(contest, *context)` makes the world of `contest.key`, and `play_out(contest, choice,
    *context)` gives what an option is worth there.
    """
    rivals = contest.rivals
    while contest.budget > 0 and not _settled(rivals):
        saved = contest.budget - max(1, contest.budget // _stages(len(rivals)))
        survivors = (len(rivals) + 1) // 2
        while contest.budget > saved and not _settled(rivals):
            contest.key, contest.last_round = luck.word(), NONE
            contest.worlds += 1
            deal(contest, *context)
            par = play_out(contest, contest.favourite, *context)
            for rival in rivals:
                gain = play_out(contest, rival.choice, *context) - par
                rival.gain += gain
                rival.squares += gain * gain
            if evidence:
                _drop_hopeless(contest)
        _keep_best(rivals, survivors)
    _keep_best(rivals, 1)
    return rivals[0].choice if rivals and _leads_by(rivals[0], evidence) else contest.favourite
