"""Checks that no seat is shown, and no scripted player uses, what the game resamples."""

from collections.abc import Sequence
from typing import Any

from meeplegym.agents.scripted import has_automa, heuristic_of
from meeplegym.agents.specs import load_agent
from meeplegym.benchmarks.conformance.play import require, sample
from meeplegym.benchmarks.conformance.views import (
    differing,
    fields_apart,
    listed,
    question,
    shown_to,
)
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.runtime import scheduler
from meeplegym.envs.runtime.log import LISTENER
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup
from meeplegym.envs.runtime.snapshot import snapshot

_HEURISTICS = ("heuristic", "heuristic:aggressive", "heuristic:cautious")


def _known_to_the_actor(position: Position) -> dict[str, Any]:
    setup, seat = position.setup, position.seat
    specs = ["random", *(_HEURISTICS if heuristic_of(setup.game) else ())]
    specs += ["automa"] if has_automa(setup, setup.seat_names[seat]) else []
    choices = {f"the choice of {spec}": load_agent(spec).action(position) for spec in specs}
    options = {"options": list(position.state.flow.options)}
    return shown_to(position, seat) | question(position) | options | choices


def hides_what_it_resamples(setup: Setup, effort: int) -> None:
    """No view or scripted player depends on what `resample` changes."""
    for position, _ in sample(setup.variant(engine="checked", observation="full"), 20 * effort):
        where = f"at {position.state.frames.top!r} in {position.where}"
        known = _known_to_the_actor(position)
        for seed in (1, 2):
            world = position.resampled(seed)
            world.resume()
            world.call("check")
            require(world.seat == position.seat, f"resampling withdraws the question {where}")
            leaks = listed(differing(known, _known_to_the_actor(world)))
            cause = "either that shows a secret, or `resample` changes what the seat knows"
            require(not leaks, f"resampling changes {leaks} {where}: {cause}")
        direct, indirect = position.resampled(3), world.resampled(3)
        if direct.data != indirect.data:
            raise EngineFault(
                f"what `resample` deals depends on the true {fields_apart(direct, indirect)} "
                f"{where}: pool the unseen cards and `reshuffle` them, which sorts first"
            )


def passes_in_silence(setup: Setup, effort: int) -> None:
    """Other sides cannot tell a silent pass that was chosen from one that was forced."""
    rules = setup.game.rules
    for position, _ in sample(setup.full, 20 * effort):
        passing = rules.steps.silent.get(position.state.frames.top.op)
        if passing is None:
            continue
        # A forced pass is the same step, taken without asking, so this one must change no view.
        actor, passed = setup.seat_names[position.seat], position.clone()
        passed.state.flow.journal = LISTENER.address
        scheduler.take(rules, passed.state, setup.content, option(passing))
        passed.state.flow.journal = 0
        passed.log.raw += LISTENER.drain()
        own = next(team for team in setup.teams.values() if actor in team)
        for seat in (setup.seat_of(agent) for agent in setup.agents if agent not in own):
            tells = listed(differing(shown_to(position, seat), shown_to(passed, seat)))
            require(not tells, f"{tells} shows that {actor} was asked, in {position.where}")


def _at(data: Any, path: list[str]) -> Any:
    if not path:
        return data
    if path[0] == "*":
        return [_at(item, path[1:]) for item in data]
    require(isinstance(data, list) or path[0] in data, f"the secret {path[0]} is no state field")
    return _at(data[int(path[0]) if isinstance(data, list) else path[0]], path[1:])


def varies_each_secret(setups: Sequence[Setup], secrets: Sequence[str]) -> None:
    """`resample` varies each secret that conformance.toml names."""
    unvaried = {"flow.streams", *secrets}
    for setup in setups:
        for position, _ in sample(setup, 60):
            if not unvaried:
                return
            first, second = (snapshot(position.resampled(seed).state, setup) for seed in (1, 2))
            unvaried = {
                s for s in unvaried if _at(first, s.split(".")) == _at(second, s.split("."))
            }
    require(not unvaried, f"resampling never varies {listed(sorted(unvaried))}")
