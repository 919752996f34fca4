"""Group testing: many cards are taken away at once, and a regression shares out the losses.

A game then says something of a dozen cards, where a test of one card would ask about one. What
comes of it only picks suspects, because the estimates lean on a prior and ignore interactions.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import linalg

from meeplegym.balance.effort import FEWEST_GAMES
from meeplegym.balance.estimates import Reading, mean_of
from meeplegym.balance.experiments.peers import price_traits
from meeplegym.balance.experiments.strength import Trial, joint_patch, refusal
from meeplegym.balance.lab import Job, Lab
from meeplegym.balance.measures import Side
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.packs.source import PackError

_KEPT = 0.4
"""The part of the cards that goes on to the next round."""
_LARGEST_GROUP, _GROUPS_A_POOL, _FEWEST_GROUPS = 16, 4, 16
_TABLE_SPREAD, _PRICE_SPREAD, _CARD_SPREAD = 0.1, 0.03, 0.05
"""The prior, in win rate: a table's usual worth, a step in price, and a card's own excess."""
_TAILS, _PASSES = 2, 12
"""An excess follows Student's t with so many degrees of freedom, which lets a few be large."""

Group = Sequence[Trial]


class Loss(NamedTuple):
    """The win rate that a side lost without a group of cards."""

    group: Group
    reading: Reading


class Fit(NamedTuple):
    usual: np.ndarray
    excess: np.ndarray
    usual_error: np.ndarray
    error: np.ndarray


def regress(design: np.ndarray, losses: Sequence[Loss], shared: np.ndarray, spread: float) -> Fit:
    """Each column's effect, as a `shared` part with that covariance and a heavy-tailed excess."""
    found = np.array([loss.reading.value for loss in losses])
    noise = np.diag([loss.reading.error**2 + loss.reading.step**2 for loss in losses])
    own, fixed = np.full(design.shape[1], spread**2), design @ shared @ design.T + noise
    for _ in range(_PASSES):
        weights = linalg.solve(fixed + design * own @ design.T, design, assume_a="pos")
        excess = own * (found @ weights)
        doubt = np.maximum(0, own - own**2 * np.einsum("ij,ij->j", design, weights))
        own = (_TAILS * spread**2 + excess**2 + doubt) / (_TAILS + 1)
    known = np.einsum("ij,ij->j", design @ shared, weights @ shared)
    usual_error = np.sqrt(np.maximum(0, np.diag(shared) - known))
    return Fit(shared @ (found @ weights), excess, usual_error, np.sqrt(doubt))


@dataclass(frozen=True)
class Screened:
    """A card's worth in the games where it is on offer, as far as the screening can tell."""

    trial: Trial
    offered: float
    typical: Reading
    """For its table, cost and level."""
    excess: Reading


@dataclass
class Screening:
    """Groups replay slices of the games of `base`, which has `detail`."""

    lab: Lab
    base: Results
    losses: list[Loss] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    """Why the pack cannot do without a card, by its path."""
    luck: np.random.Generator = field(init=False)
    _next: int = 0

    def __post_init__(self) -> None:
        self.luck = np.random.default_rng(self.lab.seed)

    def play(self, groups: Sequence[Group], games: int) -> list[Loss]:
        """So many games in all. The cards of one group have one side."""
        each = min(self.base.games, max(FEWEST_GAMES, games // max(1, len(groups))))
        started: list[Group] = []

        def jobs(group: Group) -> Iterator[Job]:
            group = [trial for trial in group if trial.card.path not in self.refused]
            try:
                setup = self.base.setup.variant(patch=joint_patch(group, self.base.setup))
            except PackError as error:
                if len(group) == 1:
                    self.refused[group[0].card.path] = refusal(error)
                else:
                    yield from (job for half in (group[::2], group[1::2]) for job in jobs(half))
                return
            first = self._next if self._next + each <= self.base.games else 0
            self._next = first + each
            started.append(group)
            yield Job(setup, self.lab.agents, each, first)

        found = []
        for n, without in enumerate(self.lab.play_each(j for g in groups for j in jobs(g))):
            if group := started[n]:
                side, first = group[0].side, without.first_game
                gains = side.wins(self.base)[first : first + each] - side.wins(without)
                found.append(Loss(group, mean_of(gains)))
        return found

    def _groups(self, pool: Group) -> Iterator[Group]:
        """Each card is in about as many groups as the next."""
        size = max(1, min(_LARGEST_GROUP, len(pool) // _GROUPS_A_POOL))
        count = max(len(pool) // 2, min(len(pool), _FEWEST_GROUPS))
        order: list[int] = []
        for _ in range(count):
            if len(order) < size:
                order += [n for n in self.luck.permutation(len(pool)).tolist() if n not in order]
            yield [pool[n] for n in order[:size]]
            del order[:size]

    def _estimates(self, trials: Group) -> Iterator[Screened]:
        """Of one side's cards."""
        losses = [loss for loss in self.losses if loss.group[0].side == trials[0].side]
        if not losses:
            return
        offered = np.array([trial.offers(self.base) for trial in trials]) / self.base.games
        taken = _membership(losses, trials)
        shared = np.zeros((len(trials), len(trials)))
        for peers in {trial.peers for trial in trials}:
            own = [n for n, trial in enumerate(trials) if trial.peers == peers]
            prices = price_traits([trials[n].card.card for n in own]) * _PRICE_SPREAD
            shared[np.ix_(own, own)] = _TABLE_SPREAD**2 + prices @ prices.T
        fit = regress(taken * offered, losses, shared, _CARD_SPREAD)
        games = (np.array([loss.reading.games for loss in losses]) @ taken).astype(int).tolist()
        for trial, share, played, *values in zip(trials, offered, games, *fit, strict=True):
            usual, excess, usual_error, error = map(float, values)
            if played and trial.card.path not in self.refused:
                typical = Reading(usual, usual_error, played, 0)
                yield Screened(trial, float(share), typical, Reading(excess, error, played, 0))

    def run(
        self, trials: Group, games: int, wanted: int, promise: Callable[[Screened], float]
    ) -> list[Screened]:
        """Rounds of `games`, on ever fewer cards. Returns all, the most promising first."""
        pool, found = trials, list[Screened]()
        for _ in range(rounds(len(trials), wanted)):
            groups = [group for own in by_side(pool) for group in self._groups(own)]
            self.losses += self.play(groups, games)
            found = [one for own in by_side(trials) for one in self._estimates(own)]
            found.sort(key=promise, reverse=True)
            pool = [one.trial for one in found[: math.ceil(_KEPT * len(pool))]]
        return found


def rounds(cards: int, wanted: int) -> int:
    return max(1, math.ceil(math.log(max(1, cards) / wanted, 1 / _KEPT)))


def by_side(trials: Group) -> list[list[Trial]]:
    found: dict[Side, list[Trial]] = {}
    for trial in trials:
        found.setdefault(trial.side, []).append(trial)
    return list(found.values())


def _membership(losses: Sequence[Loss], trials: Group) -> np.ndarray:
    """[loss, card]: 1 where the card was taken away."""
    groups = ({trial.card.row for trial in loss.group} for loss in losses)
    return np.array([[trial.card.row in rows for trial in trials] for rows in groups], float)
