"""A path of the first release, kept for programs and stored files that name it."""

from meeplegym.envs.runtime.setup import Setup

__all__ = ["Setup"]
