"""The agents that people can play against, in plain words."""

import tomllib
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from meeplegym.agents.specs import SPECS, seat_players
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.runtime.setup import Setup

HUMAN = "human"
_USUAL = ("heuristic", "automa", "search:200")
_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Opponent(NamedTuple):
    spec: str
    label: str
    meaning: str


def described(spec: str) -> Opponent:
    return Opponent(spec, **_WORDS.get(spec, {"label": spec, "meaning": ""}))


def agents_for(setup: Setup, seat: str, more: Iterable[str] = ()) -> list[str]:
    """The ladder of levels, then every other agent that can take a seat."""
    families = {spec.partition(":")[0] for spec in _WORDS}
    named = [*_WORDS, *(spec for spec in SPECS if spec not in families), *more]
    return [spec for spec in dict.fromkeys(named) if spec != HUMAN and _loads(setup, seat, spec)]


def usual_agent(setup: Setup, seat: str) -> str:
    return next(spec for spec in _USUAL if _loads(setup, seat, spec))


def _loads(setup: Setup, seat: str, spec: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            seat_players(setup, spec, [seat], 0)
    except InputError:
        return False
    return True
