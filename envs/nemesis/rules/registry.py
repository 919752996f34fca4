"""The tables in which every chapter of the rules registers its steps and words."""

from collections.abc import Callable
from enum import IntEnum, auto

from meeplegym.envs.core.steps import Steps
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

steps = Steps()


class Pick(IntEnum):
    """What the members of a word's set of choices are."""

    NOTHING = 0
    EXIT = auto()
    PLACE = auto()
    SEAT = auto()
    TARGET = auto()
    OBJECT = auto()
    DECK = auto()
    WOUND = auto()
    POD = auto()
    LETTER = auto()
    SPECIMEN = auto()
    HELD = auto()
    RECIPE = auto()
    QUEST = auto()


Choices = Callable[[State, Content, int, Effect, int], int]
Outcome = Callable[[State, Content, int, Effect, int], None]
CHOICES: dict[int, Choices] = {}
OUTCOMES: dict[int, Outcome] = {}
PICKS: dict[int, Pick] = dict.fromkeys(Verb, Pick.NOTHING)


def can(*verbs: Verb, pick: Pick = Pick.NOTHING) -> Callable[[Choices], Choices]:
    """`(state, content, seat, effect, remote)`: the set of choices that would achieve something.

    A word without a pick gives true or false. `remote` is the place whose action is being taken
    through the computers, or NONE.
    """

    def register(function: Choices) -> Choices:
        CHOICES.update(dict.fromkeys(verbs, function))
        PICKS.update(dict.fromkeys(verbs, pick))
        return function

    return register


def word(*verbs: Verb) -> Callable[[Outcome], Outcome]:
    """`(state, content, seat, effect, pick)`: carry a word out."""

    def register(function: Outcome) -> Outcome:
        OUTCOMES.update(dict.fromkeys(verbs, function))
        return function

    return register
