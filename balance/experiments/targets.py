"""What `tune` aims for: a value of a metric."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from meeplegym.balance.estimates import Verdict, games_to_narrow
from meeplegym.balance.measures import Measure, find_measure, measure_named, measures
from meeplegym.benchmarks.intervals import Estimate
from meeplegym.envs.core.errors import InputError, unknown
from meeplegym.envs.runtime.setup import Setup

REACHED, MISSED = "reached", "missed"


@dataclass(frozen=True)
class Target:
    measure: Measure
    value: float

    def margin(self, margin: float) -> float:
        return self.measure.margin(margin, self.value)

    def verdict(self, found: Estimate, margin: float) -> str:
        low, high = self.value - self.margin(margin), self.value + self.margin(margin)
        if low <= found.low and found.high <= high:
            return REACHED
        return MISSED if found.high < low or high < found.low else Verdict.UNSURE.value

    def games_needed(self, found: Estimate, margin: float, games: int) -> int | None:
        if self.verdict(found, margin) != Verdict.UNSURE:
            return None
        leeway = self.margin(margin)
        return games_to_narrow(found, abs(abs(found.value - self.value) - leeway), leeway, games)


def read_targets(
    setup: Setup, targets: Mapping[str, float | str], varies_options: bool = False
) -> list[Target]:
    if not isinstance(targets, Mapping) or not targets:
        raise InputError("name a target, as in --target METRIC=VALUE")
    found = []
    for name, given in targets.items():
        if varies_options and not measure_named(setup, name):
            raise InputError(
                f"{unknown('metric', name, measures(setup))}. If only some of the settings have "
                "it, start from one of those with -o"
            )
        measure, text = find_measure(setup, name), str(given).strip()
        try:
            value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            value = math.nan
        if measure.share and not 0 <= value <= 1:
            raise InputError(f"the target of {name} is a share, such as 50% or 0.5; not {text!r}")
        if not measure.share and (not math.isfinite(value) or text.endswith("%")):
            raise InputError(f"the target of {name} is a plain number, not {text!r}")
        found.append(Target(measure, value))
    return found
