"""Questions and their options, in a player's words."""

from collections.abc import Callable
from typing import Any

from meeplegym.envs.andromedas_edge.actions import STING_TOKEN, Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.events import OWNER
from meeplegym.envs.andromedas_edge.glossary import MOMENTS
from meeplegym.envs.andromedas_edge.goods import describe, unit
from meeplegym.envs.andromedas_edge.names import FIGHTER, HULL_OF, Hull, Resource, Track
from meeplegym.envs.andromedas_edge.rules.market import WithModule
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon
from meeplegym.envs.andromedas_edge.rules.payment import Payment
from meeplegym.envs.andromedas_edge.rules.perks import Reaction
from meeplegym.envs.andromedas_edge.rules.resources import Handover
from meeplegym.envs.andromedas_edge.rules.shockwaves import Push
from meeplegym.envs.andromedas_edge.rules.tactics import asks_again, first_ability, usable_abilities
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, Piece, State
from meeplegym.envs.andromedas_edge.tables import (
    DEVELOPMENTS,
    FACTIONS,
    MODULES,
    MOONS,
    TACTICS,
    TOKENS,
    UPGRADES,
)
from meeplegym.envs.andromedas_edge.view import (
    destiny_words,
    event_words,
    place_name,
    raider_name,
    region_name,
)
from meeplegym.envs.andromedas_edge.vocabulary import EFFECTS
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.recall import recall_script
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.core.wording import capitalised, counted, words
from meeplegym.envs.runtime.setup import Setup

_QUESTIONS = {
    Op.FACTION: "Which faction do you keep?",
    Op.DESTINY: "Which destiny card do you keep?",
    Op.TURN: "Launch a ship or return to station, after any free actions.",
    Op.FREE_ACTIONS: "Take a free action, or go on.",
    Op.LATER_ABILITY: "Which other ability do you use?",
    Op.DESTINATION: "Where do you launch your {ship}?",
    Op.RECALL: "Which ship activates its region and returns?",
    Op.STATION: "Activate a module, take a free action, or finish your return.",
    Op.ACTIVATOR: "What do you place on {module}?",
    Op.POWER: "Which science module does the Reactor power next?",
    Op.REACT: "Do you play a card {timing}?",
    Op.ENERGY_DRAIN: "Energy Drain: pay 1 energy or lose 1 VP.",
    Op.DISCOUNT: "Which part of the price do you leave out?",
    Op.PAY: "You owe {owed}. What do you spend?",
    Op.PAY_ONE_OF: "Which resource do you pay for the moon's input?",
    Op.GAIN: "Which resource do you gain ({count} to go)?",
    Op.LOSE: "What do you discard ({count} to go)?",
    Op.GIFT: "What do you give to {other}?",
    Op.TRIBUTE: "Give {other} a card, or lose {count} VP.",
    Op.REDRAW: "Discard a card to replace it, or draw now.",
    Op.TRADE_CARD: "Which card do you discard?",
    Op.EITHER: "Choose one.",
    Op.MAY: "Do you use this?",
    Op.ADVANCE: "On which track do you advance {steps}?",
    Op.REDIRECT: "On which track do you take the step instead?",
    Op.RESCORE: "Which track do you score for this event?",
    Op.ENSHRINE: "On which track do you advance and enshrine a leader?",
    Op.DISCOVER: "Which discovery token do you keep?",
    Op.BOXED_TOKEN: "Which supremacy token do you take?",
    Op.BUY: "Which module do you buy?",
    Op.BUY_ANOTHER: "Buy a second module?",
    Op.BURY: "Which module goes under its deck?",
    Op.GAIN_MODULE: "Which module do you gain?",
    Op.GAIN_RESERVED: "Which of your secret modules do you gain?",
    Op.TAKE_CARRIED: "Which module do you take from the raider?",
    Op.TOP_MODULE: "From which deck do you gain the top module?",
    Op.FLUSH: "Which column of the market do you discard?",
    Op.INSERT: "To the right of which module does {module} go?",
    Op.PICK_HOST: "Whose station do you use?",
    Op.PICK_MODULE: "Which module do you activate?",
    Op.MARKET_MODULE: "Which module in the market do you activate?",
    Op.BORROWER: "Which ship do you place on an opponent's module?",
    Op.DAMAGE_MODULE: "Which of your modules takes the damage?",
    Op.INFEST: "Which of your modules is infested?",
    Op.REPAIR: "What do you repair ({count} to go)?",
    Op.REPAIR_SHIP: "Which ship goes to the Repair Barge?",
    Op.BUILD: "Which ship do you build?",
    Op.BERTH: "Put the new {ship} on the Repair Barge?",
    Op.UPGRADE: "Which upgrade do you gain?",
    Op.DAMAGE_SHIP: "Which of your ships takes the damage?",
    Op.PICK_MOVER: "Which ship do you move?",
    Op.MOVE: "Where do you move your {ship}?",
    Op.SWAP: "Which ship do you swap?",
    Op.SWAP_WITH: "With which ship does your {ship} change places?",
    Op.UNLIMITED_RANGE: "Which ship has unlimited range this turn?",
    Op.SCATTER: "From which region are the ships scattered?",
    Op.PUSH: "Where does {piece} go?",
    Op.CLAIM_MOON: "Which region's moon do you claim?",
    Op.DISCARDED_MOON: "Which discarded moon do you take?",
    Op.MAKE_ROOM: "Your moon area is full. Which moon leaves it?",
    Op.USE_MOON: "Abandon the moon ({moon}), or slot it?",
    Op.SHARE_MOON: "Pick the module on the right of the shared slot.",
    Op.DISCARD_MOON: "Which moon do you discard?",
    Op.DEVELOP: "Which planet do you develop?",
    Op.DEVELOPMENT_CARD: "Which development card do you take?",
    Op.READY: "Which development card do you turn face up?",
    Op.DISABLE: "Which of your developments becomes inert?",
    Op.BLIGHT: "Which planet do you mark ({count} to go)?",
    Op.RECRUIT: "From where do you recruit a leader?",
    Op.COLLECT: "From where do you collect the bonus resources?",
    Op.PICK_LEADER: "From where do you move a leader?",
    Op.MOVE_LEADER: "Where do you move the leader?",
    Op.ABDUCT: "From where is one of your leaders abducted?",
    Op.FORESEE: "Which event goes under the deck?",
    Op.ORDER_EVENTS: "Which of these events comes last?",
    Op.STRIKER: "Which raider strikes?",
    Op.PICK_RAIDER: "Which raider do you move?",
    Op.MOVE_RAIDER: "Where do you move the raider?",
    Op.COMMANDEER: "Which raider do you commandeer?",
    Op.PULL_RAIDER: "Which raider do the tentacles pull in?",
    Op.WARP: "Which of your ships goes to the Nethervoid?",
    Op.ESCALATE: "Bring a ship into the battle, or go on.",
    Op.SCRAPYARD_JOINS: "Bring a Scrapyard ship into the battle, or go on.",
    Op.TRUCE: "End the battle?",
    Op.WITHDRAW: "Withdraw a ship to your Launch Bay, or go on.",
    Op.EVACUATE: "Where do your ships go?",
    Op.BUY_DICE: "How many dice do you buy with energy?",
    Op.AFTER_ROLL: "The dice are rolled. Change the result?",
    Op.REWARD: "Which reward do you take?",
    Op.OPERATIONS: "You lost the battle. What do you take from Tactical Operations?",
    Op.SWAMP_DIE: "Which die do you pick?",
}
_PASSES = {
    Op.FREE_ACTIONS: "Go on",
    Op.STATION: "Finish the return",
    Op.ENERGY_DRAIN: "Lose 1 VP",
    Op.TRIBUTE: "Lose the VP",
    Op.REDRAW: "Draw now",
    Op.REPAIR: "Take VP: nothing of yours needs repair",
    Op.BUY_DICE: "Buy no dice",
    Op.BUY_ANOTHER: "Buy no more",
    Op.POWER: "Power no more",
    Op.REACT: "Play no card",
    Op.MAY: "No",
    Op.BERTH: "Keep it in the Launch Bay",
    Op.ESCALATE: "Bring in no more ships",
    Op.SCRAPYARD_JOINS: "Bring in no more ships",
    Op.TRUCE: "Fight on",
    Op.WITHDRAW: "Withdraw no more ships",
    Op.AFTER_ROLL: "Let the roll stand",
    Op.OPERATIONS: "Take nothing",
}
GIVING_UP = {
    **dict.fromkeys((Op.PAY, Op.LOSE, Op.REDRAW, Op.TRADE_CARD), "Discard"),
    **dict.fromkeys((Op.GIFT, Op.TRIBUTE), "Give"),
}
"""The questions in which a card is picked without being played."""
TABLE_OF: dict[int, Table[Any]] = {
    Act.CARD: TACTICS,
    Act.TOKEN: TOKENS,
    Act.DEVELOPMENT: DEVELOPMENTS,
    Act.MODULE: MODULES,
    Act.UPGRADE: UPGRADES,
    Act.FACTION: FACTIONS,
}
_RESOURCE_VERBS = {Op.GAIN: "Gain", Op.LOSE: "Discard", Op.GIFT: "Give", Op.DISCOUNT: "Leave out"}
_PLAIN = {
    Act.RETURN: "Return to station",
    Act.RECALL: "Activate a ship's region and recall it",
    Act.RECRUIT: "Recruit a leader",
    Act.COLLECT: "Collect bonus resources",
    Act.LEADER: "A leader",
    Act.ABANDON: "Abandon it",
    Act.OPERATIONS: "Slot it in Tactical Operations",
    Act.SHARE: "Slot it between two industry modules",
    Act.EXOTECH: "Draw an exotech card",
}


def _piece(state: State, setup: Setup, frame: Push) -> str:
    if frame.piece == Piece.SHIP:
        return f"{setup.seat_names[frame.which]}'s {words(Hull(HULL_OF[frame.ship]))}"
    if frame.piece == Piece.LEADER:
        return f"{setup.seat_names[frame.which]}'s leader"
    if frame.piece == Piece.RAIDER:
        return raider_name(state, setup, frame.which)
    return "the bonus resource" if frame.piece == Piece.BONUS else "Unity's probe"


def prompt(state: State, setup: Setup) -> str:
    frame, pack = state.frames.top, setup.pack
    blanks: dict[str, Callable[[], object]] = {
        "ship": lambda: words(Hull(HULL_OF[frame.ship])),
        "module": lambda: pack[MODULES][WithModule.of(frame).module].name,
        "moon": lambda: pack[MOONS][WithMoon.of(frame).moon].name,
        "timing": lambda: MOMENTS[Reaction.of(frame).timing],
        "owed": lambda: describe(Payment.of(frame).price),
        "steps": lambda: counted(Counted.of(frame).count, "step"),
        "count": lambda: Counted.of(frame).count,
        "other": lambda: setup.seat_names[Handover.of(frame).receiver],
        "piece": lambda: _piece(state, setup, Push.of(frame)),
    }
    text = _QUESTIONS[frame.op]
    text = text.format(**{name: say() for name, say in blanks.items() if f"{{{name}}}" in text})
    if frame.op == Op.LOSE and frame.node == NO_EFFECT:
        return f"You are over your hand limit. {text}"
    return f"{owner_name(setup, frame.node)}: {text}" if frame.node != NO_EFFECT else text


def owner_name(setup: Setup, node: int) -> str:
    """The card that a word is printed on."""
    return capitalised(OWNER.words(setup.pack)[setup.content.owners[node]])


def script_words(setup: Setup, node: int) -> str:
    return in_words(recall_script(setup.content, node, EFFECTS), setup.pack) or "Nothing."


def _option(state: State, setup: Setup, frame: Frame, item: int) -> str:
    effect = setup.content.effects[frame.node]
    match frame.op:
        case Op.EITHER:
            return script_words(setup, effect.branch(item))
        case Op.SWAMP_DIE:
            return f"{item + 1}: {script_words(setup, effect.branch(item))}"
        case Op.MAY:
            return script_words(setup, effect.then)
        case Op.DESTINY:
            return destiny_words(state.players[frame.seat].destinies[item])
        case Op.FORESEE | Op.ORDER_EVENTS:
            return event_words(setup, state.event_deck[len(state.event_deck) - 1 - item].card)
    return "Yes"


def caption(state: State, setup: Setup, act: int, item: int) -> str:
    frame, pack = state.frames.top, setup.pack
    content: Content = setup.content
    match act:
        case Act.PASS:
            return _PASSES.get(frame.op, "Pass")
        case Act.LAUNCH:
            return f"Launch a {words(Hull(item))}"
        case Act.REGION:
            return region_name(state, setup, item)
        case Act.SHIP:
            place = state.players[frame.seat].places[FIGHTER + item]
            return f"Your {words(Hull(item + 1))} ({place_name(state, setup, place)})"
        case Act.TRANSPORT:
            return f"Your transport ({place_name(state, setup, item)})"
        case Act.BUILD:
            return f"Build a {words(Hull(item))}"
        case Act.RESOURCE if item == Resource.CARD and frame.op in (Op.GAIN, Op.OPERATIONS):
            return "Draw a tactics card"
        case Act.RESOURCE:
            return f"{_RESOURCE_VERBS.get(frame.op, 'Spend')} {describe(unit(item))}"
        case Act.CARD:
            return f"{GIVING_UP.get(frame.op, 'Play')} {pack[TACTICS][item].name}"
        case Act.MODULE if frame.op == Op.USE_MOON:
            return f"Slot it in {pack[MODULES][item].name}"
        case Act.TOKEN | Act.DEVELOPMENT | Act.MODULE | Act.UPGRADE | Act.FACTION:
            return str(pack[TABLE_OF[act]][item].name)
        case Act.OPERATIONS if frame.op != Op.USE_MOON:
            moon = pack[MOONS][state.players[frame.seat].operations_moon]
            return f"The moon in Tactical Operations: {moon.name}"
        case Act.MOON:
            return f"Moon: {pack[MOONS][item].name}"
        case Act.TRACK:
            return Track(item).name.capitalize()
        case Act.ABILITY if asks_again(state, content, frame, item):
            return "Another ability"
        case Act.ABILITY:
            hook = dict(usable_abilities(state, content, frame.seat, first_ability(frame)))[item]
            return f"Use {owner_name(setup, hook.node)}"
        case Act.RAIDER if frame.op == Op.REWARD:
            return f"The reward for {raider_name(state, setup, item)}"
        case Act.RAIDER:
            region = region_name(state, setup, state.figures[item].place)
            return f"{raider_name(state, setup, item)} ({region})"
        case Act.DICE:
            return f"Buy {counted(item + 1, 'die', 'dice')}"
        case Act.STING:
            return "Spend a Sting token" if item == STING_TOKEN else "Sting, and release the Hornet"
        case Act.OPPONENT:
            return setup.seat_names[content.seat_after(frame.seat, item + 1)]
        case Act.OPTION:
            return _option(state, setup, frame, item)
    return _PLAIN[Act(act)]
