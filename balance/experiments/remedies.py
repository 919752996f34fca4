"""What to do about a finding: the paths concerned, a command, and a change that was tested."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from meeplegym.balance.effort import rounded
from meeplegym.balance.estimates import Reading
from meeplegym.balance.experiments.peers import COST, is_price
from meeplegym.balance.experiments.strength import Tested, run_trials
from meeplegym.balance.lab import FRESH, Job, Lab
from meeplegym.balance.measures import find_measure
from meeplegym.balance.pages.draft import Finding
from meeplegym.balance.pages.wording import amount, amount_range, counted, gap, gap_range
from meeplegym.envs.core.packs.patch import numbers
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.runtime.setup import Setup

_TRIED, _CONFIRMED = 2 * FRESH, 3 * FRESH
_LEVERS, _TRIAL_PART = 2, 2
"""So many numbers are tried, each on a part of the games that confirm the best."""
_STEP = 0.25
"""How far a number of a hero or the like is moved."""


class Change(NamedTuple):
    path: str
    old: int
    new: int

    def __str__(self) -> str:
        return f"Change {self.path} from {self.old} to {self.new}"

    @property
    def proposal(self) -> dict[str, int]:
        return {self.path: self.new}


def numbers_of(setup: Setup, rows: Sequence[str]) -> dict[str, int]:
    """A zero mostly says that a column is not for this kind of card."""
    starts = tuple(f"{row}." for row in rows)
    return {path: n for path, n in numbers(setup.pack).items() if path.startswith(starts) and n > 0}


def _best(
    lab: Lab,
    changes: Sequence[Change],
    read: Callable[[Setup, int, int], Reading | None],
    now: float,
    target: float,
    games: int,
) -> tuple[Change, Reading] | None:
    """The change that comes nearest, if it is nearer than `now` on fresh games too."""
    tried = []
    for change in changes:
        try:
            setup = lab.setup.variant(patch=change.proposal)
        except PackError:
            continue
        if found := read(setup, rounded(games / _TRIAL_PART), _TRIED):
            tried.append((abs(found.value - target), change, setup))
    if not tried:
        return None
    _, change, setup = min(tried, key=lambda one: one[0])
    found = read(setup, games, _CONFIRMED)
    nearer = found and abs(found.value - target) + found.error < abs(now - target)
    return (change, found) if found and nearer else None


def _card_changes(setup: Setup, card: str, strong: bool) -> list[Change]:
    """Its numbers that are furthest from those of its table, and a cost."""
    table, every = card.partition(".")[0], numbers(setup.pack)

    def usual(path: str) -> float:
        ending = "." + ".".join(path.split(".")[2:][-2:])
        alike = (n for p, n in every.items() if p.startswith(f"{table}.") and p.endswith(ending))
        return statistics.median(n for n in alike if n > 0)

    own = {p: n for p, n in numbers_of(setup, [card]).items() if not is_price(p.split(".")[2])}
    changes = []
    for path in sorted(own, key=lambda p: (own[p] / usual(p), own[p]), reverse=strong)[:_LEVERS]:
        old, typical = own[path], round(usual(path))
        if strong:
            changes.append(Change(path, old, typical if typical < old else old * 2 // 3))
        else:
            changes.append(Change(path, old, typical if typical > old else (old * 3 + 1) // 2))
    costs = [p for p in every if p.startswith(f"{card}.") and COST in p.split(".")[2].split("_")]
    for path in sorted(costs, key=lambda path: -every[path])[:1]:
        changes += [Change(path, every[path], every[path] + (1 if strong else -1))]
    return changes


def for_card(lab: Lab, finding: Finding, test: Tested, games: int = 0) -> Finding:
    """With `games`, a change is looked for too."""
    assert test.typical and test.excess
    card, strong = test.trial.card.path, test.excess.value > 0
    way = "Weaken it or raise its cost" if strong else "Strengthen it or lower its cost"
    with_peers = ",".join([card, *(peer.path for peer in test.peer_cards)])
    flags = [("--card", with_peers), ("--by", test.trial.method), ("--side", test.trial.side.name)]

    def worth(setup: Setup, games: int, first: int) -> Reading | None:
        job = Job(setup, lab.agents, games, first, detail=True)
        (again,) = run_trials(lab, lab.play(job), job, [test.trial])
        return None if again.problem else again.worth

    finding = replace(
        finding,
        next_step=f"{way} with --set, and measure it again.",
        paths=list(numbers_of(lab.setup, [card])) or [card],
        command=lab.command("cards", flags),
    )
    changes = _card_changes(lab.setup, card, strong) if games else []
    if not (best := _best(lab, changes, worth, test.worth.value, test.typical.value, games)):
        return finding
    change, found = best
    step = (
        f"{change}. It is then worth {gap_range(found.interval(bound=1))}, against its peers' "
        f"{gap(test.typical.value)}, over {counted(games, 'fresh game')}."
    )
    command = lab.command("cards", [("--set", f"{change.path}={change.new}"), *flags])
    return replace(finding, next_step=step, command=command, proposal=change.proposal)


def for_rate(
    lab: Lab, finding: Finding, rows: Sequence[str], rate: float, due: float, games: int = 0
) -> Finding:
    """A win rate that is not its `due`, with the rows of the pack that it is about."""
    own = numbers_of(lab.setup, rows)
    if not own:
        step = (
            "Pick a number that bears on it, and give it to “balance tune” with --vary PATH=LOW:"
            f"HIGH --target {finding.about}={amount(due)}."
        )
        return replace(finding, next_step=step, **_settings(lab, rows))
    levers = sorted(own, key=lambda path: -own[path])[:_LEVERS]
    changes = [
        Change(path, own[path], own[path] + way * max(1, round(_STEP * own[path])))
        for path in levers
        for way in (-1, 1)
    ]

    def wins(setup: Setup, games: int, first: int) -> Reading | None:
        results = lab.play(Job(setup, lab.agents, games, first))
        found = find_measure(setup, finding.about).sample(results).reading
        return found if found.games else None

    best = _best(lab, changes if games else [], wins, rate, due, games)
    path = best[0].path if best else levers[0]
    vary = f"{path}={own[path] // 2}:{own[path] + (own[path] + 1) // 2}"
    command = lab.command(
        "tune", [("--vary", vary), ("--target", f"{finding.about}={amount(due)}")]
    )
    step = "Search one of its numbers for the win rate that it is due."
    finding = replace(finding, next_step=step, paths=list(own), command=command)
    if not best:
        return finding
    change, found = best
    step = (
        f"{change}. The win rate is then {amount_range(found.share())}, over "
        f"{counted(found.games, 'fresh game')}. The command searches for the best value."
    )
    return replace(finding, next_step=step, proposal=change.proposal)


def for_use(lab: Lab, finding: Finding, cards: Sequence[str]) -> Finding:
    """Players who pick at random use any card, so they show whether it would help."""
    flags = [*(("--card", card) for card in cards), ("--agents", "random")]
    return replace(
        finding,
        next_step="See if it helps players who use it anyway. If not, improve it or cut its cost.",
        paths=list(numbers_of(lab.setup, cards)) if len(cards) == 1 else list(cards),
        command=lab.command("cards", flags),
    )


def for_text(lab: Lab, finding: Finding) -> Finding:
    """Its command shows the row of its first path."""
    table, row, *_ = finding.paths[0].split(".")
    return replace(
        finding, command=lab.command("show", [(table if table == "settings" else row, True)])
    )


def for_pace(lab: Lab, finding: Finding) -> Finding:
    step = "Pick a setting that bears on it, and give it to “balance sweep” with --vary."
    return replace(finding, next_step=step, **_settings(lab, ()))


def _settings(lab: Lab, rows: Sequence[str]) -> dict[str, Any]:
    """Where to look, if no number stands out."""
    wanted = rows[0].partition(".")[2] if rows else "settings"
    paths = list(rows) or list(numbers_of(lab.setup, ["settings"]))
    return {"paths": paths, "command": lab.command("show", [(wanted, True)])}
