"""How a seat's chance to win went through a game, and which of its moves cost most."""

from itertools import pairwise
from typing import NamedTuple

from meeplegym.agents.scripted import best_scripted
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.table.chances import win_chances
from meeplegym.table.hints import best_moves
from meeplegym.table.timeline import Timeline
from meeplegym.table.work import Progress

WORLDS = 100
"""For each point of the graph."""
_SUSPECTS = 6
"""The moves that are measured again, as a hint would."""
_SLIGHTEST = 0.03
"""A loss of less than this is not worth a player's attention."""


class Mistake(NamedTuple):
    step: int
    played: str
    chance: float
    better: str
    better_chance: float

    def __str__(self) -> str:
        return (
            f"Step {self.step}: {self.played} ({self.chance:.0%}). "
            f"Better: {self.better} ({self.better_chance:.0%})."
        )


class Review(NamedTuple):
    points: list[tuple[int, float]]
    """Each step at which the seat chose, with its chance after that choice."""
    mistakes: list[Mistake]
    """The costliest first."""


def review(timeline: Timeline, seat: int, progress: Progress) -> Review:
    player = best_scripted(timeline.saved.setup)
    steps = [step for step, moment in enumerate(timeline.moments[:-1]) if moment.seat == seat]
    chances, doubts, choices = {}, {}, {}
    for count, step in enumerate(steps):
        progress.tell("Playing out each decision.", count / len(steps))
        position = timeline.at(step)
        choices[step] = list(dict.fromkeys((timeline.rerun.actions[step], player.action(position))))
        means = win_chances(position, choices[step], range(-WORLDS, 0)).mean(axis=1)
        chances[step], doubts[step] = float(means[0]), float(means[-1] - means[0])
    # Suspect a move where the heuristic does better, or failing that where the chance falls.
    falls = {a: chances[a] - chances[b] for a, b in pairwise(steps)}
    suspects = sorted(steps, key=lambda step: (-doubts[step], -falls.get(step, 0)))[:_SUSPECTS]
    mistakes = []
    for count, step in enumerate(suspects, start=1):
        position, doing = timeline.at(step), f"Looking closer at move {count} of {len(suspects)}."
        played, *others = best_moves(position, choices[step], progress, doing)
        best = max(others, key=lambda move: move.chance, default=played)
        if best.beats(played) and best.chance - played.chance >= _SLIGHTEST:
            said = {move.action: move.caption for move in Narrator(position, seat).moves}
            mistakes.append(
                Mistake(step, said[played.action], played.chance, said[best.action], best.chance)
            )
    mistakes.sort(key=lambda mistake: mistake.chance - mistake.better_chance)
    return Review(list(chances.items()), mistakes)
