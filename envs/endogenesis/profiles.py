"""Sums up a script as a few numbers, by reading it against a typical table."""

from collections import Counter
from collections.abc import Mapping

from meeplegym.envs.core.bits import clamp
from meeplegym.envs.core.packs.vocabulary import Amount, Argument, Call, Operation, Script
from meeplegym.envs.core.terms import LARGEST_NUMBER, apply_operator
from meeplegym.envs.endogenesis.content import Foe, Profile
from meeplegym.envs.endogenesis.vocabulary import VALUES, Aim, Verb, Who

Facts = Mapping[int, int]

LARGEST = 60
NEGATION = 12
"""The defence that negating an attack is as good as."""
WONDER_IN_CARDS = 2
_TYPICAL: Facts = {
    Verb.HEALTH: 6,
    Verb.MAX_HEALTH: 8,
    Verb.HIGHEST_MAX_HEALTH: 8,
    Verb.PRISMS: 1,
    Verb.HAND: 2,
    Verb.SKILLS_USED: 1,
    Verb.FACE_UP: 1,
    Verb.DAMAGE_DEALT: 3,
    Verb.ROLLED: 3,
    Verb.COUNTERS: 2,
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
_FIXED: Mapping[int, int] = {Verb.NEGATE: NEGATION, Verb.GAIN_WONDER: WONDER_IN_CARDS}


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
        elif "then" in call.given:
            totals.update(_totals(call["then"], facts))
        elif field := _FIELDS.get(call.verb):
            amount, kind = _FIXED.get(call.verb, 1), call.word.parameters.get("amount")
            if isinstance(kind, Amount):
                amount = clamp(_value(call["amount"], facts), kind.low, kind.high)
            if "who" in call.given and call["who"] == Who.YOU:
                field = {"damage": "harm", "disruption": "", "stuns": ""}.get(field, field)
            totals[field] += amount
    return totals


def _is_plain(call: Call) -> bool:
    """Whether a word does the same to any enemy in any position."""
    if call.verb == Verb.TARGET:
        return call["aim"] not in (Aim.ALL_PLAYERS, Aim.ALL_FRIENDS)
    _, *inner = Script([call]).walk()
    is_fixed = all(query.verb in VALUES for query in inner)
    return is_fixed and call.word.keeps is None and "who" not in call.given


def _is_steady(script: Script) -> bool:
    """Plain words, and at most one that adds damage against a kind of target."""
    others = [call for call in script.calls if not _is_plain(call)]
    if len(others) != 1 or others[0].verb != Verb.WHEN or others[0]["otherwise"]:
        return not others
    kind, then = others[0]["condition"], others[0]["then"]
    assert isinstance(then, Script)
    hits = all(call.verb in (Verb.DAMAGE, Verb.BONUS_DAMAGE) for call in then.calls)
    is_kind = isinstance(kind, Call) and kind.verb in (Verb.MARKED, Verb.IS_LEGENDARY)
    return is_kind and hits and all(map(_is_plain, then.calls))


def describe(profile: Profile, script: Script, values: Facts | None = None) -> None:
    """Fill in a profile. `values` are a skill's x, y and z."""
    profile.steady = _is_steady(script)
    if not script:
        return
    facts = {**_TYPICAL, **(values or {})}
    totals = {foe: _totals(script, {**facts, **_FOES[foe]}) for foe in Foe}
    for foe in Foe:
        profile.damage[foe] = min(LARGEST, totals[foe]["damage"])
    marked = _totals(script, {**facts, **_FOES[Foe.MONSTER], Verb.MARKED: 1})
    profile.marked_damage = clamp(marked["damage"] - totals[Foe.MONSTER]["damage"], 0, LARGEST)
    for field, total in (totals[Foe.MONSTER] | totals[Foe.PLAYER]).items():
        if field not in ("damage", ""):
            setattr(profile, field, min(LARGEST, total))
