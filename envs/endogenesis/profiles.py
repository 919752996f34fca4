"""Sums up a script as a few numbers, by reading it against a typical table."""

from collections import Counter
from collections.abc import Mapping

from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.packs.vocabulary import Amount, Argument, Call, Operation, Script
from meeplegym.envs.core.terms import LARGEST_NUMBER, apply_operator
from meeplegym.envs.endogenesis.content import Foe, Profile
from meeplegym.envs.endogenesis.vocabulary import Verb, Who

Facts = Mapping[int, int]

_LARGEST = 60
_NEGATION = 12
"""The defence that negating an attack is as good as."""
_WONDER_IN_CARDS = 2
_TYPICAL: Facts = {
    Verb.HEALTH: 6,
    Verb.MAX_HEALTH: 8,
    Verb.HIGHEST_MAX_HEALTH: 8,
    Verb.PRISMS: 1,
    Verb.HAND: 2,
    Verb.SKILLS_USED: 1,
    Verb.FACE_UP: 1,
    Verb.DAMAGE_DEALT: 3,
}
_FOES: Mapping[Foe, Facts] = {
    Foe.MONSTER: {Verb.IS_MONSTER: 1},
    Foe.LEGENDARY: {Verb.IS_MONSTER: 1, Verb.IS_LEGENDARY: 1},
    Foe.PLAYER: {},
}
_FIELDS: Mapping[int, str] = {
    Verb.DAMAGE: "damage",
    Verb.BONUS_DAMAGE: "damage",
    Verb.LOSE_HEALTH: "damage",
    Verb.DEFENCE: "defence",
    Verb.NEGATE: "defence",
    Verb.REFLECT: "reflects",
    Verb.HEAL: "heal",
    Verb.STUN: "stuns",
    Verb.MARK: "marks",
    Verb.GAIN_ENERGY: "energy",
    Verb.DRAW: "cards",
    Verb.RECOVER: "cards",
    Verb.STEAL_CARD: "cards",
    Verb.GAIN_WONDER: "cards",
    Verb.GAIN_SHARDS: "shards",
    Verb.REFRESH: "refresh",
    Verb.DISCARD: "disruption",
    Verb.DISCARD_RANDOM: "disruption",
    Verb.LOSE_SHARDS: "disruption",
    Verb.EXHAUST: "disruption",
}
_FIXED: Mapping[int, int] = {Verb.NEGATE: _NEGATION, Verb.GAIN_WONDER: _WONDER_IN_CARDS}


def _value(part: Argument, facts: Facts) -> int:
    if isinstance(part, Operation):
        left, right = (*(_value(operand, facts) for operand in part.operands), 0)[:2]
        return clamp(apply_operator(part.operator, left, right), -LARGEST_NUMBER, LARGEST_NUMBER)
    if isinstance(part, Call):
        return facts.get(part.verb, 0)
    assert isinstance(part, int)
    return part


def _totals(script: Argument, facts: Facts) -> Counter[str]:
    assert isinstance(script, Script)
    totals: Counter[str] = Counter()
    for call in script.calls:
        if call.verb == Verb.WHEN:
            branch = "then" if _value(call["condition"], facts) else "otherwise"
            totals.update(_totals(call[branch], facts))
        elif field := _FIELDS.get(call.verb):
            amount, kind = _FIXED.get(call.verb, 1), call.word.parameters.get("amount")
            if isinstance(kind, Amount):
                amount = clamp(_value(call["amount"], facts), kind.low, kind.high)
            if "who" in call.given and call["who"] == Who.YOU:
                field = {"damage": "harm", "disruption": "", "stuns": ""}.get(field, field)
            totals[field] += amount
    return totals


def describe(profile: Profile, script: Script, values: Facts | None = None) -> None:
    """Fill in a profile. `values` are a skill's x, y and z."""
    if not script:
        return
    facts = {**_TYPICAL, **(values or {})}
    totals = {foe: _totals(script, {**facts, **_FOES[foe]}) for foe in Foe}
    for foe in Foe:
        profile.damage[foe] = min(_LARGEST, totals[foe]["damage"])
    marked = _totals(script, {**facts, **_FOES[Foe.MONSTER], Verb.MARKED: 1})
    profile.marked_damage = clamp(marked["damage"] - totals[Foe.MONSTER]["damage"], 0, _LARGEST)
    for field, total in (totals[Foe.MONSTER] | totals[Foe.PLAYER]).items():
        if field not in ("damage", ""):
            setattr(profile, field, min(_LARGEST, total))
