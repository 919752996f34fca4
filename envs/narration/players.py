"""Each player's one name."""

import re
from typing import Any

from meeplegym.envs.core.wording import capitalised
from meeplegym.envs.runtime.setup import Setup


def seat_label(seat: str, seats: tuple[str, ...]) -> str:
    """A seat before the deal. People count from 1, and do not number the only one of a kind."""
    role, _, number = seat.rpartition("_")
    if role and number.isdecimal() and f"{role}_0" in seats:
        seat = f"{role} {int(number) + 1}" if f"{role}_1" in seats or role == "player" else role
    return capitalised(seat.replace("_", " "))


def player_name(state: Any, setup: Setup, seat: int) -> str:
    if name := setup.game.presentation.player:
        return name(state, setup, seat)
    return seat_label(setup.seat_names[seat], setup.seat_names)


class Names:
    """Puts players' names in the place of their seats' ids."""

    def __init__(self, state: Any, setup: Setup) -> None:
        ids = setup.seat_names
        self.of = tuple(player_name(state, setup, seat) for seat in range(len(ids)))
        self._by_id = dict(zip(ids, self.of, strict=True))
        self._ids = re.compile(rf"\b(?:{'|'.join(map(re.escape, ids))})\b")

    def __call__(self, text: str) -> str:
        return self._ids.sub(lambda found: self._by_id[found[0]], text)
