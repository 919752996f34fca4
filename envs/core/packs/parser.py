"""Reads a script with Python's parser. Nothing is ever evaluated."""

import ast
import warnings
from functools import reduce

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.vocabulary import (
    Amount,
    Argument,
    Call,
    Condition,
    Effects,
    Expression,
    Flag,
    Ids,
    Name,
    Names,
    Number,
    Operation,
    Parameter,
    Ref,
    Script,
    Vocabulary,
)
from meeplegym.envs.core.terms import LARGEST_NUMBER, Operator

MAX_SCRIPT_LENGTH = 1000
MAX_NESTING = 10

_OPERATORS: dict[type[ast.AST], Operator] = {
    ast.Add: Operator.ADD,
    ast.Sub: Operator.SUBTRACT,
    ast.Mult: Operator.MULTIPLY,
    ast.FloorDiv: Operator.DIVIDE,
    ast.Lt: Operator.LESS,
    ast.LtE: Operator.AT_MOST,
    ast.Gt: Operator.MORE,
    ast.GtE: Operator.AT_LEAST,
    ast.Eq: Operator.EQUAL,
    ast.NotEq: Operator.UNEQUAL,
    ast.And: Operator.AND,
    ast.Or: Operator.OR,
}


def parse_script(text: str, words: Vocabulary, ids: Ids) -> Script:
    """Raises ValueError with the cause."""
    if len(text) > MAX_SCRIPT_LENGTH:
        raise ValueError(f"a script has at most {MAX_SCRIPT_LENGTH} characters")
    if "#" in text:
        raise ValueError("a script cannot hold #")
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(" ".join(text.split())).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(f"cannot read {text!r}: {getattr(error, 'msg', error)}") from None
    nodes = [statement.value for statement in statements if isinstance(statement, ast.Expr)]
    if len(nodes) < len(statements):
        raise ValueError(f"cannot read {text!r}: write words such as `a(1); b(2)`")
    if any(_too_deep(node, 0) for node in nodes):
        raise ValueError(f"a script is nested at most {MAX_NESTING} deep")
    return Script([_Reader(ids).call(node, words) for node in nodes])


def _too_deep(node: ast.AST, above: int) -> bool:
    level = (
        above + isinstance(node, ast.expr) - isinstance(node, ast.List | ast.Name | ast.Constant)
    )
    return level > MAX_NESTING or any(
        _too_deep(child, level) for child in ast.iter_child_nodes(node)
    )


class _Reader:
    def __init__(self, ids: Ids) -> None:
        self._ids = ids

    def call(self, node: ast.expr, words: Vocabulary) -> Call:
        if not isinstance(node, ast.Call):
            node = ast.Call(node, [], [])
        name = _name(node.func)
        if name not in words.words:
            raise ValueError(unknown(f"word among the {words.name}", name, words.words))
        word = words.words[name]
        if len(node.args) > len(word.parameters):
            raise ValueError(f"{name} takes only: {', '.join(word.parameters) or 'nothing'}")
        given = dict(zip(word.parameters, node.args, strict=False))
        for keyword in node.keywords:
            key = str(keyword.arg).lower()
            if key not in word.parameters:
                raise ValueError(unknown(f"parameter of {name}", key, word.parameters))
            if key in given:
                raise ValueError(f"{name} is given {key} twice")
            given[key] = keyword.value
        arguments = {}
        for key, parameter in word.parameters.items():
            if key not in given and parameter.default is None:
                raise ValueError(f"{name} needs {key}")
        for key, value in given.items():
            try:
                arguments[key] = self._argument(value, word.parameters[key])
            except ValueError as error:
                raise ValueError(f"{name}, {key}: {error}") from None
        return Call(word, arguments)

    def _argument(self, node: ast.expr, parameter: Parameter) -> Argument:
        items = node.elts if isinstance(node, ast.List) else [node]
        match parameter:
            case Effects():
                return Script([self.call(item, parameter.words) for item in items])
            case Names():
                return sum({1 << _member(item, parameter) for item in items})
            case Name():
                return _member(node, parameter)
            case Ref():
                return parameter.find(_name(node), self._ids)
            case Flag():
                if _name(node) not in ("true", "false"):
                    raise ValueError(f"expected true or false, found {ast.unparse(node)}")
                return _name(node) == "true"
            case Condition():
                return self._expression(node, parameter.queries)
            case Amount() if _literal(node) is None:
                return self._expression(node, parameter.queries)
        assert isinstance(parameter, Number | Amount)
        return _number(node, parameter.low, parameter.high)

    def _expression(self, node: ast.expr, queries: Vocabulary) -> Expression:
        def combine(operator: Operator, parts: list[ast.expr]) -> Expression:
            operands = [self._expression(part, queries) for part in parts]
            return reduce(lambda left, right: Operation(operator, [left, right]), operands)

        if _literal(node) is not None:
            return _number(node, -LARGEST_NUMBER, LARGEST_NUMBER)
        match node:
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return combine(_OPERATORS[type(op)], [node.left, node.right])
            case ast.BoolOp(values=parts) if len(parts) <= MAX_NESTING:
                return combine(_OPERATORS[type(node.op)], parts)
            case ast.Compare(ops=[test], comparators=[right]) if type(test) in _OPERATORS:
                return combine(_OPERATORS[type(test)], [node.left, right])
            case ast.UnaryOp(op=ast.Not()):
                return Operation(Operator.NOT, [self._expression(node.operand, queries)])
            case ast.UnaryOp(op=ast.USub()):
                return combine(Operator.SUBTRACT, [ast.Constant(0), node.operand])
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _], keywords=[]):
                return combine(Operator[name.upper()], node.args)
            case ast.Name() | ast.Constant() if _name(node) in ("true", "false"):
                return _name(node) == "true"
            case ast.Call() | ast.Name():
                return self.call(node, queries)
        raise ValueError(
            f"cannot read `{ast.unparse(node)}`: use + - * //, min(a, b), max(a, b), "
            "one comparison at a time, and, or, not"
        )


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and (
        node.value is None or isinstance(node.value, str | bool)
    ):
        return str(node.value).lower()
    if not isinstance(node, ast.Name):
        raise ValueError(f"expected a word, found `{ast.unparse(node)}`")
    return node.id.lower()


def _member(node: ast.expr, parameter: Name) -> int:
    if _name(node) not in parameter.members:
        raise ValueError(unknown("name", _name(node), parameter.members))
    return parameter.members[_name(node)]


def _literal(node: ast.expr) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        value = _literal(node.operand)
        return -value if value and isinstance(node.op, ast.USub) else value
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _number(node: ast.expr, low: int, high: int) -> int:
    value = _literal(node)
    if value is None or not low <= value <= high:
        raise ValueError(f"expected a whole number from {low} to {high}, found {ast.unparse(node)}")
    return value
