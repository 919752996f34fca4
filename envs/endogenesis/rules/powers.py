"""What classes, distortions and attached wonders change, and the abilities that they trigger."""

from collections.abc import Iterator
from enum import IntEnum, auto

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.content import Content, Power
from meeplegym.envs.endogenesis.state import Fighters, Role, State, is_player


class Trigger(IntEnum):
    """Each works once a turn. An attached wonder's trigger is the number of its slot."""

    CLASS_ON_SKILL = 4
    DISTORTION_ON_SKILL = auto()
    ON_KILL = auto()


def class_power(state: State, content: Content, seat: int) -> Power:
    class_ = state.players[seat].class_
    if class_ == NONE:
        return content.no_power
    return content.classes[class_].power


def distortion_power(state: State, content: Content) -> Power:
    if state.distortion == NONE:
        return content.no_power
    return content.distortions[content.chaos[state.distortion].row].power


def wonder_power(state: State, content: Content, seat: int, slot: int) -> Power:
    if slot == NONE or state.players[seat].slots[slot].wonder == NONE:
        return content.no_power
    return content.wonders[state.players[seat].slots[slot].wonder].power


def powers(state: State, content: Content, seat: int, slot: int = NONE) -> Iterator[Power]:
    """All that bears on a player, and on the skill in a slot."""
    yield class_power(state, content, seat)
    yield distortion_power(state, content)
    yield wonder_power(state, content, seat, slot)


def cost_of(state: State, content: Content, seat: int, slot: int) -> int:
    cost = content.cards[state.players[seat].slots[slot].card].cost
    cost += sum(power.surcharge for power in powers(state, content, seat, slot))
    for power in powers(state, content, seat, slot):
        cost = max(cost - power.discount, min(cost, power.minimum))
    return cost


def strikes_true(state: State, content: Content, seat: int, slot: int) -> bool:
    first = state.turn.skills_used[seat] == 0
    return content.cards[state.players[seat].slots[slot].card].true_strike or any(
        power.true_strike or (first and power.first_true_strike)
        for power in powers(state, content, seat, slot)
    )


def hit_bonus(state: State, content: Content, source: int, slot: int, marked: bool) -> int:
    if not is_player(source):
        return distortion_power(state, content).monster_damage
    return sum(
        power.extra_damage + marked * power.marked_damage
        for power in powers(state, content, source, slot)
    )


def defence_bonus(state: State, content: Content, fighter: int, slot: int) -> int:
    if not is_player(fighter):
        return 0
    return sum(power.extra_defence for power in powers(state, content, fighter, slot))


def healing(state: State, content: Content, fighter: int, amount: int) -> int:
    if not is_player(fighter) or amount == 0:
        return amount
    if any(power.no_healing for power in powers(state, content, fighter)):
        return 0
    return max(0, amount + sum(power.extra_healing for power in powers(state, content, fighter)))


def extra_draws(state: State, content: Content, seat: int) -> int:
    return sum(power.extra_draws for power in powers(state, content, seat))


def extra_reward(state: State, content: Content, seat: int) -> int:
    return sum(power.extra_reward for power in powers(state, content, seat))


def _fires(state: State, seat: int, trigger: int, script: int) -> bool:
    if not script or has(state.turn.triggered[seat], trigger):
        return False
    state.turn.triggered[seat] |= bit(trigger)
    return True


def trigger_on_skill_used(
    state: State, content: Content, seat: int, slot: int, role: Role, targets: Fighters
) -> None:
    attached = wonder_power(state, content, seat, slot).on_skill_used
    if _fires(state, seat, slot, attached):
        state.then_script(attached, seat, role, targets, slot)
    own = class_power(state, content, seat).on_skill_used
    if _fires(state, seat, Trigger.CLASS_ON_SKILL, own):
        state.then_script(own, seat, role, targets, slot)
    table = distortion_power(state, content).on_skill_used
    if _fires(state, seat, Trigger.DISTORTION_ON_SKILL, table):
        state.then_script(table, seat, role, targets, slot)


def trigger_on_kill(state: State, content: Content, seat: int, victim: int) -> None:
    own, table = class_power(state, content, seat).on_kill, distortion_power(state, content).on_kill
    if _fires(state, seat, Trigger.ON_KILL, own | table):
        state.then_script(own, seat, Role.BENEFIT, Fighters.only(victim))
        state.then_script(table, seat, Role.BENEFIT, Fighters.only(victim))
