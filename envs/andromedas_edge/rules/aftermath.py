"""A battle's result, rewards and damage."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    RAIDER_SIDE,
    RANK_OF,
    Expansion,
    Perk,
    Power,
    Resource,
    Timing,
    Track,
    Trigger,
    Until,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.dice import battle_goes_on, sides_in
from meeplegym.envs.andromedas_edge.rules.hands import draw
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon
from meeplegym.envs.andromedas_edge.rules.perks import expire, fire, may_react, open_window
from meeplegym.envs.andromedas_edge.rules.raiders import (
    damage_raider,
    figures_in,
    raider_of,
    release,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.rules.ships import Damage
from meeplegym.envs.andromedas_edge.rules.tracks import Step
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, State
from meeplegym.envs.core.bits import bit, each, first, has, several
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat


class Casualties(Frame, stored_in="item among"):
    op: Op = Op.CASUALTIES
    barrage: bool
    losers: int


@steps.does(Op.RESULT)
def result(state: State, content: Content, frame: Frame) -> None:
    if not battle_goes_on(state, content):
        return
    battle, region = state.battle, state.region
    sides = sides_in(state, content, region)
    best = max(battle.rolls[side] for side in each(sides))
    leaders = sum(bit(side) for side in each(sides) if battle.rolls[side] == best)
    winner = Seat(NONE if several(leaders) else first(leaders))
    losers = sides if winner == NONE else sides & ~leaders
    battle.on, battle.decided = False, True
    if winner == NONE:
        state.emit(events.ALL_LOSE)
    elif winner == RAIDER_SIDE:
        state.emit(events.RAIDERS_WIN)
        open_window(state, EVERYONE, Timing.RAIDERS_WIN)
    else:
        state.emit(events.WINS_BATTLE, winner)
        state.players[winner].battles_won += 1
        state.then(Step(seat=winner, track=Track.SUPREMACY))
        state.then(Frame(op=Op.REWARD, seat=winner, among=_defeated_raiders(state, losers)))
        fire(state, content, winner, Trigger.VICTORY, region, state.players[winner].at[region])
    for seat in state.in_turn_order(content, losers):
        state.then(Op.DEFEAT, seat)
    state.then(
        Casualties(seat=state.active, barrage=_barrages(state, content, winner), losers=losers)
    )


def _defeated_raiders(state: State, losers: int) -> int:
    figures = figures_in(state, bit(state.region))
    figures = bit(first(figures)) if figures else 0
    for seat in each(losers & ~bit(RAIDER_SIDE)):
        if state.players[seat].places[COMMANDEERED] == state.region:
            figures |= bit(state.players[seat].figure)
    return figures


def _barrages(state: State, content: Content, winner: int) -> bool:
    if winner == RAIDER_SIDE:
        figure = first(figures_in(state, bit(state.region)))
        return raider_of(state, content, figure).power == Power.BARRAGE
    return winner != NONE and state.players[winner].commands(Power.BARRAGE, state.region)


@steps.offers(Op.REWARD)
def offer_rewards(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.RAIDER, frame.among)
    if frame.among and content.uses(Expansion.EXOTECH):
        state.offer(Act.EXOTECH)


@steps.takes(Op.REWARD)
def reward(state: State, content: Content, frame: Frame, act: Act, figure: int) -> None:
    seat = frame.seat
    if act == Act.EXOTECH:
        draw(state, content, seat, 1, exotech=True)
    elif seat == content.unity_seat and not raider_of(state, content, figure).suits_unity:
        score(state, content, seat, content.unity.reward_vp, Why.UNITY_REWARD)
    else:
        script = raider_of(state, content, figure).reward
        state.run(seat, script, state.region, subject=RANK_OF[figure])


@steps.does(Op.DEFEAT)
def defeat(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    player.battles_lost += 1
    fire(state, content, seat, Trigger.DEFEAT, state.region, player.at[state.region])
    may_react(state, seat, Timing.DEFEAT)
    state.then(Op.OPERATIONS, seat)


@steps.offers(Op.OPERATIONS)
def offer_operations(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    if not player.perks[Perk.NO_OPERATIONS]:
        state.offer(Act.RESOURCE, Resource.CARD)
        if player.operations_moon != NONE:
            state.offer(Act.OPERATIONS)
        state.offer(Act.PASS)


@steps.takes(Op.OPERATIONS)
def use_operations(state: State, content: Content, frame: Counted, act: Act, item: int) -> None:
    player = state.players[frame.seat]
    if act == Act.RESOURCE:
        draw(state, content, frame.seat, 1)
    elif act == Act.OPERATIONS:
        state.then(WithMoon(seat=frame.seat, moon=player.operations_moon))
    if player.perks[Perk.DOUBLE_OPERATIONS] and not frame.count:
        state.then(Counted(op=Op.OPERATIONS, seat=frame.seat, count=1))


@steps.does(Op.CASUALTIES)
def casualties(state: State, content: Content, frame: Casualties) -> None:
    figures = figures_in(state, bit(state.region))
    if figures and has(frame.losers, RAIDER_SIDE):
        damage_raider(state, content, first(figures))
    for seat in state.in_turn_order(content, frame.losers):
        if has(state.battle.crewed, seat):
            release(state, content, seat)
        if frame.barrage:
            state.then(Op.DAMAGE_MODULE, seat)
        if state.players[seat].at[state.region]:
            state.then(Damage(seat=seat, ships=state.players[seat].at[state.region]))


def clear_battle(state: State, content: Content) -> None:
    for seat in content.each_seat():
        expire(state.players[seat], content, bit(Until.BATTLE_END))
        if has(state.battle.stung, seat):
            release(state, content, seat)
    zero(state.battle)


@steps.does(Op.END_BATTLE)
def end_battle(state: State, content: Content, frame: Frame) -> None:
    if not state.battle.decided:
        state.emit(events.CALLED_OFF)
    for seat in state.in_turn_order(content, state.battle.fighters):
        ships = state.players[seat].at[state.region]
        fire(state, content, seat, Trigger.BATTLE_END, state.region, ships)
    clear_battle(state, content)
