"""Intruders' attacks."""

from meeplegym.envs.core.bits import bit, has, without
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Fate, Kind, Reaction
from meeplegym.envs.nemesis.rules.cards import contaminate
from meeplegym.envs.nemesis.rules.intruders import (
    bring_forth,
    converge,
    draw_attack,
    figure_free,
    first_intruder,
    intruders_in,
    peek_token,
    remove_figure,
)
from meeplegym.envs.nemesis.rules.queries import amount_of, branch, crew_in
from meeplegym.envs.nemesis.rules.reactions import may_react, offer_reactions, react
from meeplegym.envs.nemesis.rules.registry import steps, word
from meeplegym.envs.nemesis.rules.ship import neighbours
from meeplegym.envs.nemesis.rules.wounds import die, infest, light_wounds, serious_wound, set_slime
from meeplegym.envs.nemesis.ship_vocabulary import Blow, Trait
from meeplegym.envs.nemesis.state import Frame, Op, State
from meeplegym.envs.nemesis.vocabulary import Verb


class IntruderAttack(Frame, stored_in="a"):
    """The intruders attack the seat one after another, or their prey if it is NONE."""

    op: Op = Op.ATTACK
    intruders: int
    surprise: bool = False


class Lure(Frame, stored_in="a"):
    op: Op = Op.LURE
    intruders: int
    goal: int


def prey(state: State, place: int) -> int:
    """The character in a room with the fewest action cards, or NONE."""
    target, fewest = NONE, 0
    for seat in state.in_order(state.places[place].crew):
        if target == NONE or state.players[seat].action_cards < fewest:
            target, fewest = seat, state.players[seat].action_cards
    return target


def assault(state: State, figures: int) -> None:
    """Have those of some intruders that are in combat attack, room by room in player order."""
    for seat in state.in_order(crew_in(state, state.infested)):
        group = figures & intruders_in(state, bit(state.players[seat].place))
        if group:
            figures &= ~group
            state.then(IntruderAttack(intruders=group))


@steps.does(Op.ATTACK)
def attack(state: State, content: Content, frame: IntruderAttack) -> None:
    if not frame.intruders:
        return
    figure = first_intruder(state, frame.intruders)
    intruder = state.intruders[figure]
    target = prey(state, intruder.place) if frame.seat == NONE else frame.seat
    if target == NONE or not state.players[target].active:
        return
    card, victims = NONE, bit(target)
    if intruder.kind == Kind.LARVA:
        state.emit(events.INFESTS, target)
    else:
        card = draw_attack(state)
        state.attack_discards.push(card)
        data = content.attacks[card]
        if has(data.attackers, intruder.kind):
            state.emit(events.ATTACKED, target, intruder.kind, data.row)
            victims = state.places[intruder.place].crew if data.sweeps else victims
        else:
            state.emit(events.MISSES, target, intruder.kind, data.row)
            victims = 0
    if victims:
        blow = state.attack
        blow.attacker, blow.target, blow.card, blow.surprise = figure, target, card, frame.surprise
        blow.unasked = victims
        state.then(Op.DEFEND)
    if frame.intruders != bit(figure):
        state.carry_on(Op.ATTACK, frame).intruders = without(frame.intruders, figure)


def _shields(state: State, content: Content) -> int:
    blow = state.attack
    sees_it_coming = blow.surprise and blow.card != NONE and content.attacks[blow.card].harms
    return bit(Reaction.IGNORE_ATTACK) | (
        bit(Reaction.IGNORE_SURPRISE_ATTACK) if sees_it_coming else 0
    )


@steps.does(Op.DEFEND)
def defend(state: State, content: Content, frame: Frame) -> None:
    blow = state.attack
    for seat in state.in_order(blow.unasked):
        blow.unasked &= ~bit(seat)
        if may_react(state, content, seat, _shields(state, content)):
            state.then(Op.SHIELD, seat)
            return
    if blow.card != NONE:
        _land(state, content, blow.target, content.attacks[blow.card].effect)
    elif not has(blow.shielded, blow.target):
        remove_figure(state, blow.attacker)
        infest(state, blow.target)
    zero(blow)


@steps.offers(Op.SHIELD, silent=Act.PASS)
def offer_shields(state: State, content: Content, frame: Frame) -> None:
    offer_reactions(state, content, frame.seat, _shields(state, content))


@steps.takes(Op.SHIELD)
def shield(state: State, content: Content, frame: Frame, act: int, row: int) -> None:
    if act != Act.PASS:
        blow = state.attack
        blow.shielded |= bit(frame.seat)
        reaction = content.cards[row].reaction if act == Act.PLAY else content.items[row].reaction
        if frame.seat == blow.target and reaction == Reaction.IGNORE_ATTACK:
            blow.ignored = True
        react(state, content, frame.seat, act, row)
    state.then(Op.DEFEND)


def _land(state: State, content: Content, seat: int, script: int) -> None:
    attacker = state.intruders[state.attack.attacker]
    for effect in chain(content.effects, script):
        match effect.verb:
            case Blow.WHEN:
                _land(state, content, seat, branch(state, content, seat, effect))
            case Blow.EVERYONE_HERE:
                for victim in state.in_order(state.places[state.players[seat].place].crew):
                    _land(state, content, victim, effect.then)
            case Blow.TRANSFORM:
                if not state.attack.ignored:
                    _transform(state, content, seat)
            case Blow.SUMMON:
                if not state.attack.ignored:
                    place = state.players[seat].place
                    bring_forth(state, content, peek_token(state, content), place)
            case _:
                if state.players[seat].active and not has(state.attack.shielded, seat):
                    _harm(state, content, seat, effect, attacker.kind)


def _harm(state: State, content: Content, seat: int, effect: Effect, kind: int) -> None:
    match effect.verb:
        case Blow.WOUND:
            light_wounds(state, content, seat, amount_of(state, content, seat, effect), Fate.ATTACK)
        case Blow.CONTAMINATE:
            contaminate(state, seat, amount_of(state, content, seat, effect))
        case Blow.SLIME:
            set_slime(state, seat, True)
        case Blow.DIE:
            die(state, content, seat, Fate.ATTACK)
        case _:
            if effect.verb == Blow.BITE and kind == Kind.ADULT and state.flaw(Trait.WEAK_BITE):
                light_wounds(state, content, seat, 1, Fate.ATTACK)
            else:
                serious_wound(state, content, seat, Fate.ATTACK)


def _transform(state: State, content: Content, seat: int) -> None:
    figure = state.attack.attacker
    attacker = state.intruders[figure]
    growing = has(state.figures, figure) and attacker.kind < Kind.BREEDER
    if growing and figure_free(state, content, Kind.BREEDER):
        attacker.kind, attacker.injuries = Kind.BREEDER, 0
        state.emit(events.APPEARS, NONE, Kind.BREEDER, state.called(attacker.place))
        if not state.players[seat].hand:
            state.then(IntruderAttack(seat=seat, intruders=bit(figure), surprise=True))


@word(Verb.LURE)
def lure(state: State, content: Content, seat: int, effect: Effect, exit_: int) -> None:
    goal = content.places[state.players[seat].place].beyond[exit_]
    lured = intruders_in(state, neighbours(state, content, goal))
    assault(state, lured)
    state.then(Lure(intruders=lured, goal=goal))


@steps.does(Op.LURE)
def follow_lure(state: State, content: Content, frame: Lure) -> None:
    converge(state, content, frame.intruders, frame.goal)
