"""The learner as a compiled player: it plays as the kernel does, and writes each decision down."""

from typing import Annotated

from meeplegym.agents.network import kernel
from meeplegym.agents.network.kernel import KEY_RANGE, WIN_HEAD, Ints, Network, Words, Work
from meeplegym.envs.core.chance import MAX_SEED, derive
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.features import Floats
from meeplegym.envs.core.floats import FLOAT_SIZE, call_entry, copy_bytes, stack_space
from meeplegym.envs.core.intrinsics import address_of, at
from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.envs.core.records import Record, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import entries

RETURN_HEAD = 1
"""The critic's second output is the return that PPO learns from, with its shaping."""
GAME, SEAT, SEEN, LEGAL, CHOSEN, TAUGHT = range(6)
"""A decision's integers. SEEN and LEGAL are counts; CHOSEN and TAUGHT are places among LEGAL."""
CHANCE, WIN_LOGIT, VALUE, PROGRESS = range(4)
"""A decision's floats."""
INTEGERS, FLOATS = TAUGHT + 1, PROGRESS + 1
_SCORES_SIZE = MAX_SEATS * FLOAT_SIZE


class Column(Record):
    """An array that is being filled with items of 4 bytes."""

    address: i64
    room: i64
    used: i64

    def take(self, count: int) -> int:
        """The address of so many new items, or 0 if they do not fit. They count either way."""
        start = self.address + self.used * FLOAT_SIZE
        self.used += count
        return start if self.used <= self.room else 0


INTEGER_COLUMN, FLOAT_COLUMN, FEATURE_COLUMN, VALUE_COLUMN, ACTION_COLUMN = range(5)
COLUMNS = ACTION_COLUMN + 1


class Teacher(Record):
    choose: i64
    """0 if nobody teaches."""
    setting: i64
    leads_below: i64
    """It makes the moves whose luck is below this."""
    fault: i64


class Recording(Record):
    networks: i64
    progress: i64
    """The game's entry."""
    places: i64
    """Where the learner has each of the kernel's features."""
    states: i64
    state_stride: i64
    games: i64
    """With the lanes' states, these say which game a state is of."""
    first_game: i64
    teacher: Teacher
    columns: Annotated[list[Column], COLUMNS]


def leading(share: float) -> int:
    return min(int(share * KEY_RANGE), MAX_SEED)


def _taught(
    teacher: Teacher, work: Work, state: StateBase, content: ContentBase, noise: int, seed: int
) -> int:
    if not teacher.choose:
        return 0
    at_hand = address_of(state), address_of(content)
    choice = call_entry(teacher.choose, at_hand[0], at_hand[1], noise, seed, teacher.setting)
    teacher.fault = min(teacher.fault, choice)
    for place in range(work.legal_count):
        if at(Ints, work.choices).values[place] == choice:
            return place
    return 0


def _write_rows(tape: Recording, work: Work) -> None:
    features = tape.columns[FEATURE_COLUMN].take(work.seen_count)
    values = tape.columns[VALUE_COLUMN].take(work.seen_count)
    if features and values:
        for entry in range(work.seen_count):
            feature = at(Ints, work.seen).values[entry]
            at(Ints, features).values[entry] = at(Ints, tape.places).values[feature]
            at(Floats, values).values[entry] = at(Floats, work.observation).values[feature]
    actions = tape.columns[ACTION_COLUMN].take(work.legal_count)
    if actions:
        copy_bytes(actions, work.legal, work.legal_count * FLOAT_SIZE)


def _write_estimates(network: Network, work: Work, floats: int) -> None:
    hidden, numbers = kernel.critic_layer(network, work), at(Floats, floats).values
    numbers[WIN_LOGIT] = network.values.output(hidden, WIN_HEAD)
    numbers[VALUE] = network.values.output(hidden, RETURN_HEAD)


def choose(state: StateBase, content: ContentBase, noise: int, seed: int, setting: int) -> int:
    tape = at(Recording, setting)
    network, work = kernel.network_for(tape.networks, content), Work()
    work.lay_out(network, stack_space(kernel.work_size(network)))
    progress = stack_space(_SCORES_SIZE)
    fault = call_entry(tape.progress, address_of(state), address_of(content), progress, 0, 0)
    if fault >= 0:
        fault = kernel.look(network, work, state, content)
    if fault < 0:
        return fault
    kernel.score(network, work)
    kernel.soften(network, work)
    key = entries.decision_key(None, state, content, noise, seed)
    chosen = kernel.draw(work, key)
    taught = _taught(tape.teacher, work, state, content, noise, seed)
    if derive(key, 0) & MAX_SEED < tape.teacher.leads_below:
        chosen = taught
    _write_rows(tape, work)
    integers = tape.columns[INTEGER_COLUMN].take(INTEGERS)
    floats = tape.columns[FLOAT_COLUMN].take(FLOATS)
    if integers and floats:
        counts, numbers = at(Ints, integers).values, at(Floats, floats).values
        lane = (address_of(state) - tape.states) // tape.state_stride
        counts[GAME] = at(Words, tape.games).values[lane] - tape.first_game
        counts[SEAT], counts[CHOSEN], counts[TAUGHT] = state.flow.seat, chosen, taught
        counts[SEEN], counts[LEGAL] = work.seen_count, work.legal_count
        numbers[CHANCE] = at(Floats, work.scores).values[chosen]
        numbers[PROGRESS] = at(Floats, progress).values[state.flow.seat]
        _write_estimates(network, work, floats)
    return at(Ints, work.choices).values[chosen]
