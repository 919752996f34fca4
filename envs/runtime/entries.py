"""The entry points through which drivers and faces reach a game, written once for all games."""

from collections.abc import Callable
from typing import Annotated

from meeplegym.envs.core.chance import MAX_SEED, Stream, derive, derive_mixed, mix, noise_key
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.events import Journal
from meeplegym.envs.core.features import Floats, View
from meeplegym.envs.core.game import Rules
from meeplegym.envs.core.intrinsics import address_of, at, unit_float, zero, zero_bytes
from meeplegym.envs.core.limits import MAX_FEATURES, MAX_SEATS, MAX_STREAMS
from meeplegym.envs.core.metrics import Report
from meeplegym.envs.core.recollection import forget_what_others_heard, observe_common
from meeplegym.envs.core.records import NONE, Record
from meeplegym.envs.core.seats import Seats
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import scheduler

ILLEGAL = 1 << 40
"""What `option_for` gives for an action that is not on offer."""
CHANCE_SHIFT, CERTAIN = 32, 1 << 30
"""A player's `choose_with_chance` gives the option, and above it how likely that was."""
_FLOAT_SIZE = 4


class Mask(Record):
    legal: Annotated[list[bool], MAX_FEATURES]


def _seed_streams(state: StateBase, key: int) -> None:
    for purpose in range(MAX_STREAMS):
        state.flow.streams[purpose].position = derive(key, purpose)


def _start_remembering(state: StateBase, content: ContentBase, journal: int) -> None:
    """A game with a log remembers too, so that any agent may take a seat in it at any time."""
    if content.layout.full or (journal != 0 and at(Journal, journal).logging):
        state.flow.remembering = Seats.below(content.seats)


def reset(
    rules: Rules, state: StateBase, content: ContentBase, seed: int, game: int, journal: int
) -> int:
    """Deal one game of a seed. Returns the key that its players draw their noise from."""
    zero(state)
    _seed_streams(state, derive(seed, game))
    state.flow.journal, state.flow.seat = journal, NONE
    _start_remembering(state, content, journal)
    rules.set_up(state, content)
    scheduler.put_in_order(rules, state)
    resume(rules, state, content, journal)
    return noise_key(seed, game)


def resume(rules: Rules, state: StateBase, content: ContentBase, journal: int) -> None:
    """Run the pending frames, putting the top question afresh."""
    state.flow.journal = journal
    _start_remembering(state, content, journal)
    scheduler.withdraw_options(state)
    scheduler.run(rules, state, content)
    state.flow.journal = 0


def take(rules: Rules, state: StateBase, content: ContentBase, choice: int, journal: int) -> None:
    """Play an option that is known to be legal."""
    state.flow.journal = journal
    state.flow.decisions[state.flow.seat] += 1
    scheduler.take(rules, state, content, choice)
    scheduler.run(rules, state, content)
    state.flow.journal = 0


def option_for(rules: Rules, state: StateBase, content: ContentBase, action: int) -> int:
    offered = state.flow.options
    return next((choice for choice in offered if content.action_of(choice) == action), ILLEGAL)


def play(rules: Rules, state: StateBase, content: ContentBase, action: int, journal: int) -> int:
    """Take an action, or change nothing and return ILLEGAL."""
    choice = option_for(rules, state, content, action)
    if choice != ILLEGAL:
        take(rules, state, content, choice, journal)
    return choice


def observe(
    rules: Rules, state: StateBase, content: ContentBase, seat: int, values: int, mask: int
) -> None:
    """Write an observation and a mask to the addresses that are not 0."""
    if values:
        zero_bytes(values, content.layout.size * _FLOAT_SIZE)
    observe_on_zeros(rules, state, content, seat, values, mask)


def observe_on_zeros(
    rules: Rules, state: StateBase, content: ContentBase, seat: int, values: int, mask: int
) -> None:
    """The same, for a caller that has cleared the observation."""
    if values:
        view = View()
        view.values_address, view.layout_address = values, address_of(content.layout)
        rules.observe(state, content, seat, view)
        if content.layout.full:
            observe_common(state, content, seat, view)
            if rules.observe_full is not None:
                rules.observe_full(state, content, seat, view)
    if mask:
        zero_bytes(mask, content.action_count)
        if state.is_asked(seat):
            for choice in state.flow.options:
                at(Mask, mask).legal[content.action_of(choice)] = True


def resample(rules: Rules, state: StateBase, content: ContentBase, key: int) -> None:
    seat, luck = state.flow.seat, Stream()
    luck.position = derive(key, MAX_STREAMS)
    _seed_streams(state, key)
    rules.resample(state, content, seat, luck)
    if state.flow.remembering:
        forget_what_others_heard(state, seat)
    for other in range(MAX_SEATS):
        if other != seat:
            state.flow.decisions[other] = 0


def progress(rules: Rules, state: StateBase, content: ContentBase, scores: int) -> None:
    values = at(Floats, scores).values
    if rules.all_progress is not None:
        for seat, score in enumerate(rules.all_progress(state, content)):
            values[seat] = unit_float(score)
    else:
        for seat in range(content.seats):
            values[seat] = unit_float(rules.progress(state, content, seat))


def measure(rules: Rules, state: StateBase, content: ContentBase, report: int) -> None:
    rules.measure(state, content, at(Report, report))


def check(rules: Rules, state: StateBase, content: ContentBase) -> None:
    assert state.flow.over == (state.flow.seat == NONE), "a running game asks nobody"
    assert state.flow.seat < content.seats, "the seat to act is not at the table"
    for choice in state.flow.options:
        assert content.action_of(choice) < content.action_count, "an option has no action"
    for heard in state.flow.heard:
        for event in heard.events:
            assert NONE <= event.seat < MAX_SEATS, "an event was heard of a seat that is not there"
    rules.check(state, content)


def player_key(
    rules: Rules | None, state: StateBase, content: ContentBase, noise: int, seed: int
) -> int:
    """What all of a player's decisions in one game share. It may be negative."""
    return mix(derive(noise, seed))


def next_key(state: StateBase, key: int) -> int:
    """From a `player_key`, the noise of the decision in hand."""
    seat = state.flow.seat
    return derive_mixed(key, state.flow.decisions[seat] * MAX_SEATS + seat) & MAX_SEED


def decision_key(
    rules: Rules | None, state: StateBase, content: ContentBase, noise: int, seed: int
) -> int:
    """The noise of a player with this seed. It depends on nothing that its seat does not know."""
    return next_key(state, player_key(rules, state, content, noise, seed))


GAME_ENTRIES = (
    reset,
    resume,
    take,
    option_for,
    play,
    observe,
    observe_on_zeros,
    resample,
    progress,
    measure,
    check,
    player_key,
    decision_key,
)


def choose(
    player: Callable[..., int],
    state: StateBase,
    content: ContentBase,
    noise: int,
    seed: int,
    setting: int,
) -> int:
    """The entry of a scripted `player(state, content, setting, stream) -> option`."""
    key = player_key(None, state, content, noise, seed)
    return choose_by_key(player, state, content, key, seed, setting)


def choose_by_key(
    player: Callable[..., int],
    state: StateBase,
    content: ContentBase,
    key: int,
    seed: int,
    setting: int,
) -> int:
    """The same from a `player_key`, which a driver finds once a game."""
    stream = Stream()
    stream.position = next_key(state, key)
    return scheduler.legal(state, player(state, content, setting, stream))
