"""Plays any model in any game. It is compiled once, and reaches a game only by address.

An observation is read as the list of its features that are not 0, each layer skips its inactive
units, and only legal actions are scored. A row's result never depends on its neighbours.
"""

import math
from typing import Annotated

from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.features import Floats
from meeplegym.envs.core.floats import (
    FLOAT_SIZE,
    add_rows,
    call_entry,
    change_totals,
    copy_bytes,
    dot,
    list_changes,
    scale_totals,
    stack_space,
    total_rows,
)
from meeplegym.envs.core.intrinsics import address_of, at, zero_bytes
from meeplegym.envs.core.limits import MAX_FEATURES, MAX_SEATS
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i32, i64
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.runtime import entries

MAX_LAYERS = 32
WIN_HEAD = 0
"""The critic's first output is the logit of a win. Training may use more."""
KEY_RANGE = float(1 << 63)
_NO_FLOOR = -3e38
_TANH_IS_ONE = 20.0


class Ints(Record):
    values: Annotated[list[i32], MAX_FEATURES]


class Words(Record):
    values: Annotated[list[i64], MAX_FEATURES]


class Flags(Record):
    values: Annotated[list[i8], MAX_FEATURES]


class Dense(Record):
    """A layer as `add_rows` wants it. Sizes are padded to whole tiles, and arrays are addresses."""

    weights: i64
    biases: i64
    inputs: i64
    width: i64


class Heads(Record):
    """A last layer, with a row of weights for each output, so that few need be worked out."""

    weights: i64
    biases: i64
    inputs: i64

    def output(self, hidden: int, number: int) -> float:
        row = self.weights + number * self.inputs * FLOAT_SIZE
        return dot(hidden, row, self.inputs) + at(Floats, self.biases).values[number]


class Network(Record):
    """A model, folded for one pack. `layout.py` fills it in."""

    observe: i64
    """The game's entry `observe_on_zeros`."""
    content: i64
    """What to observe with. It may lay out more features than the content in play."""
    features: i64
    room: i64
    """The floats in an observation's vector."""
    widest: i64
    """Of all the other vectors."""
    actions: i64
    zeros: i64
    temperature: float
    """What the scores are divided by before an action is drawn. At 0 the best is taken."""
    tanh: bool
    hears: bool
    """Whether it reads the last events."""
    hidden: Annotated[Pile[Dense], MAX_LAYERS]
    unit: float
    """What 1 stands for in the first layer's weights, whose sums are whole numbers."""
    scores: Heads
    context: Dense
    """The pointer head's shift and query. Without that head its width is 0."""
    cues: Dense
    """Its biases have a row for each action."""
    cue_starts: i64
    cue_features: i64
    cue_rows: i64
    critic: Annotated[Pile[Dense], MAX_LAYERS]
    values: Heads


class Memory(Record):
    """Each seat's last observation, and then its first layer's totals. It starts as zeros.

    A tenth of the features change between a seat's decisions, so most of that layer is spared.
    """

    seats: Annotated[list[i64], MAX_SEATS]

    def lay_out(self, network: Network, space: int) -> None:
        for seat in range(MAX_SEATS):
            self.seats[seat] = space + seat * (memory_size(network) // MAX_SEATS)


def memory_size(network: Network) -> int:
    return MAX_SEATS * (network.room + network.widest) * FLOAT_SIZE


WORK_VECTORS = 10


class Work(Record):
    """The addresses of one evaluation's vectors."""

    observation: i64
    seen: i64
    """The places of the features that are not 0."""
    seen_count: i64
    active: i64
    first: i64
    spare: Annotated[list[i64], 2]
    context: i64
    keys: i64
    cue_values: i64
    legal: i64
    choices: i64
    """The option that each legal action stands for."""
    scores: i64
    legal_count: i64
    memory: i64
    """A `Memory`, or 0 if there is none that this thread alone uses."""

    def lay_out(self, network: Network, space: int) -> None:
        self.observation, self.seen = space, space + network.room * FLOAT_SIZE
        start, size = self.seen + network.room * FLOAT_SIZE, network.widest * FLOAT_SIZE
        self.active, self.first, self.context = start, start + size, start + 2 * size
        self.spare[0], self.spare[1], self.keys = (
            start + 3 * size,
            start + 4 * size,
            start + 5 * size,
        )
        self.cue_values, self.legal = start + 6 * size, start + 7 * size
        self.choices, self.scores = start + 8 * size, start + 9 * size


def work_size(network: Network) -> int:
    return (2 * network.room + WORK_VECTORS * network.widest) * FLOAT_SIZE


def _layer(
    network: Network, layer: Dense, sums: int, values: int, active: int, count: int, rectify: bool
) -> None:
    floor = 0.0 if rectify and not network.tanh else _NO_FLOOR
    weights, inputs, width = layer.weights, layer.inputs, layer.width
    add_rows(
        sums, layer.biases, network.zeros, weights, inputs, width, values, active, count, floor
    )
    if rectify and network.tanh:
        _tanh(sums, width)


def _tanh(sums: int, width: int) -> None:
    units = at(Floats, sums).values
    for unit in range(width):
        units[unit] = 1 - 2 / (1 + math.exp(2 * min(units[unit], _TANH_IS_ONE)))


def _onward(network: Network, work: Work, layers: Pile[Dense], start: int) -> int:
    """Go on from the first hidden layer. Returns the address of the last one."""
    hidden = work.first
    for number in range(start, len(layers)):
        count = list_changes(hidden, network.zeros, layers[number].inputs, work.active)
        _layer(network, layers[number], work.spare[number & 1], hidden, work.active, count, True)
        hidden = work.spare[number & 1]
    return hidden


def read(network: Network, work: Work) -> None:
    """Take the observation through the first layer, which the actor and the critic share."""
    if network.hidden:
        layer = network.hidden[0]
        values, seen = work.observation, work.seen
        work.seen_count = count = list_changes(values, network.zeros, layer.inputs, seen)
        total_rows(work.keys, layer.weights, layer.inputs, layer.width, values, seen, count)
        _activate(network, work, work.keys)


def _read_changes(network: Network, work: Work, before: int) -> None:
    """The same to the last bit, from what a `Memory` holds. `work.seen` lists only the changes."""
    layer, values, size = network.hidden[0], work.observation, network.room * FLOAT_SIZE
    count, totals = list_changes(values, before, layer.inputs, work.seen), before + size
    change_totals(
        totals, layer.weights, layer.inputs, layer.width, values, work.seen, count, before
    )
    copy_bytes(before, values, size)
    _activate(network, work, totals)


def _activate(network: Network, work: Work, totals: int) -> None:
    layer, floor = network.hidden[0], _NO_FLOOR if network.tanh else 0.0
    scale_totals(work.first, totals, layer.biases, layer.width, network.unit, floor)
    if network.tanh:
        _tanh(work.first, layer.width)


def _pointer_score(network: Network, work: Work, action: int) -> float:
    """What the features that describe an action add to its score."""
    cues, count, starts = network.cues, 0, at(Ints, network.cue_starts).values
    for entry in range(starts[action], starts[action + 1]):
        row = at(Ints, network.cue_rows).values[entry]
        value = at(Floats, work.observation).values[at(Ints, network.cue_features).values[entry]]
        at(Floats, work.cue_values).values[row] = value
        at(Ints, work.active).values[count] = row
        count += value != 0
    size = cues.width * FLOAT_SIZE
    own, shift, query = cues.biases + action * size, work.context, work.context + size
    weights, rows, values = cues.weights, cues.inputs, work.cue_values
    add_rows(work.keys, own, shift, weights, rows, cues.width, values, work.active, count, 0.0)
    return dot(work.keys, query, cues.width)


def score(network: Network, work: Work) -> None:
    """After `read`, score each legal action."""
    hidden = _onward(network, work, network.hidden, 1) if network.hidden else work.observation
    if network.context.width:
        count = list_changes(hidden, network.zeros, network.context.inputs, work.active)
        _layer(network, network.context, work.context, hidden, work.active, count, False)
    for place in range(work.legal_count):
        action = at(Ints, work.legal).values[place]
        total = network.scores.output(hidden, action)
        if network.context.width:
            total += _pointer_score(network, work, action)
        at(Floats, work.scores).values[place] = total


def critic_layer(network: Network, work: Work) -> int:
    """After `read`: the address of what `network.values` reads."""
    return _onward(network, work, network.critic, 0)


def win_chance(network: Network, work: Work) -> float:
    logit = network.values.output(critic_layer(network, work), WIN_HEAD)
    return 1 / (1 + math.exp(min(-logit, _TANH_IS_ONE)))


def best(work: Work) -> int:
    """The place of the first legal action with the highest score."""
    scores, found = at(Floats, work.scores).values, 0
    for place in range(1, work.legal_count):
        found = place if scores[place] > scores[found] else found
    return found


def soften(network: Network, work: Work) -> None:
    """Turn the scores into probabilities."""
    scores, total = at(Floats, work.scores).values, 0.0
    highest, factor = scores[best(work)], 1 / network.temperature if network.temperature else 1.0
    for place in range(work.legal_count):
        scores[place] = math.exp((scores[place] - highest) * factor)
        total += scores[place]
    for place in range(work.legal_count):
        scores[place] /= total


def draw(work: Work, key: int) -> int:
    """After `soften`, the place that a key falls on."""
    chances, left = at(Floats, work.scores).values, key / KEY_RANGE
    for place in range(work.legal_count):
        left -= chances[place]
        if left < 0:
            return place
    return best(work)


def pick(network: Network, work: Work, key: int) -> int:
    if not network.temperature:
        return best(work)
    soften(network, work)
    return draw(work, key)


# Positions


class Networks(Record):
    """A player's network for each content that it may meet, in the order of their addresses."""

    count: i64
    contents: i64
    networks: i64
    memory: i64
    """For a player with one network that plays one game at a time, else 0."""


def network_for(networks: int, content: ContentBase) -> Network:
    known, wanted = at(Networks, networks), address_of(content)
    low, high = 0, known.count - 1
    while low < high:
        middle = (low + high) // 2
        if at(Words, known.contents).values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return at(Network, at(Words, known.networks).values[low])


def look(network: Network, work: Work, state: StateBase, content: ContentBase) -> int:
    """`read` what the seat to act sees, and list its actions in order. May give a game's fault."""
    zero_bytes(work.observation, network.room * FLOAT_SIZE)
    seat, values = state.flow.seat, work.observation
    fault = call_entry(network.observe, address_of(state), network.content, seat, values, 0)
    if fault < 0:
        return fault
    legal, choices = at(Ints, work.legal).values, at(Ints, work.choices).values
    for count, choice in enumerate(state.flow.options):
        action, place = content.action_of(choice), count
        while place and legal[place - 1] > action:
            legal[place], choices[place] = legal[place - 1], choices[place - 1]
            place -= 1
        legal[place], choices[place] = action, choice
    work.legal_count = len(state.flow.options)
    if work.memory and network.hidden:
        _read_changes(network, work, at(Memory, work.memory).seats[seat])
    else:
        read(network, work)
    return 0


def _chosen(state: StateBase, content: ContentBase, key: int, setting: int) -> tuple[int, float]:
    network, work = network_for(setting, content), Work()
    work.lay_out(network, stack_space(work_size(network)))
    work.memory = at(Networks, setting).memory
    fault = look(network, work, state, content)
    if fault:
        return fault, 0.0
    score(network, work)
    place = pick(network, work, entries.next_key(state, key))
    chance = at(Floats, work.scores).values[place] if network.temperature else 1.0
    return at(Ints, work.choices).values[place], chance


def choose_by_key(state: StateBase, content: ContentBase, key: int, seed: int, setting: int) -> int:
    return _chosen(state, content, key, setting)[0]


def choose_with_chance(
    state: StateBase, content: ContentBase, noise: int, seed: int, setting: int
) -> int:
    key = entries.player_key(None, state, content, noise, seed)
    choice, chance = _chosen(state, content, key, setting)
    return choice | max(1, round(chance * entries.CERTAIN)) << entries.CHANCE_SHIFT


def choose(state: StateBase, content: ContentBase, noise: int, seed: int, setting: int) -> int:
    key = entries.player_key(None, state, content, noise, seed)
    return choose_by_key(state, content, key, seed, setting)


def weigh(state: StateBase, content: ContentBase, setting: int, chances: int, value: int) -> int:
    """Write each legal action's probability, and the chance of a win, where an address is not 0."""
    network, work = network_for(setting, content), Work()
    work.lay_out(network, stack_space(work_size(network)))
    fault = look(network, work, state, content)
    if not fault:
        _report(network, work, 0, chances, value)
    return fault


def _spread(work: Work, row: int) -> None:
    for place in range(work.legal_count):
        action = at(Ints, work.legal).values[place]
        at(Floats, row).values[action] = at(Floats, work.scores).values[place]


def _report(network: Network, work: Work, scores: int, chances: int, value: int) -> None:
    if value:
        at(Floats, value).values[0] = win_chance(network, work)
    if scores or chances:
        score(network, work)
    if scores:
        _spread(work, scores)
    if chances:
        soften(network, work)
        _spread(work, chances)


# Observations that a caller holds


class Rows(Record):
    """The addresses of arrays with a row for each decision. An output at 0 is not written."""

    count: i64
    observations: i64
    observation_size: i64
    masks: i64
    keys: i64
    actions: i64
    scores: i64
    chances: i64
    values: i64


def _row(array: int, row: int, size: int) -> int:
    return array + row * size if array else 0


def _list_legal(work: Work, mask: int, actions: int) -> None:
    """Eight actions at a time, as few are legal."""
    legal, count = at(Ints, work.legal).values, 0
    for first in range(0, actions, 8):
        if first + 8 > actions or at(Words, mask + first).values[0]:
            for action in range(first, min(first + 8, actions)):
                legal[count] = action
                count += at(Flags, mask).values[action] != 0
    work.legal_count = count


def run_rows(rows: Rows, network: Network) -> None:
    work, row_size = Work(), network.actions * FLOAT_SIZE
    work.lay_out(network, stack_space(work_size(network)))
    zero_bytes(work.observation, network.room * FLOAT_SIZE)
    for row in range(rows.count):
        observation = _row(rows.observations, row, rows.observation_size)
        copy_bytes(work.observation, observation, network.features * FLOAT_SIZE)
        _list_legal(work, _row(rows.masks, row, network.actions), network.actions)
        if not work.legal_count:
            continue
        read(network, work)
        if rows.actions:
            score(network, work)
            place = pick(network, work, at(Words, _row(rows.keys, row, 8)).values[0])
            at(Words, _row(rows.actions, row, 8)).values[0] = at(Ints, work.legal).values[place]
        scores, chances = _row(rows.scores, row, row_size), _row(rows.chances, row, row_size)
        _report(network, work, scores, chances, _row(rows.values, row, FLOAT_SIZE))
