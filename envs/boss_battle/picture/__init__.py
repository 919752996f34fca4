"""The table as SVG: the boss above, the heroes below, and the three lanes between them."""

from meeplegym.envs.boss_battle.board import BOSS, HEROES, LANES, Side, team_of
from meeplegym.envs.boss_battle.picture.lanes import draw_half_lane
from meeplegym.envs.boss_battle.picture.players import draw_boss, draw_hero
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.runtime.setup import Setup

_LANE_GAP = 8


def picture(state: State, setup: Setup, seat: int) -> str:
    canvas = Canvas(setup.game.title)
    head, rest = canvas.box.inset(10).cut_top(26, 6)
    track, head = head.cut_right(520, 10)
    when = f"Round {state.round}, {words(state.phase)} phase" if state.round else "Set-up"
    pieces.banner(canvas, head, "Boss Battle", [when])
    _round_track(canvas, track, state, setup)
    sees_boss, sees_heroes = (seat == NONE or has(team_of(seat), other) for other in (BOSS, 0))
    # The side whose hands are open gets the room.
    heights = {(True, True): (190, 290), (True, False): (280, 150), (False, True): (126, 346)}
    boss_height, hero_height = heights[sees_boss, sees_heroes]
    boss, rest = rest.cut_top(boss_height, 6)
    heroes, lanes = rest.cut_bottom(hero_height, 6)
    draw_boss(canvas, boss, state, setup, seat, sees_boss)
    for lane, box in enumerate(lanes.columns(LANES, _LANE_GAP)):
        for side, half in zip((Side.BOSS, Side.HERO), box.rows(2, 6), strict=True):
            draw_half_lane(canvas, half, state, setup, side, lane)
    for hero, box in enumerate(heroes.columns(HEROES, _LANE_GAP)):
        draw_hero(canvas, box, state, setup, hero, seat, sees_heroes)
    return canvas.svg()


def _round_track(canvas: Canvas, box: Box, state: State, setup: Setup) -> None:
    last = setup.content.rounds + 1
    levels = {space: level for level, space in enumerate(setup.content.level_spaces, start=2)}
    tip = "Round track\nH is the heroes' marker and B the boss's. L2 and L3 are the level-ups."
    with canvas.thing(box, tip=tip):
        for space, cell in enumerate(box.columns(last, 3), start=1):
            canvas.shape(cell, palette.RAISED)
            label = "end" if space == last else f"L{levels[space]}" if space in levels else space
            canvas.text((cell.x + 5, cell.centre[1]), label, 11, palette.MUTED)
            here = [side for side in Side if state.markers[side] == space]
            for index, side in enumerate(reversed(here)):
                at = cell.right - 11 - 18 * index, cell.centre[1]
                if side == Side.BOSS:
                    pieces.enemy_token(canvas, at, "B", 11)
                else:
                    pieces.seat_token(canvas, at, 0, 9, "H")
