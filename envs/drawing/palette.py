"""Colours. They only ever repeat what a word, a number or a shape already says."""

TABLE = "#121821"
PANEL = "#1d2633"
RAISED = "#2a3647"
EDGE = "#46566d"
LIGHT = "#eef2f7"
MUTED = "#a3b1c4"
PAPER = "#f7f2e6"
INK = "#1b2028"
FADED_INK = "#5a5f68"

# Dark enough to carry light text.
RED = "#b23a3a"
ORANGE = "#a8561b"
OCHRE = "#84690f"
GREEN = "#2d7549"
TEAL = "#1a727c"
BLUE = "#2f62ad"
PURPLE = "#74499f"
GREY = "#566173"

# Light enough to carry ink, or to be read on a panel.
GOLD = "#f2c75c"
ROSE = "#ff9d94"
MINT = "#8fdcaa"
SKY = "#8cc8ff"
LILAC = "#d2b3ff"
PEACH = "#ffb877"

SEAT_COLOURS = (SKY, PEACH, MINT, LILAC, GOLD, LIGHT)
