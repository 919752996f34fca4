"""The market, and modules joining a station."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.goods import Goods
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    EVERY_ROW,
    MARKET_SLOTS,
    MAX_CARRIED,
    ROWS,
    Perk,
    Track,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rules.moons import lose_moon
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, discounted, pay
from meeplegym.envs.andromedas_edge.rules.perks import fire
from meeplegym.envs.andromedas_edge.rules.registry import offer_among, steps
from meeplegym.envs.andromedas_edge.rules.tracks import Step
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import MODULES
from meeplegym.envs.core.bits import bit, each
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class WithModule(Frame, stored_in="item subject"):
    op: Op = Op.ACTIVATE
    module: int
    host: int = NONE
    """Whose station it is on."""


def top_module(state: State, row: int) -> int:
    deck = state.module_decks[row]
    if not deck:
        return NONE
    state.buried[row] = min(state.buried[row], len(deck) - 1)
    return deck.pop()


def bury(state: State, content: Content, module: int) -> None:
    row = content.modules[module].row
    state.module_decks[row].insert(0, module)
    state.buried[row] += 1
    state.emit(events.BURIES, NONE, module)


def refill_market(state: State) -> None:
    for row in range(ROWS):
        column, filled = state.market[row], 0
        for slot in range(MARKET_SLOTS):
            if column[slot] != NONE:
                column[filled] = column[slot]
                filled += 1
        for slot in range(filled, MARKET_SLOTS):
            column[slot] = top_module(state, row)


@steps.does(Op.REFILL)
def refill(state: State, content: Content, frame: Frame) -> None:
    if not any(waiting.op == Op.REFILL for waiting in state.frames):
        refill_market(state)


def market_slot(state: State, content: Content, module: int) -> int:
    column = state.market[content.modules[module].row]
    return next(slot for slot in range(MARKET_SLOTS) if column[slot] == module)


def take_from_market(state: State, content: Content, module: int) -> None:
    state.market[content.modules[module].row][market_slot(state, content, module)] = NONE


def on_sale(state: State, content: Content, seat: Seat, rows: int) -> Iterator[tuple[int, Goods]]:
    """The modules in some columns that a player may take, with their prices."""
    discount = state.players[seat].perks[Perk.MODULE_DISCOUNT]
    for row in each(rows):
        for slot in range(MARKET_SLOTS):
            module = state.market[row][slot]
            if module != NONE and content.allows(MODULES, module, seat):
                price = content.prices[row][slot]
                yield module, discounted(price, discount) if discount else price


def module_price(state: State, content: Content, seat: Seat, module: int) -> Goods:
    price = content.prices[content.modules[module].row][market_slot(state, content, module)]
    return discounted(price, state.players[seat].perks[Perk.MODULE_DISCOUNT])


def rows_sold(player: Player, effect: Effect) -> int:
    open_field = effect.verb == Verb.FIELD and player.perks[Perk.OPEN_FIELDS]
    return EVERY_ROW if open_field else effect.tracks


def gain_module(state: State, content: Content, seat: Seat, module: int) -> None:
    player, data = state.players[seat], content.modules[module]
    columns = min(size for size in player.row_sizes)
    player.modules.add(module)
    player.row_sizes[data.row] += 1
    state.emit(events.GAINS_MODULE, seat, module)
    state.note_used(MODULES, module, seat)
    if seat == content.unity_seat:
        state.then(Step(seat=seat, track=data.row))
        return
    if data.row == Track.INDUSTRY:
        state.then(WithModule(op=Op.INSERT, seat=seat, module=module))
    state.then(Step(seat=seat, track=data.row))
    if data.damaged:
        player.damaged.add(module)
        fire(state, content, seat, Trigger.DAMAGED_MODULE_GAINED, subject=module)
    if min(size for size in player.row_sizes) > columns:
        fire(state, content, seat, Trigger.COLUMN_COMPLETED)


def right_of(state: State, player: Player, module: int) -> int:
    return next((other for other in player.modules if state.fittings[other].left == module), NONE)


@steps.offers(Op.INSERT)
def offer_neighbours(state: State, content: Content, frame: Frame) -> None:
    for module in state.players[frame.seat].modules:
        if module == content.cores[Track.INDUSTRY] or state.fittings[module].left != NONE:
            state.offer(Act.MODULE, module)


@steps.takes(Op.INSERT)
def insert(state: State, content: Content, frame: WithModule, act: Act, left: int) -> None:
    right = right_of(state, state.players[frame.seat], left)
    state.fittings[frame.module].left = left
    if right != NONE:
        parted = state.fittings[right]
        lose_moon(state, frame.seat, parted.shared)
        parted.left, parted.shared = frame.module, NONE


@steps.offers(Op.BUY, Op.BUY_ANOTHER, Op.GAIN_MODULE)
def offer_market(state: State, content: Content, frame: Frame) -> None:
    if frame.op == Op.BUY_ANOTHER:
        state.offer(Act.PASS)
    for module, price in on_sale(state, content, frame.seat, frame.among):
        if frame.op == Op.GAIN_MODULE or can_pay(state, content, frame.seat, price):
            state.offer(Act.MODULE, module)
            state.note_offered(MODULES, module, frame.seat)


@steps.takes(Op.BUY, Op.BUY_ANOTHER, Op.GAIN_MODULE)
def buy(state: State, content: Content, frame: Frame, act: Act, module: int) -> None:
    seat = frame.seat
    if act == Act.PASS:
        state.then(Frame(op=Op.BURY, seat=seat, among=frame.among))
        return
    if frame.op != Op.GAIN_MODULE:
        pay(state, content, seat, module_price(state, content, seat, module))
    take_from_market(state, content, module)
    gain_module(state, content, seat, module)
    if frame.op == Op.BUY and content.effects[frame.node].verb == Verb.FIELD:
        state.then(Frame(op=Op.BUY_ANOTHER, seat=seat, among=frame.among))
    if frame.op != Op.BUY_ANOTHER:
        state.then(Op.REFILL, seat)


@steps.offers(Op.BURY)
def offer_burial(state: State, content: Content, frame: Frame) -> None:
    for row in each(frame.among):
        for module in state.market[row]:
            if module != NONE:
                state.offer(Act.MODULE, module)


@steps.takes(Op.BURY)
def bury_unsold(state: State, content: Content, frame: Frame, act: Act, module: int) -> None:
    take_from_market(state, content, module)
    bury(state, content, module)


def stocked_decks(state: State, rows: int) -> int:
    return sum(bit(row) for row in each(rows) if state.module_decks[row])


offer_among(Act.TRACK, Op.TOP_MODULE, Op.FLUSH)


@steps.takes(Op.TOP_MODULE)
def take_top_module(state: State, content: Content, frame: Frame, act: Act, row: int) -> None:
    module = top_module(state, row)
    if content.allows(MODULES, module, frame.seat):
        gain_module(state, content, frame.seat, module)
    else:
        bury(state, content, module)


@steps.takes(Op.FLUSH)
def flush(state: State, content: Content, frame: Frame, act: Act, row: int) -> None:
    for module in state.market[row]:
        if module != NONE:
            take_from_market(state, content, module)
            bury(state, content, module)
    refill_market(state)


def reserve_modules(state: State, seat: Seat, row: int, modules: int) -> None:
    reserved, deck = state.players[seat].reserved, state.module_decks[row]
    for _ in range(min(modules, len(deck) - state.buried[row], MAX_CARRIED - len(reserved))):
        reserved.insert_sorted(deck.pop())


def offer_modules(state: State, content: Content, seat: Seat, modules: Pile[int]) -> None:
    for module in modules:
        if content.allows(MODULES, module, seat):
            state.offer(Act.MODULE, module)
            state.note_offered(MODULES, module, seat)


@steps.offers(Op.GAIN_RESERVED)
def offer_reserved(state: State, content: Content, frame: Frame) -> None:
    offer_modules(state, content, frame.seat, state.players[frame.seat].reserved)


@steps.takes(Op.GAIN_RESERVED)
def gain_reserved(state: State, content: Content, frame: Frame, act: Act, module: int) -> None:
    state.players[frame.seat].reserved.remove(module)
    gain_module(state, content, frame.seat, module)
