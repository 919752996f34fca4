"""The five experiments as functions. Each takes what `meeplegym.simulate` does, and more."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from meeplegym.agents.specs import Spec, admit, name_of
from meeplegym.balance.experiments import card_pages, comparison, sweeps, tuning
from meeplegym.balance.experiments.ranges import (
    Ranges,
    combinations,
    point_text,
    range_text,
    read_ranges,
)
from meeplegym.balance.experiments.strength import AUTO, METHODS, cards_of
from meeplegym.balance.experiments.targets import read_targets
from meeplegym.balance.lab import fingerprint, line_up_name
from meeplegym.balance.measures import find_measure, measures, named_sides
from meeplegym.balance.reports import assembly
from meeplegym.balance.request import Flag, Request, set_flags
from meeplegym.balance.study import Study
from meeplegym.envs.core.errors import InputError, UnknownName, whole_number
from meeplegym.envs.packfiles.loading import PathLike, read_patch
from meeplegym.envs.registry import GameSpec

Vary = Mapping[str, str | Iterable[int]]
_BUDGET = 20_000_000
"""The decisions that a default experiment plays. Most play a multiple of it."""


def _names(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def report(
    game: GameSpec, *, other_agents: Spec | Sequence[Spec] | None = None, **common: Any
) -> Study:
    """Fairness, pacing, cards and skill, with findings that `other_agents` try again."""
    request = Request("report", game, **common)
    usual = assembly.other_agents(request.setup, line_up_name(request.agents))
    others = usual if other_agents is None else _names(other_agents)
    admit(others)
    for agent in others:
        request.check(agent)
    games = request.size(_BUDGET / 7, 20_000)
    flags = [("--other-agents", ",".join(map(name_of, others)))]
    trained = assembly.trained_agents(request.setup)
    for agent in trained:
        request.check(agent)
    identity = {"other_agents": list(map(fingerprint, others)), "trained": trained}
    return request.run(games, flags, lambda lab: assembly.report(lab, games, others), identity)


def compare(
    game: GameSpec,
    change: PathLike | Mapping[str, Any] | None = None,
    *,
    after: PathLike | None = None,
    after_seed: int | None = None,
    **common: Any,
) -> Study:
    """The pack before and after a patch, or beside the pack `after`, on the same games."""
    request, changes = Request("compare", game, **common), read_patch(change)
    if request.changes:
        raise InputError("compare takes its patch as `change`; `content` is the pack before it")
    if not changes and after is None and after_seed is None:
        raise InputError("nothing to compare: give a change (--set or --patch) or a pack (--after)")
    other = {} if after is None else {"content": after}
    changed = request.setup.variant(patch=changes, **other)
    request.check(request.agents, changed)
    seed = None if after_seed is None else whole_number("after_seed", after_seed, 0)
    what = [f"the pack {after}"] * len(other) + [point_text({k: v}) for k, v in changes.items()]
    flags = [("--after", after), *set_flags(changes), ("--after-seed", seed)]
    games = request.size(_BUDGET / 2, 20_000)
    return request.run(
        games,
        flags,
        lambda lab: comparison.compare(lab, changed, what or ["no change"], games, seed),
        {"after_hash": changed.pack.hash},
    )


def cards(
    game: GameSpec,
    only: str | Sequence[str] = (),
    *,
    by: str = AUTO,
    side: str | None = None,
    **common: Any,
) -> Study:
    """What each card is worth, found by forbidding it to one side or by removing it."""
    request = Request("cards", game, **common)
    chosen, known = cards_of(request.setup, _names(only)), named_sides(request.setup)
    if by not in METHODS:
        raise UnknownName("method", by, METHODS)
    if side is not None and side not in known:
        raise UnknownName("side", side, known)
    games = request.size(6 * _BUDGET / max(12, len(chosen)), 20_000)
    flags = [*(("--card", name) for name in _names(only)), ("--by", by), ("--side", side)]
    whose = None if side is None else known[side]
    return request.run(games, flags, lambda lab: card_pages.cards(lab, chosen, games, by, whose))


def sweep(game: GameSpec, vary: Vary, metrics: str | Sequence[str] = (), **common: Any) -> Study:
    """Metrics at every setting of one or two numbers. By default, win rates and rounds."""
    request = Request("sweep", game, **common)
    ranges = read_ranges(request.setup, vary)
    chosen = [find_measure(request.setup, name) for name in dict.fromkeys(_names(metrics))]
    chosen = chosen or [measure for measure in measures(request.setup).values() if measure.headline]
    games = request.size(1.5 * _BUDGET / max(3, combinations(ranges)), 10_000)
    flags = [*_vary_flags(ranges), *(("--metric", measure.name) for measure in chosen)]
    return request.run(games, flags, lambda lab: sweeps.sweep(lab, ranges, chosen, games))


def tune(
    game: GameSpec,
    vary: Vary,
    target: Mapping[str, float | str],
    *,
    trials: int = 30,
    **common: Any,
) -> Study:
    """Search numbers for targets. The result's `data` has `patch` and `reached`."""
    request = Request("tune", game, **common)
    ranges, targets = read_ranges(request.setup, vary), read_targets(request.setup, target)
    trials, earlier = whole_number("trials", trials, 2), request.changes
    games = request.size(_BUDGET / 20, 4000)
    aims = (("--target", f"{aim.measure.name}={aim.value}") for aim in targets)
    flags = [*_vary_flags(ranges), *aims, ("--trials", trials)]
    return request.run(
        games, flags, lambda lab: tuning.tune(lab, ranges, targets, trials, games, earlier)
    )


def _vary_flags(ranges: Ranges) -> list[Flag]:
    return [("--vary", f"{path}={range_text(values)}") for path, values in ranges.items()]
