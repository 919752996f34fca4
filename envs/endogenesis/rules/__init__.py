"""The rules, a module for each chapter. Importing them registers their steps."""

from meeplegym.envs.core.steps import Steps

steps = Steps()
