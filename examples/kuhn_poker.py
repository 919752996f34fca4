"""Kuhn poker as a meeplegym game, with no edit to the package.

Each of two players antes one chip and is dealt one of three cards. They may bet one more chip.
"""

from enum import IntEnum
from typing import Annotated

import meeplegym as mg
from meeplegym.envs.kit import (
    NONE,
    ActionKind,
    Axis,
    Events,
    Features,
    Game,
    Metrics,
    Options,
    Pile,
    Record,
    Report,
    Rules,
    Schema,
    Seating,
    Setup,
    StateBase,
    Steps,
    Stream,
    View,
    i8,
    option,
)
from meeplegym.envs.kit import ContentBase as Content

Card = IntEnum("Card", "JACK QUEEN KING", start=0)
Act = IntEnum("Act", "PASS BET", start=0)
End = IntEnum("End", "FOLD SHOWDOWN", start=0)
Op = IntEnum("Op", "TURN")
DECK, MOST_MOVES = 0, 3


class Frame(Record):
    op: Op
    seat: i8


class State(StateBase):
    frames: Annotated[Pile[Frame], 1]
    cards: Annotated[Pile[i8], len(Card)]
    """Each player's card, then the one left over."""
    moves: Annotated[Pile[i8], MOST_MOVES]

    def ask(self, seat: int) -> None:
        frame = self.frames.add()
        frame.op, frame.seat = Op.TURN, seat


steps, events, features, metrics = Steps(), Events(), Features(), Metrics()
MOVES = events.add("{seat}: {0}.", Axis("move", Act))
CARD = features.add("card", "Your card.", Axis("card", Card))
MOVE = features.add("move", "The moves so far.", Axis("turn", range(MOST_MOVES)), Axis("move", Act))
ROUNDS = metrics.add("rounds", "Moves made.")


def set_up(state: State, content: Content) -> None:
    for card in Card:
        state.cards.push(card)
    state.cards.shuffle(state.stream(DECK))
    state.ask(0)


@steps.offers(Op.TURN)
def offer_moves(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    state.offer(Act.BET)


@steps.takes(Op.TURN)
def move(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    other, before = 1 - frame.seat, state.moves.top if state.moves else NONE
    state.moves.push(act)
    state.emit(MOVES, frame.seat, act)
    if before == Act.BET and act == Act.PASS:
        pay(state, End.FOLD, other, chips=1)
    elif before == act:
        pay(state, End.SHOWDOWN, int(state.cards[1] > state.cards[0]), chips=1 + act)
    else:
        state.ask(other)


def pay(state: State, reason: End, winner: int, chips: int) -> None:
    state.finish(reason, 1 << winner)
    state.flow.rewards[winner], state.flow.rewards[1 - winner] = chips, -chips


def observe(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(CARD, state.cards[seat])
    for turn, act in enumerate(state.moves):
        view.flag(MOVE, turn, act)


def resample(state: State, content: Content, seat: int, luck: Stream) -> None:
    own = state.cards.take(seat)
    state.cards.reshuffle(luck)
    state.cards.insert(seat, own)


def progress(state: State, content: Content, seat: int) -> float:
    return 0.0


def measure(state: State, content: Content, report: Report) -> None:
    report.put(ROUNDS, len(state.moves))


def check(state: State, content: Content) -> None:
    assert all(card in state.cards for card in Card), "a card is missing"


def bet_on_kings(state: State, content: Content, style: int, noise: Stream) -> int:
    return option(Act.BET if state.cards[state.flow.seat] == Card.KING else Act.PASS)


def render(state: State, setup: Setup, seat: int) -> str:
    held = [Card(state.cards[own]).name for own in (0, 1) if seat in (own, NONE)]
    return " ".join([*held, *(Act(act).name for act in state.moves)]).lower()


GAME = Game(
    name="kuhn_poker",
    title="Kuhn poker",
    summary="Poker with three cards and one bet.",
    rules=Rules(
        state=State,
        frame=Frame,
        content=Content,
        steps=steps,
        set_up=set_up,
        observe=observe,
        resample=resample,
        progress=progress,
        measure=measure,
        check=check,
    ),
    max_seats=2,
    options=Options,
    seating=lambda options: Seating(("player_0", "player_1")),
    schema=Schema(),
    fill=lambda content, pack, options: None,
    actions=[ActionKind(Act.PASS, "Check or fold."), ActionKind(Act.BET, "Bet or call.")],
    features=features,
    events=events,
    metrics=metrics,
    end_reasons=End,
    render=render,
    prompt=lambda state, setup: "Pass or bet?",
    heuristic=bet_on_kings,
)

if __name__ == "__main__":
    mg.register(GAME)
    results = mg.simulate("kuhn_poker", agents=["heuristic", "random"], games=100_000)
    print(
        "Chips a game:",
        dict(zip(results.seats, results.rewards.mean(axis=0).tolist(), strict=True)),
    )
