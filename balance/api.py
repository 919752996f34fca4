"""The experiments as functions. Each takes what `meeplegym.simulate` does, and more."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from meeplegym.agents.specs import Spec, admit, name_of
from meeplegym.balance.adaptation import STEPS, Trainer
from meeplegym.balance.audit import planting
from meeplegym.balance.effort import trained_agents
from meeplegym.balance.experiments import card_pages, comparison, sweeps, tuning
from meeplegym.balance.experiments import pairs as pairing
from meeplegym.balance.experiments.ranges import (
    Ranges,
    combinations,
    point_text,
    range_text,
    read_ranges,
)
from meeplegym.balance.experiments.strength import AUTO, METHODS, cards_of
from meeplegym.balance.experiments.targets import read_targets
from meeplegym.balance.lab import Flag, fingerprint, line_up_name
from meeplegym.balance.measures import named_sides
from meeplegym.balance.reports import assembly
from meeplegym.balance.request import Request, set_flags
from meeplegym.balance.study import Study
from meeplegym.balance.versions import is_option
from meeplegym.envs.core.errors import InputError, UnknownName, whole_number
from meeplegym.envs.packfiles.loading import PathLike, read_patch
from meeplegym.envs.registry import GameSpec

Vary = Mapping[str, str | Iterable[Any]]
_BUDGET = 20_000_000
"""The decisions that a default experiment plays. Most play a multiple of it."""
_REPORT = _BUDGET / 7, 20_000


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
    games = request.size(*_REPORT)
    flags = [("--other-agents", ",".join(map(name_of, others)))]
    trained = trained_agents(request.setup)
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
    adapt: Trainer | None = None,
    adapt_steps: int = STEPS,
    **common: Any,
) -> Study:
    """The pack before and after a patch, or beside the pack `after`, on the same games."""
    request = Request("compare", game, **common)
    changes = read_patch(change, request.setup.game.schema)
    request.adapt(adapt, adapt_steps)
    if request.changes:
        raise InputError("compare takes its patch as `change`; `content` is the pack before it")
    if not changes and after is None and after_seed is None:
        raise InputError("nothing to compare: give a change (--set or --patch) or a pack (--after)")
    changed = request.versions.changed(changes, after)
    request.check(request.agents, changed)
    seed = None if after_seed is None else whole_number("after_seed", after_seed, 0)
    what = [f"the pack {after}"] * (after is not None)
    what += (point_text({path: value}) for path, value in changes.items())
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
    adapt: Trainer | None = None,
    adapt_steps: int = STEPS,
    **common: Any,
) -> Study:
    """What each card is worth, found by forbidding it to one side or by removing it."""
    request = Request("cards", game, **common)
    request.adapt(adapt, adapt_steps)
    chosen, known = cards_of(request.setup, _names(only)), named_sides(request.setup)
    if by not in METHODS:
        raise UnknownName("method", by, METHODS)
    if side is not None and str(side) not in known:
        raise UnknownName("side", side, known)
    games = request.size(6 * _BUDGET / max(12, len(chosen)), 20_000)
    flags = [*(("--card", name) for name in _names(only)), ("--by", by), ("--side", side)]
    whose = None if side is None else known[side]
    return request.run(games, flags, lambda lab: card_pages.cards(lab, chosen, games, by, whose))


def pairs(
    game: GameSpec,
    only: str | Sequence[str] = (),
    *,
    other_agents: Spec | Sequence[Spec] | None = None,
    **common: Any,
) -> Study:
    """Cards that are stronger together than apart, which `other_agents` try again."""
    request = Request("pairs", game, **common)
    chosen, own = cards_of(request.setup, _names(only)), line_up_name(request.agents)
    usual = [agent for agent in trained_agents(request.setup) if agent != own]
    others = usual if other_agents is None else _names(other_agents)
    admit(others)
    for agent in others:
        request.check(agent)
    games = request.size(*_REPORT)
    flags: list[Flag] = [("--card", name) for name in _names(only)]
    flags.append(("--other-agents", ",".join(map(name_of, others))))
    identity = {"other_agents": list(map(fingerprint, others))}
    return request.run(
        games, flags, lambda lab: pairing.pairs(lab, chosen, games, others), identity
    )


def audit(
    game: GameSpec, *, faults: int = 10, combos: int = 3, together: int = 1, **common: Any
) -> Study:
    """Plant faults and combos, and count those that reports and `pairs` find."""
    request = Request("audit", game, **common)
    faults, combos = whole_number("faults", faults, 0), whole_number("combos", combos, 0)
    together, games = whole_number("together", together, 1), request.size(*_REPORT)
    flags = [("--faults", faults), ("--combos", combos), ("--together", together)]
    return request.run(
        games, flags, lambda lab: planting.audit(lab, faults, combos, together, games)
    )


def sweep(game: GameSpec, vary: Vary, metrics: str | Sequence[str] = (), **common: Any) -> Study:
    """Metrics at every setting of one or two paths. By default, win rates and rounds."""
    request = Request("sweep", game, **common)
    ranges = read_ranges(request.versions, vary)
    grid = sweeps.grid_of(request.versions, ranges)
    for _, setup in grid:
        request.check(request.agents, setup)
    chosen = sweeps.measures_of(grid, _names(metrics))
    games = request.size(1.5 * _BUDGET / max(3, combinations(ranges)), 10_000)
    flags = [*_vary_flags(ranges), *(("--metric", measure.name) for measure in chosen)]
    return request.run(games, flags, lambda lab: sweeps.sweep(lab, grid, chosen, games))


def tune(
    game: GameSpec,
    vary: Vary,
    target: Mapping[str, float | str],
    *,
    trials: int = 30,
    adapt: Trainer | None = None,
    adapt_steps: int = STEPS,
    **common: Any,
) -> Study:
    """Search numbers for targets. The result's `data` has `patch` and `reached`."""
    request = Request("tune", game, **common)
    request.adapt(adapt, adapt_steps)
    ranges = read_ranges(request.versions, vary)
    targets = read_targets(request.setup, target, any(map(is_option, ranges)))
    trials, earlier = whole_number("trials", trials, 2), request.changes
    games = request.size(_BUDGET / 20, 4000)
    aims = (("--target", f"{aim.measure.name}={aim.value}") for aim in targets)
    flags = [*_vary_flags(ranges), *aims, ("--trials", trials)]
    return request.run(
        games, flags, lambda lab: tuning.tune(lab, ranges, targets, trials, games, earlier)
    )


def _vary_flags(ranges: Ranges) -> list[Flag]:
    return [("--vary", f"{path}={range_text(values)}") for path, values in ranges.items()]
