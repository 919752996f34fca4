"""A small game that uses every part of the core: a pack, scripts, a secret reaction, an automa.

Two players share a deck. On a turn one plays an attack card or rests, and the other may answer an
attack with a reaction. Whoever runs out of health loses.
"""

from enum import IntEnum, auto
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from meeplegym.envs.core.actions import ActionKind
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.events import NUMBER, Events
from meeplegym.envs.core.features import Features
from meeplegym.envs.core.game import Game, Rules, Seating
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.metrics import Metrics
from meeplegym.envs.core.options import Options
from meeplegym.envs.core.packs import vocabulary as kinds
from meeplegym.envs.core.packs.schema import Card, Schema, Settings, Table, between
from meeplegym.envs.core.packs.store import store, store_rows
from meeplegym.envs.core.packs.vocabulary import Script, Vocabulary
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import Steps, best_option
from meeplegym.envs.core.terms import NO_EFFECT, Node, chain, evaluate

SEATS = ("player_0", "player_1")
MAX_CARDS, MAX_DECK, MAX_HAND, MAX_HEALTH = 16, 64, 8, 40

# Content

Kind = IntEnum("Kind", "ATTACK REACTION", start=0)
Who = IntEnum("Who", "ME FOE", start=0)
Verb = IntEnum("Verb", "DAMAGE HEAL WHEN HEALTH HAND")

QUERIES = Vocabulary("queries", "Numbers that a card can look up.")
QUERIES.add(Verb.HEALTH, "the health of {target}", target=kinds.Name(Who))
QUERIES.add(Verb.HAND, "the hand size of {target}", target=kinds.Name(Who))
EFFECTS = Vocabulary("effects", "What a card does.")
EFFECTS.add(
    Verb.DAMAGE,
    "deal {amount} damage[ to {target}]",
    amount=kinds.Amount(0, 20, QUERIES),
    target=kinds.Name(Who, default=Who.FOE),
)
EFFECTS.add(Verb.HEAL, "heal {amount}", amount=kinds.Amount(0, 20, QUERIES))
EFFECTS.add(
    Verb.WHEN,
    "if {condition}, {then}[; otherwise {otherwise}]",
    condition=kinds.Condition(QUERIES),
    then=kinds.Effects(EFFECTS),
    otherwise=kinds.Effects(EFFECTS, optional=True),
)


class DuelSettings(Settings):
    health: Annotated[
        tuple[Annotated[int, between(1, MAX_HEALTH)], ...], Field(min_length=2, max_length=2)
    ]
    hand_size: Annotated[int, between(1, MAX_HAND)]
    turn_limit: Annotated[int, between(1, 100)]


class CardRow(Card):
    copies: Annotated[int, between(0, 4)] = 1
    kind: Kind
    effect: Annotated[Script, EFFECTS]


CARDS = Table("cards", CardRow, MAX_CARDS, "The shared deck.")


class Effect(Node):
    amount: i16
    target: Who
    condition: i16
    then: i16
    otherwise: i16


class CardData(Record):
    copies: i8
    kind: Kind
    effect: i16


class Content(ContentBase):
    health: Annotated[list[i8], 2]
    hand_size: i8
    turn_limit: i8
    cards: Annotated[Pile[CardData], MAX_CARDS]
    effects: Annotated[Pile[Effect], 256]


class DuelOptions(Options):
    automated: tuple[Literal["player_0", "player_1"], ...] = Field((), description="Automa seats.")


def fill(content, pack, options):
    store(content, content, pack.settings)
    store_rows(content, content.cards, pack[CARDS])


# State

Act = IntEnum("Act", "PASS CARD", start=0)
Luck = IntEnum("Luck", "DECK", start=0)
End = IntEnum("End", "KNOCKOUT TURN_LIMIT", start=0)


class Op(IntEnum):
    DRAW = auto()
    TURN = auto()
    REACT = auto()
    EFFECT = auto()
    END_TURN = auto()


class Frame(Record):
    op: Op
    seat: i8
    node: i16


class Player(Record):
    health: i8
    hand: Annotated[Pile[i8], MAX_HAND]


class State(StateBase):
    frames: Annotated[Pile[Frame], 32]
    turn: i8
    players: Annotated[list[Player], 2]
    deck: Annotated[Pile[i8], MAX_DECK]
    discards: Annotated[Pile[i8], MAX_DECK]

    def then(self, op: Op, seat: int, node: int = NO_EFFECT) -> None:
        frame = self.frames.add()
        frame.op, frame.seat, frame.node = op, seat, node


# Rules

events = Events()
DRAWS = events.add("{seat} draws {0}.", CARDS, veiled="{seat} draws a card.")
PLAYS = events.add("{seat} plays {0}.", CARDS)
HEALTH_IS = events.add("{seat} has {0} health.", NUMBER)
steps = Steps()


def set_up(state, content):
    for card, data in enumerate(content.cards):
        for _ in range(data.copies if content.includes(CARDS, card) else 0):
            state.deck.push(card)
    state.deck.shuffle(state.stream(Luck.DECK))
    for seat, player in enumerate(state.players):
        player.health = content.health[seat]
        state.then(Op.DRAW, seat)
    state.then(Op.TURN, 0)
    state.then(Op.END_TURN, 0)


@steps.does(Op.DRAW)
def draw(state, content, frame):
    hand = state.players[frame.seat].hand
    while len(hand) < content.hand_size and (state.deck or state.discards):
        if not state.deck:
            state.deck.take_all(state.discards)
            state.deck.shuffle(state.stream(Luck.DECK))
        state.emit(DRAWS, frame.seat, state.deck.top, to=bit(frame.seat))
        hand.insert_sorted(state.deck.pop())


@steps.offers(Op.TURN)
@steps.offers(Op.REACT, silent=Act.PASS)
def offer_cards(state, content, frame):
    kind = Kind.ATTACK if frame.op == Op.TURN else Kind.REACTION
    state.offer(Act.PASS)
    for card in state.players[frame.seat].hand:
        if content.cards[card].kind == kind and content.allows(CARDS, card, frame.seat):
            state.offer(Act.CARD, card)
            state.note_offered(CARDS, card, frame.seat)


@steps.takes(Op.TURN, Op.REACT)
def play(state, content, frame, act, card):
    if act == Act.PASS:
        return
    state.players[frame.seat].hand.remove(card)
    state.discards.insert_sorted(card)
    state.emit(PLAYS, frame.seat, card)
    state.note_used(CARDS, card, frame.seat)
    if frame.op == Op.TURN:
        state.then(Op.REACT, 1 - frame.seat)
    state.then(Op.EFFECT, frame.seat, content.cards[card].effect)


def ask(state, content, query, seat):
    player = state.players[seat if query.target == Who.ME else 1 - seat]
    return player.health if query.verb == Verb.HEALTH else len(player.hand)


def change_health(state, seat, change):
    player = state.players[seat]
    player.health = max(0, min(MAX_HEALTH, player.health + change))
    state.emit(HEALTH_IS, seat, player.health)


@steps.does(Op.EFFECT)
def resolve(state, content, frame):
    if frame.node == NO_EFFECT:
        return
    effect, seat = content.effects[frame.node], frame.seat
    amount = evaluate(effect.amount, ask, state, content, seat)
    match effect.verb:
        case Verb.DAMAGE:
            change_health(state, seat if effect.target == Who.ME else 1 - seat, -amount)
        case Verb.HEAL:
            change_health(state, seat, amount)
        case Verb.WHEN:
            holds = evaluate(effect.condition, ask, state, content, seat)
            state.then(Op.EFFECT, seat, effect.then if holds else effect.otherwise)
    state.then(Op.EFFECT, seat, effect.following)


@steps.does(Op.END_TURN)
def end_turn(state, content, frame):
    state.turn += 1
    standing = sum(bit(seat) for seat, player in enumerate(state.players) if player.health > 0)
    if standing.bit_count() < len(state.players):
        state.finish(End.KNOCKOUT, standing, drawers=0 if standing else EVERYONE)
    elif state.turn >= content.turn_limit:
        state.finish(End.TURN_LIMIT, 0, drawers=EVERYONE)
    else:
        state.then(Op.DRAW, frame.seat)
        state.then(Op.TURN, 1 - frame.seat)
        state.then(Op.END_TURN, 1 - frame.seat)


def automa(state, content):
    return state.flow.options.top


def worth(state, content, act, card, noise):
    if act == Act.PASS:
        return 0.0
    first = content.cards[card].effect
    hits = sum(effect.verb == Verb.DAMAGE for effect in chain(content.effects, first))
    return 1 + hits + noise.uniform() / 2


def heuristic(state, content, style, noise):
    return best_option(worth, state, content, noise)


# What seats see

WHOSE = Axis("whose", Who)
features = Features()
PROMPT = features.add("prompt", "What is being asked.", Axis("question", ("turn", "react")))
HEALTH = features.add("health", "Health.", WHOSE, scale=MAX_HEALTH)
HAND = features.add("hand", "Copies in your hand.", CARDS, scale=4)
DISCARDS = features.add("discards", "Copies discarded.", CARDS, scale=4)
TURN = features.add("turn", "Turns played.", scale=100)


def observe(state, content, seat, view):
    if state.is_asked(seat):
        view.flag(PROMPT, state.frames.top.op == Op.REACT)
    view.put(HEALTH, state.players[seat].health, Who.ME)
    view.put(HEALTH, state.players[1 - seat].health, Who.FOE)
    view.put(TURN, state.turn)
    for card in state.players[seat].hand:
        view.add(HAND, 1, card)
    for card in state.discards:
        view.add(DISCARDS, 1, card)


def resample(state, content, seat, luck):
    hand = state.players[1 - seat].hand
    held = len(hand)
    state.deck.take_all(hand)
    state.deck.reshuffle(luck)
    for _ in range(held):
        hand.insert_sorted(state.deck.pop())


def render(state, setup, seat):
    names = CARDS.words(setup.pack)
    return "\n".join(
        f"{SEATS[other]}: {player.health} health; "
        + (", ".join(names[c] for c in player.hand) if seat in (other, NONE) else "hand hidden")
        for other, player in enumerate(state.players)
    )


def progress(state, content, seat):
    return (state.players[seat].health - state.players[1 - seat].health) / MAX_HEALTH


metrics = Metrics()
ROUNDS = metrics.add("rounds", "Turns played.")
HEALTH_LEFT = metrics.add("health", "Health at the end.", per_seat=True)


def measure(state, content, report):
    report.put(ROUNDS, state.turn)
    for seat, player in enumerate(state.players):
        report.put(HEALTH_LEFT, player.health, seat)


def check(state, content):
    for card, data in enumerate(content.cards):
        held = sum(player.hand.count(card) for player in state.players)
        found = held + state.deck.count(card) + state.discards.count(card)
        assert found == (data.copies if content.includes(CARDS, card) else 0), "a card is lost"
    assert all(0 <= p.health <= MAX_HEALTH for p in state.players), "health is out of range"


GAME = Game(
    name="duel",
    title="Duel",
    summary="Two players trade blows from a shared deck.",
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
        automa=automa,
    ),
    max_seats=len(SEATS),
    options=DuelOptions,
    seating=lambda options: Seating(SEATS, options.automated),
    schema=Schema(DuelSettings, [CARDS], Path(__file__).with_name("duel_pack")),
    fill=fill,
    actions=[ActionKind(Act.PASS, "Play nothing."), ActionKind(Act.CARD, "Play a card.", CARDS)],
    features=features,
    events=events,
    metrics=metrics,
    end_reasons=End,
    render=render,
    prompt=lambda state, setup: "Attack?" if state.frames.top.op == Op.TURN else "React?",
    heuristic=heuristic,
    setups={"default": {}, "solo": {"automated": ["player_1"]}},
)
