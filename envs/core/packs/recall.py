"""Reads scripts back out of a content record, so that a pending word can be put in words."""

from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Argument,
    Call,
    Condition,
    Effects,
    Expression,
    Operation,
    Parameter,
    Script,
    Vocabulary,
)
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT, Operator, Scripts


def recall_script(content: Scripts, first: int, words: Vocabulary) -> Script:
    """The inverse of `store_script`, with every argument given."""
    calls = []
    while first != NO_EFFECT:
        calls.append(recall_word(content, first, words))
        first = content.effects[first].following
    return Script(calls)


def recall_word(content: Scripts, node: int, words: Vocabulary) -> Call:
    stored = content.effects[node]
    word = next(word for word in words.words.values() if word.verb == stored.verb)
    given = {
        name: _argument(content, int(getattr(stored, name)), parameter)
        for name, parameter in word.parameters.items()
    }
    return Call(word, given)


def _argument(content: Scripts, value: int, parameter: Parameter) -> Argument:
    if isinstance(parameter, Effects):
        return recall_script(content, value, parameter.words)
    if isinstance(parameter, Amount) and value >= FIRST_TERM:
        # Arithmetic is stored inside the two terms that hold it within its range.
        floored = content.terms[value - FIRST_TERM].left
        value = content.terms[floored - FIRST_TERM].left
    if isinstance(parameter, Amount | Condition):
        return _expression(content, value, parameter.queries)
    return value


def _expression(content: Scripts, amount: int, queries: Vocabulary) -> Expression:
    if amount < FIRST_TERM:
        return amount
    term = content.terms[amount - FIRST_TERM]
    if term.operator == Operator.QUERY:
        return recall_word(content, term.left, queries)
    operands = (term.left,) if term.operator == Operator.NOT else (term.left, term.right)
    return Operation(term.operator, [_expression(content, x, queries) for x in operands])
