"""Writes random cells and scripts from nothing but a game's schema and vocabularies."""

from meeplegym.envs.core.packs import vocabulary as kinds
from meeplegym.envs.core.packs.values import cell_text
from meeplegym.envs.core.terms import LARGEST_NUMBER

_INFIX = ("+", "-", "*", "//", "<", "<=", ">", ">=", "==", "!=", "and", "or")
_UNBOUNDED = 10**9
"""What a number without a stated range is given, so that the missing range shows."""


class Writer:
    """`lean` is the chance that a number is as high as it may be, of those that are extreme."""

    def __init__(self, rng, ids, lean=0.5):
        self.rng, self.ids, self.lean = rng, ids, lean

    def number(self, low, high):
        low, high = -_UNBOUNDED if low is None else low, _UNBOUNDED if high is None else high
        if self.rng.random() < 0.2:
            return self.rng.randint(low, high)
        return high if self.rng.random() < self.lean else low

    def cell(self, column):
        rng = self.rng
        if column.item:
            most = column.limit("max_length")
            length = self.number(column.limit("min_length") or 0, 40 if most is None else most)
            alike = [self.cell(column.item)] * length
            items = alike if rng.random() < 0.3 else [self.cell(column.item) for _ in alike]
            return cell_text(list(dict.fromkeys(items)) if rng.random() < 0.3 else items)
        if column.vocabulary:
            return self.script(column.vocabulary)
        if column.ref:
            return rng.choice(list(self.ids[column.ref.table]) or [""])
        if column.keywords:
            return rng.choice(list(column.keywords))
        if column.hint is bool:
            return rng.choice(("yes", "no"))
        if column.hint is int:
            return str(self.number(column.limit("ge"), column.limit("le")))
        return rng.choice(("all", "=1+1", "<b>{0}</b>", "Ærø 龍"))

    def script(self, words, depth=3):
        calls = [self.call(words, depth) for _ in range(self.rng.choice((1, 1, 1, 2, 2, 3)))]
        return "; ".join(calls)

    def call(self, words, depth):
        def nests(word):
            return any(isinstance(p, kinds.Effects) for p in word.parameters.values())

        every = list(words.words.values())
        word = self.rng.choice([w for w in every if depth > 0 or not nests(w)] or every)
        given = [
            f"{name}={self.argument(parameter, depth - 1)}"
            for name, parameter in word.parameters.items()
            if parameter.default is None or (depth > -3 and self.rng.random() < 0.35)
        ]
        return f"{word.name}({', '.join(given)})"

    def argument(self, parameter, depth):
        rng = self.rng
        match parameter:
            case kinds.Effects():
                calls = [self.call(parameter.words, depth) for _ in range(rng.choice((1, 1, 2)))]
                return f"[{', '.join(calls * rng.choice((1, 1, 1, 3)))}]"
            case kinds.Names():
                members = list(parameter.members)
                return str(rng.sample(members, rng.randint(0, len(members))))
            case kinds.Name():
                return repr(rng.choice(list(parameter.members)))
            case kinds.Ref():
                return repr(rng.choice(list(self.ids[parameter.table]) or [""]))
            case kinds.Flag():
                return rng.choice(("true", "false"))
            case kinds.Condition():
                return self.expression(parameter.queries, depth)
            case kinds.Amount() if depth >= 0 and rng.random() < 0.3:
                return f"({self.expression(parameter.queries, depth)} + 0)"
        return str(self.number(parameter.low, parameter.high))

    def expression(self, queries, depth):
        rng, roll = self.rng, self.rng.random()
        if depth < -1 or roll < 0.25 or not queries.words:
            return str(rng.choice((0, 1, 1, 2, -1, LARGEST_NUMBER, -LARGEST_NUMBER)))
        if depth <= 0 or roll < 0.6:
            return self.call(queries, depth)
        left, right = (self.expression(queries, depth - 1) for _ in range(2))
        forms = [f"({left} {operator} {right})" for operator in _INFIX]
        return rng.choice(
            [*forms, f"min({left}, {right})", f"max({left}, {right})", f"(not {left})"]
        )
