"""What every game has on its table: panels, cards, tokens and gauges."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from meeplegym.envs.drawing import palette
from meeplegym.envs.drawing.canvas import SMALLEST, Canvas
from meeplegym.envs.drawing.geometry import Box, Point, regular, star
from meeplegym.envs.drawing.lettering import ems

CHIP_HEIGHT = 18
_BAND = 21
_LINE = 14


class Face(NamedTuple):
    """The front of a card."""

    name: str
    kind: str = ""
    rules: str = ""
    colour: str = palette.GREY
    corner: str = ""
    """A cost or a value, in a character or two."""
    foot: str = ""
    more: str = ""
    """Shown only to someone who points at the card."""

    @property
    def tip(self) -> str:
        return "\n".join(filter(None, (self.name, self.kind, self.rules, self.foot, self.more)))


class Chip(NamedTuple):
    text: str
    colour: str = palette.RAISED
    tip: str = ""
    actions: Sequence[str] = ()


def panel(canvas: Canvas, box: Box, title: str = "", note: str = "", active: bool = False) -> Box:
    """Gives the room that is left inside. An active panel has a heavy border."""
    canvas.shape(box, palette.PANEL, palette.LIGHT if active else None, 2, radius=9)
    if not title:
        return box.inset(8)
    head, inside = box.inset(8).cut_top(14, 6)
    heading(canvas, head, title, note)
    return inside


def heading(canvas: Canvas, box: Box, title: str, note: str = "") -> None:
    y = box.centre[1]
    used = canvas.text((box.x, y), title.upper(), 11, palette.MUTED, True, room=box.width)
    canvas.text((box.right, y), note, 12, palette.MUTED, anchor="end", room=box.width - used - 10)


def banner(canvas: Canvas, box: Box, title: str, facts: Iterable[str]) -> None:
    """The game's name, then where it stands."""
    y = box.centre[1]
    used = canvas.text((box.x + 2, y), title, 18, palette.GOLD, True, room=box.width / 3) + 22
    canvas.text((box.x + used, y + 1), " · ".join(filter(None, facts)), 14, room=box.width - used)


def card(
    canvas: Canvas, box: Box, face: Face, actions: Iterable[str] = (), faded: bool = False
) -> None:
    """As much of a card as the box has room for, down to its name alone."""
    with canvas.thing(box, actions, face.tip, faded):
        height = _BAND if box.height > 4 * _BAND else CHIP_HEIGHT
        band, body = box.cut_top(box.height if box.height < height + _LINE else height)
        if body.height:
            canvas.shape(box, palette.PAPER)
            canvas.shape(band.cut_bottom(_BAND / 2)[0], face.colour, radius=0)
        canvas.shape(band, face.colour, radius=5)
        label = band.inset(5, 0)
        if face.corner:
            corner, label = label.cut_right(max(15, ems(face.corner, True) * SMALLEST + 6), 2)
            canvas.shape(Box.around(corner.centre, corner.width, 15), palette.PAPER, radius=7.5)
            canvas.text(corner.centre, face.corner, 11, palette.INK, True, "middle")
        canvas.text((label.x, label.centre[1]), face.name, 12, bold=True, room=label.width)
        _card_text(canvas, body.inset(5, 1.5), face)


def _card_text(canvas: Canvas, body: Box, face: Face) -> None:
    """Where room is short, the foot comes first, then a line of the rules, then the kind."""
    if face.foot and body.height >= _LINE - 3:
        wraps = ems(face.foot, True) * 10 > body.width and body.height > _LINE * (
            3 + bool(face.rules)
        )
        foot, body = body.cut_bottom(_LINE * (1 + wraps))
        if wraps:
            canvas.paragraph(foot, face.foot, 11, palette.INK, True)
        else:
            canvas.text((foot.x, foot.centre[1]), face.foot, 11, palette.INK, True, room=foot.width)
    if face.kind and body.height >= _LINE * (1 + bool(face.rules)) - 1:
        kind, body = body.cut_top(_LINE)
        canvas.text((kind.x, kind.centre[1]), face.kind, 10.5, palette.FADED_INK, room=kind.width)
    canvas.paragraph(body, face.rules, 12.5, palette.INK)


def card_back(canvas: Canvas, box: Box, label: str) -> None:
    with canvas.thing(box):
        canvas.shape(box, palette.RAISED, palette.EDGE)
        canvas.shape(box.inset(3), stroke=palette.EDGE, radius=4)
        canvas.paragraph(box.inset(5, 1), label, 12, palette.MUTED, centred=True)


def space(canvas: Canvas, box: Box, label: str) -> None:
    """A place with nothing in it."""
    with canvas.thing(box):
        canvas.shape(box, stroke=palette.EDGE, dashed=True)
        canvas.paragraph(box.inset(4, 1), label, 12, palette.MUTED, centred=True)


def chip(canvas: Canvas, box: Box, shown: Chip, size: float = SMALLEST) -> None:
    with canvas.thing(box, shown.actions, shown.tip):
        canvas.shape(box, shown.colour, radius=5)
        canvas.text(box.centre, shown.text, size, anchor="middle", room=box.width - 6)


def chips(canvas: Canvas, box: Box, shown: Sequence[Chip], size: float = SMALLEST) -> float:
    """Labels that flow in rows, narrowed until all of them fit. Gives the height used."""
    gap, widest = 4, box.width
    while True:
        x, y, places = box.x, box.y, []
        for item in shown:
            width = min(widest, ems(item.text) * size + 10)
            if x > box.x and x + width > box.right:
                x, y = box.x, y + CHIP_HEIGHT + gap
            places.append(Box(x, y, width, CHIP_HEIGHT))
            x += width + gap
        if y == box.y or y + CHIP_HEIGHT <= box.bottom + 1 or widest < CHIP_HEIGHT:
            break
        widest *= 0.9
    for item, place in zip(shown, places, strict=True):
        chip(canvas, place, item._replace(tip=item.tip or item.text), size)
    return y + CHIP_HEIGHT - box.y if shown else 0


def gauge(
    canvas: Canvas, box: Box, label: str, value: int, most: int, colour: str = palette.RED
) -> None:
    canvas.shape(box, palette.TABLE, palette.EDGE, radius=5)
    if value > 0:
        canvas.shape(box.cut_left(box.width * value / max(value, most))[0], colour, radius=5)
    text = f"{label} {value} / {most}"
    canvas.text(box.centre, text, 12, bold=True, anchor="middle", room=box.width - 6)


def counters(canvas: Canvas, box: Box, counts: Sequence[tuple[str, object]]) -> None:
    """Numbers side by side, each over its name."""
    for (name, count), cell in zip(counts, box.columns(len(counts), 3), strict=True):
        x, y = cell.centre
        canvas.shape(cell, palette.RAISED, radius=5)
        canvas.text((x, y - 6), count, 14, bold=True, anchor="middle", room=cell.width - 4)
        canvas.text((x, y + 8), name, 10, palette.MUTED, anchor="middle", room=cell.width - 4)


def seat_token(canvas: Canvas, at: Point, seat: int, radius: float = 11, label: str = "") -> None:
    """Each seat has its own shape as well as its colour, and shows its number unless labelled."""
    colour = palette.SEAT_COLOURS[seat]
    outlines = (
        None,
        regular(at, radius * 1.25, 4, 45),
        regular(at, radius * 1.25, 4),
        regular(at, radius * 1.15, 5),
        regular(at, radius * 1.1, 6, 30),
        star(at, radius * 1.25, 8, 0.75),
    )
    if outline := outlines[seat]:
        canvas.shape(outline, colour, palette.TABLE, 1.5)
    else:
        canvas.circle(at, radius, colour, palette.TABLE, 1.5)
    canvas.text(at, label or seat + 1, radius * 1.15, palette.INK, True, "middle", radius * 1.7)


def enemy_token(canvas: Canvas, at: Point, label: str, radius: float) -> None:
    """Spiked, so that nobody takes it for a player's."""
    canvas.shape(star(at, radius, 9, 0.76), palette.RED, palette.LIGHT)
    canvas.text(at, label, radius * 0.85, bold=True, anchor="middle", room=radius * 1.4)


def name_plate(
    canvas: Canvas, box: Box, seat: int, name: str, note: str = "", label: str = ""
) -> None:
    y = box.centre[1]
    seat_token(canvas, (box.x + 11, y), seat, 10, label)
    used = 28 + canvas.text((box.x + 28, y), name, 14, bold=True, room=box.width - 28)
    canvas.text((box.x + used + 8, y + 0.5), note, 12, palette.MUTED, room=box.width - used - 8)
