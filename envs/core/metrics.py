"""Metrics: the whole numbers that a game reports about itself when it ends."""

from dataclasses import dataclass
from typing import Annotated

from meeplegym.envs.core.axes import Labelled
from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.limits import MAX_METRIC_COLUMNS, MAX_SEATS
from meeplegym.envs.core.records import Record, i16

_LARGEST = (1 << 15) - 1


@dataclass(frozen=True, eq=False)
class Metric:
    column: int
    name: str
    meaning: str
    per_seat: bool
    categories: Labelled | None
    drawn: bool
    instead_of: "Metric | None" = None


class Metrics(list[Metric]):
    columns = 0

    @property
    def rounds_column(self) -> int:
        return next(metric.column for metric in self if metric.name == "rounds")

    def add(
        self,
        name: str,
        meaning: str,
        *,
        per_seat: bool = False,
        categories: Labelled | None = None,
        drawn: bool = False,
        instead_of: Metric | None = None,
    ) -> Metric:
        """Declare a count or, with `categories`, a label's number (NONE where none applies).

        A `drawn` category is dealt or picked at set-up, so it is a cause of the result and not
        an effect. Balance reports compare win rates across such categories.
        A seat's count of turns passed names, as `instead_of`, its count of turns played.
        """
        self.append(Metric(self.columns, name, meaning, per_seat, categories, drawn, instead_of))
        self.columns += MAX_SEATS if per_seat else 1
        if self.columns > MAX_METRIC_COLUMNS:
            raise TypeError(f"{name}: metrics take over {MAX_METRIC_COLUMNS} columns")
        return self[-1]


class Report(Record):
    """One game's metrics as they are being written. It starts as zeros."""

    values: Annotated[list[i16], MAX_METRIC_COLUMNS]

    def put(self, metric: Metric, value: int, seat: int = 0) -> None:
        assert 0 <= seat < (MAX_SEATS if metric.per_seat else 1), "no such seat in a metric"
        self.values[metric.column + seat] = clamp(value, -_LARGEST, _LARGEST)
