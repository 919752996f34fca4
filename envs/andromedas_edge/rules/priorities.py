"""Narrows Unity's choices by the rules in the pack."""

from typing import Annotated

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.names import (
    BUILT_HULLS,
    HULL_OF,
    RANK_OF,
    RANKS,
    REGIONS,
    TRACKS,
)
from meeplegym.envs.andromedas_edge.rules.launch import ship_to_launch
from meeplegym.envs.andromedas_edge.rules.movement import picked_ship
from meeplegym.envs.andromedas_edge.rules.unity_facts import Candidate, look_up
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.andromedas_edge.unity_words import Filter
from meeplegym.envs.core.actions import act_of, item_of
from meeplegym.envs.core.limits import MAX_OPTIONS
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32
from meeplegym.envs.core.terms import chain, evaluate


class Shortlist(Record):
    ship: i8
    """The ship being launched, or NONE."""
    may_decline: bool
    choices: Annotated[Pile[i32], MAX_OPTIONS]
    merits: Annotated[list[i16], MAX_OPTIONS]


def narrow(state: State, content: Content, decision: int, shortlist: Shortlist) -> None:
    """The log names each rule that strikes a choice off."""
    for row in content.unity_rules[decision]:
        before = len(shortlist.choices)
        _follow(state, content, shortlist, row.rule)
        if len(shortlist.choices) < before:
            state.emit(events.UNITY_RULE, content.unity_seat, row.number)


def _follow(state: State, content: Content, shortlist: Shortlist, script: int) -> None:
    for word in chain(content.effects, script):
        if word.verb == Filter.WHEN:
            nothing = Candidate()
            _consider(state, content, nothing, shortlist.ship, Act.PASS, 0)
            holds = evaluate(word.condition, look_up, state, content, nothing)
            _follow(state, content, shortlist, word.then if holds else word.otherwise)
        elif word.verb == Filter.NEVER:
            if shortlist.may_decline:
                _keep_best(state, content, shortlist, word)
        elif len(shortlist.choices) > 1:
            _keep_best(state, content, shortlist, word)


def _keep_best(state: State, content: Content, shortlist: Shortlist, word: Effect) -> None:
    choices, candidate, best = shortlist.choices, Candidate(), 0
    for place, choice in enumerate(choices):
        _consider(state, content, candidate, shortlist.ship, act_of(choice), item_of(choice))
        merit = _merit(state, content, word, candidate)
        shortlist.merits[place] = merit
        if word.verb != Filter.NEVER and (not place or merit > best):
            best = merit
    kept = 0
    for place in range(len(choices)):
        if shortlist.merits[place] == best:
            choices[kept] = choices[place]
            kept += 1
    while len(choices) > kept:
        choices.pop()


def _consider(
    state: State, content: Content, candidate: Candidate, ship: int, act: int, item: int
) -> None:
    player = state.players[content.unity_seat]
    hull, place, track, figure = NONE, NONE, NONE, NONE
    match act:
        case Act.LAUNCH:
            ship = ship_to_launch(player, item)
        case Act.SHIP | Act.TRANSPORT:
            ship = picked_ship(player, act, item)
            place = player.places[ship]
        case Act.REGION:
            place = item
        case Act.BUILD:
            hull = item
        case Act.UPGRADE:
            hull = content.upgrades[item].ship
        case Act.MODULE:
            track = content.modules[item].row
        case Act.TRACK:
            track = item
        case Act.RAIDER:
            figure = item
    candidate.ship, candidate.hull = ship, hull if ship == NONE else HULL_OF[ship]
    candidate.place, candidate.region = place, place if place < REGIONS else NONE
    candidate.track, candidate.figure = track, figure


def _merit(state: State, content: Content, word: Effect, candidate: Candidate) -> int:
    match word.verb:
        case Filter.PREFER | Filter.AVOID | Filter.NEVER:
            holds = int(evaluate(word.condition, look_up, state, content, candidate) != 0)
            return holds if word.verb == Filter.PREFER else -holds
        case Filter.MOST | Filter.FEWEST:
            amount = evaluate(word.amount, look_up, state, content, candidate)
            return amount if word.verb == Filter.MOST else -amount
        case Filter.SHIP_ORDER:
            return -_place_in(word, candidate.hull, BUILT_HULLS)
        case Filter.TRACK_ORDER:
            return -_place_in(word, candidate.track, TRACKS)
        case Filter.CLASS_ORDER:
            return -_place_in(word, RANK_OF[candidate.figure], RANKS)
    return -candidate.place


def _place_in(order: Effect, member: int, members: int) -> int:
    """Those that an order leaves out come last."""
    return next((place for place in range(members) if order.branch(place) == member), members)
