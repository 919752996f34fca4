"""The table as text, as one seat sees it."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.packs.schema import Row
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import SLOT_AXIS
from meeplegym.envs.endogenesis.names import Ending
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, State, is_player
from meeplegym.envs.endogenesis.tables import CLASSES, MONSTERS, WONDERS, chaos_rows, knowledge_rows
from meeplegym.envs.endogenesis.wording import UNTIL, card_text, reward_text, row_text
from meeplegym.envs.runtime.setup import Setup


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
        counted(player.prisms, "prism"),
        counted(player.shards, "shard"),
        f"{state.turn.energy[other]} energy",
        f"score {shard_score(content, player, maximum)}",
        counted(len(player.hand), "card"),
        counted(player.wonders.bit_count(), "wonder"),
        *statuses(state, other),
    ]
    facts += ["misses a turn"] * player.misses_turn + ["died this round"] * has(state.died, other)
    lines = [f"{name}{' (first)' * (other == state.first)}: {', '.join(facts)}"]
    if player.class_ != NONE:
        row = pack[CLASSES][player.class_]
        lines.append(f"  class: {row.name}. {row_text(row, pack)}")
    known, cards = hidden.slots_known(content, player, seat, other), knowledge_rows(pack)
    for slot, (label, held) in enumerate(zip(SLOT_AXIS.labels(pack), player.slots, strict=True)):
        notes = [counted(held.shards, "shard")] + ["face down"] * has(player.face_down, slot)
        notes += ["exhausted"] * has(hidden.unusable_seen(state, seat, other), slot)
        text = "a reaction skill" if has(player.filled, slot) else "empty"
        if has(known, slot):
            cost = hidden.cost_seen(state, content, seat, other, slot)
            text = card_text(cards[held.card], pack, held.shards, cost)
        if held.wonder != NONE:
            text += f" With {card_text(pack[WONDERS][held.wonder], pack)}"
        lines.append(f"  {words(label)} [{', '.join(notes)}]: {text}")
    sees = hidden.sees_cards(content, seat, other)
    hand: list[Row] = [cards[card] for card in (player.hand if sees else player.shown)]
    hand += [pack[WONDERS][w] for w in each(player.wonders if sees else player.shown_wonders)]
    return lines + [f"  in hand: {card_text(row, pack)}" for row in hand]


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
    wonders = counted(hidden.wonder_deck_seen(state, content, seat), "wonder")
    pot = f"; {counted(state.pot, 'shard')} in the pot" * bool(state.pot)
    knowledge = f"{len(state.deck)} knowledge ({len(state.discards)} discarded)"
    lines = [head, f"Decks: {knowledge}, {wonders}, {len(state.chaos_deck)} chaos{pot}"]
    if state.distortion != NONE:
        row = chaos_rows(pack)[state.distortion]
        ending = Ending(content.distortions[content.chaos[state.distortion].row].ending)
        lines.append(f"Distortion: {row.name} ({UNTIL[ending]}) {row_text(row, pack)}")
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
