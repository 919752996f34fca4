"""Puts the questions that the rules ask Unity to its priorities."""

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import Decision
from meeplegym.envs.andromedas_edge.rules.priorities import Shortlist, narrow
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Op, State
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option


def _decision(op: int, act: int) -> int:
    """NONE where Unity takes the first on offer, which for regions is reading order."""
    match act:
        case Act.SHIP | Act.TRANSPORT:
            return Decision.ESCALATION if op == Op.ESCALATE else Decision.SHIP
        case Act.REGION if op == Op.DEVELOP:
            return Decision.DEVELOPMENT
        case Act.BUILD:
            return Decision.BUILD
        case Act.UPGRADE:
            return Decision.UPGRADE
        case Act.MODULE:
            return Decision.MODULE
        case Act.TRACK:
            return Decision.TRACK
        case Act.RAIDER:
            return Decision.RAIDER
    return NONE


def _track_number(state: State, content: Content, act: int, track: int) -> int:
    return space_of(state.players[content.unity_seat], content, track).vp


def automa(state: State, content: Content) -> int:
    op = state.frames.top.op
    if op == Op.ENSHRINE:  # the rulebook's own rule, so no pack's to change (AE-194)
        return best_option(_track_number, state, content)
    if state.offers(Act.PASS) and op != Op.ESCALATE and op != Op.OPERATIONS:
        return option(Act.PASS)
    shortlist, decision = Shortlist(), NONE
    shortlist.ship, shortlist.may_decline = NONE, op == Op.ESCALATE
    for act, item in state.options():
        if act != Act.PASS and not shortlist.choices:
            decision = _decision(op, act)
        if act != Act.PASS and _decision(op, act) == decision:
            shortlist.choices.push(option(act, item))
    if decision != NONE:
        narrow(state, content, decision, shortlist)
    return shortlist.choices[0] if shortlist.choices else option(Act.PASS)
