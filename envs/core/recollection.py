"""The part of a full observation that every game has: recent events, and what scripts keep."""

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.common_words import SLOTS
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.events import HEARD_EVENTS, MAX_ARGUMENTS, Audibility, Heard
from meeplegym.envs.core.features import Feature, View
from meeplegym.envs.core.limits import MAX_FEATURE_BLOCKS, MAX_SEATS
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.state import StateBase

_HALF_WAY = 8
"""The number that is shown as one half. Larger ones stay apart, which clipping would not allow."""
_KINDS = 256

HEARD = Feature(
    MAX_FEATURE_BLOCKS,
    "heard",
    "The last events that you heard, newest first: 1 + the number of its kind over 256, then "
    "1 + how far clockwise its subject sits and its numbers, each as x / (|x| + 8).",
    (
        Axis("age", range(HEARD_EVENTS)),
        Axis("part", ["kind", "seat", *(f"number_{n}" for n in range(MAX_ARGUMENTS))]),
    ),
    scale=1,
    full=True,
)
KEPT = Feature(
    MAX_FEATURE_BLOCKS + 1,
    "kept",
    "Each seat's counters, last roll, uses and timers, as x / (|x| + 8). Only in packs with them.",
    (SLOTS, Axis("places_clockwise", range(MAX_SEATS))),
    scale=1,
    full=True,
)
COMMON_FEATURES = (HEARD, KEPT)
_KIND, _SEAT, _NUMBERS = range(3)


def _squashed(number: int) -> float:
    return number / (abs(number) + _HALF_WAY)


_SMALL = 64
_SQUASHED = tuple(map(_squashed, range(_SMALL)))


def _shown(number: int) -> float:
    return _SQUASHED[number] if 0 <= number < _SMALL else _squashed(number)


def observe_common(state: StateBase, content: ContentBase, seat: int, view: View) -> None:
    heard = state.flow.heard[seat]
    for age in range(HEARD_EVENTS * content.layout.hears):
        event = heard.before(age)
        if not event.kind:
            break
        view.write(HEARD, min(event.kind, _KINDS) * (1 / _KINDS), age, _KIND)
        if event.seat != NONE:
            view.write(HEARD, _shown(1 + content.offset(seat, event.seat)), age, _SEAT)
        for place in range(MAX_ARGUMENTS):
            view.write(HEARD, _shown(event.arguments[place]), age, _NUMBERS + place)
    for slot in range(len(content.kept_slots)):
        for other in range(content.seats):
            view.write(
                KEPT, _shown(state.flow.kept[slot][other]), slot, content.offset(seat, other)
            )


def forget_what_others_heard(state: StateBase, seat: int) -> None:
    """In a world that is dealt afresh for a seat, the others have heard only what is public."""
    own, public = state.flow.heard[seat], Heard()
    for age in reversed(range(HEARD_EVENTS)):
        event = own.before(age)
        if event.kind and event.audience == Audibility.PUBLIC:
            public.events[public.next_place()] = event
    for other in range(MAX_SEATS):
        if other != seat:
            state.flow.heard[other] = public
