"""Attacking intruders and eggs: shots, melee and thrown weapons."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, Effect, ItemData
from meeplegym.envs.nemesis.names import NEST_EGGS, TARGET_RANKS, Face, Fate, Kind, Weapon
from meeplegym.envs.nemesis.rules.cards import contaminate
from meeplegym.envs.nemesis.rules.gear import set_ammo
from meeplegym.envs.nemesis.rules.intruders import (
    in_sequence,
    injure,
    intruder_targets,
    intruders_in,
    targeted,
)
from meeplegym.envs.nemesis.rules.queries import amount_of
from meeplegym.envs.nemesis.rules.registry import Pick, always_offer, can, steps, word
from meeplegym.envs.nemesis.rules.ship import (
    destroy_eggs,
    egg_groups,
    extinguish,
    ignite,
    neighbours,
)
from meeplegym.envs.nemesis.rules.wounds import serious_wound
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Frame, Held, Luck, Op, Player, State
from meeplegym.envs.nemesis.tables import ITEMS
from meeplegym.envs.nemesis.vocabulary import Verb


class Targeting(Frame, stored_in="a b"):
    """Whom the word `node` hits."""

    op: Op = Op.TARGET
    place: int
    weapon: int = 0


class Shot(Frame, stored_in="a b c d node"):
    op: Op = Op.REROLL
    target: int
    weapon: int
    face: Face = Face.BLANK
    extra_injuries: int
    rerolls: int


def targets(state: State, content: Content, place: int) -> int:
    return intruder_targets(state, place) | egg_groups(state, content, place)


def has_targets(state: State, content: Content, place: int) -> bool:
    return has(state.infested, place) or egg_groups(state, content, place) != 0


def base_injuries(face: int, kind: int) -> int:
    if face == Face.SMALL:
        return kind <= Kind.CREEPER
    if face == Face.MEDIUM:
        return kind <= Kind.ADULT
    return 2 if face == Face.DOUBLE else face == Face.HIT


def vital(state: State, face: int, kind: int) -> int:
    exposed = kind == Kind.ADULT and state.flaw(Trait.VITAL_PLACES) > 0
    return Face.HIT if face == Face.BLANK and exposed else face


def shot_injuries(state: State, weapon: ItemData, face: int, kind: int, extra: int = 0) -> int:
    """Injuries to an intruder. Eggs count as Larvae, with a kind of NONE."""
    face = vital(state, face, kind)
    injuries = base_injuries(weapon.counts_as[face], kind) + extra
    if not injuries:
        return 0
    if weapon.fiery:
        injuries += state.flaw(Trait.FLAMMABLE)
    if weapon.weapon == Weapon.ENERGY and kind != NONE:
        injuries += state.flaw(Trait.ENERGY_SENSITIVE)
    return injuries + weapon.bonus[face]


def kind_of_target(target: int) -> int:
    return NONE if target >= NEST_EGGS else target // TARGET_RANKS


def _roll(state: State, content: Content, seat: int) -> Face:
    face = content.combat_die[state.stream(Luck.COMBAT).below(len(content.combat_die))]
    state.emit(events.ROLLS_COMBAT, seat, face)
    return Face(face)


def _hit(state: State, content: Content, seat: int, place: int, target: int, injuries: int) -> None:
    if not injuries:
        state.emit(events.NO_HIT, seat)
    if target >= NEST_EGGS:
        destroy_eggs(state, place, target, injuries)
        state.then(Op.NOISE, seat)
    else:
        injure(state, content, targeted(state, place, target), injuries, seat)


def fits(content: Content, held: Held, effect: Effect, energy: bool) -> bool:
    """Whether something held is the weapon that a word names, or else any (energy) weapon."""
    if held.capacity == 0 or effect.weapon != NONE:
        return held.capacity > 0 and held.item == effect.weapon
    return not energy or content.items[held.item].weapon == Weapon.ENERGY


def fullest(player: Player, item: int) -> int:
    best = NONE
    for slot, held in enumerate(player.held):
        if held.item == item and (best == NONE or held.ammo > player.held[best].ammo):
            best = slot
    return best


@can(Verb.SHOOT, pick=Pick.HELD)
def loaded_weapons(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    player, slots = state.players[seat], 0
    if has_targets(state, content, player.place):
        for slot, held in enumerate(player.held):
            ready = held.ammo > 0 and fits(content, held, effect, effect.energy)
            if ready and content.allows(ITEMS, held.item, seat):
                slots |= bit(slot)
    return slots


@word(Verb.SHOOT)
def take_aim(state: State, content: Content, seat: int, effect: Effect, weapon: int) -> None:
    player = state.players[seat]
    if fullest(player, weapon) != NONE and player.held[fullest(player, weapon)].ammo:
        state.then(Targeting(seat=seat, node=effect.number, place=player.place, weapon=weapon))


@steps.offers(Op.TARGET)
def offer_targets(state: State, content: Content, frame: Targeting) -> None:
    groups = egg_groups(state, content, frame.place)
    if content.effects[frame.node].verb != Verb.FIREBOMB:
        groups |= intruder_targets(state, frame.place)
    state.offer_all(Act.TARGET, groups)


@steps.takes(Op.TARGET)
def choose_target(state: State, content: Content, frame: Targeting, act: int, target: int) -> None:
    effect, seat = content.effects[frame.node], frame.seat
    if effect.verb == Verb.SHOOT:
        held = _gun(state, seat, frame.weapon)
        spent = held.ammo if effect.burst else 1
        set_ammo(state, seat, held, held.ammo - spent)
        state.note_used(ITEMS, held.item, seat)
        rerolls = effect.reroll + content.items[held.item].rerolls
        shot = Shot(
            seat=seat, target=target, weapon=held.item, extra_injuries=spent // 2, rerolls=rerolls
        )
        _roll_shot(state, content, shot)
    elif effect.verb == Verb.BLAST:
        _explode(state, content, seat, effect, frame.place, target)
    else:
        _hit(state, content, seat, frame.place, target, effect.eggs + state.flaw(Trait.FLAMMABLE))


always_offer(Op.REROLL, Act.YES, Act.NO)
always_offer(Op.OVERCHARGE, Act.YES, Act.NO)


def _gun(state: State, seat: int, weapon: int) -> Held:
    return state.players[seat].held[fullest(state.players[seat], weapon)]


def _roll_shot(state: State, content: Content, shot: Shot) -> None:
    shot.face = _roll(state, content, shot.seat)
    if shot.rerolls:
        state.carry_on(Op.REROLL, shot).rerolls -= 1
    else:
        _keep_roll(state, content, shot)


@steps.takes(Op.REROLL)
def reroll(state: State, content: Content, shot: Shot, act: int, item: int) -> None:
    if act == Act.YES:
        _roll_shot(state, content, shot)
    else:
        _keep_roll(state, content, shot)


def _keep_roll(state: State, content: Content, shot: Shot) -> None:
    if (
        content.items[shot.weapon].overcharge[shot.face]
        and _gun(state, shot.seat, shot.weapon).ammo
    ):
        state.carry_on(Op.OVERCHARGE, shot).rerolls = 0
    else:
        _land_shot(state, content, shot)


@steps.takes(Op.OVERCHARGE)
def overcharge(state: State, content: Content, shot: Shot, act: int, item: int) -> None:
    if act == Act.YES:
        held = _gun(state, shot.seat, shot.weapon)
        set_ammo(state, shot.seat, held, held.ammo - 1)
        shot.extra_injuries += content.items[shot.weapon].overcharge[shot.face]
    _land_shot(state, content, shot)


def _land_shot(state: State, content: Content, shot: Shot) -> None:
    weapon, place = content.items[shot.weapon], state.players[shot.seat].place
    kind = kind_of_target(shot.target)
    injuries = shot_injuries(state, weapon, shot.face, kind, shot.extra_injuries)
    _hit(state, content, shot.seat, place, shot.target, injuries)
    if has(weapon.ignites, shot.face):
        ignite(state, content, place)


@can(Verb.MELEE, pick=Pick.TARGET)
def within_reach(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return targets(state, content, state.players[seat].place)


@word(Verb.MELEE)
def melee(state: State, content: Content, seat: int, effect: Effect, target: int) -> None:
    kind = kind_of_target(target)
    if kind != NONE:
        contaminate(state, seat)
    injuries = min(1, base_injuries(vital(state, _roll(state, content, seat), kind), kind))
    if injuries or kind == NONE:
        _hit(state, content, seat, state.players[seat].place, target, injuries)
    else:
        state.emit(events.NO_HIT, seat)
        serious_wound(state, content, seat, Fate.MELEE)


@can(Verb.STRIKE, Verb.REPEL, pick=Pick.TARGET)
def intruders_here(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return intruder_targets(state, state.players[seat].place)


@word(Verb.STRIKE, Verb.REPEL)
def strike(state: State, content: Content, seat: int, effect: Effect, target: int) -> None:
    injuries = amount_of(state, content, seat, effect)
    injuries += effect.phosphates * state.flaw(Trait.PHOSPHATE_SENSITIVE)
    figure = targeted(state, state.players[seat].place, target)
    injure(state, content, figure, injuries, seat, effect.verb == Verb.REPEL)


@can(Verb.BLAST, Verb.FIREBOMB, pick=Pick.PLACE)
def within_throw(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    here = state.players[seat].place
    near = neighbours(state, content, here) | bit(here)
    return sum(bit(place) for place in each(near) if has_targets(state, content, place))


@word(Verb.BLAST)
def throw_grenade(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    state.then(Targeting(seat=seat, node=effect.number, place=place))


def _maim_crew(state: State, content: Content, victims: int, wounds: int) -> None:
    for victim in state.in_order(victims):
        for _ in range(wounds):
            serious_wound(state, content, victim, Fate.MISHAP)


def _explode(
    state: State, content: Content, seat: int, effect: Effect, place: int, target: int
) -> None:
    injuries = amount_of(state, content, seat, effect)
    struck = NONE if target >= NEST_EGGS else targeted(state, place, target)
    for figure in in_sequence(state, intruders_in(state, bit(place))):
        injure(state, content, figure, injuries if figure == struck else effect.splash, seat)
    _maim_crew(state, content, state.places[place].crew, effect.wounds)
    if struck == NONE:
        _hit(state, content, seat, place, target, effect.eggs)


@word(Verb.FIREBOMB)
def throw_molotov(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    injuries = amount_of(state, content, seat, effect) + state.flaw(Trait.FLAMMABLE)
    ignite(state, content, place)
    for figure in in_sequence(state, intruders_in(state, bit(place))):
        injure(state, content, figure, injuries, seat)
    state.then(Targeting(seat=seat, node=effect.number, place=place))
    _maim_crew(state, content, state.places[place].crew, effect.wounds)


@can(Verb.SPRINKLE, pick=Pick.PLACE)
def worth_sprinkling(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return state.burning | state.infested


@word(Verb.SPRINKLE)
def sprinkle(state: State, content: Content, seat: int, effect: Effect, place: int) -> None:
    extinguish(state, place)
    for figure in in_sequence(state, intruders_in(state, bit(place))):
        injure(state, content, figure, state.flaw(Trait.PHOSPHATE_SENSITIVE), seat, True)
