"""Finds a game's secrets without asking its `resample` what they are.

A twin of a game differs from it in one random draw or one choice, and then takes the same actions.
Both are games that could really happen. So if a seat has been shown the same in both, whatever
sets their states apart is a secret from it. Open dice and open moves are shown at once, which
leaves nothing to prove.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from unittest import mock

from meeplegym.benchmarks.conformance import views
from meeplegym.benchmarks.conformance.play import Step, mixes, positions
from meeplegym.envs.core.chance import Stream, mix
from meeplegym.envs.core.errors import EngineFault
from meeplegym.envs.core.records import NONE
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

_STEPS_FOLLOWED, _STEPS_PLAYED_OUT, _PLAYOUTS = 12, 400, 4
_FORKS_A_GAME = 4
_VIEWS: dict[str, Callable[[Position, int], Any]] = {
    "observation": lambda position, seat: position.observe(seat)[0].tobytes(),
    "text": Position.render,
}


@dataclass
class _Twins:
    real: Position
    other: Position
    actions: list[int]
    """What was played next in the real game."""
    cause: str
    chooser: int = NONE
    """The seat that knows the difference, because it chose it."""

    def apart(self, view: Callable[[Position, int], Any], seat: int) -> bool:
        return bool(view(self.real, seat) != view(self.other, seat))

    def heard_apart(self, seat: int) -> bool:
        return self.real.log.read_by(seat) != self.other.log.read_by(seat)

    def step(self, action: int) -> None:
        """Each log then holds this step's lines alone."""
        for position in (self.real, self.other):
            position.log.worded, position.log.raw = (), b""
            position.step(action)


@dataclass
class _Knowledge:
    """How one seat could tell the twins apart so far."""

    shown: set[str] = field(default_factory=set)
    veiled: bool = False
    """The log kept the difference from it, in the very step in which a view first showed it."""
    heard: bool = False


def _with_other_luck(
    start: Position, move: Callable[[Position], None], luck: random.Random
) -> Position | None:
    """The position after a move in which one draw came out otherwise, if the move draws at all."""
    word, changed, salt = Stream.word, NONE, luck.getrandbits(62)

    def other_word(stream: Stream) -> int:
        drawn = word(stream)
        return mix(drawn ^ salt) if next(draws) == changed else drawn

    with mock.patch.object(Stream, "word", other_word):
        draws = count()
        move(Position(start.setup, bytes(start.data)))
        if not (total := next(draws)):
            return None
        draws, changed = count(), luck.randrange(total)
        move(start)
    return start


def _after(position: Position, action: int) -> Position:
    moved = Position(position.setup, bytes(position.data))
    moved.noise = position.noise
    moved.step(action)
    return moved


def _streams(position: Position) -> bytes:
    return bytes(position.state.flow.streams)


def _forks(slow: Setup, game: list[Step], luck: random.Random) -> Iterator[_Twins]:
    """Twins that part in the deal, in a later draw or in a choice, each kind in turn."""
    first, actions = game[0][0], [action for _, action in game]
    setup = first.setup

    def by_luck(
        real: Position, start: bytes | None, move: Callable[[Position], None], done: int
    ) -> Iterator[_Twins]:
        if moved := _with_other_luck(Position(slow, start), move, luck):
            other = Position(setup, bytes(moved.data))
            other.log = moved.log
            when = f"after decision {done}" if done else "in the deal"
            yield _Twins(real, other, actions[done:], f"one random draw {when}")

    def in_the_deal() -> Iterator[_Twins]:
        return by_luck(first.clone(), None, lambda new: new.reset(first.seed, first.game), 0)

    def in_a_draw() -> Iterator[_Twins]:
        draws = [
            n for n in range(len(game) - 1) if _streams(game[n][0]) != _streams(game[n + 1][0])
        ]
        if draws:
            position, action = game[done := luck.choice(draws)]
            real, start = _after(position, action), bytes(position.data)
            yield from by_luck(real, start, lambda new: new.step(action), done + 1)

    def in_a_choice() -> Iterator[_Twins]:
        position, action = game[done := luck.randrange(len(game))]
        instead = luck.choice([other for other in position.legal_actions() if other != action])
        names = setup.action_names
        cause = f"decision {done + 1} ({names[action]} or {names[instead]})"
        pair = _after(position, action), _after(position, instead)
        yield _Twins(*pair, actions[done + 1 :], cause, position.seat)

    for _ in range(_FORKS_A_GAME):
        for kind in (in_the_deal, in_a_draw, in_a_choice):
            yield from kind()


def _in_step(first: Position, second: Position) -> bool:
    return first.seat == second.seat != NONE and first.legal_actions() == second.legal_actions()


def _matters(first: Position, second: Position, seed: int) -> bool:
    """Whether the same moves lead to other games. A count kept for the metrics never does."""
    first, second, luck = first.clone(), second.clone(), random.Random(seed)
    for _ in range(_STEPS_PLAYED_OUT):
        if not _in_step(first, second):
            rewards = [list(position.state.flow.rewards) for position in (first, second)]
            return not first.seat == second.seat == NONE or rewards[0] != rewards[1]
        action = luck.choice(first.legal_actions())
        first.step(action)
        second.step(action)
    return False


def _kept_secret(twins: _Twins, knows: _Knowledge) -> str | None:
    """What is wrong, if `resample` keeps a difference that the seat to act should not know."""
    real, other, seat = twins.real, twins.other, twins.real.seat
    worlds = real.resampled(1), other.resampled(1)
    if worlds[0].data == worlds[1].data:
        return None
    name, fields = real.setup.seat_names[seat], views.fields_apart(*worlds)
    shown = knows.shown | ({"picture"} if twins.apart(views.drawn, seat) else set())
    shown |= set(views.differing(views.question(real), views.question(other)))
    others = [place for place in range(len(real.setup.seat_names)) if place != seat]
    audiences = {"observation": others, "text": [*others, NONE]}
    hiding = ["log"] * knows.veiled + [
        view
        for view, seats in audiences.items()
        if view not in shown and any(twins.apart(_VIEWS[view], place) for place in seats)
    ]
    if knows.heard:
        # Things that are taken openly into a closed hand look like this too, but such a game
        # has other secrets, or its observation would remember.
        if shown or not audiences.keys() <= set(hiding) or not _never_resamples(real):
            return None
        shown = {"log"}
    elif hiding == ["observation"] and not _never_resamples(real):
        return None  # a public fact that the observation leaves out
    if shown and hiding:
        return (
            f"{name}'s {' and '.join(sorted(shown))} shows {fields}, which its "
            f"{' and '.join(hiding)} keeps from it, and `resample` leaves that as it is. "
            "Hide and resample a secret; show or log what is public to every seat"
        )
    if not shown and any(_matters(*worlds, seed) for seed in range(_PLAYOUTS)):
        return (
            f"nothing shows {name} {fields}, yet `resample` leaves that as it is, so agents that "
            "search would know it. Deal a secret afresh in `resample`; show or log what is public"
        )
    return None


def _never_resamples(position: Position) -> bool:
    def contents(world: Position) -> bytes:
        return bytes(world.data[len(bytes(world.state.flow)) :])

    return all(contents(position.resampled(seed)) == contents(position) for seed in range(32))


def _follow(twins: _Twins) -> str | None:
    """Plays both on, until each seat has been asked after it could tell them apart."""
    seats = {seat: _Knowledge() for seat in twins.real.setup.agent_seats if seat != twins.chooser}
    judged = set()
    for action in twins.actions[:_STEPS_FOLLOWED]:
        asked = twins.real.seat
        if not seats or twins.real.data == twins.other.data or asked != twins.other.seat:
            return None
        for seat, knows in list(seats.items()):
            shown = {name for name, view in _VIEWS.items() if twins.apart(view, seat)}
            knows.heard |= twins.heard_apart(seat)
            if shown and not knows.shown:
                knows.veiled = not knows.heard and twins.heard_apart(NONE)
            knows.shown |= shown
            if knows.heard and knows.shown:
                del seats[seat]
        if not _in_step(twins.real, twins.other):
            seats.pop(asked, None)
        if knows_now := seats.get(asked):
            # A secret is looked at again only when something has begun to show it.
            stage = asked, knows_now.heard, bool(knows_now.shown)
            if stage not in judged and (fault := _kept_secret(twins, knows_now)):
                return fault
            judged.add(stage)
            if knows_now.shown:
                del seats[asked]
        if action not in twins.other.legal_actions():
            return None
        twins.step(action)
    return None


def resamples_every_secret(setup: Setup, effort: int) -> None:
    """What a seat is not shown is resampled, and no view shows what another hides."""
    checked, slow = (setup.variant(engine=mode) for mode in ("checked", "interpreted"))
    luck, line_ups = random.Random(0), mixes(setup)
    for number in range(2 * effort):
        game = list(positions(checked, line_ups[number % len(line_ups)], number))
        for twins in _forks(slow, game, luck) if game else ():
            if fault := _follow(twins):
                raise EngineFault(f"{fault}. Found by changing {twins.cause} of {game[0][0].where}")
