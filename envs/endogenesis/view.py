"""The table as text, as one seat sees it."""

import re

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Row
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import SLOT_AXIS
from meeplegym.envs.endogenesis.names import Ending, Fate, Timing
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, State, is_player
from meeplegym.envs.endogenesis.tables import (
    CLASSES,
    MONSTERS,
    WONDERS,
    ArtifactRow,
    MonsterRow,
    SkillRow,
    chaos_rows,
    knowledge_rows,
)
from meeplegym.envs.runtime.setup import Setup

_LABELS = {"effect": "", "ongoing": "", "mercy": "", "on_discard": "", "or_effect": "Or: "}


def row_text(row: Row, pack: Pack) -> str:
    """All the scripts of a card, in words."""
    return " ".join(
        _LABELS.get(column, f"{words(column).capitalize()}: ") + in_words(script, pack)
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


def reward_text(row: MonsterRow) -> str:
    reward = ["a prism"] * row.legendary + [f"{row.reward_shards} shard(s)"]
    reward += [f"{row.reward_cards} card(s)"] * bool(row.reward_cards)
    return ", ".join(reward)


def fighter_name(state: State, setup: Setup, fighter: int) -> str:
    if is_player(fighter):
        return setup.seat_names[fighter]
    return setup.pack[MONSTERS][state.monsters[fighter - FIRST_MONSTER]].name


def statuses(state: State, fighter: int) -> list[str]:
    sets = {"dead": ~state.alive, "stunned": state.turn.stunned, "marked": state.turn.marked}
    return [status for status, fighters in sets.items() if has(fighters, fighter)]


def _monster_lines(state: State, setup: Setup, slot: int) -> list[str]:
    fighter, row = FIRST_MONSTER + slot, setup.pack[MONSTERS][state.monsters[slot]]
    facts = [f"health {state.health[fighter]}/{state.max_health[fighter]}"]
    facts += statuses(state, fighter)
    facts += ["reaction spent"] * (bool(row.reaction) and has(state.turn.reacted, fighter))
    head = f"Monster {slot + 1}: {row.name}, {', '.join(facts)}; reward {reward_text(row)}"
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
        *statuses(state, other),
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
        lines.append(f"  {words(label)} [{', '.join(notes)}]: {text}")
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
    head = f"Endogenesis ({words(setup.options.mode)}), round {state.round}: {words(state.phase)}"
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
        lines.append(f"Distortion: {row.name} (until {words(ending)}) {row_text(row, pack)}")
    for slot, card in enumerate(state.monsters):
        lines += _monster_lines(state, setup, slot) if card != NONE else []
    if state.battle.is_attack:
        targets = ", ".join(
            fighter_name(state, setup, target) for target in each(state.battle.targets)
        )
        lines.append(f"Battle: {attack_name(state, setup)}" + f" at {targets}" * bool(targets))
    for other in range(content.seats):
        lines += _player_lines(state, setup, seat, other)
    return "\n".join(lines)
