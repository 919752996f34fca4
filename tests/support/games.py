"""Registers games for the length of a test."""

from contextlib import contextmanager

import meeplegym as mg
from meeplegym.envs import registry


@contextmanager
def registered(game):
    mg.register(game)
    try:
        yield game.name
    finally:
        registry._registered.pop(game.name, None)
