"""The table in which every chapter of the rules registers its steps."""

from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.endogenesis.state import Op

steps = Steps()
scripts = Interpreter(steps, Op.SCRIPT)
