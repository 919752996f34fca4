"""Whole games as text, so that any change of behaviour is a readable diff.

MEEPLEGYM_UPDATE_PLAYTHROUGHS=1 rewrites the stored ones.
"""

import os
import zlib

from meeplegym.benchmarks.simulation.match import Match
from meeplegym.benchmarks.simulation.summary import Summary
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.position import Position

_SUMMED_GAMES = 200


def as_text(setup, agents):
    match = Match.seat(setup, agents, seed=0)
    summary = Summary(setup)
    summary.add(match.run(_SUMMED_GAMES, threads=1))
    lines = [f"{setup.option_values}, {agents}"]
    lines.append(f"The first {_SUMMED_GAMES} games have the checksum {summary.checksum:08x}.")
    position, told, seen = Position(setup), 0, 0
    position.reset(0, 0)
    for action in [*match.record(0).actions, None]:
        said = position.log.lines()
        lines += (f"  {line.text}" for line in said[told:])
        told = len(said)
        if action is not None:
            seen = zlib.crc32(position.observe(position.seat)[0].tobytes(), seen)
            lines.append(f"{setup.seat_names[position.seat]}: {setup.action_names[action]}")
            position.step(action)
    lines += (position.render(NONE), f"The observations have the checksum {seen:08x}.", "")
    return "\n".join(lines)


def matches_stored(setup, agents, path):
    text = as_text(setup, agents)
    if os.environ.get("MEEPLEGYM_UPDATE_PLAYTHROUGHS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")
