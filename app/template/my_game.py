"""My Game: a small card game, to be turned into yours.

Each round a die is rolled for a prize, and the players in turn play a card face up. The first of
the strongest cards takes the prize, and its player leads the next round. Every card also scores
its own points. Players draw back up, and the highest score after the last round wins.

The manual is docs/adding-a-game.md, and docs/kit.md describes every `kit` name.
"""

from enum import IntEnum
from pathlib import Path
from typing import Annotated

from meeplegym.envs import kit

# Records have fixed sizes, so everything has a limit, and the pack is held to it.
MAX_PLAYERS, MAX_CARDS, MAX_COPIES, MAX_HAND, MAX_ROUNDS = 4, 16, 6, 6, 20
MAX_DECK = MAX_CARDS * MAX_COPIES
DIE_SIDES = 6


# What users may change: the pack in the folder `pack`, and the options.


class Settings(kit.Settings):
    rounds: Annotated[int, kit.between(1, MAX_ROUNDS)]
    """How many rounds a game has."""
    hand_size: Annotated[int, kit.between(1, MAX_HAND)]
    """Players draw up to this many cards."""


class CardRow(kit.Card):
    copies: Annotated[int, kit.between(0, MAX_COPIES)] = 1
    """How many are in the deck."""
    strength: Annotated[int, kit.between(0, 9)]
    """The strongest card of a round takes the prize."""
    points: Annotated[int, kit.between(0, 9)] = 0
    """What playing it scores."""


CARDS = kit.Table("cards", CardRow, MAX_CARDS, "The shared deck.")


class Options(kit.Options):
    players: int = kit.Field(2, ge=2, le=MAX_PLAYERS, description="How many play.")


# The content is those same numbers, as the compiled rules read them.


class Card(kit.Record):
    copies: kit.i8
    strength: kit.i8
    points: kit.i8


class Content(kit.ContentBase):
    rounds: kit.i8
    hand_size: kit.i8
    cards: Annotated[kit.Pile[Card], MAX_CARDS]


def fill(content: Content, pack: kit.Pack, options: Options) -> None:
    kit.store(content, content, pack.settings)
    kit.store_rows(content, content.cards, pack[CARDS])


# The state is all that changes in a game, pending work included.

Op = IntEnum("Op", "START_ROUND PLAY END_ROUND")
Act = IntEnum("Act", "PLAY", start=0)
Luck = IntEnum("Luck", "DECK DIE", start=0)
End = IntEnum("End", "LAST_ROUND", start=0)


class Frame(kit.FrameBase):
    op: Op
    seat: kit.i8 = kit.NONE


class Player(kit.Record):
    score: kit.i16
    hand: Annotated[kit.Pile[kit.i8], MAX_HAND]


class State(kit.StateBase):
    frames: Annotated[kit.Pile[Frame], MAX_PLAYERS + 1]
    round: kit.i8
    prize: kit.i8
    to_beat: kit.i8
    """The strength of the round's strongest card so far, or NONE."""
    leader: kit.i8
    """Who played that card."""
    players: Annotated[list[Player], MAX_PLAYERS]
    deck: Annotated[kit.Pile[kit.i8], MAX_DECK]
    discards: Annotated[kit.Pile[kit.i8], MAX_DECK]


# The rules. These are compiled, so they use numbers and records, not strings, dicts or sets.

steps, events = kit.Steps(), kit.Events()
ROLLED = events.add("Round {0}: the prize is {1}.", kit.NUMBER, kit.NUMBER)
DRAWS = events.add("{seat} draws {0}.", CARDS, veiled="{seat} draws a card.")
PLAYS = events.add("{seat} plays {0}.", CARDS)
TAKES = events.add("{seat} takes the prize of {0}.", kit.NUMBER)


def copies_in_game(content: Content, card: int) -> int:
    return content.cards[card].copies if content.includes(CARDS, card) else 0


def set_up(state: State, content: Content) -> None:
    for card in range(len(content.cards)):
        for _ in range(copies_in_game(content, card)):
            state.deck.push(card)
    state.deck.shuffle(state.stream(Luck.DECK))
    state.then(Op.START_ROUND)


@steps.does(Op.START_ROUND)
def start_round(state: State, content: Content, frame: Frame) -> None:
    state.round += 1
    state.prize, state.to_beat = state.stream(Luck.DIE).roll(DIE_SIDES), kit.NONE
    state.emit(ROLLED, kit.NONE, state.round, state.prize)
    for seat in kit.clockwise(kit.Seats.below(content.seats), state.leader):
        draw_up(state, content, seat)
        state.then(Op.PLAY, seat)
    state.then(Op.END_ROUND)


def draw_up(state: State, content: Content, seat: int) -> None:
    hand = state.players[seat].hand
    while len(hand) < content.hand_size and (state.deck or state.discards):
        if not state.deck:
            state.deck.shuffle_in(state.discards, state.stream(Luck.DECK))
        state.emit(DRAWS, seat, state.deck.top, to=kit.bit(seat))
        hand.insert_sorted(state.deck.pop())


@steps.offers(Op.PLAY)
def offer_cards(state: State, content: Content, frame: Frame) -> None:
    for card in state.players[frame.seat].hand:
        if content.allows(CARDS, card, frame.seat):
            state.offer(Act.PLAY, card)
            state.note_offered(CARDS, card, frame.seat)


@steps.takes(Op.PLAY)
def play_card(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    player, printed = state.players[frame.seat], content.cards[card]
    player.hand.remove(card)
    state.discards.insert_sorted(card)
    state.emit(PLAYS, frame.seat, card)
    state.note_used(CARDS, card, frame.seat)
    player.score += printed.points
    if printed.strength > state.to_beat:
        state.to_beat, state.leader = printed.strength, frame.seat


@steps.does(Op.END_ROUND)
def end_round(state: State, content: Content, frame: Frame) -> None:
    if state.to_beat != kit.NONE:
        state.players[state.leader].score += state.prize
        state.emit(TAKES, state.leader, state.prize)
    if state.round < content.rounds:
        state.then(Op.START_ROUND)
        return
    best, leaders = max(player.score for player in state.players), kit.NOBODY
    for seat in range(content.seats):
        if state.players[seat].score == best:
            leaders = kit.with_member(leaders, seat)
    if kit.several(leaders):
        state.finish(End.LAST_ROUND, kit.NOBODY, drawers=leaders)
    else:
        state.finish(End.LAST_ROUND, leaders)


def check(state: State, content: Content) -> None:
    """What must always hold. The checked engine tests it after every step."""
    for card in range(len(content.cards)):
        held = sum(player.hand.count(card) for player in state.players)
        found = held + state.deck.count(card) + state.discards.count(card)
        assert found == copies_in_game(content, card), "a card is lost or doubled"


# What agents know. This is compiled too.

PLACE = kit.Axis("place", range(MAX_PLAYERS))
features = kit.Features()
ROUNDS_LEFT = features.add("rounds_left", "Rounds after this one.", scale=MAX_ROUNDS)
PRIZE = features.add("prize", "This round's prize.", scale=DIE_SIDES)
TO_BEAT = features.add("to_beat", "The strength to beat, or -1.", scale=9)
LEADER = features.add("leader", "Who leads, clockwise from you.", PLACE)
SCORE = features.add("score", "Scores, clockwise from yours.", PLACE, scale=50)
HAND = features.add("hand", "Copies in your hand.", CARDS, scale=MAX_COPIES)
DISCARDS = features.add("discards", "Copies discarded.", CARDS, scale=MAX_COPIES)


def observe(state: State, content: Content, seat: int, view: kit.View) -> None:
    view.put(ROUNDS_LEFT, content.rounds - state.round)
    view.put(PRIZE, state.prize)
    view.put(TO_BEAT, state.to_beat)
    view.flag(LEADER, content.offset(seat, state.leader))
    for other in range(content.seats):
        view.put(SCORE, state.players[other].score, content.offset(seat, other))
    for card in state.players[seat].hand:
        view.add(HAND, 1, card)
    for card in state.discards:
        view.add(DISCARDS, 1, card)


def resample(state: State, content: Content, seat: int, luck: kit.Stream) -> None:
    """Deal afresh what this seat cannot know. Dice that are still to be rolled need nothing."""
    held = [0] * MAX_PLAYERS
    for rival in kit.rivals(seat, content.seats):
        held[rival] = kit.pool_hand(state.players[rival].hand, state.deck)
    state.deck.reshuffle(luck)
    for rival in kit.rivals(seat, content.seats):
        kit.deal_hand(state.players[rival].hand, state.deck, held[rival])


def progress(state: State, content: Content, seat: int) -> float:
    """How well a seat stands, from -1 to 1. Training rewards its changes."""
    best_rival = max(state.players[rival].score for rival in kit.rivals(seat, content.seats))
    return (state.players[seat].score - best_rival) / 20


def worth(state: State, content: Content, act: int, card: int) -> float:
    printed = content.cards[card]
    chance = 0.5 + printed.strength / 20 if printed.strength > state.to_beat else 0.0
    return printed.points + chance * state.prize - printed.strength / 3


def heuristic(state: State, content: Content, style: int, noise: kit.Stream) -> int:
    """The agent `heuristic`, for the seat `state.flow.seat`. A game may leave it out."""
    return kit.best_option(worth, state, content)


metrics = kit.Metrics()
ROUNDS = metrics.add("rounds", "Rounds played.")
FINAL_SCORE = metrics.add("score", "The final score.", per_seat=True)


def measure(state: State, content: Content, report: kit.Report) -> None:
    report.put(ROUNDS, state.round)
    for seat in range(content.seats):
        report.put(FINAL_SCORE, state.players[seat].score, seat)


# What people read. This is ordinary Python.


def render(state: State, setup: kit.Setup, viewer: int) -> str:
    """The table as one seat sees it. The viewer NONE sees every secret."""
    names = CARDS.words(setup.pack)
    lines = [f"Round {state.round} of {setup.content.rounds}. The prize is {state.prize}."]
    if state.to_beat != kit.NONE:
        lines.append(f"{setup.seat_names[state.leader]} leads with strength {state.to_beat}.")
    for seat, name in enumerate(setup.seat_names):
        player = state.players[seat]
        hand = kit.counted(len(player.hand), "card")
        if viewer in (seat, kit.NONE):
            hand = kit.joined(names[card] for card in player.hand) or hand
        lines.append(f"{name}: {kit.counted(player.score, 'point')}; {hand}")
    return "\n".join(lines)


def prompt(state: State, setup: kit.Setup) -> str:
    return "Which card do you play?"


GAME = kit.Game(
    name="my_game",
    title="My Game",
    summary="Play cards from a hidden hand to take a prize that a die sets.",
    rules=kit.Rules(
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
    max_seats=MAX_PLAYERS,
    options=Options,
    seating=lambda options: kit.Seating(kit.player_names(options.players)),
    schema=kit.Schema(Settings, [CARDS], Path(__file__).with_name("pack")),
    fill=fill,
    actions=[kit.ActionKind(Act.PLAY, "Play a card from your hand.", CARDS)],
    features=features,
    events=events,
    metrics=metrics,
    end_reasons=End,
    render=render,
    prompt=prompt,
    heuristic=heuristic,
    setups={"default": {}, "full_table": {"players": MAX_PLAYERS}},
)
