"""Checks of every step of one game, which the soak makes on a sample. Each raises on a fault."""

import numpy as np

from meeplegym.benchmarks.conformance.play import require
from meeplegym.benchmarks.conformance.views import fields_apart
from meeplegym.benchmarks.simulation.match import Match
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.records import NONE
from meeplegym.envs.interfaces.asking import decide
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.position import Position

_STEPS_PER_RENDERING = 16


def _dealt(match: Match, game: int, mode: Mode) -> Position:
    position = Position(
        match.setup if match.setup.mode is mode else match.setup.variant(engine=mode)
    )
    position.reset(match.seed, game)
    return position


def inspect(match: Match, game: int) -> None:
    """Look at every position from every seat, and resample it. Word the log and some tables."""
    position = _dealt(match, game, Mode.CHECKED)
    while position.seat != NONE:
        observe(position)
        _resample(position)
        if len(position.actions) % _STEPS_PER_RENDERING == game % _STEPS_PER_RENDERING:
            position.render(position.seat)
            position.prompt()
            for action in position.legal_actions():
                position.caption(action)
        position.step(decide(match.players[position.seat], position))
    observe(position)
    position.render(NONE)
    position.log.lines()


def observe(position: Position) -> None:
    require(np.isfinite(position.progress()).all(), "a progress score is not a number")
    for seat in range(len(position.setup.seat_names)):
        values, mask = position.observe(seat)
        require((np.abs(values) <= 1).all(), "an observation is outside its space")
        legal = position.legal_actions() if seat == position.seat else []
        require(np.flatnonzero(mask).tolist() == legal, "a mask is not the legal actions")


def _resample(position: Position) -> None:
    world, seat = Position(position.setup, bytes(position.data)), position.seat
    world.call("resample", position.call("decision_key", position.noise, 0))
    world.call("check")
    (values, mask), (new_values, new_mask) = position.observe(seat), world.observe(seat)
    for feature in np.flatnonzero(values != new_values):
        name = position.setup.feature_names[feature]
        raise EngineFault(f"resampling changed what the seat to act sees: {name}")
    require((mask == new_mask).all(), "resampling changed the legal actions")
    # A search goes on from such worlds, so they must be playable.
    legal = world.legal_actions()
    world.step(legal[len(position.actions) % len(legal)])
    world.call("check")


def _alike(position: Position, others: list[Position]) -> None:
    for other in others:
        if other.data != position.data:
            raise EngineFault(
                f"the {other.setup.mode} engine's state differs from the {position.setup.mode} "
                f"one's in {fields_apart(position, other)}"
            )


def step_alike(position: Position, others: list[Position], action: int) -> None:
    for each in (position, *others):
        each.step(action)
    _alike(position, others)


def replay(match: Match, game: int, ask_each: bool = True) -> None:
    """Play on all three engines. After each step they must hold the same bytes."""
    checked, *others = (
        _dealt(match, game, mode) for mode in (Mode.CHECKED, Mode.FAST, Mode.INTERPRETED)
    )
    _alike(checked, others)
    while checked.seat != NONE:
        player = match.players[checked.seat]
        action = decide(player, checked)
        for other in others if ask_each else ():
            same = decide(player, other) == action
            require(same, f"an agent chooses otherwise on the {other.setup.mode} engine")
        step_alike(checked, others, action)
