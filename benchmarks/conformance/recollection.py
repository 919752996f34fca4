"""Checks that the full observation holds what a seat is told, and no more."""

from itertools import combinations

from meeplegym.benchmarks.conformance.play import Remark, require, sample
from meeplegym.envs.core.events import HEARD_EVENTS
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_MOVES_COMPARED = 8


def _told(position: Position, seat: int) -> list[str]:
    return [*position.log.read_by(seat), *position.render(seat).splitlines()]


def observes_all_that_it_is_told(setup: Setup, effort: int) -> None:
    """Two moves that give a watching seat different words give it different full observations."""
    for position, _ in sample(setup.full, 10 * effort):
        legal, after = position.legal_actions(), {}
        for action in legal[:: 1 + len(legal) // _MOVES_COMPARED]:
            after[setup.action_names[action]] = twin = position.clone()
            twin.step(action)
        for seat in set(setup.agent_seats) - {position.seat}:
            seen = {move: twin.observe(seat)[0].tobytes() for move, twin in after.items()}
            for one, other in combinations(after, 2):
                if seen[one] == seen[other]:
                    told = _told(after[one], seat), _told(after[other], seat)
                    apart = [pair for pair in zip(*told, strict=False) if pair[0] != pair[1]]
                    if told[0] == told[1]:
                        continue
                    raise Remark(
                        f"{setup.seat_names[seat]} observes the same after {one} and {other}, but "
                        f"is told {apart[:1] or 'more after one'}, in {position.where}: keep the "
                        "fact in the state, and show it, unclipped, in `observe` or `observe_full`"
                    )


def hears_only_words(setup: Setup, effort: int) -> None:
    """The events in a full observation are the seat's log, and say no more than its words."""
    forms = setup.game.events.forms()
    numbers_of: dict[str, tuple[int, ...]] = {}
    for position, _ in sample(setup.full, 20 * effort):
        for seat in setup.agent_seats:
            lines = position.log.read_by(seat)[::-1][:HEARD_EVENTS]
            ring = [position.state.flow.heard[seat].before(age) for age in range(HEARD_EVENTS)]
            events = [event for event in ring if event.kind]
            require(len(events) == len(lines), f"events and log differ in {position.where}")
            for line, event in zip(lines, events, strict=True):
                # Rows of a table may share a name, and are then no secret from each other.
                if not any(isinstance(axis, Table) for axis in forms[event.kind - 1][1]):
                    numbers = event.kind, event.seat, *event.arguments
                    require(
                        numbers_of.setdefault(line, numbers) == numbers,
                        f"{line!r} is heard as {numbers} and as {numbers_of[line]}: an event's "
                        "numbers must tell no more than its words",
                    )
