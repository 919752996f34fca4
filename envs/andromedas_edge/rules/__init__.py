"""The rules, a module for each chapter. Importing a chapter registers its steps."""

from meeplegym.envs.andromedas_edge.rules import aftermath, battle, effects, turn, unity
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.setup import set_up

__all__ = ["aftermath", "battle", "effects", "set_up", "steps", "turn", "unity"]
