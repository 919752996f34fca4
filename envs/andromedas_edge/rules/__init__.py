"""The rules, a module for each chapter. Importing a chapter registers its steps."""

# These lead to all the others.
from meeplegym.envs.andromedas_edge.rules import effects, setup, turns, unity  # noqa: F401
from meeplegym.envs.andromedas_edge.rules.registry import steps

__all__ = ["steps"]
