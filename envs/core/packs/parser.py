"""Reads a script with Python's parser. Nothing is ever evaluated."""

import ast
import keyword as python
import re
import warnings
from functools import reduce

from meeplegym.envs.core.bits import set_of
from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.spelling import keyword, plain, quoted, read_truth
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
_FORM = "write words with their arguments in brackets, such as `a(1); b(2, to=c)`"
# A game may use Python's own words, such as `pass` and `from`. They are parsed with a suffix.
_PYTHON_WORDS = frozenset(python.kwlist) - {"and", "or", "not"}
_RESERVED = re.compile(rf"\b({'|'.join(sorted(_PYTHON_WORDS))})\b")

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
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(_as_python(text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(f"cannot read {quoted(text)}: {_syntax_fault(error)}") from None
    nodes: list[ast.expr] = []
    for statement in statements:
        if not isinstance(statement, ast.Expr):
            raise ValueError(f"cannot read {quoted(text)}: {_FORM}")
        value = statement.value
        nodes += value.elts if isinstance(value, ast.Tuple | ast.List) else [value]
    if any(_too_deep(node, 0, 0) for node in nodes):
        raise ValueError(f"a script is nested at most {MAX_NESTING} deep")
    return Script([_Reader(ids).call(node, words) for node in nodes])


def _as_python(text: str) -> str:
    text = plain(text).removesuffix(".")
    if "#" in text:
        raise SyntaxError("a script cannot hold #")
    if enclosed := re.fullmatch(r'"([^"]*)"', text):
        text = enclosed[1]
    lines = (" ".join(line.split()) for line in text.splitlines())
    return _RESERVED.sub(r"\1_", "\n".join(lines))


def _syntax_fault(error: Exception) -> str:
    cause = str(getattr(error, "msg", error))
    if "positional argument follows" in cause:
        return "after one argument with a name, all need names"
    if not cause or cause.startswith("invalid syntax") or not isinstance(error, SyntaxError):
        return _FORM
    return cause


def _too_deep(node: ast.AST, above: int, steps: int) -> bool:
    """Words and operators count. `steps` also counts brackets, which bounds the recursion."""
    level = above
    if isinstance(node, ast.BoolOp):
        level += len(node.values) - 1
    elif isinstance(node, ast.expr):
        level += not isinstance(node, ast.List | ast.Name | ast.Constant)
    if level > MAX_NESTING or steps > 4 * MAX_NESTING:
        return True
    return any(_too_deep(child, level, steps + 1) for child in ast.iter_child_nodes(node))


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
        for named in node.keywords:
            key = str(named.arg)
            key = key if key in word.parameters else _unreserved(key)
            if key not in word.parameters:
                raise ValueError(unknown(f"parameter of {name}", key, word.parameters))
            if key in given:
                raise ValueError(f"{name} is given {key} twice")
            given[key] = named.value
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
        items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
        match parameter:
            case Effects():
                return Script([self.call(item, parameter.words) for item in items])
            case Names():
                return set_of(_member(item, parameter) for item in items)
            case Name():
                return _member(node, parameter)
            case Ref():
                return parameter.find(_name(node), self._ids)
            case Flag():
                return read_truth(ast.unparse(node))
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
            case ast.BoolOp(values=parts):
                return combine(_OPERATORS[type(node.op)], parts)
            case ast.Compare(ops=[test], comparators=[right]) if type(test) in _OPERATORS:
                return combine(_OPERATORS[type(test)], [node.left, right])
            case ast.UnaryOp(op=ast.Not()):
                return Operation(Operator.NOT, [self._expression(node.operand, queries)])
            case ast.UnaryOp(op=ast.USub()):
                return combine(Operator.SUBTRACT, [ast.Constant(0), node.operand])
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _], keywords=[]):
                return combine(Operator[name.upper()], node.args)
            case ast.Name(id="true" | "false" as truth):
                return truth == "true"
            case ast.Constant(value=float()):
                raise ValueError(f"expected a whole number, found {ast.unparse(node)}")
            case ast.Call() | ast.Name():
                return self.call(node, queries)
        raise ValueError(
            f"cannot read `{ast.unparse(node)}`: use + - * //, min(a, b), max(a, b), "
            "one comparison at a time, and, or, not"
        )


def _unreserved(name: str) -> str:
    return name[:-1] if name.endswith("_") and name[:-1] in _PYTHON_WORDS else name


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return _unreserved(keyword(node.value))
    if not isinstance(node, ast.Name):
        raise ValueError(f"expected a word, found `{ast.unparse(node)}`")
    return _unreserved(node.id)


def _member(node: ast.expr, parameter: Name) -> int:
    if _name(node) not in parameter.members:
        raise ValueError(unknown("name", _name(node), parameter.members))
    return parameter.members[_name(node)]


def _literal(node: ast.expr) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        value = _literal(node.operand)
        return -value if value and isinstance(node.op, ast.USub) else value
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return int(node.value) if node.value % 1 == 0 else None
    return None


def _number(node: ast.expr, low: int, high: int) -> int:
    value = _literal(node)
    if value is None or not low <= value <= high:
        raise ValueError(f"expected a whole number from {low} to {high}, found {ast.unparse(node)}")
    return value
