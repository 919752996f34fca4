"""Boxes and outlines, for laying a picture out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip and the rest, as with every cut."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Box(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Box(self.x, self.y, width, self.height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 6, widest: float = math.inf) -> list["Box"]:
        width = min(widest, _share(self.width, count, gap))
        return [Box(self.x + i * (width + gap), self.y, width, self.height) for i in range(count)]

    def rows(self, count: int, gap: float = 6, tallest: float = math.inf) -> list["Box"]:
        height = min(tallest, _share(self.height, count, gap))
        return [Box(self.x, self.y + i * (height + gap), self.width, height) for i in range(count)]

    def grid(
        self,
        count: int,
        across: int,
        gap: float = 6,
        widest: float = math.inf,
        tallest: float = math.inf,
    ) -> list["Box"]:
        """Cells in as few rows as hold at most `across` each."""
        rows = self.rows(math.ceil(count / across), gap, tallest)
        each = math.ceil(count / max(1, len(rows)))
        return [cell for row in rows for cell in row.columns(each, gap, widest)][:count]


def _share(length: float, count: int, gap: float) -> float:
    return max(1, (length - gap * (count - 1)) / max(1, count))


def regular(centre: Point, radius: float, corners: int, turn: float = 0) -> list[Point]:
    """A regular polygon with a corner at the top, turned clockwise by so many degrees."""
    return [towards(centre, radius, turn + 360 * corner / corners) for corner in range(corners)]


def star(centre: Point, radius: float, points: int, depth: float = 0.6) -> list[Point]:
    return [
        towards(centre, radius * (depth if corner % 2 else 1), 180 * corner / points)
        for corner in range(2 * points)
    ]


def towards(start: Point, distance: float, degrees: float) -> Point:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def between(start: Point, end: Point, part: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def in_a_row(centre: Point, count: int, step: float, room: float) -> Sequence[Point]:
    """Evenly spaced points, which crowd together once they outgrow the room."""
    step = min(step, room / max(1, count))
    return [(centre[0] + (i - (count - 1) / 2) * step, centre[1]) for i in range(count)]
