"""What classes, distortions and attached wonders change, and the abilities that they trigger."""

from enum import IntEnum, auto

from meeplegym.envs.core.bits import bit, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis.content import Content, Power
from meeplegym.envs.endogenesis.state import Role, State, is_player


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


def _discounted(cost: int, power: Power) -> int:
    return max(cost - power.discount, min(cost, power.minimum))


def cost_of(state: State, content: Content, seat: int, slot: int) -> int:
    own, table = class_power(state, content, seat), distortion_power(state, content)
    attached = wonder_power(state, content, seat, slot)
    cost = content.cards[state.players[seat].slots[slot].card].cost
    cost += own.surcharge + table.surcharge + attached.surcharge
    return _discounted(_discounted(_discounted(cost, own), table), attached)


def strikes_true(state: State, content: Content, seat: int, slot: int) -> bool:
    own, table = class_power(state, content, seat), distortion_power(state, content)
    attached = wonder_power(state, content, seat, slot)
    if own.true_strike or table.true_strike or attached.true_strike:
        return True
    first = own.first_true_strike or table.first_true_strike or attached.first_true_strike
    printed = content.cards[state.players[seat].slots[slot].card].true_strike
    return printed or (first and state.turn.skills_used[seat] == 0)


def hit_bonus(state: State, content: Content, source: int, slot: int, marked: bool) -> int:
    table = distortion_power(state, content)
    if not is_player(source):
        return table.monster_damage
    own, attached = class_power(state, content, source), wonder_power(state, content, source, slot)
    bonus = own.extra_damage + table.extra_damage + attached.extra_damage
    if marked:
        bonus += own.marked_damage + table.marked_damage + attached.marked_damage
    return bonus


def defence_bonus(state: State, content: Content, fighter: int, slot: int) -> int:
    if not is_player(fighter):
        return 0
    own, table = class_power(state, content, fighter), distortion_power(state, content)
    attached = wonder_power(state, content, fighter, slot)
    return own.extra_defence + table.extra_defence + attached.extra_defence


def healing(state: State, content: Content, fighter: int, amount: int) -> int:
    if not is_player(fighter) or amount == 0:
        return amount
    own, table = class_power(state, content, fighter), distortion_power(state, content)
    if own.no_healing or table.no_healing:
        return 0
    return max(0, amount + own.extra_healing + table.extra_healing)


def extra_draws(state: State, content: Content, seat: int) -> int:
    own, table = class_power(state, content, seat), distortion_power(state, content)
    return own.extra_draws + table.extra_draws


def extra_reward(state: State, content: Content, seat: int) -> int:
    own, table = class_power(state, content, seat), distortion_power(state, content)
    return own.extra_reward + table.extra_reward


def _fires(state: State, seat: int, trigger: int, script: int) -> bool:
    if not script or has(state.turn.triggered[seat], trigger):
        return False
    state.turn.triggered[seat] |= bit(trigger)
    return True


def trigger_on_skill_used(
    state: State, content: Content, seat: int, slot: int, role: Role, targets: int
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
        state.then_script(own, seat, Role.BENEFIT, bit(victim))
        state.then_script(table, seat, Role.BENEFIT, bit(victim))
