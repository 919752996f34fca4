"""Card scripts as rules meet them: chains of nodes, whose amounts and conditions are terms."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any, Protocol, TypeVar

from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import Record, i8, i16
from meeplegym.envs.core.script_counts import count_term

LARGEST_NUMBER = 999
FIRST_TERM = LARGEST_NUMBER + 1
"""An amount below this is a plain number. From here on it refers to a term."""
NO_EFFECT = 0
"""The blank first node, which ends every chain and stands for an empty script."""


class Node(Record):
    """One word of a script. A game's `Effect` adds a field for each parameter name."""

    verb: i16
    following: i16
    kept_in: i8
    """The slot of a word that keeps something from one use to the next."""
    pooled: bool


N = TypeVar("N", bound=Node)


class Operator(IntEnum):
    QUERY = 0
    ADD = 1
    SUBTRACT = 2
    MULTIPLY = 3
    DIVIDE = 4
    MIN = 5
    MAX = 6
    LESS = 7
    AT_MOST = 8
    MORE = 9
    AT_LEAST = 10
    EQUAL = 11
    UNEQUAL = 12
    AND = 13
    OR = 14
    NOT = 15


class Term(Record):
    operator: Operator
    left: i16
    """An amount, or for a query its node."""
    right: i16


class Scripts(Protocol):
    """The part of a game's content that holds its scripts."""

    terms: Pile[Term]

    def slot_for(self, call: object, node: int) -> int: ...

    @property
    def effects(self) -> Pile[Any]: ...


def chain(effects: Pile[N], first: int) -> Iterator[N]:
    """The nodes of a script, in order."""
    while first != NO_EFFECT:
        yield effects[first]
        first = effects[first].following


def evaluate(
    amount: int, ask: Callable[..., int], state: Any, content: Scripts, *context: Any
) -> int:
    """The value of an amount or condition.

    `ask(state, content, node, *context)` answers the game's own queries.
    """
    if amount < FIRST_TERM:
        return amount
    value = _term(content.terms[amount - FIRST_TERM], ask, state, content, *context)
    if state.flow.journal:
        count_term(state.flow.journal, amount - FIRST_TERM, value)
    return value


def _term(term: Term, ask: Callable[..., int], state: Any, content: Scripts, *context: Any) -> int:
    if term.operator == Operator.QUERY:
        value = int(ask(state, content, content.effects[term.left], *context))
    else:
        # Calling `evaluate` would make it recursive, and so keep it from being inlined.
        left, right = term.left, term.right
        if left >= FIRST_TERM:
            left = _term(content.terms[left - FIRST_TERM], ask, state, content, *context)
        if right >= FIRST_TERM:
            right = _term(content.terms[right - FIRST_TERM], ask, state, content, *context)
        value = apply_operator(term.operator, left, right)
    return clamp(value, -LARGEST_NUMBER, LARGEST_NUMBER)


def apply_operator(operator: Operator, left: int, right: int) -> int:
    match operator:
        case Operator.ADD:
            return left + right
        case Operator.SUBTRACT:
            return left - right
        case Operator.MULTIPLY:
            return left * right
        case Operator.DIVIDE:
            return left // right if right > 0 else 0
        case Operator.MIN:
            return min(left, right)
        case Operator.MAX:
            return max(left, right)
        case Operator.LESS:
            return left < right
        case Operator.AT_MOST:
            return left <= right
        case Operator.MORE:
            return left > right
        case Operator.AT_LEAST:
            return left >= right
        case Operator.EQUAL:
            return left == right
        case Operator.UNEQUAL:
            return left != right
        case Operator.AND:
            return left != 0 and right != 0
        case Operator.OR:
            return left != 0 or right != 0
    return left == 0
