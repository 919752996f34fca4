"""The spaces of the hexagonal map, numbered in reading order."""

from meeplegym.envs.andromedas_edge.names import REGIONS

_COLUMNS = (range(6), range(5), range(-1, 5), (-1, 0, 1, 1, 2, 3), range(-2, 4), range(-2, 3))
COORDINATES = tuple((q, r) for r, columns in enumerate(_COLUMNS) for q in columns)
"""Axial (q, r). The centre is there twice: Cosmic Debris splits it into two regions."""
assert len(COORDINATES) == REGIONS

_at = COORDINATES.index
NEBULA_COUNT = 6
NEBULAE = (1 << NEBULA_COUNT) - 1
LEFT, CENTRE, RIGHT = _at((0, 3)), _at((1, 3)), _at((2, 3))
CENTRE_EAST = CENTRE + 1
HALF_SPACES = (_at((-1, 2)), _at((4, 2)), _at((-2, 4)), _at((3, 4)))
"""The upper two come first."""
EVERYWHERE = (1 << REGIONS) - 1
TILE_SPACES = EVERYWHERE & ~NEBULAE & ~sum(1 << space for space in (*HALF_SPACES, CENTRE_EAST))

_SIDES = ((1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (1, -1))
_EAST_OF_CENTRE = (RIGHT, _at((2, 2)), _at((1, 4)))


def _label(space: int) -> str:
    row = COORDINATES[space][1]
    if row == 0:
        return f"nebula_{space + 1}"
    column = sum(r == row for _, r in COORDINATES[: space + 1])
    return f"{'abcde'[row - 1]}{column}"


LABELS = tuple(map(_label, range(REGIONS)))
"""The nebulae, then rows a to e from the top, each counted from the left."""


def neighbours(debris: bool) -> tuple[int, ...]:
    """The set of spaces that touch each space."""
    pairs = {
        (space, _at((q + dq, r + dr)))
        for space, (q, r) in enumerate(COORDINATES)
        for dq, dr in _SIDES
        if (q + dq, r + dr) in COORDINATES and space != CENTRE_EAST
    }
    if debris:
        for space in _EAST_OF_CENTRE:
            pairs -= {(space, CENTRE), (CENTRE, space)}
        for space in (*_EAST_OF_CENTRE, CENTRE):
            pairs |= {(space, CENTRE_EAST), (CENTRE_EAST, space)}
    return tuple(sum(1 << b for a, b in pairs if a == space) for space in range(REGIONS))
