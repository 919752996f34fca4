"""The table in which every chapter of the rules registers its steps."""

from meeplegym.envs.core.steps import Steps

steps = Steps()
