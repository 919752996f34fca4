"""The script words that mean the same in every game: chance, counters, charges and durations."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any

from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.content import ContentBase
from meeplegym.envs.core.events import NUMBER, Events
from meeplegym.envs.core.limits import MAX_STREAMS
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.slots import slots_of
from meeplegym.envs.core.packs.vocabulary import Amount, Effects, Flag, Keeps, Number, Vocabulary
from meeplegym.envs.core.state import StateBase
from meeplegym.envs.core.terms import NO_EFFECT

LUCK = MAX_STREAMS - 1
"""The stream that `chance` and `roll` draw from."""
MOST_COUNTERS = 99
MOST_SIDES = 20
MOST_ROUNDS = 12
_CERTAIN = 100
_NEXT_ROUND = 0b10
"""A timer is the set of the rounds, counted from this one, in which its script runs."""
_DISCOUNT = 0.85
"""What an effect that comes a round later is worth."""

SLOTS = Axis(
    "slot",
    lambda pack: [slot.label for slot in slots_of(pack).slots],
    lambda pack: [slot.name for slot in slots_of(pack).slots],
)


class CommonWords:
    """Adds the words to a game's vocabularies, and carries them out.

    The game's verbs need the members CHANCE, ROLL, ADD_COUNTERS, SPEND_COUNTERS, CHARGES,
    ONCE_PER_GAME, FOR_ROUNDS and AFTER_ROUNDS, its queries ROLLED and COUNTERS, and its effects
    the fields `amount`, `then` and `otherwise`.
    """

    def __init__(self, verbs: Any, queries: Any, events: Events) -> None:
        self.verbs, self.queries = verbs, queries
        self.effect_verbs: tuple[IntEnum, ...] = tuple(
            verbs[name]
            for name in (
                *("CHANCE", "ROLL", "ADD_COUNTERS", "SPEND_COUNTERS"),
                *("CHARGES", "ONCE_PER_GAME", "FOR_ROUNDS", "AFTER_ROUNDS"),
            )
        )
        self.lucky = events.add("The {0}% chance comes up.", NUMBER)
        self.unlucky = events.add("The {0}% chance fails.", NUMBER)
        self.rolls = events.add("{seat} rolls {1} for {0}.", SLOTS, NUMBER)
        self.counts = events.add("{seat}'s counters on {0} now stand at {1}.", SLOTS, NUMBER)
        self.uses = events.add("{seat} uses {0}. Uses left: {1}.", SLOTS, NUMBER)
        self.waits = events.add("{seat}'s {0} will act again in a later round.", SLOTS)
        self.recurs = events.add("{seat}'s {0} acts as the round begins.", SLOTS)

    def declare(self, effects: Vocabulary, queries: Vocabulary, then: str = "then") -> None:
        """`then` is what the game's words call the script that they hold."""
        verbs, inner = self.verbs, {then: Effects(effects)}
        both = inner | {"otherwise": Effects(effects, optional=True)}
        does, or_else = f"{{{then}}}", "[; otherwise {otherwise}]"
        later, where = "[; after that, {otherwise}]", "[in your pool{pooled}|on this card]"
        counters = Amount(0, MOST_COUNTERS, queries)
        effects.add(
            verbs.CHANCE,
            f"with a {{amount}}% chance, {does}{or_else}",
            amount=Amount(0, _CERTAIN, queries),
            **both,
        )
        effects.add(
            verbs.ROLL,
            f"roll a {{amount}}-sided die, then {does}",
            Keeps.ROLL,
            amount=Number(2, MOST_SIDES),
            **inner,
        )
        effects.add(
            verbs.ADD_COUNTERS,
            f"put {{amount}} counter(s) {where}",
            Keeps.COUNTERS,
            amount=counters,
            pooled=Flag(),
        )
        effects.add(
            verbs.SPEND_COUNTERS,
            f"if you can, spend {{amount}} counter(s) {where} and then {does}{or_else}",
            Keeps.COUNTERS,
            amount=counters,
            **both,
            pooled=Flag(),
        )
        effects.add(
            verbs.CHARGES,
            f"the first {{amount}} times in a game, {does}{later}",
            Keeps.USES,
            amount=Number(2, MOST_COUNTERS),
            **both,
        )
        effects.add(verbs.ONCE_PER_GAME, f"once per game, {does}{later}", Keeps.USES, **both)
        effects.add(
            verbs.FOR_ROUNDS,
            f"for {{amount}} rounds (now, and as each later one begins), {does}",
            Keeps.TIMER,
            amount=Number(2, MOST_ROUNDS),
            **inner,
        )
        effects.add(
            verbs.AFTER_ROUNDS,
            f"{{amount}} round(s) from now, as that round begins, {does}",
            Keeps.TIMER,
            amount=Number(1, MOST_ROUNDS),
            **inner,
        )
        queries.add(self.queries.ROLLED, "the number rolled", Keeps.ROLL)
        queries.add(
            self.queries.COUNTERS, f"the number of counters {where}", Keeps.COUNTERS, pooled=Flag()
        )

    def answer(self, state: StateBase, query: Any, seat: int) -> int:
        """The value of `rolled` or `counters`."""
        slot: int = query.kept_in
        return state.flow.kept[slot][seat]

    def carry_out(self, state: StateBase, effect: Any, seat: int, amount: int) -> int:
        """Do a word whose amount is worked out. Returns the script to run next, or NO_EFFECT."""
        verbs, kept = self.verbs, state.flow.kept[effect.kept_in]
        branch: int = self.branch(state, effect, seat, amount)
        match effect.verb:
            case verbs.CHANCE:
                if state.stream(LUCK).below(_CERTAIN) < amount:
                    state.emit(self.lucky, seat, amount)
                else:
                    state.emit(self.unlucky, seat, amount)
                    branch = effect.otherwise
            case verbs.ROLL:
                kept[seat] = state.stream(LUCK).roll(amount)
                state.emit(self.rolls, seat, effect.kept_in, kept[seat])
            case verbs.ADD_COUNTERS:
                kept[seat] = min(MOST_COUNTERS, kept[seat] + amount)
                state.emit(self.counts, seat, effect.kept_in, kept[seat])
            case verbs.SPEND_COUNTERS if kept[seat] >= amount:
                kept[seat] -= amount
                state.emit(self.counts, seat, effect.kept_in, kept[seat])
            case verbs.CHARGES | verbs.ONCE_PER_GAME if kept[seat] < max(1, amount):
                kept[seat] += 1
                state.emit(self.uses, seat, effect.kept_in, max(1, amount) - kept[seat])
            case verbs.FOR_ROUNDS:
                kept[seat] |= (1 << amount) - _NEXT_ROUND
                state.emit(self.waits, seat, effect.kept_in)
            case verbs.AFTER_ROUNDS:
                kept[seat] |= 1 << amount
                state.emit(self.waits, seat, effect.kept_in)
        return branch

    def branch(self, state: StateBase, effect: Any, seat: int, amount: int) -> int:
        """The script that a word would run now, if luck holds. It changes nothing."""
        verbs, kept = self.verbs, state.flow.kept[effect.kept_in][seat]
        then: int = effect.then
        otherwise: int = effect.otherwise
        match effect.verb:
            case verbs.ADD_COUNTERS | verbs.AFTER_ROUNDS:
                return NO_EFFECT
            case verbs.CHANCE:
                return then if amount else otherwise
            case verbs.SPEND_COUNTERS:
                return then if kept >= amount else otherwise
            case verbs.CHARGES | verbs.ONCE_PER_GAME:
                return then if kept < max(1, amount) else otherwise
        return then

    def due(self, state: StateBase, content: ContentBase, seat: int) -> Iterator[tuple[int, int]]:
        """Move a seat's timers on by a round. Yields each script to run, and its slot."""
        for number, slot in enumerate(content.kept_slots):
            kept = state.flow.kept[number]
            if slot.keeps == Keeps.TIMER and kept[seat]:
                now = kept[seat] & _NEXT_ROUND
                kept[seat] = (kept[seat] - now) >> 1
                if now:
                    state.emit(self.recurs, seat, number)
                    yield content.effects[slot.node].then, number

    def row_of(self, content: ContentBase, slot: int, table: Table[Any]) -> int:
        """The card that a slot belongs to, as a row of the table that it is known to be in."""
        return content.kept_slots[slot].row - content.table_starts[table.number]

    def price(
        self,
        state: StateBase,
        content: ContentBase,
        effect: Any,
        seat: int,
        amount: int,
        counter: float,
        worth: Callable[..., float],
        *context: Any,
    ) -> float:
        """What a word is worth to a heuristic that values one counter at `counter`.

        `worth(state, content, script, *context)` prices the script that the word holds.
        """
        verbs, kept = self.verbs, state.flow.kept[effect.kept_in]
        if effect.verb == verbs.ADD_COUNTERS:
            return counter * min(amount, MOST_COUNTERS - kept[seat])
        if effect.verb == verbs.ROLL:
            total, rolled = 0.0, kept[seat]
            for face in range(1, amount + 1):
                kept[seat] = face
                total += worth(state, content, effect.then, *context)
            kept[seat] = rolled
            return total / amount
        later = effect.verb == verbs.AFTER_ROUNDS
        script = effect.then if later else self.branch(state, effect, seat, amount)
        value = worth(state, content, script, *context)
        match effect.verb:
            case verbs.CHANCE:
                missed = worth(state, content, effect.otherwise, *context)
                return missed + (value - missed) * amount / _CERTAIN
            case verbs.SPEND_COUNTERS if kept[seat] >= amount:
                return value - counter * amount
            case verbs.FOR_ROUNDS | verbs.AFTER_ROUNDS:
                rounds = 1 << amount if later else (1 << amount) - 1
                return value * _discounted(rounds & ~kept[seat])
        return value


def _discounted(rounds: int) -> float:
    total, weight = 0.0, 1.0
    while rounds:
        total += weight * (rounds & 1)
        rounds, weight = rounds >> 1, weight * _DISCOUNT
    return total
