"""Writes a parsed script back out: as the script that it is, or in plain words."""

import re

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.packs.schema import Rows
from meeplegym.envs.core.packs.vocabulary import (
    Argument,
    Call,
    Flag,
    Name,
    Names,
    Operation,
    Parameter,
    Ref,
    Script,
)
from meeplegym.envs.core.terms import Operator

_FORMS = {
    Operator.ADD: ("({} + {})", "{} plus {}"),
    Operator.SUBTRACT: ("({} - {})", "{} minus {}"),
    Operator.MULTIPLY: ("({} * {})", "{} times {}"),
    Operator.DIVIDE: ("({} // {})", "{} divided by {}"),
    Operator.MIN: ("min({}, {})", "the lesser of {} and {}"),
    Operator.MAX: ("max({}, {})", "the greater of {} and {}"),
    Operator.LESS: ("({} < {})", "{} is under {}"),
    Operator.AT_MOST: ("({} <= {})", "{} is at most {}"),
    Operator.MORE: ("({} > {})", "{} is over {}"),
    Operator.AT_LEAST: ("({} >= {})", "{} is at least {}"),
    Operator.EQUAL: ("({} == {})", "{} is {}"),
    Operator.UNEQUAL: ("({} != {})", "{} is not {}"),
    Operator.AND: ("({} and {})", "{} and {}"),
    Operator.OR: ("({} or {})", "{} or {}"),
    Operator.NOT: ("(not {})", "it is not so that {}"),
}
_ARITHMETIC = (Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE)


def _names(value: int, parameter: Name) -> list[str]:
    members = parameter.members.items()
    if isinstance(parameter, Names):
        return [name for name, member in members if has(value, member)]
    return [name for name, member in members if member == value][:1]


def as_text(script: Script, pack: Rows) -> str:
    """Text that parses to the same script."""

    def write(part: Argument | str, parameter: Parameter | None = None) -> str:
        if isinstance(part, Script):
            return f"[{', '.join(map(write, part.calls))}]"
        if isinstance(part, Operation):
            return _FORMS[part.operator][0].format(*map(write, part.operands))
        if isinstance(part, Call):
            given = (f"{k}={write(v, part.word.parameters[k])}" for k, v in part.given.items())
            return f"{part.word.name}({', '.join(given)})" if part.given else part.word.name
        if isinstance(part, int) and isinstance(parameter, Name):
            listed = ", ".join(_names(part, parameter))
            if isinstance(parameter, Names):
                return f"[{listed}]"
            return repr(listed) if listed in ("and", "or", "not") else listed
        if isinstance(part, int) and isinstance(parameter, Ref):
            return repr(pack.rows[parameter.table][part].id)
        return str(part)

    return "; ".join(map(write, script.calls))


def in_words(script: Script, pack: Rows) -> str:
    """What a script does, for a player."""

    def say(part: Argument, parameter: Parameter | None = None) -> str:
        if isinstance(part, Script):
            return ", then ".join(map(say, part.calls)) or "nothing"
        if isinstance(part, Operation):
            text = _FORMS[part.operator][1].format(*map(say, part.operands))
            return f"({text})" if part.operator in _ARITHMETIC else text
        if isinstance(part, Call):
            return sentence(part)
        if isinstance(parameter, Name):
            return " or ".join(_names(part, parameter)).replace("_", " ") or "any"
        if isinstance(parameter, Ref):
            return pack.rows[parameter.table][part].name if part >= 0 else "any"
        return "" if isinstance(parameter, Flag) else str(part)

    def sentence(call: Call) -> str:
        parameters = call.word.parameters

        def optional(match: re.Match[str]) -> str:
            named = re.findall(r"{(\w+)}", match[1])
            return match[1] if any(call[k] != parameters[k].default for k in named) else ""

        template = re.sub(r"\[(.*?)]", optional, call.word.meaning)
        return template.format(**{name: say(call[name], kind) for name, kind in parameters.items()})

    sentences = (say(call) for call in script.calls)
    return " ".join(f"{text[:1].upper()}{text[1:]}." for text in sentences)
