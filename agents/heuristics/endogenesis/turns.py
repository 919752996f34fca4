"""The next action of a turn, and the mode and target of a planned attack."""

from meeplegym.agents.heuristics.endogenesis.answers import benefit, fuel_worth
from meeplegym.agents.heuristics.endogenesis.attacks import Plan, make_plan, prism_kill
from meeplegym.agents.heuristics.endogenesis.character import best_equip, best_upgrade
from meeplegym.agents.heuristics.endogenesis.worth import PRISM, Outlook
from meeplegym.envs.core.actions import act_of, item_of, option
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option
from meeplegym.envs.endogenesis.actions import Act, targeting
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import Fate, Mode
from meeplegym.envs.endogenesis.state import Op, State


def _offered(state: State, choice: int) -> bool:
    return choice != NONE and state.offers(act_of(choice), item_of(choice))


def choose_aim(state: State, content: Content, outlook: Outlook) -> int:
    if state.battle.targets:
        return NONE
    plan = Plan()
    make_plan(plan, state, content, outlook)
    choice = option(Act.MODE, plan.mode)
    if state.frames.top.op == Op.TARGET:
        if plan.target == NONE:
            return NONE
        choice = targeting(outlook.seat, plan.target, content.seats)
    return choice if _offered(state, choice) else NONE


def _free_gain(state: State, content: Content) -> int:
    """A class, or a wonder to attach once the turn's skip is gone anyway."""
    for act, item in state.options():
        if act == Act.CLASS:
            return option(act, item)
        attaches = act == Act.WONDER and content.wonders[item].fate == Fate.ATTACH
        if attaches and state.turn.fought:
            return option(act, item)
    return NONE


def take_turn(state: State, content: Content, outlook: Outlook) -> int:
    seat, builds = outlook.seat, content.mode != Mode.TACTICAL
    choice = _free_gain(state, content)
    if choice == NONE and builds:
        choice = best_upgrade(state, content, outlook)
    if choice == NONE:
        choice = prism_kill(state, content, outlook)
    if choice != NONE:
        return choice
    plan = Plan()
    make_plan(plan, state, content, outlook)
    under_way = plan.choice != NONE and state.turn.energy[seat] > 0
    if builds and plan.worth < PRISM and not under_way:
        choice = best_equip(state, content, outlook, plan.slots)
    if choice == NONE and plan.choice != NONE:
        choice = plan.choice
        if state.turn.energy[seat] < plan.cost:
            owed = plan.total_cost - state.turn.energy[seat]
            choice = best_option(fuel_worth, state, content, outlook, owed)
    if not _offered(state, choice):
        choice = _artifact_for_its_own_sake(state, content, outlook)
    return option(Act.SKIP) if choice == NONE and not state.turn.fought else choice


def _artifact_for_its_own_sake(state: State, content: Content, outlook: Outlook) -> int:
    for card in state.players[outlook.seat].hand:
        data = content.cards[card]
        if data.on_discard and has(data.fuel_for, outlook.seat):
            kept = 1.5 * data.energy * outlook.energy
            if benefit(state, content, outlook, card) > kept:
                return option(Act.ENERGY, card)
    return NONE
