"""Puts a parsed script in plain words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from meeplegym.envs.core.packs.schema import Rows
from meeplegym.envs.core.packs.templates import Phrase, blanks, filled, trimmed
from meeplegym.envs.core.packs.vocabulary import (
    NOT_ANY,
    SOME,
    Amount,
    Argument,
    Call,
    Comparison,
    Condition,
    Effects,
    Flag,
    Name,
    Number,
    Operation,
    Ref,
    Script,
)
from meeplegym.envs.core.terms import Operator
from meeplegym.envs.core.wording import capitalised, joined, words

_RELATIONS = {
    # Its words, the relation that denies it, and the one with its sides swapped.
    Operator.LESS: ("less than", Operator.AT_LEAST, Operator.MORE),
    Operator.AT_MOST: ("at most", Operator.MORE, Operator.AT_LEAST),
    Operator.MORE: ("more than", Operator.AT_MOST, Operator.LESS),
    Operator.AT_LEAST: ("at least", Operator.LESS, Operator.AT_MOST),
    Operator.EQUAL: ("exactly", Operator.UNEQUAL, Operator.EQUAL),
    Operator.UNEQUAL: ("not", Operator.EQUAL, Operator.UNEQUAL),
}
_SUMS = (Operator.ADD, Operator.SUBTRACT)
_COUNT = re.compile(r"(the|your) number of (.*)")
_STATEMENT = re.compile(r"(?:(?!\bthat\b).)*?\b(is|are|has|have)\b")
_DENIALS = {"is": "is not", "are": "are not", "has": "does not have", "have": "do not have"}
_LETTERS = "NMKJHG"


def in_words(script: Script, pack: Rows) -> str:
    """What a script does, for a player."""
    return " ".join(f"{capitalised(_Speaker(pack).clause(call))}." for call in script.calls)


def _is_compound(call: Call) -> bool:
    return any(isinstance(part, Script) and part for part in call.given.values())


@dataclass
class _Speaker:
    pack: Rows

    # Words

    def clause(self, call: Call) -> str:
        """A computed amount is a letter that the end of the clause explains, or "for each"."""
        template, kinds = self._template(call), call.word.parameters
        numbers = {name for name in blanks(template) if isinstance(kinds[name], Number | Amount)}
        computed = [name for name in kinds if name in numbers and not self._is_short(call[name])]
        if not computed or _is_compound(call):
            return self._fill(call, template)
        if len(numbers) == 1 and (rate := self._rate(call[computed[0]])):
            return self._fill(call, template, {computed[0]: self._number(rate[0])}) + rate[1]
        if len(numbers) == 1 and (bonus := self._with_bonus(call[computed[0]])):
            return self._fill(call, template, {computed[0]: self._number(bonus[0])}) + bonus[1]
        letters = dict(zip(computed, _LETTERS, strict=False))
        meanings = (f"{letter} is {self._amount(call[name])}" for name, letter in letters.items())
        stand_ins = {name: Phrase([letter], True, True) for name, letter in letters.items()}
        return f"{self._fill(call, template, stand_ins)}, where {joined(meanings)}"

    def _template(self, call: Call, comparison: Comparison | None = None) -> str:
        """With a comparison it is empty, unless the game has its own words for that."""
        word = call.word
        reworded = word.reword(call, comparison) if word.reword else None
        given = [name for name, kind in word.parameters.items() if call[name] != kind.default]
        return trimmed(reworded or ("" if comparison else word.meaning), given, word.flags)

    def _fill(self, call: Call, template: str, stand_ins: dict[str, Phrase] | None = None) -> str:
        def phrase_for(name: str) -> Phrase:
            part, kind = call[name], call.word.parameters[name]
            if stand_ins and name in stand_ins:
                return stand_ins[name]
            if isinstance(part, Script) and isinstance(kind, Effects):
                is_last = template.endswith((f"{{{name}}}", f"{{{name}:they}}"))
                is_heading = call.word.name not in kind.words.words
                return Phrase([self._sequence(part, is_last, is_heading)])
            if isinstance(kind, Condition):
                return Phrase([self._condition(part)])
            if isinstance(part, int) and isinstance(kind, Name):
                members = [kind.members[member] for member in kind.named(part)]
                items = [kind.words.get(member, words(member)) for member in members] or ["any"]
                return Phrase(items, items == ["you"] or any(m in kind.plural for m in members))
            if isinstance(part, int) and isinstance(kind, Ref):
                return Phrase([self.pack.rows[kind.table][part].name if part >= 0 else "any"])
            return Phrase([""]) if isinstance(kind, Flag) else self._number(part)

        return filled(template, phrase_for)

    def _sequence(self, script: Script, is_last: bool, is_heading: bool) -> str:
        """What follows a word that holds a script must not read as a part of that script."""
        text = self.clause(script.calls[0]) if script else "do nothing"
        for before, call in zip(script.calls, script.calls[1:], strict=False):
            apart = ". Then " if is_last and is_heading else "; and after all that, "
            text += (apart if _is_compound(before) else ", then ") + self.clause(call)
        return f"({text})" if not is_last and any(map(_is_compound, script.calls)) else text

    # Amounts

    def _is_short(self, part: Argument) -> bool:
        """A plain number, or a query with a one-word name such as X."""
        return " " not in self._amount(part)

    def _number(self, part: Argument) -> Phrase:
        text = self._amount(part)
        return Phrase([text if self._is_short(part) else f"({text})"], part not in (1, -1), True)

    def _query(self, call: Call) -> str:
        return self._fill(call, self._template(call))

    def _rate(self, part: Argument, limit: str = ", up to {} in all") -> tuple[int, str] | None:
        """An amount that is so much for each of something, with the words for the rest."""
        if isinstance(part, Call):
            count = _COUNT.fullmatch(self._query(part))
            return (1, f" for each of {count[1]} {count[2]}") if count else None
        if isinstance(part, Operation) and len(part.operands) == 2:
            for number, other in (part.operands, part.operands[::-1]):
                if isinstance(number, int) and (rate := self._rate(other, limit)):
                    if part.operator == Operator.MULTIPLY and isinstance(other, Call):
                        return number, rate[1]
                    if part.operator == Operator.MIN and 0 < rate[0] < number:
                        return rate[0], rate[1] + limit.format(number)
        return None

    def _with_bonus(self, part: Argument) -> tuple[Argument, str] | None:
        """An amount that is a plain one plus a rate, with the words for the rest."""
        match part:
            case Operation(Operator.ADD, [0, extra]):
                return self._rate(extra)
            case Operation(Operator.ADD, [base, extra]) if self._is_short(base):
                rate = self._rate(extra, " (up to {} more)")
                if rate and rate[0] > 0 and not (isinstance(base, int) and base < 0):
                    return base, f", plus {rate[0]}{rate[1]}"
        return None

    def _amount(self, part: Argument) -> str:
        if isinstance(part, Call) and not self._statement(part):
            return self._query(part)
        if isinstance(part, int):
            return str(int(part))
        match part:
            case Operation(Operator.SUBTRACT, [0, right]):
                return f"minus {self._operand(right)}"
            case Operation(Operator.ADD | Operator.SUBTRACT as operator, [left, right]):
                is_sum = isinstance(left, Operation) and left.operator in _SUMS
                start = self._amount(left) if is_sum else self._operand(left)
                is_product = isinstance(right, Operation) and right.operator == Operator.MULTIPLY
                end = self._amount(right) if is_product else self._operand(right)
                return f"{start} {'plus' if operator == Operator.ADD else 'minus'} {end}"
            case Operation(Operator.MULTIPLY, [2, other] | [other, 2]):
                return f"twice {self._operand(other)}"
            case Operation(Operator.MULTIPLY, [right, int() as left] | [left, right]):
                return f"{self._operand(left)} times {self._operand(right)}"
            case Operation(Operator.DIVIDE, [left, 2]):
                return f"half of {self._operand(left)}, rounded down"
            case Operation(Operator.DIVIDE, [left, right]):
                return f"{self._operand(left)} divided by {self._operand(right)}, rounded down"
            case Operation(Operator.MIN | Operator.MAX, [int(n), other] | [other, int(n)]):
                bound = "most" if part.operator == Operator.MIN else "least"
                return f"{self._amount(other)}, but at {bound} {n}"
            case Operation(Operator.MIN | Operator.MAX, [left, right]):
                which = "lesser" if part.operator == Operator.MIN else "greater"
                return f"the {which} of {self._operand(left)} and {self._operand(right)}"
        return f"1 if {self._condition(part)}, and otherwise 0"

    def _operand(self, part: Argument) -> str:
        is_plain = isinstance(part, int) or (isinstance(part, Call) and not self._statement(part))
        return self._amount(part) if is_plain else f"({self._amount(part)})"

    # Conditions

    def _statement(self, call: Call) -> re.Match[str] | None:
        """A query that is true or false, such as "you are in combat", up to its verb."""
        text = self._query(call)
        return None if _COUNT.match(text) else _STATEMENT.match(text)

    def _condition(self, part: Argument, denied: bool = False, inner: bool = False) -> str:
        match part:
            case int():
                return "always" if bool(part) != denied else "never"
            case Operation(Operator.NOT, [operand]):
                return self._condition(operand, not denied, inner)
            case Operation(Operator.AND | Operator.OR):
                needs_all = (part.operator == Operator.AND) != denied
                parts = [self._condition(each, denied, True) for each in _chained(part)]
                opening = ("both " * (len(parts) == 2) if needs_all else "either ") * inner
                return opening + joined(parts, "and" if needs_all else "or")
            case Operation(operator, [left, right]) if operator in _RELATIONS:
                if isinstance(left, int):
                    operator, left, right = _RELATIONS[operator][2], right, left
                return self._compared(left, _RELATIONS[operator][1] if denied else operator, right)
        return self._compared(part, Operator.EQUAL if denied else Operator.UNEQUAL, 0)

    def _compared(self, left: Argument, operator: Operator, right: Argument) -> str:
        if isinstance(right, int) and operator == Operator.LESS:
            operator, right = Operator.AT_MOST, right - 1
        elif isinstance(right, int) and operator == Operator.MORE:
            operator, right = Operator.AT_LEAST, right + 1
        better = None
        if isinstance(left, Call) and isinstance(right, int):
            better = self._tested(left, Comparison(operator, right))
        relation = _RELATIONS[operator][0]
        return better or f"{self._operand(left)} is {relation} {self._operand(right)}"

    def _tested(self, call: Call, test: Comparison) -> str | None:
        """A query against a number, where there are better words than "... is at least 1"."""
        count, statement = _COUNT.fullmatch(self._query(call)), self._statement(call)
        if count or statement:
            test = {(Operator.UNEQUAL, 0): SOME, (Operator.AT_MOST, 0): NOT_ANY}.get(test, test)
        if template := self._template(call, test):
            return self._fill(call, template)
        if statement and test in (SOME, NOT_ANY):
            text, (start, end) = statement.string, statement.span(1)
            return text if test == SOME else text[:start] + _DENIALS[statement[1]] + text[end:]
        if count and (how_many := _how_many(test)):
            return f"{'there are' if count[1] == 'the' else 'you have'} {how_many} {count[2]}"
        return None


def _how_many(test: Comparison) -> str | None:
    """Always with a plural, which is the only form that a count's words have."""
    if test in (SOME, NOT_ANY):
        return "any" if test == SOME else "no"
    if test == (Operator.AT_MOST, 1):
        return "fewer than 2"
    is_plain = test.number > 1 and test.operator != Operator.UNEQUAL
    return f"{_RELATIONS[test.operator][0]} {test.number}" if is_plain else None


def _chained(operation: Operation) -> Iterator[Argument]:
    for part in operation.operands:
        if isinstance(part, Operation) and part.operator == operation.operator:
            yield from _chained(part)
        else:
            yield part
