"""What the balance lab has counted while games are played: cards, scripts, and who leads."""

import numpy as np

from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.script_counts import Count, ScriptCounts
from meeplegym.envs.core.state import WIN
from meeplegym.envs.runtime.jit import part

OFFERED, USED, USED_AND_WON = range(3)
ANY_SEAT = MAX_SEATS
"""The axes of `Outcomes.cards`."""
LEAD_MARGIN = 0.05
"""How far a seat's progress must pass the leader's to count as taking the lead."""
_TALLIES = Journal._kind.fields["tallies"][0]


@part
def leader_of(scores: np.ndarray, leader: int) -> int:
    """Who leads now, from the seats' progress and who led before."""
    best = worst = 0
    for seat in range(len(scores)):
        best = seat if scores[seat] > scores[best] else best
        worst = seat if scores[seat] < scores[worst] else worst
    ahead = scores[best] > scores[worst if leader == NONE else leader] + LEAD_MARGIN
    return best if ahead else leader


@part
def count_cards(journal: np.ndarray, rewards: np.ndarray, cards: np.ndarray) -> None:
    for card in range(len(cards)):
        offered = used = won = False
        for seat in range(len(rewards)):
            tally = _TALLIES + 2 * (card * MAX_SEATS + seat)
            if journal[tally + OFFERED]:
                use = journal[tally + USED] != 0
                win = use and rewards[seat] == WIN
                _count(cards[card, seat], True, use, win)
                offered, used, won = True, used or use, won or win
                journal[tally + OFFERED] = journal[tally + USED] = 0
        _count(cards[card, ANY_SEAT], offered, used, won)


@part
def _count(counts: np.ndarray, offered: bool, used: bool, won: bool) -> None:
    counts[OFFERED] += offered
    counts[USED] += used
    counts[USED_AND_WON] += won


def start_counting(journals: np.ndarray) -> None:
    journals[:, ScriptCounts._kind.fields["counting"][0]] = True


def script_counts(journals: np.ndarray, part: str) -> np.ndarray:
    """[term or node, times or hits or most], over all the lanes."""
    start, kind = ScriptCounts._kind.fields[part]
    counts = journals[:, start : start + kind.size].view(np.int32)
    counts = counts.reshape(len(journals), -1, len(Count._kind.fields))
    return np.column_stack([counts[..., :2].sum(axis=0), counts[..., 2].max(axis=0)])
