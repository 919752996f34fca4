"""A position as SVG or as pixels."""

import io
import re
from html import escape, unescape
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image

from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.pieces import banner, panel
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.position import Position

_TOOLTIP = re.compile(r"(?<=<title>)[^<]+")
_FONT_FILES = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf")


def picture(position: Position, seat: int) -> str:
    """What a seat sees, or everything for NONE. A game without a picture shows its text."""
    game, names = position.setup.game, Names(position.state, position.setup)
    if game.picture:
        drawn = game.picture(position.state, position.setup, seat)
        return _TOOLTIP.sub(lambda tip: escape(names(unescape(tip[0]))), drawn)
    canvas = Canvas(game.title)
    head, body = canvas.box.inset(10).cut_top(26, 6)
    banner(canvas, head, game.title, ())
    canvas.verbatim(panel(canvas, body).inset(8), names(position.render(seat)))
    return canvas.svg()


def pixels(svg: str) -> np.ndarray:
    """[height, width, 3] bytes. Matplotlib's fonts make them the same on every machine."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        skip_system_fonts=True,
        font_files=[str(fonts / name) for name in _FONT_FILES],
        sans_serif_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
    )
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
