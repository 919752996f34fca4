"""A player's turn."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content, Move
from meeplegym.envs.endogenesis.names import Cause, Mode
from meeplegym.envs.endogenesis.rules import battles, building, cards
from meeplegym.envs.endogenesis.rules.powers import class_power, distortion_power
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import Frame, Op, State, counted
from meeplegym.envs.endogenesis.tables import WONDERS


class Ability(IntEnum):
    CLASS_TURN_START = 0
    DISTORTION_TURN_START = auto()
    CLASS_TURN_END = auto()
    DISTORTION_TURN_END = auto()


class AbilityUse(Frame, stored_in="count"):
    op: Op = Op.ABILITY
    ability: Ability


def _ability(state: State, content: Content, seat: int, ability: int) -> Move:
    match ability:
        case Ability.CLASS_TURN_START:
            return class_power(state, content, seat).turn_start
        case Ability.DISTORTION_TURN_START:
            return distortion_power(state, content).turn_start
        case Ability.CLASS_TURN_END:
            return class_power(state, content, seat).turn_end
    return distortion_power(state, content).turn_end


def _then_ability(state: State, content: Content, seat: int, ability: Ability) -> None:
    if _ability(state, content, seat, ability).script:
        state.then(AbilityUse(seat=seat, ability=ability))


@steps.does(Op.ABILITY)
def use_ability(state: State, content: Content, frame: AbilityUse) -> None:
    if has(state.alive, frame.seat):
        move = _ability(state, content, frame.seat, frame.ability)
        battles.resolve_unanswerable(state, content, move, frame.seat)


def start_turn(state: State, content: Content, seat: int) -> None:
    state.emit(events.TURN, seat)
    _then_ability(state, content, seat, Ability.CLASS_TURN_START)
    _then_ability(state, content, seat, Ability.DISTORTION_TURN_START)
    state.then(Op.TURN, seat)


def offer_prisms(state: State, seat: int) -> None:
    if state.players[seat].prisms > 0:
        state.offer_all(Act.PRISM, state.living_monster_slots)


@steps.offers(Op.TURN)
def offer_actions(state: State, content: Content, frame: Frame) -> None:
    seat, turn = frame.seat, state.turn
    player = state.players[seat]
    if not has(state.alive & ~turn.stunned, seat) or turn.actions >= content.actions_per_turn:
        return
    state.offer_new(Act.PASS)
    state.offer_if(not turn.fought, Act.SKIP)
    cards.offer_energy(state, content, seat)
    for slot in each(player.face_up & ~turn.exhausted[seat]):
        state.offer_if(battles.can_use(state, content, seat, slot), Act.USE, slot)
    for wonder in each(player.wonders & ~turn.wonders_used):
        if battles.can_play(state, content, seat, wonder):
            state.offer_new(Act.WONDER, wonder)
            state.note_offered(WONDERS, wonder, seat)
    if content.mode != Mode.TACTICAL:
        building.offer_building(state, content, seat)
        building.offer_classes(state, content, seat)
    if content.royale:
        offer_prisms(state, seat)


def _count_turn(state: State, seat: int, first_act: int) -> None:
    tally = state.tallies[seat]
    if first_act == Act.PASS or first_act == Act.SKIP:
        tally.idle_turns = counted(tally.idle_turns)
    else:
        tally.active_turns = counted(tally.active_turns)


@steps.takes(Op.TURN)
def take_action(state: State, content: Content, frame: Frame, act: int, item: int) -> None:
    seat = frame.seat
    if not state.turn.actions:
        _count_turn(state, seat, act)
    state.turn.actions += 1
    match act:
        case Act.PASS | Act.SKIP:
            if act == Act.SKIP:
                state.emit(events.SKIPS, seat)
                cards.draw(state, content, seat, content.skip_draw)
            end_turn(state, content, frame)
            return
        case Act.ENERGY:
            cards.discard_for_energy(state, content, seat, item)
        case Act.USE:
            state.turn.fought = True
            battles.use_skill(state, content, seat, item)
        case Act.WONDER:
            state.turn.fought = True
            battles.play_wonder(state, content, seat, item)
        case Act.CLASS:
            building.gain_class(state, content, seat, item)
        case Act.PRISM:
            battles.spend_prism(state, content, seat, item)
        case _:
            building.build(state, content, seat, act, item)
    state.then(Op.TURN, seat)


@steps.does(Op.TURN)
def end_turn(state: State, content: Content, frame: Frame) -> None:
    _then_ability(state, content, frame.seat, Ability.CLASS_TURN_END)
    _then_ability(state, content, frame.seat, Ability.DISTORTION_TURN_END)
    state.then(Op.CLEAN_UP, frame.seat)


def refresh_all(state: State) -> None:
    """Skills refresh, and energy, stuns and marks are lost."""
    zero(state.turn)


@steps.does(Op.CLEAN_UP)
def clean_up(state: State, content: Content, frame: Frame) -> None:
    refresh_all(state)
    state.then_pick(
        Op.DISCARD,
        frame.seat,
        len(state.players[frame.seat].hand) - content.hand_limit,
        Cause.HAND_LIMIT,
    )
    state.then(Op.NEXT_TURN)
