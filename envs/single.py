"""A path of the first release, kept for programs and stored files that name it."""

from meeplegym.envs.interfaces.single import SingleEnv
from meeplegym.envs.interfaces.spaces import LegalActions as _LegalActions

__all__ = ["SingleEnv", "_LegalActions"]
