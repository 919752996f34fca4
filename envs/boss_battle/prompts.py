"""Questions and their options, in a player's words."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE, Act, Rest
from meeplegym.envs.boss_battle.board import HEROES
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.draw import spare_power
from meeplegym.envs.boss_battle.rules.placement import Resting
from meeplegym.envs.boss_battle.state import Op, State
from meeplegym.envs.boss_battle.view import card_name, character_name
from meeplegym.envs.boss_battle.vocabulary import Trigger, Verb
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.terms import chain
from meeplegym.envs.core.wording import words
from meeplegym.envs.runtime.setup import Setup

_AIMS = {
    Verb.DAMAGE: "deal {0} damage to which lane",
    Verb.PIERCE: "pierce which lane for {0}",
    Verb.REDIRECT: "move the damage to which lane",
    Verb.HEAL: "heal whom by {0}",
    Verb.LOSE_HEALTH: "who loses {0} health",
    Verb.DRAW: "who draws {0}",
    Verb.DISCARD: "who discards {0}",
    Verb.DAMAGE_CARD: "deal {0} damage to which card",
    Verb.REPAIR: "repair which card by {0}",
    Verb.DESTROY: "destroy which card",
    Verb.BUFF_STRENGTH: "give {0:+} strength to which card",
    Verb.BUFF_SPEED: "give {0:+} speed to which card",
    Verb.BUMP: "bump back which card",
    Verb.ADVANCE: "advance which card",
    Verb.SHIFT_LANE: "move which card to another lane",
    Verb.RETURN_TO_HAND: "return which card to its owner's hand",
    Verb.ACTIVATE: "activate which field",
    Verb.ADD_TOKEN: "put a damage token on which slot",
    Verb.REMOVE_TOKEN: "remove which damage token",
    Verb.SPAWN: "spawn in which slot",
}
_QUESTIONS = {
    Op.LEAVE_OUT: "Which of these cards do you leave out of your deck?",
    Op.MULLIGAN: "Put a card under your deck, to draw another in its place?",
    Op.NEXT_HERO: "Which hero takes the next turn?",
    Op.TURN: "Place a card, or rest.",
    Op.PAY_DISCARD: "Discard a card to pay for {card}.",
    Op.PAY_BUMP: "Bump back a card or token to pay for {card}.",
    Op.PLACE: "In which lane do you place {card}?",
    Op.REST_DISCARD: "Discard any number of cards, one at a time.",
    Op.REST_TOKEN: "Which damage token do you discard?",
    Op.ORDER: "These cards have the same speed: which resolves first?",
    Op.SHIFT: "To which lane do you move {card}?",
    Op.MAY: "Use the optional effect of {card}?",
    Op.MODE: "Which mode of {card} do you use?",
    Op.DRAW: "From which deck do you draw?",
    Op.DISCARD: "{card} makes you discard a card: which?",
    Op.RECOVER: "Which of your discards does {card} take back?",
    Op.PAY_PENALTY: "You are weakened: discard or bump a card to keep {card}, or give it up.",
}
_WINDOWS = {
    Trigger.CARD_PLACED: "{who} has placed {card}.",
    Trigger.RESTED: "{who} has rested.",
    Trigger.BEFORE_RESOLVE: "{card} is about to resolve in {lanes}.",
    Trigger.DAMAGE_INCOMING: "{card} is about to deal {amount} damage to {lanes}.",
    Trigger.CARD_DESTROYED: "{card} has been destroyed.",
    Trigger.HERO_WEAKENED: "The hero in {lanes} has been weakened.",
    Trigger.INSTANT_PLAYED: "{who} is playing {card}.",
    Trigger.FREE_WINDOW: "This is a free window of the {phase} phase.",
}
_CARD_VERBS = {
    Op.LEAVE_OUT: "Leave out",
    Op.MULLIGAN: "Put back",
    Op.TURN: "Place",
    Op.REACT: "Play",
    Op.RECOVER: "Take back",
}
_PASSES = {
    Op.BOSS_DRAW: "Stop drawing",
    Op.MULLIGAN: "Keep this hand",
    Op.REST_DISCARD: "Stop discarding",
    Op.MAY: "Decline",
}


def prompt(state: State, setup: Setup) -> str:
    frame = state.frames.top
    card = card_name(setup, frame.card)
    match frame.op:
        case Op.BOSS_DRAW:
            held, spare = hands.hand_power(state, setup.content), spare_power(state, setup.content)
            return f"Your hand holds {held} of {held + spare} power: draw a card, or stop."
        case Op.REST:
            return f"Take your {'second' if Resting.of(frame).taken else 'first'} rest option."
        case Op.TARGET:
            verb = Verb(setup.content.effects[frame.node].verb)
            return f"{card}: {_AIMS[verb].format(frame.amount)}?"
        case Op.REACT:
            return f"{_event(state, setup, Window.of(frame))} Play a card?"
    return _QUESTIONS[frame.op].format(card=card)


def _event(state: State, setup: Setup, window: Window) -> str:
    event, lanes = state.event_of(window), HALF.words(setup.pack)
    return _WINDOWS[window.trigger].format(
        who=character_name(state, setup, event.seat),
        card=card_name(setup, event.card),
        lanes=" and ".join(lanes[half] for half in each(event.halves)),
        amount=max(0, event.amount),
        phase=state.phase.name.lower(),
    )


def _effects_in(setup: Setup, first: int) -> str:
    return ", ".join(words(Verb(effect.verb)) for effect in chain(setup.content.effects, first))


def caption(state: State, setup: Setup, act: int, item: int) -> str:
    frame, pack = state.frames.top, setup.pack
    match act:
        case Act.PASS:
            return _PASSES.get(frame.op, "Pass")
        case Act.GIVE_UP:
            return f"Give up {card_name(setup, frame.card)}"
        case Act.OPTION:
            healing = f"Heal up to {setup.content.rest_healing}"
            options = ("Discard any cards", "Draw a card", healing, "Discard a damage token")
            return options[Rest(item)]
        case Act.ACCEPT | Act.MODE:
            effect = setup.content.effects[frame.node]
            return _effects_in(setup, effect.branch(item)).capitalize()
        case Act.DECK:
            return f"Draw a level {item + 1} card"
        case Act.HERO:
            return character_name(state, setup, item)
        case Act.LANE:
            owner = f" ({character_name(state, setup, item)})" if item < HEROES else ""
            return HALF.words(pack)[item].capitalize() + owner
        case Act.SLOT:
            where = PLACE.words(pack)[item]
            if state.holds_card(item):
                return f"{card_name(setup, state.queue[item].card)} in {where}"
            return f"The token on {where}" if has(state.tokens, item) else where.capitalize()
        case Act.CARD:
            return f"{_CARD_VERBS.get(frame.op, 'Discard')} {card_name(setup, item)}"
    return "Rest"
