"""Writes random programs in the subset of Python that docs/adding-a-game.md describes.

A form is text with holes. `<int>` is any int expression, `<var>` one that is not constant, and so
on: each hole is a list in `FORMS` or a method of `Writer`. The first form of a list is its
simplest, and winds up a program that has grown long.
"""

import re
from dataclasses import dataclass, field
from functools import cache

from hypothesis import strategies as st

HEADER = """\
import math
from meeplegym.envs.core.bits import clamp, each, has
from meeplegym.envs.core.intrinsics import all_zero, copy, zero
from meeplegym.envs.core.piles import scratch_pile
from support.programs.parts import *
"""


def _forms(text):
    return [form.strip() for form in re.split(r"[;\n]", text) if form.strip()]


# Where Python may raise. One of these stands in for its safe form now and then.
RISKS = {
    "two": "<var> % 5 - 3",
    "three": "<var> % 7 - 3",
    "suit": "<var> % 5 - 1",
    "four": "<var> % 9 - 4",
    "any three": "<var> % 9 - 4",
    "any four": "<var> % 11 - 5",
    "byte": "<var> * 20",
    "divisor": "(<var> % 3)",
    "places": "(<var> % 9 - 3)",
    "positive": "<real>",
    "true": "<name> < 3",
    "default": "",
}
LEAVES = {
    "int": _forms("""<name>; <name>; <name>; 0; 1; 2; 3; (-1); (-7); 12; True; Suit.COINS
        t.small; t.flag; t.suit; t.tick(); t.tick(); len(NUMBERS); COST.wood; NUMBERS[-1]"""),
    "var": _forms("<name>; <name>; <name>; t.tick(); t.small"),
    "real": _forms("<real name>; <real name>; 0.5; (-0.0); 3.0; 0.1; t.real"),
    "test": _forms("<var> > <int>; <var> % 2; <var> != <int>; t.flag"),
    "pair": _forms("<pair name>; <pair name>; t.pair; Pair()"),
    "list": _forms("<list name>; <list name>; ([<int>] * 4); ([0] * 4)"),
    "items": _forms("range(<var> % 4); NUMBERS; t.row; (<var>, <int>)"),
}
FORMS = {
    "int": _forms("""<name>; <var>; <var>; <var>; (<int> + <int>); (<int> - <int>); (<int> * <int>)
        (<int> & <int>); (<int> | <int>); (<int> ^ <int>); (-<int>); (~<int>); 2**3; abs(<int>)
        (<int> if <test> else <int>); (<int> and <int>); (<int> or <int>); (not <test>)
        min(<int>, <int>); max(<int>, <int>, <int>); int(<int>); round(<int>)
        coins_of(COST); coins_of(GAIN); is_whole(WHOLE); is_whole(HALF)
        is_missing(); is_missing(<var>); len(<list>); len(t.grid[<two>])"""),
    "var": _forms("""<name>; (<var> + <int>); (<int> - <var>); (<var> * <int>); (<var> ^ <int>)
        (<var> // <divisor>); (<var> % <divisor>); divmod(<var>, <divisor>)[1]
        (<var> << <places>); (<var> >> <places>); (<var> >> <var> % 80); (<var> >> 64)
        (<var> + <huge>); (<var> & <huge>); <var>.bit_count(); <var>.bit_length()
        bool(<test>); (<var> < <int>); (<var> <= <int> < <int>); t.note(<int>)
        int(<bounded>); round(<bounded>); Suit(<suit>); clamp(<int>, -2, 5)
        NUMBERS[<any four>]; GRID[<var> % 4 - 2][<any three>]; COSTS[<any three>].coins
        RAGGED[<three>][<var> % 2 - 1]; len(RAGGED[<any four>]); BY_SUIT[<suit>]
        (<var>, <int>, <int>)[<any three>]; <list>[<any four>]; <list>[-1]
        t.row[<four>]; t.wide[<four>]; t.grid[<two>][<three>]; t.odds[<int>]
        <pair>.left; <pair>.right; <pair>.total; <pair>.grow(); <pair>.grow(by=<byte>)
        <pair>.scaled(<int>); len(<pile>); <pile>.count(<int>); <pile>.find(<int>)
        <pile>.count_between(<int>, <int>); (t.pile.top if t.pile else 0); t.luck.below(5)
        Walk.of(t.frame).steps; Walk(steps=<byte>).first; all_zero(t.row); has(<var>, <var> % 63)
        sum(<items>); sum(<lazy>, <int>); any(<lazy>); all(<items>); next(<lazy>, <int>)
        min(<items><default>); max(<lazy><default>); any(<var> and t.pile for _ in <items>)
        twice(<int>); less(by=<int>, value=<int>); triangle(<int>); apply(less, <int>, <int>)
        apply(twice, <int>); less(*ordered(<int>, <int>)); ordered(<int>, <int>)[-1]
        STEPS[<any three>](<int>); STEP_OF[<three>](<int>); <call>; <call>; <call>"""),
    "real": _forms("""<real name>; float(<int>); (<real> + <real>); (<real> - <int>); (-<real>)
        (<int> * <real>); (<var> / <divisor>); (<real> / (<varying real> + 0.25)); abs(<real>)
        (<real> if <test> else <real>); float(<int> if <test> else <real>); (<real> or <real>)
        min(<real>, <real>); float(max(<int>, <real>)); half(<int>); half(<real>)
        WEIGHTS[<any four>]; t.reals[<four>]; math.sqrt(<positive>); math.log(<positive>)
        math.exp(<bounded>); math.exp(<real>); max(WEIGHTS); ([<real>] * 2)[<var> % 4 - 2]
        (<real>, <varying real>)[<two>]; sum((<real> for _ in range(<var> % 2)), 0.0)"""),
    "test": _forms("""<var> > <int>; <var> == <int>; <int> <= <var>; <int> < <int> != <int>; <int>
        <real>; <real> < <real>; <real> >= <int>; <real> != <real>; (not <test>)
        (<test> and <test>); (<test> or <test>); <int> in <items>; <int> not in <items>
        <int> in t.odds; <int> not in t.odds; <var> in BY_SUIT; <var> in (); t.odds; <pile>
        <list>; RAGGED[<four>]"""),
    "pair": _forms("""<pair name>; <pair name>; t.pairs[<three>]; Pair(); own_pair(t, <pair>)
        (<pair> if <test> else <pair>); either(<pair>, <pair>, <var>); either(<pair>, Pair(), <var>)
        next((p for p in t.pairs if p.left > <int>), <pair>)"""),
    "list": _forms("""<list name>; <list name>; ([<int>] * 4); either(<list>, <list>, <var>)
        (<list> if <test> else <list>)"""),
    "items": _forms("""range(<var> % 4); range(<var> % 3, <var> % 5); range(<var> % 7, -2, -3)
        range(1, <var> % 8, 2); range(3); NUMBERS; GRID[<two>]; RAGGED[<any four>]; BY_SUIT
        (<var>, <int>); <list>; t.row; t.grid[<two>]; <pile>; <lazy>; <lazy>; <lazy>
        ordered(<int>, <int>); (odd for odd in t.odds)"""),
    "lazy": _forms("""each(<var> & 21); <comprehension>; <comprehension>; <comprehension>
        <generator>; <generator>; reversed(range(<var> % 2, <var> % 5)); reversed(<list>)
        reversed(t.row); reversed(NUMBERS); reversed((<var>, <int>))
        (p.total for p in t.stack)"""),
    "couples": _forms("""enumerate(<items>); enumerate(<items>, <int>); COSTS; (COST, GAIN)
        enumerate(<lazy>, start=<int>); ((<var>, 1), (2, <int>)); ((1, 2), (3, 4))"""),
    "pile": _forms("t.pile; <pile name>"),
    "two": ["<var> % 2"],
    "three": ["<var> % 3", "<var> % 3", "1"],
    "suit": ["<var> % 3"],
    "four": ["<var> % 4", "<var> % 4", "3"],
    "any three": ["<var> % 6 - 3"],
    "any four": ["<var> % 8 - 4"],
    "byte": ["<int> % 50", "<var> % 256 - 128"],
    "divisor": _forms("3; 4; (-1); (-4); (<var> | 1); (<var> % 5 + 1); (<var> % 3 - 3)"),
    "places": _forms("1; 0; 5; (<var> % 8)"),
    "huge": _forms("(1 << 31); (1 << 53); (1 << 62); (-1 << 63); ((1 << 63) - 1)"),
    "positive": ["(abs(<real>) + 0.5)"],
    "bounded": _forms("(<var> / 2); max(-9.5, min(<varying real>, 99.5)); (<var> * 0.7)"),
    "varying real": _forms("(<var> * 0.5); t.real; (<real> + <var>)"),
    "true": ["<name> < <name> + 1 or t.ticks >= 0"],
    "default": [", default=<int>"],
    "operator": _forms("+=; -=; ^=; |=; &=; +=; *="),
    "simple": _forms("""t.note(<int>); t.note(<var>); t.note(<var>); t.note_real(<real>)
        <name> = <int>; <name> = <var>; <name> <operator> <int>; <name> //= <divisor>
        <name>, <name> = <int>, <int>; <name> = t.wide[<four>] = <int>
        <name>, t.row[<four>] = <int>, <byte>; <name>, <name> = divmod(<var>, <divisor>)
        <name>, <name> = COSTS[<any three>]; <name>, _, <name> = GRID[<two>]
        <real name> = <real>; <real name> += <real>; <real name> *= <int>; t.real = <int>
        t.real -= <real>; t.small = <byte>; t.flag = <int>; t.suit = Suit(<three>)
        t.odds.limit = <byte>; t.row[<four>] += <byte>; t.grid[<two>][<three>] = <byte>
        <list>[<any four>] = <int>; <list>[<any four>] <operator> <int>; <list name> = <list>
        <pair>.left = <byte>; <pair name>.right += <byte>; <pair name> = <pair>
        <pair name> = <pair>
        t.pairs[<three>] = <pair>; t.pair = <pair>; copy(<pair>, <pair>); zero(<pair>); zero(<list>)
        copy(t.wide, <list>); copy(<list>, t.wide); t.grid[<two>] = t.grid[<two>]
        <pile>.push(<byte>); <pile>.insert_sorted(<byte>); t.pile.shuffle(t.luck); <pile>.clear()
        t.pile[<two>] += <byte>; t.note(t.pile.pop()); t.stack.push(<pair>)
        t.stack.add().left = <byte>; t.frame = Walk(steps=<byte>); assert <true>, 'no'; pass"""),
}
_HOLE = re.compile(r"<([a-z][a-z ]*)>")
_DEPTH = 3
_CHOICES = 450
"""After so many choices a program is wound up, to fit several into one Hypothesis example."""


@cache
def _index(count):
    return st.sampled_from(range(count))


@dataclass(frozen=True)
class Program:
    name: str
    text: str = field(repr=False)
    refusable: bool
    """It has a name whose type or existence depends on the path, or it returns scratch."""


class Writer:
    def __init__(self, draw, name):
        self.draw, self.prefix = draw, name
        self.lines, self.calls, self.generators = [], [], []
        self.names, self.forgotten = [], []
        self.choices = self.serial = self.indent = self.loops = 0
        self.refusable, self.role = False, ""

    def pick(self, options):
        self.choices += 1
        return options[self.draw(_index(len(options))) if self.choices < _CHOICES else 0]

    def rarely(self, odds):
        return self.pick(range(odds)) == odds - 1

    def fill(self, form, depth=_DEPTH):
        return _HOLE.sub(lambda hole: self.hole(hole[1], depth), form)

    def hole(self, kind, depth):
        if kind.endswith("name"):
            return self.name(kind.removesuffix("name").strip() or "int")
        if kind in ("call", "generator", "comprehension"):
            return getattr(self, kind)(depth)
        if kind in RISKS and self.rarely(12):
            return self.fill(RISKS[kind], 0)
        if kind in LEAVES and (depth <= 0 or self.rarely(3)):
            return self.fill(self.pick(LEAVES[kind]), 0)
        return self.fill(self.pick(FORMS[kind]), depth - (kind in LEAVES))

    # Names

    def name(self, kind):
        return self.pick([name for name, other in reversed(self.names) if other == kind])

    def declare(self, kind):
        self.serial += 1
        self.names.append((f"{kind}{self.serial}", kind))
        return self.names[-1][0]

    # Expressions that need more than a form

    def call(self, depth):
        if not self.calls:
            return self.hole("var", 0)
        arguments = self.pick(["<int>", "<int>, <int>", "<int>, y=<int>", "y=<int>, x=<int>"])
        return self.fill(f"{self.pick(self.calls)}(t, <pair>, <list>, {arguments})", depth - 1)

    def generator(self, depth):
        if not self.generators:
            return self.comprehension(depth)
        return self.fill(f"{self.pick(self.generators)}(t, <pair>, <list>, <int>)", depth - 1)

    def comprehension(self, depth):
        outer, clauses = list(self.names), ""
        for _ in range(self.pick((1, 1, 2))):
            items = self.hole("items", depth - 1)
            # The first clause may hide a name of the function's.
            hides = not clauses and self.rarely(5)
            clauses += f" for {self.name('int') if hides else self.declare('int')} in {items}"
            if self.rarely(2):
                clauses += self.fill(" if <var> % 3", depth - 1)
        text = f"({self.hole('int', depth - 1)}{clauses})"
        self.names = outer
        return text

    # Statements

    def line(self, form, depth=_DEPTH):
        self.lines.append("    " * self.indent + self.fill(form, depth))

    def block(self, header, *kinds, loop=False, first=()):
        """`header` has `{}` for each new name, which the block alone may count on."""
        outer = list(self.names)
        header = self.fill(header, 2)
        self.line(header.format(*map(self.declare, kinds)))
        self.indent, self.loops = self.indent + 1, self.loops + loop
        for form in first:
            self.line(form)
        self.statements(self.pick((1, 2, 3)))
        if self.rarely(4):
            self.leave()
        self.indent, self.loops = self.indent - 1, self.loops - loop
        self.forgotten += [name for name, kind in self.names[len(outer) :] if kind == "int"]
        self.names = outer

    def leave(self):
        ways = ["return" if self.role == "generator" else "return <int> & 255"]
        ways += ["break", "continue"] * 2 * bool(self.loops)
        way = "raise ValueError('stop')" if self.rarely(12) else self.pick(ways)
        self.line("if <var> % 3 == 1:", 1)
        self.line(f"    {way}", 1)

    def statements(self, count):
        simple = [self.simple, self.simple, self.simple, self.define, self.define]
        nested = [self.branch, self.match, self.loop, self.loop, self.repeat, self.carry]
        for _ in range(count):
            self.pick(simple + nested * (self.indent < 4))()
            if self.role == "generator" and self.yields < 3 and self.rarely(3):
                self.yields += 1
                self.line(self.pick(["yield <int>", "yield <int>", "yield from <items>"]), 1)
            if self.role == "entry" and self.rarely(40):
                self.doubt()

    def simple(self):
        self.line("<simple>")

    def define(self):
        kind, form = self.pick(
            [
                ("int", "{} = <int>"),
                ("int", "{}: int = <var>"),
                ("real", "{} = <real>"),
                ("pair", "{} = <pair>"),
                ("list", "{} = <list>"),
                ("pile", "{} = scratch_pile(12)"),
            ]
        )
        text = self.fill(form)
        self.line(text.format(self.declare(kind)))

    def branch(self):
        self.block("if <test>:")
        if self.rarely(4):
            self.block("elif <test>:")
        if self.rarely(2):
            self.block("else:")

    def match(self):
        self.line("match <var> % 4:", 1)
        self.indent += 1
        self.block(self.pick(["case 0:", "case Suit.COINS | 3:", "case 2 if <test>:"]))
        self.block(self.pick(["case _:", "case 2 | 1:", "case _ if <test>:"]))
        self.indent -= 1

    def loop(self):
        header, kinds, first = self.pick(
            [
                ("for {} in <items>:", ["int"], ()),
                ("for {} in <lazy>:", ["int"], ()),
                ("for <name> in <items>:", [], ()),
                ("for {}, {} in <couples>:", ["int", "int"], ()),
                ("for {} in Suit:", ["int"], ()),
                ("for {} in WEIGHTS:", ["real"], ()),
                ("for {} in t.pairs:", ["pair"], ()),
                ("for {} in (<pair>, <pair>):", ["pair"], ()),
                ("for step in STEPS:", [], ["t.note(step(<int>))"]),
                ("for row in (COST, GAIN):", [], ["t.note(row.coins)"]),
                ("for part in RAGGED:", [], ["t.note(sum(part))"]),
            ]
        )
        self.block(header, *kinds, loop=True, first=first)
        if self.rarely(4):
            self.block("else:")

    def repeat(self):
        self.serial += 1
        turns = f"turns{self.serial}"
        self.line(f"{turns} = 0")
        self.block(f"while {turns} < 3 and (<test>):", loop=True, first=[f"{turns} += 1"])
        if self.rarely(4):
            self.block("else:")

    def carry(self):
        """Scratch that outlives the turn of the loop that made it."""
        kind, new, change = self.pick(
            [
                ("pair", "Pair()", "{}.right = <pair name>.right + <byte> + 1"),
                ("list", "[1] * 4", "{}[<four>] += sum(<list name>)"),
                ("pile", "scratch_pile(12)", "{}.push(len(<pile name>) + <var> % 9)"),
            ]
        )
        self.serial += 1
        made, older, newer = f"made{self.serial}", self.name(kind), self.name(kind)
        keep = f"{older}, {newer} = {newer}, ({made} if <test> else {older})"
        first = [f"{made} = {new}", change.format(made), keep]
        self.block("for {} in range(<var> % 3 + 2):", "int", loop=True, first=first)

    def doubt(self):
        """What the compiler may refuse, but must not get wrong."""
        self.refusable = True
        forms = [f"t.note({name})" for name in self.forgotten] + ["t.note(next(<lazy>))"]
        forms += ["t.note(step(1))"] * any("for step" in line for line in self.body)
        forms += [f"for {name} in WEIGHTS[0], t.real: pass" for name in self.forgotten[:1]]
        self.line(self.pick(forms), 1)

    # Functions

    @property
    def body(self):
        return self.lines[self.start :]

    def function(self, role, count):
        name = self.prefix if role == "entry" else f"{self.prefix}_{role}"
        self.role, self.start, self.forgotten, self.yields = role, len(self.lines), [], 0
        self.names = [("x", "int"), ("y", "int"), ("mine", "pair"), ("four", "list")]
        self.names += [("weight", "real"), ("heap", "pile")]
        given = "_, x, y" if role == "entry" else "mine, four, x, y=2"
        self.line(f"def {name}(t, {given}):")
        self.indent = 1
        if role == "entry":
            self.line("mine, four = Pair(), [y % 9] * 4")
        self.line("weight, heap = x / 4 if -99 < x < 99 else 1.5, scratch_pile(12)")
        self.statements(count)
        for local, kind in self.names:
            ways = {"int": "t.note({})", "real": "t.note_real({})", "pair": "t.note({}.total)"}
            self.line(ways.get(kind, "for item in {}: t.note(item)").format(local))
        self.line(
            {"entry": "return 0", "call": "return <int>", "generator": "yield <int>"}[role], 2
        )
        self.indent = 0
        return name

    def program(self):
        if self.rarely(2):
            self.calls.append(self.function("call", 2))
        if self.rarely(2):
            self.generators.append(self.function("generator", 2))
        self.choices //= 2
        self.function("entry", self.pick(range(2, 8)))
        return Program(self.prefix, "\n".join(self.lines), self.refusable)


@st.composite
def programs(draw, count):
    return [Writer(draw, f"rule{number}").program() for number in range(count)]
