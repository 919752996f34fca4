"""A player who builds a character, saves energy for killing blows and hands nobody a kill.

It reads cards through what their scripts would do now, so it plays cards that it has never met.
"""

from meeplegym.agents.heuristics.endogenesis.answers import answer_worth, fuel_worth
from meeplegym.agents.heuristics.endogenesis.attacks import prism_kill
from meeplegym.agents.heuristics.endogenesis.character import best_equip, best_upgrade
from meeplegym.agents.heuristics.endogenesis.turns import choose_aim, take_turn
from meeplegym.agents.heuristics.endogenesis.worth import Outlook, look
from meeplegym.envs.core.actions import option
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.steps import best_option
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.rules.responses import Fuel
from meeplegym.envs.endogenesis.state import Op, State


def choose(state: State, content: Content, style: int, noise: Stream) -> int:
    frame, outlook = state.frames.top, Outlook()
    look(outlook, state, content, frame.seat, style)
    choice = NONE
    match frame.op:
        case Op.TURN:
            choice = take_turn(state, content, outlook)
        case Op.BUILD:
            choice = best_equip(state, content, outlook, 0)
            if choice == NONE:
                choice = best_upgrade(state, content, outlook)
        case Op.MODE | Op.TARGET:
            choice = choose_aim(state, content, outlook)
            if choice == NONE:
                return best_option(answer_worth, state, content, outlook, noise)
        case Op.FUEL:
            owed = Fuel.of(frame).cost - state.turn.energy[frame.seat]
            if owed > 0:
                choice = best_option(fuel_worth, state, content, outlook, owed)
        case Op.PRISM_WINDOW:
            choice = prism_kill(state, content, outlook)
        case _:
            return best_option(answer_worth, state, content, outlook, noise)
    return option(Act.PASS) if choice == NONE else choice
