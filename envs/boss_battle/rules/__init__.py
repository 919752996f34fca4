"""The rules, a module to a chapter. Importing a module registers its steps."""

from meeplegym.envs.core.steps import Steps

steps = Steps()
