"""A path of the first release, kept for programs and stored files that name it."""

from meeplegym.envs.interfaces.aec import GameEnv

__all__ = ["GameEnv"]
