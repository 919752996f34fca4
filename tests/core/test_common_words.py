"""Chance, counters, charges and durations, in a duel whose cards may use them."""

import dataclasses
from collections import Counter
from enum import IntEnum
from typing import Annotated

import pytest

import meeplegym as mg
from meeplegym.envs.core.common_words import CommonWords
from meeplegym.envs.core.events import Events
from meeplegym.envs.core.limits import MAX_SLOTS
from meeplegym.envs.core.packs import vocabulary as kinds
from meeplegym.envs.core.packs.schema import Card, Schema, Table
from meeplegym.envs.core.packs.store import store_rows
from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.core.terms import chain, evaluate
from meeplegym.envs.runtime.position import Position
from meeplegym.envs.runtime.setup import Setup

from support import duel
from support.duel import Act, Op

Verb = IntEnum(
    "Verb",
    "HEAL CHANCE ROLL ADD_COUNTERS SPEND_COUNTERS CHARGES ONCE_PER_GAME FOR_ROUNDS AFTER_ROUNDS "
    "ROLLED COUNTERS",
)
QUERIES, EFFECTS = kinds.Vocabulary("queries", ""), kinds.Vocabulary("effects", "")
EFFECTS.add(Verb.HEAL, "heal {amount}", amount=kinds.Amount(0, 20, QUERIES))
events = Events(duel.events)
COMMON = CommonWords(Verb, Verb, events)
COMMON.declare(EFFECTS, QUERIES)
steps = Steps()
scripts = Interpreter(steps, Op.EFFECT)


class Row(Card):
    effect: Annotated[kinds.Script, EFFECTS]


CARDS = Table("cards", Row, duel.MAX_CARDS, "")


def fill(content, pack, options):
    store_rows(content, content.cards, pack[CARDS])


def set_up(state, content):
    state.then(Op.TURN, 0)


@steps.offers(Op.TURN)
def offer(state, content, frame):
    state.offer(Act.PASS)
    for card in range(len(content.cards)):
        state.offer(Act.CARD, card)


@steps.takes(Op.TURN)
def play(state, content, frame, act, card):
    """Seat 0 plays any card as often as it likes. A pass begins a new round."""
    if act == Act.CARD:
        state.then(Op.EFFECT, 0, content.cards[card].effect)
    else:
        for script, slot in COMMON.due(state, content, 0):
            state.turn = COMMON.row_of(content, slot, CARDS)
            state.then(Op.EFFECT, 0, script)
    state.then(Op.TURN, 0)


def ask(state, content, query):
    return COMMON.answer(state, query, 0)


def word(state, content, frame, effect):
    amount = evaluate(effect.amount, ask, state, content)
    if effect.verb in COMMON.effect_verbs:
        scripts.go_on(state, frame, COMMON.carry_out(state, effect, 0, amount))
    else:
        state.players[0].health += amount


@steps.does(Op.EFFECT)
def run(state, content, frame):
    scripts.run(state, content, frame, word)


def worth(state, content, script: int) -> float:
    total = 0.0
    for effect in chain(content.effects, script):
        amount = evaluate(effect.amount, ask, state, content)
        common = effect.verb in COMMON.effect_verbs
        total += COMMON.price(state, content, effect, 0, amount, 0.25, worth) if common else amount
    return total


def first_card_worth(state, content, seat):
    return worth(state, content, content.cards[0].effect) / 10


GAME = dataclasses.replace(
    duel.GAME,
    name="common_duel",
    rules=dataclasses.replace(
        duel.GAME.rules, steps=steps, set_up=set_up, progress=first_card_worth
    ),
    schema=Schema(tables=[CARDS]),
    fill=fill,
    events=events,
)


@pytest.fixture(params=["checked", "interpreted"])
def deal(request, tmp_path):
    def deal(*texts, seed=0):
        (tmp_path / "pack.toml").write_text('format = 1\ngame = "common_duel"\nname = "words"')
        rows = (f'c{n},Card {n},"{text}"' for n, text in enumerate(texts))
        (tmp_path / "cards.csv").write_text("\n".join(["id,name,effect", *rows]))
        position = Position(Setup(GAME, tmp_path, engine=request.param, observation="full"))
        position.reset(seed, 0)
        return position

    return deal


def healed(position, *moves):
    """What each move heals. A number plays that card, and "round" begins a new round."""
    gains = []
    for move in moves:
        position.state.players[0].health = 0
        position.step(position.setup.action_names.index("pass") if move == "round" else 1 + move)
        gains.append(position.state.players[0].health)
    return gains


def test_chance_comes_up_as_often_as_it_says(deal):
    position = deal("chance(30, heal(1), otherwise=heal(2))", "chance(0, heal(1))")
    counts = Counter(healed(position, *[0] * 1000))
    assert counts.keys() == {1, 2} and 250 < counts[1] < 350
    assert not any(healed(position, *[1] * 300))


def test_a_die_is_rolled_once_for_all_the_words_that_read_it(deal):
    counts = Counter(healed(deal("roll(4, [heal(rolled), heal(rolled * 2)])"), *[0] * 400))
    assert counts.keys() == {3, 6, 9, 12} and min(counts.values()) > 65


def test_counters_belong_to_a_card_unless_they_are_pooled(deal):
    own = "spend_counters(2, heal(5), otherwise=add_counters(1))"
    position = deal(own, own, "add_counters(3, pooled=yes)", "heal(counters(pooled=yes))")
    assert healed(position, 0, 1, 0, 2, 0, 0, 1, 1, 2, 3) == [0, 0, 0, 0, 5, 0, 0, 5, 0, 6]
    assert "player_0's counters on Card 1 now stand at 2." in position.log.read_by(1)
    group = position.setup.feature_groups["kept"]
    kept = dict(zip(group.labels[0], position.observe(1)[0][group.slice][1::6], strict=True))
    expected = {"cards.c0.counters": 1 / 9, "cards.c1.counters": 0, "pooled_counters": 6 / 14}
    assert kept == pytest.approx(expected)


def test_charges_run_out_for_good(deal):
    position = deal("charges(2, heal(3), otherwise=heal(1))", "once_per_game(heal(4)); heal(1)")
    assert healed(position, 0, 1, "round", 0, 0, 1) == [3, 5, 0, 3, 1, 1]


def test_an_effect_lasts_or_waits_its_rounds(deal):
    position = deal("for_rounds(3, heal(1))", "after_rounds(2, heal(10))")
    assert healed(position, 0, 1, "round", 1, *["round"] * 3) == [1, 0, 1, 0, 11, 10, 0]
    assert position.state.turn == 1


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("chance(25, heal(8), otherwise=heal(4))", 5, 5),
        ("roll(6, heal(rolled))", 3.5, 3.5),
        ("once_per_game(heal(4))", 4, 0),
        ("spend_counters(2, heal(5), otherwise=add_counters(2))", 0.5, 4.5),
        ("for_rounds(2, heal(2))", 3.7, 2),
        ("after_rounds(1, heal(2))", 1.7, 0),
    ],
)
def test_a_price_is_what_the_word_would_do_now(deal, text, before, after):
    position = deal(text)
    start = bytes(position.data)
    assert position.progress()[0] * 10 == pytest.approx(before) and position.data == start
    healed(position, 0)
    assert position.progress()[0] * 10 == pytest.approx(after)


def test_a_pack_that_keeps_too_much_is_refused_at_its_card(deal):
    thrice = "; ".join(["once_per_game(heal(1))"] * 3)
    with pytest.raises(mg.InputError, match=rf"c{MAX_SLOTS // 3}.*effect.*at most {MAX_SLOTS}"):
        deal(*[thrice] * 12)
