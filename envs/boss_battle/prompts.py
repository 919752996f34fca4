"""Questions and their options, in a player's words."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE, Act, Rest
from meeplegym.envs.boss_battle.board import BOSS, HEROES, owner_of
from meeplegym.envs.boss_battle.keywords import Trigger, Verb
from meeplegym.envs.boss_battle.names import Phase
from meeplegym.envs.boss_battle.rules import hands
from meeplegym.envs.boss_battle.rules.announcing import Window
from meeplegym.envs.boss_battle.rules.draw import spare_power
from meeplegym.envs.boss_battle.rules.placement import Resting
from meeplegym.envs.boss_battle.state import Op, State
from meeplegym.envs.boss_battle.view import card_name, character_name
from meeplegym.envs.boss_battle.vocabulary import EFFECTS
from meeplegym.envs.core.bits import each, has, last
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script
from meeplegym.envs.core.wording import capitalised, counted, joined
from meeplegym.envs.runtime.setup import Setup

_AIMS = {
    Verb.DAMAGE: "deal {0} damage to which lane",
    Verb.PIERCE: "deal {0} piercing damage to which lane",
    Verb.REDIRECT: "move the damage to which lane",
    Verb.HEAL: "who heals {0}",
    Verb.LOSE_HEALTH: "who loses {0} health",
    Verb.DRAW: "who draws {cards}",
    Verb.DISCARD: "who discards {cards}",
    Verb.SKIP_TURN: "who skips a turn",
    Verb.PEEK_HAND: "look at whose hand",
    Verb.PEEK_DECK: "look at the top {cards} of whose deck",
    Verb.DAMAGE_CARD: "deal {0} damage to which card",
    Verb.REPAIR: "remove {0} damage from which card",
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
    Verb.SPAWN: "spawn {token} in which slot",
}
_QUESTIONS = {
    Op.LEAVE_OUT: "Which of these cards do you leave out of your deck?",
    Op.MULLIGAN: "Put a card under your deck, to draw another in its place?",
    Op.NEXT_HERO: "Which hero takes the next turn?",
    Op.TURN: "Your turn: place a card, or rest.",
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
    Op.PAY_PENALTY: "You were weakened. Keep {card} with a discard or a bump, or give it up.",
}
_WINDOWS = {
    Trigger.CARD_PLACED: "{who} has placed {card}.",
    Trigger.RESTED: "{who} has rested.",
    Trigger.BEFORE_RESOLVE: "{card} is about to resolve in {lanes}.",
    Trigger.DAMAGE_INCOMING: "{card} is about to deal {amount} {kind} to {lanes}.",
    Trigger.CARD_DESTROYED: "{card} has been destroyed.",
    Trigger.HERO_WEAKENED: "{victim} has been weakened.",
    Trigger.INSTANT_PLAYED: "{who} is playing {card}.",
    Trigger.FREE_WINDOW: "This is a free window, before {coming}.",
}
_COMING = {
    Phase.PLACEMENT: "{} turn",
    Phase.RESOLUTION: "the next card, if any, resolves",
    Phase.COUNTDOWN: "the round ends",
}
_BUMP = "Bump back "
_SLOT_VERBS = {
    Op.PAY_BUMP: _BUMP,
    Op.PAY_PENALTY: _BUMP,
    Op.ORDER: "Resolve ",
    Op.REST_TOKEN: "Discard ",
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
            effect = setup.content.effects[frame.node]
            token, cards = card_name(setup, effect.token), counted(frame.amount, "card")
            aim = _AIMS[Verb(effect.verb)]
            return f"{card}: {aim.format(frame.amount, cards=cards, token=token)}?"
        case Op.REACT:
            return f"{_event(state, setup, Window.of(frame))} Play a card?"
    return _QUESTIONS[frame.op].format(card=card)


def _event(state: State, setup: Setup, window: Window) -> str:
    event, lanes = state.event_of(window), HALF.words(setup.pack)
    return _WINDOWS[window.trigger].format(
        who=character_name(state, setup, event.seat),
        card=card_name(setup, event.card),
        victim=character_name(state, setup, owner_of(max(0, last(event.halves)))),
        lanes=joined(lanes[half] for half in each(event.halves)),
        amount=max(0, event.amount),
        kind="piercing damage" if event.op == Op.PIERCE else "damage",
        coming=_COMING.get(state.phase, "").format(
            "the boss's" if event.seat == BOSS else "a hero's"
        ),
    )


def thing_in(state: State, setup: Setup, place: int) -> str:
    where = PLACE.words(setup.pack)[place]
    if state.holds_card(place):
        return f"{card_name(setup, state.queue[place].card)} in {where}"
    return f"the damage token on {where}" if has(state.tokens, place) else where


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
            branch = setup.content.effects[frame.node].branch(item)
            return in_words(recall_script(setup.content, branch, EFFECTS), pack)[:-1] or "Nothing"
        case Act.DECK:
            return f"Draw a level {item + 1} card"
        case Act.HERO:
            return character_name(state, setup, item)
        case Act.LANE:
            owner = f" ({character_name(state, setup, item)})" if item < HEROES else ""
            return HALF.words(pack)[item].capitalize() + owner
        case Act.SLOT:
            return capitalised(_SLOT_VERBS.get(frame.op, "") + thing_in(state, setup, item))
        case Act.CARD:
            return f"{_CARD_VERBS.get(frame.op, 'Discard')} {card_name(setup, item)}"
    return "Rest"
