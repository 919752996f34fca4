"""The table as text, and prompts and captions in a player's words."""

import re

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Row
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.setup import Setup
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import SLOT_AXIS, Act
from meeplegym.envs.endogenesis.rules.battles import target_of
from meeplegym.envs.endogenesis.rules.building import health_cost
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, Op, Phase, State, is_player
from meeplegym.envs.endogenesis.tables import (
    CLASSES,
    MONSTERS,
    WONDERS,
    ArtifactRow,
    Ending,
    Fate,
    SkillRow,
    Timing,
    chaos_rows,
    knowledge_rows,
)

_LABELS = {"effect": "", "ongoing": "", "mercy": "", "on_discard": "", "or_effect": "Or: "}


def row_text(row: Row, pack: Pack) -> str:
    """All the scripts of a card, in words."""
    return " ".join(
        _LABELS.get(column, f"{column.replace('_', ' ').capitalize()}: ") + in_words(script, pack)
        for column, script in row
        if isinstance(script, Script) and script
    )


def with_values(text: str, row: SkillRow, shards: int) -> str:
    def value(match: re.Match[str]) -> str:
        values = getattr(row, match[0].lower())
        return str(values[min(shards, len(values) - 1)]) if values else match[0]

    return re.sub(r"\b[XYZ]\b", value, text)


def card_text(pack: Pack, card: int, shards: int = 0) -> str:
    """A knowledge card in full, with the values for the shards on its slot."""
    row = knowledge_rows(pack)[card]
    if isinstance(row, ArtifactRow):
        text = row_text(row, pack) + (" Play it to gain a class." if row.glyph else "")
        return f"{row.name} (artifact, gives {row.energy}) {text.strip()}".strip()
    facts = [f"{row.type.name} {row.size.name} {row.timing.name}".lower(), f"cost {row.cost}"]
    facts += [f"{row.health_cost} health"] * bool(row.health_cost)
    facts += [f"{row.discard_cost} discard"] * bool(row.discard_cost)
    facts += ["true strike"] * row.true_strike + [f"gives {row.energy}"]
    return f"{row.name} ({', '.join(facts)}) {with_values(row_text(row, pack), row, shards)}"


def wonder_text(pack: Pack, wonder: int) -> str:
    row = pack[WONDERS][wonder]
    facts = ["reactive wonder" if row.timing == Timing.REACTION else "wonder"]
    facts += {Fate.RETURN: ["returns to hand"], Fate.ATTACH: ["attaches"]}.get(row.fate, [])
    facts += [f"cost {row.cost}"] * bool(row.cost)
    return f"{row.name} ({', '.join(facts)}) {row_text(row, pack)}"


def _name(state: State, setup: Setup, fighter: int) -> str:
    if is_player(fighter):
        return setup.seat_names[fighter]
    return setup.pack[MONSTERS][state.monsters[fighter - FIRST_MONSTER]].name


def _statuses(state: State, fighter: int) -> list[str]:
    sets = {"dead": ~state.alive, "stunned": state.turn.stunned, "marked": state.turn.marked}
    return [status for status, fighters in sets.items() if has(fighters, fighter)]


def _monster_lines(state: State, setup: Setup, slot: int) -> list[str]:
    fighter, row = FIRST_MONSTER + slot, setup.pack[MONSTERS][state.monsters[slot]]
    facts = [f"health {state.health[fighter]}/{state.max_health[fighter]}"]
    facts += _statuses(state, fighter)
    facts += ["reaction spent"] * (bool(row.reaction) and has(state.turn.reacted, fighter))
    reward = ["a prism"] * row.legendary + [f"{row.reward_shards} shard(s)"]
    reward += [f"{row.reward_cards} card(s)"] * bool(row.reward_cards)
    head = f"Monster {slot + 1}: {row.name}, {', '.join(facts)}; reward {', '.join(reward)}"
    return [head, f"  {row_text(row, setup.pack) or 'No skills.'}"]


def _player_lines(state: State, setup: Setup, seat: int, other: int) -> list[str]:
    pack, content, name = setup.pack, setup.content, setup.seat_names[other]
    if not has(state.present, other):
        return [f"{name}: out of the game"]
    player = hidden.player_seen(state, seat, other)
    maximum = hidden.max_health_seen(state, seat, other)
    facts = [
        f"health {hidden.health_seen(state, seat, other)}/{maximum}",
        f"{player.prisms} prism(s), {player.shards} shard(s), {state.turn.energy[other]} energy",
        f"score {shard_score(content, player, maximum)}",
        f"{len(player.hand)} card(s), {player.wonders.bit_count()} wonder(s)",
        *_statuses(state, other),
    ]
    facts += ["misses a turn"] * player.misses_turn + ["died this round"] * has(state.died, other)
    lines = [f"{name}{' (first)' * (other == state.first)}: {', '.join(facts)}"]
    if player.class_ != NONE:
        row = pack[CLASSES][player.class_]
        lines.append(f"  class: {row.name}. {row_text(row, pack)}")
    known = hidden.slots_known(content, player, seat, other)
    for slot, (label, held) in enumerate(zip(SLOT_AXIS.labels(pack), player.slots, strict=True)):
        notes = [f"{held.shards} shard(s)"] + ["face down"] * has(player.face_down, slot)
        notes += ["exhausted"] * has(hidden.exhausted_seen(state, seat, other), slot)
        text = "a reaction skill" if has(player.filled, slot) else "empty"
        if has(known, slot):
            text = card_text(pack, held.card, held.shards)
        if held.wonder != NONE:
            text += f" With {wonder_text(pack, held.wonder)}"
        lines.append(f"  {label.replace('_', ' ')} [{', '.join(notes)}]: {text}")
    sees = hidden.sees_cards(content, seat, other)
    lines += [f"  in hand: {card_text(pack, c)}" for c in (player.hand if sees else player.shown)]
    wonders = player.wonders if sees else player.shown_wonders
    return lines + [f"  in hand: {wonder_text(pack, wonder)}" for wonder in each(wonders)]


def attack_name(state: State, setup: Setup) -> str:
    battle, pack = state.battle, setup.pack
    if battle.attack == Attack.MONSTER:
        return pack[MONSTERS][battle.card].name
    rows = knowledge_rows(pack) if battle.attack == Attack.SKILL else pack[WONDERS]
    return f"{setup.seat_names[battle.user]}'s {rows[battle.card].name}"


def render(state: State, setup: Setup, seat: int) -> str:
    pack, content = setup.pack, setup.content
    mode = setup.options.mode.replace("_", " ")
    phase = state.phase.name.replace("_", " ").lower()
    head = f"Endogenesis ({mode}), round {state.round}: {phase}"
    if state.active != NONE and is_player(state.active):
        head += f", {setup.seat_names[state.active]} to play"
    lines = [
        head,
        f"Decks: {len(state.deck)} knowledge ({len(state.discards)} discarded), "
        f"{hidden.wonder_deck_seen(state, content, seat)} wonders, {len(state.chaos_deck)} chaos"
        + f"; {state.pot} shard(s) in the pot"
        * bool(state.pot),
    ]
    if state.distortion != NONE:
        row = chaos_rows(pack)[state.distortion]
        ending = Ending(content.distortions[content.chaos[state.distortion].row].ending)
        until = ending.name.replace("_", " ").lower()
        lines.append(f"Distortion: {row.name} (until {until}) {row_text(row, pack)}")
    for slot, card in enumerate(state.monsters):
        lines += _monster_lines(state, setup, slot) if card != NONE else []
    if Attack.SKILL <= state.battle.attack <= Attack.MONSTER:
        targets = ", ".join(_name(state, setup, target) for target in each(state.battle.targets))
        lines.append(f"Battle: {attack_name(state, setup)}" + f" at {targets}" * bool(targets))
    for other in range(content.seats):
        lines += _player_lines(state, setup, seat, other)
    return "\n".join(lines)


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
            return f"Choose a skill to attach {pack[WONDERS][frame.card].name} to."
        case Op.REACT | Op.REACT_WONDER:
            means = "reaction skill" if frame.op == Op.REACT else "wonder"
            return f"Do you answer {attack_name(state, setup)} with a {means}?"
        case Op.FUEL:
            energy = state.turn.energy[frame.seat]
            return f"Discard for energy: your response costs {frame.count} and you have {energy}."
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
            return f"Spend a prism on {_name(state, setup, FIRST_MONSTER + item)}"
        case Act.MODE:
            row = cards[state.battle.card]
            assert isinstance(row, SkillRow)
            text = in_words((row.effect, row.or_effect)[item], pack)
            return with_values(text, row, state.players[seat].slots[state.battle.slot].shards)
        case Act.OPPONENT | Act.MONSTER:
            target = target_of(content, seat, act, item)
            return f"Target {_name(state, setup, target)} (health {state.health[target]})"
        case Act.SLOT:
            text = _slot_caption(state, setup, owner_of_slots(frame), item)
            return text[0].upper() + text[1:]
    return f"{_CARD_VERBS[frame.op]} {cards[item].name}"
