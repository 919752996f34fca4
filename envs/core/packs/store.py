"""Copies validated rows into a content record."""

from typing import Any

from meeplegym.envs.core.bits import set_of
from meeplegym.envs.core.packs.schema import Fields, Row
from meeplegym.envs.core.packs.source import PackError, Problem
from meeplegym.envs.core.packs.vocabulary import Amount, Argument, Call, Operation, Script
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import ArrayView, Record
from meeplegym.envs.core.terms import FIRST_TERM, NO_EFFECT, Operator, Scripts


def store(content: Scripts, record: Record, fields: Fields) -> None:
    """Copy each column or setting to the record's field of the same name, if it has one.

    A script becomes the number of its first node in `content.effects`. A list goes into a pile
    or an array, or becomes a set of bits if the field is a number.
    """
    for name, value in fields:
        if name not in record._kind.fields:
            continue
        try:
            _store_field(content, record, name, value)
        except (OverflowError, IndexError) as error:
            cause = f"does not fit the engine's room for it ({error})"
            is_row = isinstance(fields, Row)
            problem = fields.problem(name, cause) if is_row else Problem("settings", name, cause)  # type: ignore[attr-defined]
            raise PackError([problem]) from None


def store_rows(content: Scripts, pile: Pile[Any], rows: tuple[Row, ...]) -> None:
    for row in rows:
        store(content, pile.add(), row)


def _store_field(content: Scripts, record: Record, name: str, value: Any) -> None:
    target = getattr(record, name)
    if isinstance(value, Fields):
        store(content, target, value)
    elif isinstance(value, Script):
        setattr(record, name, store_script(content, value))
    elif isinstance(target, Pile):
        for item in value:
            target.push(item)
    elif isinstance(target, ArrayView):
        for index, item in enumerate(value):
            target[index] = item
    elif isinstance(value, tuple):
        setattr(record, name, set_of(value))
    else:
        setattr(record, name, value)


def store_script(content: Scripts, script: Script) -> int:
    following = NO_EFFECT
    for call in reversed(script.calls):
        following = _node(content, call, following)
    return following


def _node(content: Scripts, call: Call, following: int) -> int:
    values = {}
    for name, parameter in call.word.parameters.items():
        value = call[name]
        if isinstance(parameter, Amount) and isinstance(value, Operation | Call):
            floored = Operation(Operator.MAX, [value, parameter.low])
            value = Operation(Operator.MIN, [floored, parameter.high])
        values[name] = _argument(content, value)
    if not content.effects:
        content.effects.add()
    node = content.effects.add()
    node.verb, node.following = call.verb, following
    if call.word.keeps is not None:
        node.kept_in = content.slot_for(call, len(content.effects) - 1)
    for name, number in values.items():
        setattr(node, name, number)
    vars(content).setdefault("_nodes", {})[id(call)] = len(content.effects) - 1
    return len(content.effects) - 1


def node_of(content: Scripts, call: Call) -> int:
    """Where a word of the pack was stored, or NO_EFFECT if the set-up has no use for it."""
    return int(vars(content).get("_nodes", {}).get(id(call), NO_EFFECT))


def _argument(content: Scripts, value: Argument) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, Script):
        return store_script(content, value)
    if isinstance(value, Call):
        operator, operands = Operator.QUERY, [_node(content, value, NO_EFFECT)]
    else:
        operator, operands = value.operator, [_argument(content, x) for x in value.operands]
    term = content.terms.add()
    term.operator = operator
    term.left, term.right = (*operands, 0)[:2]
    return FIRST_TERM + len(content.terms) - 1
