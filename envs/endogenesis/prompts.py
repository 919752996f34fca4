"""Questions and their options, in a player's words."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.wording import capitalised, counted
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import SLOT_AXIS, Act, target_of
from meeplegym.envs.endogenesis.content import MonsterSkill
from meeplegym.envs.endogenesis.forecast import incoming_damage
from meeplegym.envs.endogenesis.names import Cause
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.responses import Fuel, WonderPlay
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, Op, Phase, State
from meeplegym.envs.endogenesis.tables import CLASSES, MONSTERS, SKILLS, WONDERS, knowledge_rows
from meeplegym.envs.endogenesis.view import attack_name, fighter_name
from meeplegym.envs.endogenesis.wording import CAUSES, row_text, script_text
from meeplegym.envs.runtime.setup import Setup


def prompt(state: State, setup: Setup) -> str:
    frame, pack = state.frames.top, setup.pack
    match frame.op:
        case Op.SET_ASIDE:
            return f"Set aside a starting skill that you do not want ({frame.count} to go)."
        case Op.BUILD:
            stage = "Prepare" if state.phase == Phase.PREPARATION else "Customise your character"
            return f"{stage}: equip skills and spend shards."
        case Op.TURN:
            return f"It is your turn, and you have {state.turn.energy[frame.seat]} energy."
        case Op.EQUIP_SLOT:
            return f"Choose a slot for {knowledge_rows(pack)[frame.card].name}."
        case Op.DISCARD:
            cause = CAUSES[frame.cause]
            if frame.cause == Cause.EFFECT and state.battle.is_attack:
                cause = f"because of the battle with {attack_name(state, setup)}"
            return f"Discard {counted(frame.count, 'card')} {cause}. It gives no energy."
        case Op.MODE:
            return f"Choose how to use {knowledge_rows(pack)[state.battle.card].name}."
        case Op.TARGET:
            return f"Choose a target for {attack_name(state, setup)}."
        case Op.ATTACH:
            return f"Choose a skill to attach {pack[WONDERS][WonderPlay.of(frame).wonder].name} to."
        case Op.REACT | Op.REACT_WONDER:
            means = "reaction skill" if frame.op == Op.REACT else "wonder"
            return f"{_attack(state, setup, frame.seat)} Do you answer with a {means}?"
        case Op.FUEL:
            cost, energy = Fuel.of(frame).cost, state.turn.energy[frame.seat]
            return f"Discard for energy: your response costs {cost} and you have {energy}."
        case Op.EXHAUST | Op.PEEK:
            verb = "exhaust" if frame.op == Op.EXHAUST else "look at"
            return f"Choose a skill of {setup.seat_names[owner_of_slots(frame)]} to {verb}."
    return {
        Op.KEEP_WONDER: "Keep one of these wonders.",
        Op.REPLACE: "Choose the reaction skill to put face down in its place.",
        Op.RECOVER: "Take a skill from the discards.",
        Op.REFRESH: "Choose a skill to refresh.",
        Op.PRISM_WINDOW: "A monster is about to take its turn. Do you spend a prism?",
    }[frame.op]


def _attack(state: State, setup: Setup, seat: int) -> str:
    battle, pack = state.battle, setup.pack
    if battle.attack == Attack.SKILL:
        shards = state.players[battle.user].slots[battle.slot].shards
        text = script_text(pack[SKILLS][battle.card], _MODES[battle.mode], pack, shards)
    elif battle.attack == Attack.WONDER:
        text = script_text(pack[WONDERS][battle.card], "effect", pack)
    else:
        column = MonsterSkill(battle.mode).name.lower()
        text = script_text(pack[MONSTERS][battle.card], column, pack)
    damage = incoming_damage(state, setup.content, seat)
    harm = f"Expect {damage} damage; you have {state.health[seat]} health." * bool(damage)
    return f"{attack_name(state, setup)} targets you. {text} {harm}".strip()


_MODES = ("effect", "or_effect")
_PASSES = {
    Op.TURN: "End your turn",
    Op.BUILD: "Done",
    Op.TARGET: "No more targets",
    Op.FUEL: "Pay and respond",
    Op.PRISM_WINDOW: "Keep your prisms",
}
_CARD_VERBS = {Op.SET_ASIDE: "Set aside", Op.DISCARD: "Discard", Op.RECOVER: "Take"}


def _slot_caption(state: State, setup: Setup, owner: int, slot: int) -> str:
    player, seat = state.players[owner], state.frames.top.seat
    held = "face down" if has(player.filled, slot) else "empty"
    if has(hidden.slots_known(setup.content, player, seat, owner), slot):
        held = knowledge_rows(setup.pack)[player.slots[slot].card].name
    return f"{SLOT_AXIS.words(setup.pack)[slot]} ({held})"


def caption(state: State, setup: Setup, act: int, item: int) -> str:
    frame, pack, content = state.frames.top, setup.pack, setup.content
    seat, cards = frame.seat, knowledge_rows(setup.pack)
    match act:
        case Act.PASS:
            return _PASSES.get(frame.op, "Do not respond")
        case Act.SKIP:
            return "Skip"
        case Act.ENERGY:
            return f"Discard {cards[item].name} for {cards[item].energy} energy"
        case Act.EQUIP:
            return f"Equip {cards[item].name}"
        case Act.UPGRADE:
            return f"Upgrade {_slot_caption(state, setup, seat, item)}"
        case Act.UPGRADE_HEALTH:
            return "Upgrade maximum health"
        case Act.USE:
            name = cards[state.players[seat].slots[item].card].name
            return f"Use {name} in {SLOT_AXIS.words(pack)[item]}"
        case Act.WONDER:
            return f"{'Keep' if frame.op == Op.KEEP_WONDER else 'Play'} {pack[WONDERS][item].name}"
        case Act.CLASS:
            return f"Become {pack[CLASSES][item].name}: {row_text(pack[CLASSES][item], pack)}"
        case Act.PRISM:
            return f"Spend a prism on {fighter_name(state, setup, FIRST_MONSTER + item)}"
        case Act.MODE:
            shards = state.players[seat].slots[state.battle.slot].shards
            return script_text(cards[state.battle.card], _MODES[item], pack, shards)
        case Act.OPPONENT | Act.MONSTER:
            target = target_of(seat, act, item, content.seats)
            return f"Target {fighter_name(state, setup, target)} (health {state.health[target]})"
        case Act.SLOT:
            return capitalised(_slot_caption(state, setup, owner_of_slots(frame), item))
    return f"{_CARD_VERBS[frame.op]} {cards[item].name}"
