"""Questions and their options, in a player's words."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.knowledge import face
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script, recall_word
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.core.wording import capitalised, counted, words
from meeplegym.envs.nemesis.actions import ACTIONS, KIND, LETTER, THING, WORLD, Act
from meeplegym.envs.nemesis.events import BASIC_ACTIONS, FACES, event_text, the
from meeplegym.envs.nemesis.names import NEST_EGGS, Deck, Noise
from meeplegym.envs.nemesis.observation import place_in_question
from meeplegym.envs.nemesis.rules.combat import Shot
from meeplegym.envs.nemesis.rules.crafting import Ingredient
from meeplegym.envs.nemesis.rules.deeds import Window
from meeplegym.envs.nemesis.rules.intruders import targeted
from meeplegym.envs.nemesis.rules.movement import Consent, NoiseResult, Sending
from meeplegym.envs.nemesis.rules.reactions import Debt
from meeplegym.envs.nemesis.rules.registry import PICK_ACTS, PICKS, Pick
from meeplegym.envs.nemesis.rules.systems import EngineWork, engine_status
from meeplegym.envs.nemesis.rules.talk import Speech
from meeplegym.envs.nemesis.state import Op, Stage, State
from meeplegym.envs.nemesis.tables import ATTACKS, CARDS, EVENTS, ITEMS, ROOMS
from meeplegym.envs.nemesis.view import injuries_text, place_name
from meeplegym.envs.nemesis.vocabulary import EFFECTS, Verb
from meeplegym.envs.runtime.setup import Setup

_PROMPTS = {
    Op.DRAFT: "Choose your character.",
    Op.OBJECTIVE: "Keep one of your two objectives. You win if you meet it and survive.",
    Op.POD_TURN: "You are waiting in a pod: launch, step out or stay.",
    Op.PASS_DISCARD: "You pass. Discard any cards that you would rather replace next round.",
    Op.EXCHANGE: "Discard any cards, to draw as many more.",
    Op.PLACE_NOISE: "A Careful Move makes noise without a roll. Choose the exit that gets it.",
    Op.TARGET: "Choose the target.",
    Op.OVERCHARGE: "Spend 1 more ammo for more injuries?",
    Op.KEEP: "Keep one of the items that you found.",
    Op.MAKE_ROOM: "Your hands are full: drop something.",
    Op.DROP: "Choose what to drop.",
    Op.DISCARD_ITEM: "Discard an item.",
    Op.QUEST_PRICE: "Discard an item to activate your quest item.",
    Op.PARTNER: "Make someone an offer, or finish trading.",
    Op.GIVE: "What do you offer?",
    Op.ASK: "What do you ask for?",
    Op.DOORS: "Open or close a door of that room.",
    Op.POD_SEAT: "Choose the pod to board.",
    Op.LAUNCH: "Launch now, or wait?",
    Op.REMARK: "Say something about what you saw?",
    Op.TOPIC: "What do you want to talk about?",
}
_TOPICS = (
    "An engine's status",
    "Where a letter leads",
    "What an unexplored room is",
    "My objective",
    "Whether I am infected",
    "Where I am heading",
    "Where another should go",
    "An item that I want",
    "A player I distrust",
    "Whether I agree",
)
_PLAIN = {
    Act.SHOOT: "Shoot",
    Act.MELEE: "Melee attack",
    Act.PICK_UP: "Pick up an object",
    Act.TRADE: "Trade",
    Act.CRAFT: "Craft",
    Act.ACTIVATE: "Activate a quest item",
    Act.AUTOLOAD: "Reload through the Autoloader",
    Act.DROP: "Drop something",
    Act.TALK: "Say something",
    Act.LAUNCH: "Launch the pod",
    Act.STEP_OUT: "Step out",
    Act.YES: "Yes",
    Act.NO: "No",
    Act.WORKING: "Working",
    Act.DAMAGED: "Damaged",
    Act.CONTAMINATION: "Contamination",
}
_GIVING_UP = {
    **dict.fromkeys((Op.PAY, Op.PASS_DISCARD, Op.EXCHANGE, Op.FORCED_DISCARD), "Discard"),
    **dict.fromkeys((Op.DISCARD_ITEM, Op.QUEST_PRICE, Op.INGREDIENT), "Discard"),
    **dict.fromkeys((Op.DROP, Op.MAKE_ROOM), "Drop"),
}
"""A card called Search or Rest would read as that action without its verb."""


def _says(setup: Setup, first: int) -> str:
    return in_words(recall_script(setup.content, first, EFFECTS), setup.pack)


def _word_says(setup: Setup, node: int) -> str:
    return in_words(Script([recall_word(setup.content, node, EFFECTS)]), setup.pack)


def _exit_text(state: State, setup: Setup, place: int, exit_: int) -> str:
    beyond = setup.content.places[place].beyond[exit_]
    to = "the vents" if beyond == NONE else place_name(state, setup, beyond, state.flow.seat)
    return f"exit {exit_ + 1}, to {to}"


def _side(setup: Setup, act: int, item: int) -> str:
    if act == Act.DONE:
        return "nothing"
    return (ITEMS if act == Act.ITEM else THING).words(setup.pack)[item]


def _deed_name(state: State, setup: Setup) -> str:
    deed = state.deed
    if deed.act in (Act.PLAY, Act.USE, Act.AUTOLOAD):
        return (CARDS if deed.act == Act.PLAY else ITEMS).words(setup.pack)[deed.row]
    return BASIC_ACTIONS.get(Act(deed.act), "a lasting effect")


def _announcement(state: State, setup: Setup) -> str:
    deed = state.deed
    if deed.node == NO_EFFECT:
        return "nothing."
    text, pick = _word_says(setup, deed.node), PICKS[setup.content.effects[deed.node].verb]
    if pick == Pick.NOTHING:
        return text
    if pick == Pick.SEAT:
        return f"{text[:-1]} ({setup.seat_names[deed.pick]})."
    if pick == Pick.EXIT:
        way = _exit_text(state, setup, state.players[deed.seat].place, deed.pick)
        return f"{text[:-1]} ({way})."
    # Whoever may interrupt is in the actor's room, so a caption names the pick as the actor saw it.
    return f"{text[:-1]} ({caption(state, setup, PICK_ACTS[pick], deed.pick)})."


def prompt(state: State, setup: Setup) -> str:
    frame, pack, names = state.frames.top, setup.pack, setup.seat_names
    match frame.op:
        case Op.OPTIONAL if frame.node == setup.content.move_alone:
            return "Leave alone instead, without escape attacks?"
        case Op.OPTIONAL:
            return f"Do this too? {_says(setup, setup.content.effects[frame.node].then)}"
        case Op.TURN:
            left = min(state.actions_left, setup.content.actions_per_turn + 1)
            limit = f"{counted(left, 'action')} left in this turn"
            rushing = left > setup.content.actions_per_turn
            return (
                f"Take an action, or pass ({'any number, until you pass' if rushing else limit})."
            )
        case Op.MODE:
            return f"{capitalised(_deed_name(state, setup))}: choose what to do."
        case Op.FORCED_DISCARD:
            cause = f"{names[state.deed.seat]} makes you discard action cards"
            return f"{cause}, with {_deed_name(state, setup)} ({Debt.of(frame).cards} to go)."
        case Op.INGREDIENT:
            wanted = Ingredient.of(frame)
            recipe = setup.content.recipes[wanted.recipe]
            symbol = words(recipe.symbols[wanted.second])
            return f"Discard an item as the {symbol} for {pack[ITEMS][recipe.item].name}."
        case Op.AIM:
            return f"Choose how to do this. {_word_says(setup, frame.node)}"
        case Op.PAY:
            own = state.deed.stage == Stage.PAID and state.deed.seat == frame.seat
            what = _deed_name(state, setup) if own else "your reaction"
            return f"Discard an action card to pay for {what} ({Debt.of(frame).cards} to go)."
        case Op.INTERRUPT:
            what = "Cancel the interruption of" if Window.of(frame).cancelled else "Interrupt"
            return f"{what} {names[state.deed.seat]}'s action? {_announcement(state, setup)}"
        case Op.SHIELD:
            if state.attack.card == NONE:
                return "A Larva attacks you. Ignore it?"
            row = pack[ATTACKS][setup.content.attacks[state.attack.card].row]
            return f"Ignore the attack {row.name}? {in_words(row.effect, pack)}"
        case Op.REROLL_NOISE:
            return f"The noise die shows {words(Noise(NoiseResult.of(frame).result))}. Reroll?"
        case Op.SEND:
            return f"Where does {names[Sending.of(frame).traveller]} go?"
        case Op.CONSENT if setup.content.effects[frame.node].verb == Verb.TREAT:
            return f"Let {names[Consent.of(frame).helper]} treat you?"
        case Op.CONSENT:
            way = _exit_text(state, setup, state.players[frame.seat].place, Consent.of(frame).exit)
            return f"Leave under {names[Consent.of(frame).helper]}'s cover by {way}?"
        case Op.REROLL:
            return f"The combat die shows {FACES[Shot.of(frame).face]}. Reroll?"
        case Op.ACCEPT:
            deal = state.bargain
            given = _side(setup, deal.given_act, deal.given)
            asked = _side(setup, deal.asked_act, deal.asked)
            return f"{names[deal.proposer]} offers {given} for {asked}. Accept?"
        case Op.SET_ENGINE:
            engine = EngineWork.of(frame).engine
            status = words(engine_status(state, engine))
            return f"Engine {engine + 1} is {status}. How do you leave it?"
        case Op.BURY_EVENT:
            row_ = pack[EVENTS][face(state.events.top)]
            return f"Put {row_.name} under the deck? {event_text(row_, pack)}"
        case Op.SUBJECT | Op.DETAIL:
            part = "choose" if frame.op == Op.SUBJECT else "what do you say"
            return f"{_TOPICS[Speech.of(frame).topic]}: {part}?"
    return _PROMPTS[frame.op]


def target_text(state: State, setup: Setup, target: int) -> str:
    if target >= NEST_EGGS:
        return "The Nest's eggs" if target == NEST_EGGS else "Loose eggs"
    intruder = state.intruders[targeted(state, place_in_question(state, state.frames.top), target)]
    return f"{KIND.words(setup.pack)[intruder.kind]} with {injuries_text(intruder.injuries)}"


def caption(state: State, setup: Setup, act: int, item: int) -> str:
    frame, pack, seat = state.frames.top, setup.pack, state.flow.seat
    here = state.players[seat].place
    match act:
        case Act.PASS:
            return {Op.TURN: "Pass", Op.POD_TURN: "Stay", Op.LAUNCH: "Wait"}.get(frame.op, "No")
        case Act.DONE:
            return "Nothing" if frame.op in (Op.GIVE, Op.ASK, Op.REMARK) else "Done"
        case Act.MOVE | Act.CAREFUL_MOVE:
            verb = "Escape" if state.in_combat(seat) else "Move"
            verb = "Move carefully" if act == Act.CAREFUL_MOVE else verb
            beyond = setup.content.places[here].beyond[item]
            return f"{verb} to {place_name(state, setup, beyond, seat)}"
        case Act.EXIT:
            return f"E{_exit_text(state, setup, place_in_question(state, frame), item)[1:]}"
        case Act.ROOM_ACTION:
            return f"Use {the(pack[ROOMS][state.places[here].room].name)}"
        case Act.PLAY:
            return f"Play {pack[CARDS][item].name}"
        case Act.USE:
            return f"Use {pack[ITEMS][item].name}"
        case Act.DECK:
            return f"The {words(Deck(item))} deck"
        case Act.LETTER if frame.op != Op.SUBJECT and has(state.coordinates_knowers, seat):
            world = setup.content.coordinates[state.coordinates].worlds[item]
            return f"{LETTER.words(pack)[item]}, for {WORLD.words(pack)[world]}"
        case Act.MODE:
            return _says(setup, setup.content.effects[frame.node].branch(item))
        case Act.PLACE:
            return place_name(state, setup, item, seat)
        case Act.SEAT:
            other: int = setup.content.seat_after(seat, item)
            return setup.seat_names[other]
        case Act.TARGET:
            return target_text(state, setup, item)
        case Act.TOPIC:
            return _TOPICS[item]
        case Act.POD | Act.ENGINE:
            return f"{Act(act).name.title()} {item + 1}"
    axis = next(kind.axis for kind in ACTIONS if kind.act == act)
    text = axis.words(pack)[item] if axis else _PLAIN[Act(act)]
    if frame.op in _GIVING_UP:
        return f"{_GIVING_UP[frame.op]} {text}"
    return capitalised(text)
