"""Four heavy board games as fast reinforcement-learning environments."""

from meeplegym import api
from meeplegym.api import (
    check,
    collect,
    evaluate,
    games,
    load,
    load_agent,
    make,
    make_batch,
    make_sb3,
    make_single,
    register,
    rules,
    score,
    simulate,
    tournament,
    train,
    variants,
)
from meeplegym.envs.core.errors import EngineFault, IllegalAction, InputError
from meeplegym.envs.core.version import VERSION
from meeplegym.envs.registry import BUILT_IN

__version__ = VERSION
__all__ = [
    "EngineFault",
    "IllegalAction",
    "InputError",
    "check",
    "collect",
    "evaluate",
    "games",
    "load",
    "load_agent",
    "make",
    "make_batch",
    "make_sb3",
    "make_single",
    "register",
    "rules",
    "score",
    "simulate",
    "tournament",
    "train",
    "variants",
]

for _name in BUILT_IN:
    api.announce(_name)
