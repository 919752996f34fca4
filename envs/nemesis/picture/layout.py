"""Where each place of the map is drawn."""

import math
import random
from functools import lru_cache

from meeplegym.envs.core.bits import each
from meeplegym.envs.drawing.geometry import Box, Point
from meeplegym.envs.nemesis.tables import PLACES
from meeplegym.envs.runtime.setup import Setup

_ROOM_WIDTH, _ROOM_HEIGHT = 124, 64
_LEAST_CORRIDOR = 34
_ROWS, _FEWEST_COLUMNS = 5, 7
_SWAPS, _FIRST_HEAT, _LAST_HEAT = 60_000, 200, 0.5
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
        return _on_a_grid(tuple(tuple(each(data.adjacent)) for data in setup.content.places), area)
    span = area.inset(_ROOM_WIDTH / 2, _ROOM_HEIGHT / 2)
    centres = (
        (span.x + across * span.width, span.centre[1] + down * span.height / 2)
        for across, down in map(_STANDARD.__getitem__, ids)
    )
    return [Box.around(centre, _ROOM_WIDTH, _ROOM_HEIGHT) for centre in centres]


@lru_cache(maxsize=4)
def _on_a_grid(neighbours: tuple[tuple[int, ...], ...], area: Box) -> list[Box]:
    """Swaps the contents of cells, ever less freely, until corridors are short."""
    columns = max(_FEWEST_COLUMNS, math.ceil(len(neighbours) / _ROWS))
    spots = [divmod(cell, columns) for cell in range(_ROWS * columns)]
    costs = [[math.dist(one, other) ** 4 for other in spots] for one in spots]
    # The cell of each place, and then the empty cells.
    cell_of, chance = list(range(len(spots))), random.Random(0)

    def strain(*places: int) -> float:
        rooms = (place for place in places if place < len(neighbours))
        return sum(costs[cell_of[a]][cell_of[b]] for a in rooms for b in neighbours[a])

    for swap in range(_SWAPS):
        heat = _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** (swap / _SWAPS)
        a, b = chance.randrange(len(neighbours)), chance.randrange(len(spots))
        before = strain(a, b)
        cell_of[a], cell_of[b] = cell_of[b], cell_of[a]
        if strain(a, b) - before > heat * chance.expovariate(1):
            cell_of[a], cell_of[b] = cell_of[b], cell_of[a]
    grid = area.inset(-_LEAST_CORRIDOR / 2).rows(_ROWS, 0)
    cells = [cell for row in grid for cell in row.columns(columns, 0)]
    width = min(_ROOM_WIDTH, cells[0].width - _LEAST_CORRIDOR)
    chosen = cell_of[: len(neighbours)]
    return [Box.around(cells[cell].centre, width, _ROOM_HEIGHT) for cell in chosen]
