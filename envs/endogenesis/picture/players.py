"""A player's standing and slots."""

from meeplegym.envs.core.actions import item_of
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip, Face
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import OPPONENT_AXIS, SLOT_AXIS, targeting
from meeplegym.envs.endogenesis.picture.cards import (
    cards_in_hand,
    chooser_of,
    knowledge_face,
    wonder_face,
)
from meeplegym.envs.endogenesis.picture.monsters import status_chips
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.endings import shard_score
from meeplegym.envs.endogenesis.state import SLOTS, Op, State
from meeplegym.envs.endogenesis.tables import CLASSES
from meeplegym.envs.endogenesis.wording import row_text
from meeplegym.envs.narration.players import player_name
from meeplegym.envs.runtime.setup import Setup


def draw_player(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int
) -> None:
    inside = pieces.panel(canvas, box, active=state.active == other).inset(0, -2)
    if not has(state.present, other):
        plate = inside.cut_top(20)[0]
        pieces.name_plate(canvas, plate, other, player_name(state, setup, other), "out of the game")
        return
    standing, slots = inside.cut_left(290, 10)
    _standing(canvas, standing, state, setup, seat, other)
    if other != seat and (known := cards_in_hand(state, setup, seat, other)):
        height = slots.height / 2 if slots.height > 170 else pieces.CHIP_HEIGHT + 1
        hand, slots = slots.cut_bottom(height, 5)
        label, hand = hand.cut_left(44)
        canvas.text((label.x, label.centre[1]), "in hand", 11, palette.MUTED)
        for (face, actions), cell in zip(known, hand.columns(len(known), 4, 160), strict=True):
            pieces.card(canvas, cell, face._replace(corner="", more=face.corner), actions)
    for slot, cell in enumerate(slots.columns(SLOTS)):
        _slot(canvas, cell, state, setup, seat, other, slot)


def _standing(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int) -> None:
    player, chooser = hidden.player_seen(state, seat, other), chooser_of(state, seat)
    maximum, actions = hidden.max_health_seen(state, seat, other), []
    if chooser not in (other, NONE):
        item = item_of(targeting(chooser, other, setup.content.seats))
        actions = [f"opponent:{OPPONENT_AXIS.labels(setup.pack)[item]}"]
    with canvas.thing(box, actions):
        head, rest = box.cut_top(20, 4)
        health, plate = head.cut_right(140, 4)
        first = "first" * (other == state.first)
        pieces.name_plate(canvas, plate, other, player_name(state, setup, other), first)
        with canvas.thing(health, ["upgrade_health"] * (other == chooser)):
            value = hidden.health_seen(state, seat, other)
            pieces.gauge(canvas, health, "health", value, maximum, palette.GREEN)
        numbers, rest = rest.cut_top(32, 4)
        counts = {
            "prisms": player.prisms,
            "shards": player.shards,
            "energy": state.turn.energy[other],
            "cards": len(player.hand),
            "wonders": player.wonders.bit_count(),
            "score": shard_score(setup.content, player, maximum),
        }
        pieces.counters(canvas, numbers, list(counts.items()))
        notes = status_chips(state, other) + [Chip("misses a turn")] * player.misses_turn
        notes += [Chip("died this round")] * has(state.died, other)
        if player.class_ != NONE:
            row = setup.pack[CLASSES][player.class_]
            face = Face(row.name, "", row_text(row, setup.pack), palette.ORANGE, "class")
            if rest.height > 54 + 22 * bool(notes):
                card, rest = rest.cut_top(min(90, rest.height - 22 * bool(notes)), 4)
                pieces.card(canvas, card, face)
            else:
                notes.append(Chip(face.name, face.colour, face.tip))
        pieces.chips(canvas, rest, notes)


def _slot_actions(state: State, seat: int, other: int) -> tuple[str, ...]:
    chooser = chooser_of(state, seat)
    if state.is_asked(chooser) and state.frames.top.op in (Op.EXHAUST, Op.PEEK):
        return ("slot",) * (other == owner_of_slots(state.frames.top))
    return ("use", "upgrade", "slot") * (other == chooser)


def _slot(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, other: int, slot: int
) -> None:
    player, label = hidden.player_seen(state, seat, other), SLOT_AXIS.labels(setup.pack)[slot]
    held, is_exhausted = player.slots[slot], has(hidden.unusable_seen(state, seat, other), slot)
    with canvas.thing(box, [f"{verb}:{label}" for verb in _slot_actions(state, seat, other)]):
        notes = [Chip(counted(held.shards, "shard"), palette.OCHRE)]
        notes = notes * bool(held.shards) + [Chip("exhausted", palette.GREY)] * is_exhausted
        is_known = has(hidden.slots_known(setup.content, player, seat, other), slot)
        notes += [Chip("face down")] * (is_known and has(player.face_down, slot))
        if held.wonder != NONE:
            wonder = wonder_face(setup, held.wonder)
            notes.append(Chip(wonder.name, wonder.colour, wonder.tip))
        below, card = box.cut_bottom(pieces.CHIP_HEIGHT, 3) if notes else (box, box)
        if is_known:
            cost = hidden.cost_seen(state, setup.content, seat, other, slot)
            face = knowledge_face(setup, held.card, held.shards, cost)._replace(foot="")
            pieces.card(canvas, card, face, faded=is_exhausted)
        elif has(player.filled, slot):
            pieces.card_back(canvas, card, "a reaction, face down")
        else:
            pieces.space(canvas, card, words(label))
        pieces.chips(canvas, below, notes)
