"""Where each place of the map is drawn."""

import math
from functools import lru_cache

import numpy as np

from meeplegym.envs.core.drawing.geometry import Box, Point
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.nemesis.tables import PLACES

_ROOM_WIDTH, _ROOM_HEIGHT = 124, 64
_LEAST_CORRIDOR = 34
# Across from bow to stern, and down from the keel line, each from 0 to 1.
_KEEL = {"cockpit": 0, "slot_3": 0.168, "slot_7": 0.336, "hibernatorium": 0.508, "engine_2": 1}
_PAIRS = {
    ("slot_2", "slot_4"): (0.055, 0.70),
    ("slot_6", "slot_8"): (0.25, 0.62),
    ("slot_5", "slot_9"): (0.42, 1),
    ("slot_10", "slot_12"): (0.6, 1),
    ("slot_13", "slot_16"): (0.78, 1),
    ("slot_14", "slot_15"): (0.668, 0.42),
    ("slot_17", "slot_18"): (0.84, 0.35),
    ("engine_3", "engine_1"): (0.985, 0.9),
}
_STANDARD: dict[str, Point] = {id_: (across, 0) for id_, across in _KEEL.items()} | {
    id_: (across, side * down)
    for pair, (across, down) in _PAIRS.items()
    for id_, side in zip(pair, (-1, 1), strict=True)
}


def rooms(setup: Setup, area: Box) -> list[Box]:
    """A box for each place: as on the board if the ids are the standard ones, else on a grid."""
    ids = PLACES.labels(setup.pack)
    if not set(ids) <= set(_STANDARD):
        distances = tuple(tuple(place.distance)[: len(ids)] for place in setup.content.places)
        return _on_a_grid(distances, area)
    span = area.inset(_ROOM_WIDTH / 2, _ROOM_HEIGHT / 2)
    centres = (
        (span.x + across * span.width, span.centre[1] + down * span.height / 2)
        for across, down in map(_STANDARD.__getitem__, ids)
    )
    return [Box.around(centre, _ROOM_WIDTH, _ROOM_HEIGHT) for centre in centres]


@lru_cache(maxsize=4)
def _on_a_grid(distances: tuple[tuple[int, ...], ...], area: Box) -> list[Box]:
    """Scales the map's distances down to two dimensions, and snaps each place to its own cell."""
    from scipy.optimize import linear_sum_assignment

    count = len(distances)
    centring = np.eye(count) - 1 / count
    squares = np.clip(distances, 0, count).astype(float) ** 2
    axes = np.linalg.eigh(-centring @ squares @ centring)[1][:, [-1, -min(2, count)]]
    wanted = (axes - axes.min(axis=0)) / np.maximum(np.ptp(axes, axis=0), 1e-9)
    rows = 5
    columns = max(7, math.ceil(count / rows))
    grid = area.inset(-_LEAST_CORRIDOR / 2).rows(rows, 0)
    cells = [cell for row in grid for cell in row.columns(columns, 0)]
    at = np.array(
        [(c / (columns - 1), r / (rows - 1)) for r in range(rows) for c in range(columns)]
    )
    chosen = linear_sum_assignment(((wanted[:, None] - at) ** 2).sum(axis=2))[1]
    width = min(_ROOM_WIDTH, cells[0].width - _LEAST_CORRIDOR)
    return [Box.around(cells[cell].centre, width, _ROOM_HEIGHT) for cell in chosen]
