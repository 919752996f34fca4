"""Writes a parsed script back out as text that parses to the same script."""

from meeplegym.envs.core.packs.schema import Rows
from meeplegym.envs.core.packs.vocabulary import (
    Argument,
    Call,
    Name,
    Names,
    Operation,
    Parameter,
    Ref,
    Script,
)
from meeplegym.envs.core.terms import Operator

_FORMS = {
    Operator.ADD: "({} + {})",
    Operator.SUBTRACT: "({} - {})",
    Operator.MULTIPLY: "({} * {})",
    Operator.DIVIDE: "({} // {})",
    Operator.MIN: "min({}, {})",
    Operator.MAX: "max({}, {})",
    Operator.LESS: "({} < {})",
    Operator.AT_MOST: "({} <= {})",
    Operator.MORE: "({} > {})",
    Operator.AT_LEAST: "({} >= {})",
    Operator.EQUAL: "({} == {})",
    Operator.UNEQUAL: "({} != {})",
    Operator.AND: "({} and {})",
    Operator.OR: "({} or {})",
    Operator.NOT: "(not {})",
}


def as_text(script: Script, pack: Rows) -> str:
    def write(part: Argument | str, parameter: Parameter | None = None) -> str:
        if isinstance(part, Script):
            return f"[{', '.join(map(write, part.calls))}]"
        if isinstance(part, Operation):
            return _FORMS[part.operator].format(*map(write, part.operands))
        if isinstance(part, Call):
            given = (f"{k}={write(v, part.word.parameters[k])}" for k, v in part.given.items())
            return f"{part.word.name}({', '.join(given)})" if part.given else part.word.name
        if isinstance(part, int) and isinstance(parameter, Name):
            listed = ", ".join(parameter.named(part))
            if isinstance(parameter, Names):
                return f"[{listed}]"
            return repr(listed) if listed in ("and", "or", "not") else listed
        if isinstance(part, int) and isinstance(parameter, Ref):
            return repr(pack.rows[parameter.table][part].id)
        return str(part)

    return "; ".join(map(write, script.calls))
