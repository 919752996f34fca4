from meeplegym.envs.kit import Scenario as Scenario
