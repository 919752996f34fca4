"""One side of a lane, and the cards queued in it."""

from meeplegym.envs.boss_battle.actions import HALF, PLACE
from meeplegym.envs.boss_battle.board import LANE_NAMES, SLOTS, Side, half_at, place_at
from meeplegym.envs.boss_battle.picture.cards import card_face
from meeplegym.envs.boss_battle.rules import queries
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.view import banner
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box, star
from meeplegym.envs.narration.players import player_name
from meeplegym.envs.runtime.setup import Setup

_SIDE_COLOURS = {Side.HERO: "#1b2c40", Side.BOSS: "#33212b"}


def draw_half_lane(
    canvas: Canvas, box: Box, state: State, setup: Setup, side: Side, lane: int
) -> None:
    half = half_at(side, lane)
    with canvas.thing(box, [f"lane:{HALF.labels(setup.pack)[half]}"]):
        canvas.shape(box, _SIDE_COLOURS[side], radius=9)
        cells = box.inset(6).rows(SLOTS, 4)
        for slot, cell in enumerate(reversed(cells) if side == Side.BOSS else cells):
            number, cell = cell.cut_left(16, 3)
            canvas.text(number.centre, slot, 13, palette.MUTED, not slot, "middle")
            label = "" if slot else f"{LANE_NAMES[lane]} {words(side)} lane"
            _slot(canvas, cell, state, setup, place_at(half, slot), label)


def _slot(canvas: Canvas, box: Box, state: State, setup: Setup, place: int, label: str) -> None:
    actions, content = [f"slot:{PLACE.labels(setup.pack)[place]}"], setup.content
    if not state.holds_card(place):
        with canvas.thing(box, actions):
            is_token = has(state.tokens, place)
            pieces.space(canvas, box, "" if is_token else label)
            if is_token:
                x, y = box.centre
                canvas.shape(star((x - 52, y), 15, 8), palette.PEACH)
                canvas.text((x - 30, y), "damage token", 13, palette.PEACH, True)
        return
    queued = state.queue[place]
    row, face = setup.pack[CARDS][queued.card], card_face(setup, queued.card)
    swords, hearts = queries.swords(state, content, place), queries.hearts(state, content, place)
    facts = banner(row, swords, hearts)
    if row.health:
        health = queries.card_health(state, content, place)
        facts.append(f"health {health - queued.damage}/{health}")
    facts += ["defending"] * queued.activated + ["resolved"] * queued.resolved
    speed = f"{words(row.type)} · speed {queries.speed(state, content, place)}"
    with canvas.thing(
        box, actions, f"{face.tip}\nOwner: {player_name(state, setup, queued.owner)}"
    ):
        canvas.shape(box, palette.PAPER)
        plate, body = box.cut_left(132)
        canvas.shape(plate, face.colour)
        x, y = plate.x + 7, plate.centre[1]
        canvas.text((x, y - 8), row.name, 13, bold=True, room=plate.width - 12)
        canvas.text((x, y + 9), speed, 11, room=plate.width - 12)
        top, text = body.inset(6, 2).cut_top(16 if facts else 0)
        at = top.x, top.centre[1] if face.rules else y
        canvas.text(at, " · ".join(facts), 13, palette.INK, True, room=top.width)
        canvas.paragraph(text, face.rules, 11.5, palette.INK)
