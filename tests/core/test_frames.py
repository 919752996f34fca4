"""Named frames, sets, turn order and the script runner mean the same on every engine."""

from enum import IntEnum
from types import SimpleNamespace
from typing import Annotated

import pytest

from meeplegym.envs.compiler.program import Entry
from meeplegym.envs.compiler.values import CompileError
from meeplegym.envs.core import bits, knowledge
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.intrinsics import address_of
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import NONE, i8, i16
from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.seats import Seats, clockwise, next_in_turn, rivals
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.core.terms import Node
from meeplegym.envs.runtime import scheduler
from meeplegym.envs.runtime.engine import Mode, Unit

Op = IntEnum("Op", "WALK PAY NOTE SCRIPT MAY EITHER END")
Act = IntEnum("Act", "NO YES BRANCH", start=0)
Verb = IntEnum("Verb", "SAY LATER MAY EITHER WHEN")
MODES = pytest.mark.parametrize("mode", Mode)


class Frame(FrameBase):
    op: Op
    seat: i8 = NONE
    node: i16 = 0
    first: i8 = 0
    second: i8 = 0


class Walk(Frame, stored_in="first second"):
    op: Op = Op.WALK
    place: int
    steps: int = 3


class Pay(Frame, stored_in="second"):
    op: Op = Op.PAY
    place: int


class Effect(Node):
    amount: i16
    then: i16
    otherwise: i16

    def branch(self, number):
        return self.otherwise if number else self.then


class Content(ContentBase):
    effects: Annotated[Pile[Effect], 16]


class State(StateBase):
    said: Annotated[Pile[i16], 32]
    frames: Annotated[Pile[Frame], 8]


steps = Steps()
scripts = Interpreter(steps, Op.SCRIPT)
RULES = SimpleNamespace(steps=steps, frame=Frame, automa=None, most_steps=1000)


def both(state, content, frame):
    return 0b11


scripts.add_may(Op.MAY, Act.NO, Act.YES, yes=Act.YES)
scripts.add_either(Op.EITHER, Act.BRANCH, both)


@steps.does(Op.NOTE)
def note(state, content, frame: Frame):
    state.said.push(frame.seat)


@steps.does(Op.WALK)
def walk(state, content, frame: Walk):
    frame.first += 1  # the two names are one field
    state.said.push(frame.place * 10 + frame.steps)
    note(state, content, frame)
    if frame.steps > 2:
        state.carry_on(Op.WALK, frame).steps -= 1


@steps.does(Op.PAY)
def pay(state, content, frame: Pay):
    state.said.push(frame.place * 10 + frame.first)


@steps.does(Op.END)
def end(state, content, frame):
    state.finish(0, 0)


def word(state, content, frame, effect):
    match effect.verb:
        case Verb.SAY:
            state.said.push(effect.amount)
        case Verb.LATER:
            state.then(Op.NOTE, effect.amount)
        case Verb.WHEN:
            scripts.branch(state, frame, effect, effect.amount)
        case _:
            state.carry_on(Op.MAY if effect.verb == Verb.MAY else Op.EITHER, frame)


@steps.does(Op.SCRIPT)
def run_script(state, content, frame):
    scripts.run(state, content, frame, word)


def said(mode, rule, *numbers, effects=()):
    state, content = State(), Content()
    for values in ((0,) * 5, *effects):
        node = content.effects.add()
        node.verb, node.following, node.amount, node.then, node.otherwise = values
    unit = Unit("a test", {"f": Entry(rule, (), State, Content)}, mode, cached=False)
    result = unit.calls["f"](address_of(state), address_of(content), *(*numbers, 0, 0, 0)[:3])
    if result < 0:
        unit.fail(result, "a test")
    return list(state.said)


def play_out(state, content):
    state.then(Op.END)
    scheduler.put_in_order(RULES, state)
    scheduler.run(RULES, state, content)


def schedule(state, content):
    state.then(Walk(seat=2, place=4))
    state.then(Pay(place=7))
    state.said.push(Pay.of(state.frames.top).place)
    state.then(Op.NOTE)
    state.then(Op.NOTE, 5)
    play_out(state, content)


@MODES
def test_a_step_gets_the_arguments_that_were_scheduled_in_their_order(mode):
    assert said(mode, schedule) == [7, 53, 2, 62, 2, 70, NONE, 5]


def forgets(state, content):
    state.then(Walk(seat=1))


def misspells(state, content):
    state.then(Pay(place=1, steps=2))


@pytest.mark.parametrize(("rule", "cause"), [(forgets, "needs.*place"), (misspells, "no.*steps")])
def test_a_wrong_argument_is_refused(rule, cause):
    with pytest.raises(CompileError, match=rf"test_frames.py:\d+.*{cause}"):
        said(Mode.FAST, rule)
    with pytest.raises(TypeError, match=cause):
        rule(State(), Content())


@pytest.mark.parametrize("stored_in", ["", "first", "first first", "first third"])
def test_each_argument_needs_a_field_of_its_own(stored_in):
    with pytest.raises(TypeError, match="stored_in must name"):

        class Wrong(Frame, stored_in=stored_in):
            one: int
            other: int


def scripted(state, content, answer, branch):
    state.then(Frame(op=Op.SCRIPT, seat=0, node=1))
    play_out(state, content)
    for choice in (option(answer, 0), option(Act.BRANCH, branch)):
        scheduler.take(RULES, state, content, scheduler.legal(state, choice))
        scheduler.run(RULES, state, content)


@MODES
def test_a_script_waits_for_its_own_work_and_choices(mode):
    effects = [
        (Verb.LATER, 2, 1, 0, 0),
        (Verb.SAY, 3, 2, 0, 0),
        (Verb.MAY, 4, 0, 7, 0),
        (Verb.EITHER, 5, 0, 7, 8),
        (Verb.WHEN, 6, 0, 7, 8),
        (Verb.SAY, 0, 3, 0, 0),
        (Verb.SAY, 0, 70, 0, 0),
        (Verb.SAY, 0, 80, 0, 0),
    ]
    assert said(mode, scripted, Act.YES, 1, effects=effects) == [1, 2, 70, 80, 80, 3]
    assert said(mode, scripted, Act.NO, 0, effects=effects) == [1, 2, 70, 80, 3]


def orders(state, content, members):
    for member in clockwise(members, 2, 4):
        state.said.push(member)
    for seat in rivals(1, 4):
        state.said.push(seat)
    state.said.push(next_in_turn(Seats.only(0) | Seats.only(3), 3))
    state.said.push(next_in_turn(Seats.below(6), 5))
    for member in bits.each_from_last(bits.after(bits.without(members, 3), 0)):
        state.said.push(member)


@MODES
def test_turn_order_goes_round_the_table_and_then_to_those_without_a_seat(mode):
    members = bits.set_of([0, 1, 3, 4, 6])
    assert said(mode, orders, members) == [3, 0, 1, 4, 6, 2, 3, 0, 0, 0, 6, 4, 1]


def redeal(state, content, seed, swap):
    luck, hand, shown, deck = Stream(), scratch_pile(8), scratch_pile(4), scratch_pile(8)
    luck.position = seed
    for card in range(6):
        state.said.push(knowledge.face_down(card ^ swap if card < 2 else card, card == 3))
    knowledge.redeal_unseen(state.said, 0, luck)
    for card in range(6):
        (hand if card < 3 else deck).push(card)
    shown.push(1)
    secret = knowledge.pool_hand(hand, deck, shown)
    knowledge.redeal_deck(deck, luck, buried=1)
    knowledge.deal_hand(hand, deck, secret)
    state.said.extend(hand)
    state.said.extend(deck)


def test_only_unseen_cards_are_dealt_afresh_and_where_they_were_leaves_no_trace():
    worlds = [said(Mode.INTERPRETED, redeal, seed) for seed in range(30)]
    assert said(Mode.CHECKED, redeal, 7, 1) == worlds[7]
    for world in worlds:
        row, hand, deck = world[:6], world[6:9], world[9:]
        assert sorted(map(knowledge.face, row)) == sorted(hand + deck) == list(range(6))
        assert row[3] == knowledge.face_down(3, 1) and 1 in hand and deck[0] == 3
    assert {knowledge.face(world[0]) for world in worlds} == {0, 1, 2, 4, 5}
    assert {card for world in worlds for card in world[6:9]} == {0, 1, 2, 4, 5}
