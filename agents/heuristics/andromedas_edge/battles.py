"""Weighing battles: the odds, the stakes and the cards that change them."""

from typing import Annotated

from meeplegym.agents.heuristics.andromedas_edge.mind import Mind
from meeplegym.agents.heuristics.andromedas_edge.odds import chance_to_beat, chance_to_top
from meeplegym.agents.heuristics.andromedas_edge.worth import DEEP, step_value, worth
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.events import COMMON
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    COMMANDEERED,
    DIE_FACES,
    NO_SHIPS,
    SCRAPYARD,
    SIDES,
    Expansion,
    Perk,
    Power,
    Resource,
    Ships,
    Track,
)
from meeplegym.envs.andromedas_edge.rolls import Roll, best_die, jammed, showing, with_die
from meeplegym.envs.andromedas_edge.rules.battles import reaches_battle, reinforcements
from meeplegym.envs.andromedas_edge.rules.dice import (
    dice_of,
    fighting_ships,
    raider_dice,
    raider_targeting,
    targeting_of,
)
from meeplegym.envs.andromedas_edge.rules.queries import branch_of
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.ships import has_free_shield
from meeplegym.envs.andromedas_edge.state import Player, State
from meeplegym.envs.core.bits import bit, each, first, has, with_member
from meeplegym.envs.core.records import Record, i16, i64
from meeplegym.envs.core.seats import Seat, rivals
from meeplegym.envs.core.terms import chain


def win_chance(
    state: State,
    content: Content,
    mind: Mind,
    region: int,
    ships: Ships,
    figures: int,
    dice: int = 0,
    aim: int = 0,
) -> float:
    """With some ships, and some dice and targeting added, against everyone else in a region."""
    seat, chance = mind.seat, 1.0
    dice = min(content.most_dice, dice_of(state, content, seat, ships, region) + dice)
    aim = min(content.most_targeting, targeting_of(state, content, seat, ships) + aim)
    if figures:
        data = raider_of(state, content, first(figures))
        if data.power == Power.PREDICTABLE:
            chance = chance_to_top(dice, aim, best_die(data.roll))
        else:
            struck = state.struck or not has(state.raided, region)
            theirs = raider_targeting(state, content, figures, struck)
            chance = chance_to_beat(dice, aim, raider_dice(state, content, figures), theirs)
    for other in rivals(seat, content.seats):
        rival = state.players[other]
        fleet = rival.at[region]
        if fleet:
            if not state.battle.fighters:
                fleet |= _support(content, rival, region)
            bought = max(state.battle.bought[other], min(2, rival.stock[Resource.ENERGY] // 2))
            if other == content.unity_seat:
                bought = max(bought, min(content.unity.battle_cards, len(rival.hand)))
            their_dice = dice_of(state, content, other, fleet, region) + bought
            their_dice = min(content.most_dice, their_dice)
            odds = chance_to_beat(dice, aim, their_dice, targeting_of(state, content, other, fleet))
            # One good roll beats several sides, so the chances are not independent.
            chance = min(chance, odds) * (0.5 + 0.5 * max(chance, odds))
    return chance


def _support(content: Content, player: Player, region: int) -> Ships:
    """The ships that could be expected to join a battle."""
    near = content.neighbours[region]
    far = content.around(near)
    ships = NO_SHIPS
    for ship in each(player.afloat):
        if has(far if player.values(ship).range > 1 else near, player.places[ship]):
            ships = with_member(ships, ship)
    return ships


def prize(state: State, content: Content, mind: Mind, figures: int) -> float:
    value = step_value(state, content, mind, Track.SUPREMACY)
    if figures:
        script = raider_of(state, content, first(figures)).reward
        reward = worth(state, content, mind, script, DEEP)
        value += max(reward, 2.8 * mind.future * content.uses(Expansion.EXOTECH))
    else:
        value += 3 * mind.spite
    return value * mind.boldness


def loss(state: State, mind: Mind, ships: Ships) -> float:
    """Of having ships damaged: each would have activated a module."""
    player = state.players[mind.seat]
    wrecked = sum(not has_free_shield(player, ship) for ship in each(ships))
    return (1.1 * wrecked + 3 * has(ships, COMMANDEERED)) * mind.future


def _outlook(
    state: State, content: Content, mind: Mind, chance: float, ships: Ships, figures: int
) -> float:
    defeat = mind.values[Resource.CARD] - loss(state, mind, ships)
    if not figures:
        defeat -= 3 * mind.spite
    return chance * prize(state, content, mind, figures) + (1 - chance) * defeat


def launch_battle(
    state: State, content: Content, mind: Mind, region: int, ship: int, figures: int
) -> float:
    """The worth of the battle that a launch would start, alone or with the ships in range."""
    player = state.players[mind.seat]
    dice = min(3, player.stock[Resource.ENERGY])
    ships = with_member(player.at[region], ship)
    chance = win_chance(state, content, mind, region, ships, figures, dice)
    value = _outlook(state, content, mind, chance, ships, figures)
    support = _support(content, player, region)
    if support and not has(state.needs_voyage, region):
        chance = win_chance(state, content, mind, region, ships | support, figures, dice)
        value = max(value, _outlook(state, content, mind, chance, ships | support, figures) - 0.2)
    return value - 0.6 * dice * mind.values[Resource.ENERGY] - (1 - min(1.0, mind.boldness))


def present_outlook(
    state: State, content: Content, mind: Mind, ships: Ships, dice: int = 0, aim: int = 0
) -> float:
    if not ships:
        return 0.0
    if state.battle.swamp_ships:
        rolled = dice_of(state, content, mind.seat, ships, state.region) + dice
        return 4.5 * (1 - 1 / (1.5 + min(content.most_dice, rolled))) + 0.1 * aim
    figures = figures_in(state, bit(state.region))
    chance = win_chance(state, content, mind, state.region, ships, figures, dice, aim)
    return _outlook(state, content, mind, chance, ships, figures)


def _spare_dice(state: State, mind: Mind) -> int:
    return min(2, state.players[mind.seat].stock[Resource.ENERGY])


def joining_value(state: State, content: Content, mind: Mind, ship: int) -> float:
    player = state.players[mind.seat]
    ships, dice = player.at[state.region], _spare_dice(state, mind)
    now = present_outlook(state, content, mind, ships, dice)
    value = present_outlook(state, content, mind, with_member(ships, ship), dice) - now
    if not ships:
        # A first ship may be worth sending only because others can follow it.
        everyone = reinforcements(state, content, mind.seat)
        value = max(value, present_outlook(state, content, mind, everyone, dice)) - 0.6
        value -= 1 - min(1.0, mind.boldness)
    if has(player.afloat, ship) and not reaches_battle(state, content, player, ship):
        value -= mind.values[Resource.ENERGY]
    return value + 0.01 * player.values(ship).weapons


def _is_winning(state: State, seat: Seat, own: Roll, jams: int) -> bool:
    for side in range(SIDES):
        roll = state.battle.rolls[side]
        for _ in range(jams):
            roll = jammed(roll)
        if side != seat and roll >= own:
            return False
    return True


def roll_change_value(state: State, content: Content, mind: Mind, added: Roll, jams: int) -> float:
    own = state.battle.rolls[mind.seat]
    changed = Roll(own + added)
    if state.battle.swamp_ships:
        return 0.5 * max(0, best_die(changed) - best_die(own) - 1)
    if _is_winning(state, mind.seat, own, 0) or not _is_winning(state, mind.seat, changed, jams):
        return 0.0
    ships, figures = state.players[mind.seat].at[state.region], figures_in(state, bit(state.region))
    return prize(state, content, mind, figures) + loss(state, mind, ships)


class _Change(Record):
    """What a script's words would do to the present battle."""

    dice: i16
    aim: i16
    jams: i16
    leaves: bool
    added: Annotated[Roll, i64]
    value: float


def _foresee(state: State, content: Content, mind: Mind, script: int, change: _Change) -> None:
    seat, ships = mind.seat, fighting_ships(state, content, mind.seat)
    for effect in chain(content.effects, script):
        match effect.verb:
            case Perk.DICE:
                change.dice = min(DIE_FACES, change.dice + effect.amount)
            case Perk.TARGETING:
                change.aim = min(DIE_FACES, change.aim + effect.amount)
            case Perk.IMMUNITY:
                change.value += 0.5 * loss(state, mind, ships)
            case Verb.JAM:
                change.jams += 1
            case Verb.ADD_RESULT if showing(change.added, effect.amount) < DIE_FACES:
                change.added = with_die(change.added, effect.amount)
            case Verb.END_BATTLE | Verb.WITHDRAW | Verb.EVACUATE:
                change.leaves = True
                change.value += effect.amount * ships.bit_count()
            case Verb.SCRAPYARD_JOINS:
                change.value += 0.9 * state.players[seat].at[SCRAPYARD].bit_count()
            case Verb.PAY | Verb.MAY:
                _foresee(state, content, mind, effect.then, change)
            case _ if effect.verb == Verb.WHEN or effect.verb in COMMON.effect_verbs:
                inner = branch_of(state, content, effect, seat, state.region)
                _foresee(state, content, mind, inner, change)


def battle_card_value(state: State, content: Content, mind: Mind, script: int) -> float:
    """What a script's words do to the present battle, beyond what they give."""
    ships, change = fighting_ships(state, content, mind.seat), _Change()
    _foresee(state, content, mind, script, change)
    value, spare = change.value, _spare_dice(state, mind)
    if ships and (change.added or change.jams):
        value += roll_change_value(state, content, mind, change.added, change.jams)
    if change.dice or change.aim or change.leaves:
        value -= present_outlook(state, content, mind, ships, spare)
        if not change.leaves:
            value += present_outlook(state, content, mind, ships, spare + change.dice, change.aim)
    return value
