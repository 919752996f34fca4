"""Four heavy board games as fast reinforcement-learning environments."""

from meeplegym import api
from meeplegym.api import (
    games,
    load,
    load_agent,
    make,
    make_batch,
    make_single,
    register,
    simulate,
)
from meeplegym.envs.core.errors import EngineFault, IllegalAction, InputError
from meeplegym.envs.core.version import VERSION

__version__ = VERSION
__all__ = [
    "EngineFault",
    "IllegalAction",
    "InputError",
    "games",
    "load",
    "load_agent",
    "make",
    "make_batch",
    "make_single",
    "register",
    "simulate",
]

for _name in games():
    api.announce(_name)
