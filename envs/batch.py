"""A path of the first release, kept for programs and stored files that name it."""

from meeplegym.envs.interfaces.batch import BatchEnv, Transition

__all__ = ["BatchEnv", "Transition"]
