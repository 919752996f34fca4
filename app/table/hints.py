"""The best few moves, with their win chances."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meeplegym.agents.scripted import best_scripted
from meeplegym.agents.specs import seat_players
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.runtime.position import Position
from meeplegym.table.chances import Estimate, win_chances
from meeplegym.table.work import Progress

SHOWN = 3
WORLDS = 400
"""In which the moves that are shown are measured."""
_HEAT = 600
"""The playouts in each heat of the search for those moves."""
_BATCH = 8


class Hint(NamedTuple):
    moves: list[Estimate]
    """The suggested one first."""
    is_agents_choice: bool = False

    @property
    def note(self) -> str:
        points = round(100 / math.sqrt(WORLDS))
        note = f"Each move was played out in {WORLDS} deals. A chance may be {points} points off."
        if self.moves[0].chance == max(move.chance for move in self.moves):
            return note
        if self.is_agents_choice:
            return f"{note} That bot's choice comes first."
        return f"{note} The standard bot's choice comes first, as no other is clearly better."


def best_moves(
    position: Position, kept: Sequence[int], progress: Progress, doing: str
) -> list[Estimate]:
    """The kept actions, then their best rivals, found by halving the field in heats."""
    kept = list(dict.fromkeys(kept))
    rivals = [action for action in position.legal_actions() if action not in kept]
    places = max(1, SHOWN - len(kept))
    heats = math.ceil(math.log2(max(1, len(rivals) / places)))
    total, done, dealt = heats * _HEAT + (len(kept) + places) * WORLDS, 0, 0

    def play(actions: list[int], worlds: int) -> np.ndarray:
        nonlocal done, dealt
        parts, end = [], dealt + worlds
        for start in range(dealt, end, _BATCH):
            progress.tell(doing, min(1, done / total))
            parts.append(win_chances(position, actions, range(start, min(end, start + _BATCH))))
            done += parts[-1].size
        dealt = end
        return np.hstack(parts)

    wins = dict.fromkeys(rivals, 0.0)
    while len(rivals) > places:
        for action, won in zip(rivals, play(rivals, max(1, _HEAT // len(rivals))), strict=True):
            wins[action] += won.sum()
        rivals = sorted(rivals, key=lambda a: -wins[a])[: max(places, (len(rivals) + 1) // 2)]
    # In fresh worlds, or the winners of the heats would keep their luck.
    finalists = kept + rivals
    return list(map(Estimate, finalists, play(finalists, WORLDS)))


def hint(position: Position, agent: str, progress: Progress) -> Hint:
    """An agent's choice comes first. With none named, the heuristic's does unless it is beaten."""
    setup, seat = position.setup, position.seat
    spec = agent or best_scripted(setup)
    player = seat_players(setup, spec, [setup.seat_names[seat]], position.seed)[seat]
    choice = int(decide(player, position))
    first, *others = best_moves(position, [choice], progress, "Playing your moves out.")
    others.sort(key=lambda move: -move.chance)
    if not agent and others and others[0].beats(first):
        return Hint(sorted([first, *others], key=lambda move: -move.chance))
    return Hint([first, *others], is_agents_choice=bool(agent))
