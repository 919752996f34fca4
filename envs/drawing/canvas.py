"""Writes SVG. All text passes through here, so a name from a pack can never become markup."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

from meeplegym.envs.drawing.geometry import Box, Point
from meeplegym.envs.drawing.lettering import ELLIPSIS, FONT, ems, printable, shortened, wrapped
from meeplegym.envs.drawing.palette import LIGHT, TABLE

WIDTH, HEIGHT = 1200, 860
LEADING = 1.2
SMALLEST = 12
"""No text is set smaller. On a laptop's screen this is about 9 pixels."""
_MOST_SQUEEZE = 0.85
_MIDDLE_TO_BASELINE = 0.35
_HALO = 2

Anchor = Literal["start", "middle", "end"]
Outline = Box | Sequence[Point]


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    text = str(value)
    return escape(text if text.isprintable() else printable(text))


def _attributes(given: dict[str, object]) -> str:
    return "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in given.items()
        if value is not None
    )


def _paint(fill: str, stroke: str | None, weight: float, dashed: bool) -> dict[str, object]:
    return {
        "fill": fill,
        "stroke": stroke,
        "stroke_width": weight if stroke else None,
        "stroke_dasharray": "5 4" if dashed else None,
    }


class Canvas:
    """Every picture has the same size, so that frames make a video."""

    def __init__(self, label: str) -> None:
        self.box = Box(0, 0, WIDTH, HEIGHT)
        self._label = label
        self._parts: list[str] = []
        self.shape(self.box, TABLE, radius=0)

    def svg(self) -> str:
        head: dict[str, object] = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {WIDTH} {HEIGHT}",
            "width": WIDTH,
            "height": HEIGHT,
            "font_family": FONT,
            "stroke_linejoin": "round",
            "text_rendering": "geometricPrecision",
            "aria_label": self._label,
        }
        return f"<svg{_attributes(head)}>{''.join(self._parts)}</svg>"

    def _add(self, tag: str, text: str = "", **given: object) -> None:
        self._parts.append(f"<{tag}{_attributes(given)}>{_value(text)}</{tag}>")

    def _outline(self, outline: Outline, radius: float, **paint: object) -> None:
        if isinstance(outline, Box):
            size = {"width": max(0, outline.width), "height": max(0, outline.height)}
            self._add("rect", "", x=outline.x, y=outline.y, rx=radius, **size, **paint)
        else:
            self._add("polygon", "", points=_points(outline), **paint)

    def shape(
        self,
        outline: Outline,
        fill: str = "none",
        stroke: str | None = None,
        weight: float = 1,
        dashed: bool = False,
        radius: float = 6,
    ) -> None:
        self._outline(outline, radius, **_paint(fill, stroke, weight, dashed))

    def circle(
        self, centre: Point, radius: float, fill: str, stroke: str | None = None, weight: float = 1
    ) -> None:
        self.shape(Box.around(centre, 2 * radius, 2 * radius), fill, stroke, weight, radius=radius)

    def line(
        self, points: Sequence[Point], stroke: str, weight: float = 1, dashed: bool = False
    ) -> None:
        self._add("polyline", "", points=_points(points), **_paint("none", stroke, weight, dashed))

    def text(
        self,
        at: Point,
        text: object,
        size: float = 13,
        fill: str = LIGHT,
        bold: bool = False,
        anchor: Anchor = "start",
        room: float = WIDTH,
    ) -> float:
        """One line, whose middle is at that height, squeezed or cut to fit. Gives its width."""
        size = max(size, SMALLEST)
        shown = shortened(" ".join(str(text).split()), room / size / _MOST_SQUEEZE, bold)
        width = max(0, min(room, ems(shown, bold) * size))
        if shown and width:
            # With its length given, a line fits whichever font the viewer has.
            fitted = len(shown) > 2
            self._add(
                "text",
                shown,
                x=at[0],
                y=at[1] + size * _MIDDLE_TO_BASELINE,
                font_size=size,
                fill=fill,
                font_weight="bold" if bold else None,
                text_anchor=None if anchor == "start" else anchor,
                textLength=width if fitted else None,
                lengthAdjust="spacingAndGlyphs" if fitted else None,
            )
        return width

    def paragraph(
        self,
        box: Box,
        text: str,
        size: float = 12,
        fill: str = LIGHT,
        bold: bool = False,
        centred: bool = False,
    ) -> float:
        """Wrapped text, made smaller and at last cut short to fit. Gives its height."""
        size = max(size, SMALLEST)
        while True:
            lines = wrapped(text, round(box.width / size, 1), bold)
            most = max(0, int((box.height + 1) / (size * LEADING)))
            if len(lines) <= most or size <= SMALLEST:
                break
            size -= 0.5
        shown, step = list(lines[:most]), size * LEADING
        if shown and len(lines) > most:
            shown[-1] += ELLIPSIS
        x, y = (box.centre[0], box.centre[1] - len(shown) * step / 2) if centred else (box.x, box.y)
        for row, line in enumerate(shown):
            at = x, y + (row + 0.5) * step
            self.text(at, line, size, fill, bold, "middle" if centred else "start", box.width)
        return len(shown) * step

    def verbatim(self, box: Box, text: str) -> None:
        """Lines in a fixed-width font, as large as fits."""
        lines = text.splitlines() or [""]
        across = box.width / (0.61 * max(1, *map(len, lines)))
        size = min(22, across, box.height / (LEADING * len(lines)))
        for row, line in enumerate(lines):
            y = box.y + (row + 1) * size * LEADING
            kept = {"font_family": "monospace", "xml:space": "preserve"}
            self._add("text", line, x=box.x, y=y, font_size=size, fill=LIGHT, **kept)

    @contextmanager
    def thing(
        self, outline: Outline, actions: Iterable[str] = (), tip: str = "", faded: bool = False
    ) -> Iterator[None]:
        """Groups what is drawn inside as one thing to point at.

        `actions` names every action that picks it. The table lights it up while one is legal.
        The first line of `tip` is its heading.
        """
        names = " ".join(actions)
        group: dict[str, object] = {"data_action": names or None, "opacity": 0.6 if faded else None}
        self._parts.append(f"<g{_attributes(group)}>")
        if tip:
            self._add("title", tip)
        self._outline(outline, 0, fill="none", pointer_events="all")
        yield
        if names:
            halo = outline.inset(-_HALO) if isinstance(outline, Box) else outline
            self._outline(halo, 8, class_="halo", fill="none", pointer_events="none")
        self._parts.append("</g>")


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
