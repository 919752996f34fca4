"""The tables in which every chapter of the rules registers its steps and words."""

from collections.abc import Callable
from enum import IntEnum, auto

from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.steps import Steps
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb

steps = Steps()
scripts = Interpreter(steps, Op.EFFECT)


def run_script(state: State, seat: int, script: int) -> None:
    state.then(Frame(op=Op.EFFECT, seat=seat, node=script))


def always_offer(op: Op, *answers: Act) -> None:
    """Give a question the same answers in every position."""

    @steps.offers(op)
    def offer_answers(state: State, content: Content, frame: Frame) -> None:
        for answer in answers:
            state.offer(answer)


class Pick(IntEnum):
    """What a word's choices are: the actions of one kind, or stand-ins for items."""

    NOTHING = Act.DONE
    EXIT = Act.EXIT
    PLACE = Act.PLACE
    SEAT = Act.SEAT
    TARGET = Act.TARGET
    OBJECT = Act.OBJECT
    DECK = Act.DECK
    WOUND = Act.WOUND
    POD = Act.POD
    LETTER = Act.LETTER
    SPECIMEN = Act.SPECIMEN
    HELD = len(Act)
    RECIPE = auto()
    QUEST = auto()


PICK_ACTS = {pick: Act(pick) if pick < len(Act) else Act.ITEM for pick in Pick}


Choices = Callable[[State, Content, int, Effect, int], int]
Outcome = Callable[[State, Content, int, Effect, int], None]
CHOICES: dict[int, Choices] = {}
OUTCOMES: dict[int, Outcome] = {}
PICKS: dict[int, Pick] = dict.fromkeys(Verb, Pick.NOTHING)


def can(*verbs: IntEnum, pick: Pick = Pick.NOTHING) -> Callable[[Choices], Choices]:
    """`(state, content, seat, effect, remote)`: the set of choices that would achieve something.

    A word without a pick gives true or false. `remote` is the place whose action is being taken
    through the computers, or NONE.
    """

    def register(function: Choices) -> Choices:
        CHOICES.update(dict.fromkeys(verbs, function))
        PICKS.update(dict.fromkeys(verbs, pick))
        return function

    return register


def word(*verbs: IntEnum) -> Callable[[Outcome], Outcome]:
    """`(state, content, seat, effect, pick)`: carry a word out."""

    def register(function: Outcome) -> Outcome:
        OUTCOMES.update(dict.fromkeys(verbs, function))
        return function

    return register
