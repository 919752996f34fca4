"""Questions and their options, in a player's words."""

from meeplegym.envs.core.knowledge import face
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script, recall_word
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.core.wording import words
from meeplegym.envs.nemesis.actions import ACTIONS, KIND, THING, Act
from meeplegym.envs.nemesis.names import NEST_EGGS, Noise
from meeplegym.envs.nemesis.observation import place_in_question
from meeplegym.envs.nemesis.rules.combat import Shot
from meeplegym.envs.nemesis.rules.deeds import Window
from meeplegym.envs.nemesis.rules.intruders import targeted
from meeplegym.envs.nemesis.rules.movement import Consent, NoiseResult, Sending
from meeplegym.envs.nemesis.rules.reactions import Debt
from meeplegym.envs.nemesis.rules.registry import PICK_ACTS, PICKS, Pick
from meeplegym.envs.nemesis.rules.systems import EngineWork, engine_status
from meeplegym.envs.nemesis.rules.talk import Speech
from meeplegym.envs.nemesis.state import Op, State
from meeplegym.envs.nemesis.tables import (
    ATTACKS,
    CARDS,
    EVENTS,
    ITEMS,
    ROOMS,
    CardRow,
    ItemRow,
    RoomRow,
)
from meeplegym.envs.nemesis.view import objective_text, place_name
from meeplegym.envs.nemesis.vocabulary import EFFECTS, Verb
from meeplegym.envs.runtime.setup import Setup

_PROMPTS = {
    Op.DRAFT: "Choose your character.",
    Op.OBJECTIVE: "Keep one of your two objectives.",
    Op.TURN: "Take an action, or pass.",
    Op.POD_TURN: "You are waiting in a pod: launch, step out or stay.",
    Op.MODE: "Choose what to do.",
    Op.PASS_DISCARD: "Discard any cards as you pass.",
    Op.EXCHANGE: "Discard any cards, to draw as many more.",
    Op.FORCED_DISCARD: "Discard an action card.",
    Op.PLACE_NOISE: "Choose the exit that gets the noise.",
    Op.TARGET: "Choose the target.",
    Op.OVERCHARGE: "Spend 1 more ammo for more injuries?",
    Op.KEEP: "Keep one of the items that you found.",
    Op.MAKE_ROOM: "Your hands are full: drop something.",
    Op.DROP: "Choose what to drop.",
    Op.DISCARD_ITEM: "Discard an item.",
    Op.QUEST_PRICE: "Discard an item to activate your quest item.",
    Op.INGREDIENT: "Choose an ingredient.",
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
        case Op.AIM:
            return f"Choose: {_word_says(setup, frame.node)}"
        case Op.PAY:
            return f"Pay with an action card ({Debt.of(frame).cards} to go)."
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
            return f"The combat die shows {words(Shot.of(frame).face)}. Reroll?"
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
            return f"Put {row_.name} under the deck? {in_words(row_.effect, pack)}"
        case Op.SUBJECT | Op.DETAIL:
            wanted = "choose" if frame.op == Op.SUBJECT else "what do you say"
            return f"{_TOPICS[Speech.of(frame).topic]}: {wanted}?"
    return _PROMPTS[frame.op]


def _explained(setup: Setup, row: CardRow | ItemRow | RoomRow) -> str:
    return f"{row.name}: {in_words(row.effect, setup.pack)}" if row.effect else row.name


def _target_text(state: State, setup: Setup, target: int) -> str:
    if target >= NEST_EGGS:
        return "The Nest's eggs" if target == NEST_EGGS else "Loose eggs"
    intruder = state.intruders[targeted(state, place_in_question(state, state.frames.top), target)]
    return f"{KIND.words(setup.pack)[intruder.kind]} with {intruder.injuries} injuries"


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
            return f"{verb} by {_exit_text(state, setup, here, item)}"
        case Act.EXIT:
            return f"E{_exit_text(state, setup, place_in_question(state, frame), item)[1:]}"
        case Act.ROOM_ACTION:
            return _explained(setup, pack[ROOMS][state.places[here].room])
        case Act.PLAY:
            return f"Play {_explained(setup, pack[CARDS][item])}"
        case Act.USE:
            return f"Use {_explained(setup, pack[ITEMS][item])}"
        case Act.ITEM if frame.op == Op.KEEP:
            return _explained(setup, pack[ITEMS][item])
        case Act.MODE:
            return _says(setup, setup.content.effects[frame.node].branch(item))
        case Act.PLACE:
            return place_name(state, setup, item, seat)
        case Act.SEAT:
            other: int = setup.content.seat_after(seat, item)
            return setup.seat_names[other]
        case Act.TARGET:
            return _target_text(state, setup, item)
        case Act.OBJECTIVE:
            return objective_text(setup, item)
        case Act.TOPIC:
            return _TOPICS[item]
        case Act.POD | Act.ENGINE:
            return f"{Act(act).name.title()} {item + 1}"
    axis = next(kind.axis for kind in ACTIONS if kind.act == act)
    text = axis.words(pack)[item] if axis else _PLAIN[Act(act)]
    return text[:1].upper() + text[1:]
