"""Questions and their options, in a player's words."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import SLOT_AXIS, Act, target_of
from meeplegym.envs.endogenesis.rules.building import health_cost
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.rules.responses import Fuel, WonderPlay
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Op, Phase, State
from meeplegym.envs.endogenesis.tables import CLASSES, WONDERS, SkillRow, knowledge_rows
from meeplegym.envs.endogenesis.view import (
    attack_name,
    fighter_name,
    row_text,
    with_values,
    wonder_text,
)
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
            return f"Discard a card ({frame.count} to go)."
        case Op.MODE:
            return f"Choose how to use {knowledge_rows(pack)[state.battle.card].name}."
        case Op.TARGET:
            return f"Choose a target for {attack_name(state, setup)}."
        case Op.ATTACH:
            return f"Choose a skill to attach {pack[WONDERS][WonderPlay.of(frame).wonder].name} to."
        case Op.REACT | Op.REACT_WONDER:
            means = "reaction skill" if frame.op == Op.REACT else "wonder"
            return f"Do you answer {attack_name(state, setup)} with a {means}?"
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
            return f"Skip and draw {content.skip_draw}"
        case Act.ENERGY:
            return f"Discard {cards[item].name} for {cards[item].energy} energy"
        case Act.EQUIP:
            return f"Equip {cards[item].name}"
        case Act.UPGRADE:
            return f"Upgrade {_slot_caption(state, setup, seat, item)}"
        case Act.UPGRADE_HEALTH:
            return f"Upgrade health for {health_cost(content, state.max_health[seat])} shard(s)"
        case Act.USE:
            name = cards[state.players[seat].slots[item].card].name
            return f"Use {name} (slot {item + 1}) for {cost_of(state, content, seat, item)} energy"
        case Act.WONDER:
            if frame.op == Op.KEEP_WONDER:
                return f"Keep {wonder_text(pack, item)}"
            return f"Play {pack[WONDERS][item].name}"
        case Act.CLASS:
            return f"Become {pack[CLASSES][item].name}: {row_text(pack[CLASSES][item], pack)}"
        case Act.PRISM:
            return f"Spend a prism on {fighter_name(state, setup, FIRST_MONSTER + item)}"
        case Act.MODE:
            row = cards[state.battle.card]
            assert isinstance(row, SkillRow)
            text = in_words((row.effect, row.or_effect)[item], pack)
            return with_values(text, row, state.players[seat].slots[state.battle.slot].shards)
        case Act.OPPONENT | Act.MONSTER:
            target = target_of(seat, act, item, content.seats)
            return f"Target {fighter_name(state, setup, target)} (health {state.health[target]})"
        case Act.SLOT:
            text = _slot_caption(state, setup, owner_of_slots(frame), item)
            return text[0].upper() + text[1:]
    return f"{_CARD_VERBS[frame.op]} {cards[item].name}"
