"""The boss's board and a hero's."""

from meeplegym.envs.boss_battle.actions import HALF
from meeplegym.envs.boss_battle.board import BOSS, SEAT_NAMES, Side
from meeplegym.envs.boss_battle.names import MAX_LEVEL
from meeplegym.envs.boss_battle.picture.cards import (
    card_face,
    discards_chip,
    draw_hand,
    note_chips,
    special_chips,
)
from meeplegym.envs.boss_battle.rules.draw import hand_limit
from meeplegym.envs.boss_battle.state import DRAW_DECK, State
from meeplegym.envs.boss_battle.tables import CHARACTERS
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip
from meeplegym.envs.runtime.setup import Setup


def _plate(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, note: str) -> None:
    name = setup.pack[CHARACTERS][state.players[seat].character].name
    pieces.name_plate(canvas, box, seat, name, note, "B" if seat == BOSS else "")


def draw_boss(
    canvas: Canvas, box: Box, state: State, setup: Setup, viewer: int, is_open: bool
) -> None:
    boss = state.boss
    own, hand = pieces.panel(
        canvas, box, active=state.is_asked(viewer) and viewer == BOSS
    ).cut_left(378, 14)
    plate, own = own.cut_top(20, 4)
    _plate(canvas, plate, state, setup, BOSS, f"level {state.levels[Side.BOSS]}")
    health, own = own.cut_top(18, 5)
    pieces.gauge(canvas, health, "health", boss.health, boss.max_health)
    decks = [
        Chip(f"L{level} deck {len(boss.decks[level])}", actions=[f"deck:{level}"])
        for level in range(1, MAX_LEVEL + 1)
    ]
    counts, own = own.cut_top(pieces.CHIP_HEIGHT, 4)
    piles = [*decks, discards_chip(state, setup, BOSS), *note_chips(state, setup, BOSS, viewer)]
    pieces.chips(canvas, counts, [Chip(f"power {state.power}"), *piles])
    if own.height < 130:
        pieces.chips(canvas, own, special_chips(state, setup, BOSS))
    else:
        cells = own.grid(len(boss.specials), 2, 5)
        for special, chip, cell in zip(
            boss.specials, special_chips(state, setup, BOSS), cells, strict=True
        ):
            face = card_face(setup, special.card)._replace(
                name=chip.text, kind="", colour=chip.colour
            )
            pieces.card(canvas, cell, face, chip.actions)
    draw_hand(canvas, hand, state, setup, BOSS, is_open)


def draw_hero(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, viewer: int, is_open: bool
) -> None:
    hero = state.players[seat]
    inside = pieces.panel(canvas, box, active=state.is_asked(viewer) and viewer == seat)
    head, inside = inside.cut_top(42, 5)
    with canvas.thing(head, [f"hero:{SEAT_NAMES[seat]}", f"lane:{HALF.labels(setup.pack)[seat]}"]):
        plate, below = head.cut_top(20, 4)
        notes = [f"level {state.levels[Side.HERO]}", *["has acted"] * hero.acted]
        _plate(canvas, plate, state, setup, seat, " · ".join(notes))
        counts, health = below.cut_right(214, 5)
        label = "WEAKENED" if hero.weakened else "health"
        pieces.gauge(canvas, health, label, hero.health, hero.max_health, palette.GREEN)
        held = Chip(f"hand {len(hero.hand)}/{hand_limit(state, setup.content, seat)}")
        deck = Chip(f"deck {len(hero.decks[DRAW_DECK])}")
        pieces.chips(canvas, counts, [held, deck, discards_chip(state, setup, seat)])
    specials, hand = inside.cut_top(pieces.CHIP_HEIGHT, 6)
    chips = note_chips(state, setup, seat, viewer) + special_chips(state, setup, seat)
    pieces.chips(canvas, specials, chips)
    draw_hand(canvas, hand, state, setup, seat, is_open)
