"""Checks that no seat is shown, and no scripted player uses, what it cannot know."""

import numpy as np

import meeplegym as mg
from meeplegym.agents.scripted import has_automa
from meeplegym.envs.core.actions import option
from meeplegym.envs.runtime import scheduler
from meeplegym.envs.runtime.log import LISTENER
from meeplegym.envs.runtime.snapshot import snapshot

from conformance.play import sample

_SCRIPTED = ("random", "heuristic", "heuristic:aggressive", "heuristic:cautious")


def _shown_to(position, seat):
    values, _ = position.observe(seat)
    names = position.setup.feature_names
    return {
        "observation": {names[index]: values[index] for index in np.flatnonzero(values)},
        "rendering": position.render(seat),
        "picture": position.setup.game.picture
        and position.setup.game.picture(position.state, position.setup, seat),
        "log": position.log.read_by(seat),
    }


def _known_to_the_actor(position):
    setup, seat = position.setup, position.seat
    specs = [*_SCRIPTED, *(["automa"] if has_automa(setup, setup.seat_names[seat]) else [])]
    return _shown_to(position, seat) | {
        "options": list(position.state.flow.options),
        "prompt": position.prompt(),
        "captions": [position.caption(action) for action in position.legal_actions()],
        **{f"choice of {spec}": mg.load_agent(spec).action(position) for spec in specs},
    }


def _differing(first, second, path=""):
    if isinstance(first, dict):
        keys = first.keys() | second.keys()
        return [p for k in keys for p in _differing(first.get(k), second.get(k), f"{path}.{k}")]
    if (
        isinstance(first, list)
        and len(first) == len(second)
        and isinstance(first[0] if first else 0, dict)
    ):
        return _differing(dict(enumerate(first)), dict(enumerate(second)), path)
    return [] if first == second else [path[1:]]


def hides_what_it_resamples(setup, effort):
    for position, _ in sample(setup.variant(engine="checked"), 20 * effort):
        where = f"at {position.state.frames.top!r} in {position.where}"
        known = _known_to_the_actor(position)
        for seed in (1, 2):
            world = position.resampled(seed)
            world.resume()
            world.call("check")
            assert world.seat == position.seat, f"resampling withdraws the question {where}"
            leaks = _differing(known, _known_to_the_actor(world))
            assert not leaks, f"resampling changes {leaks} {where}"
        direct, indirect = position.resampled(3), world.resampled(3)
        traces = _differing(snapshot(direct.state, setup), snapshot(indirect.state, setup))
        assert direct.data == indirect.data, f"resampling depends on the true {traces} {where}"


def passes_in_silence(setup, effort):
    """A forced pass is the same step, taken without asking, so a chosen one must change nothing."""
    rules = setup.game.rules
    for position, _ in sample(setup, 20 * effort):
        passing = rules.steps.silent.get(position.state.frames.top.op)
        if passing is None:
            continue
        actor, passed = setup.seat_names[position.seat], position.clone()
        passed.state.flow.journal = LISTENER.address
        scheduler.take(rules, passed.state, setup.content, option(passing))
        passed.state.flow.journal = 0
        passed.log.raw += LISTENER.drain()
        own = next(team for team in setup.teams.values() if actor in team)
        for seat in (setup.seat_of(agent) for agent in setup.agents if agent not in own):
            tells = _differing(_shown_to(position, seat), _shown_to(passed, seat))
            assert not tells, f"{tells} shows that {actor} was asked, in {position.where}"


def _at(data, path):
    if not path:
        return data
    if path[0] == "*":
        return [_at(item, path[1:]) for item in data]
    return _at(data[int(path[0]) if isinstance(data, list) else path[0]], path[1:])


def varies_each_secret(setups, secrets):
    assert secrets, "the game's conformance.toml names no secrets"
    unvaried = {"flow.streams", *secrets}
    for setup in setups:
        for position, _ in sample(setup, 60):
            if not unvaried:
                return
            first, second = (snapshot(position.resampled(seed).state, setup) for seed in (1, 2))
            unvaried = {
                s for s in unvaried if _at(first, s.split(".")) == _at(second, s.split("."))
            }
    assert not unvaried, f"resampling never varies {sorted(unvaried)}"
