"""The table as SVG: the monsters above, a row of slots for each player, and your hand below."""

from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.endogenesis.picture.cards import draw_hand
from meeplegym.envs.endogenesis.picture.monsters import draw_chaos
from meeplegym.envs.endogenesis.picture.players import draw_player
from meeplegym.envs.endogenesis.state import State
from meeplegym.envs.endogenesis.view import attack_name
from meeplegym.envs.narration.players import Names
from meeplegym.envs.runtime.setup import Setup


def picture(state: State, setup: Setup, seat: int) -> str:
    canvas, seats = Canvas(setup.game.title), setup.content.seats
    head, rest = canvas.box.inset(10).cut_top(26, 6)
    facts = [words(setup.options.mode), f"round {state.round}", words(state.phase)]
    if state.battle.is_attack:
        facts.append(f"battle: {Names(state, setup)(attack_name(state, setup))}")
    pieces.banner(canvas, head, "Endogenesis", facts)
    chaos, rest = rest.cut_top(150 if seats > 3 else 176, 6)
    draw_chaos(canvas, chaos, state, setup, seat)
    if seat != NONE:
        hand, rest = rest.cut_bottom(max(172, rest.height - 142 * seats - 20), 6)
        draw_hand(canvas, hand, state, setup, seat)
    # The viewer sits nearest to their hand.
    order = [(seat + 1 + step) % seats for step in range(seats)]
    for other, box in zip(order, rest.rows(seats, 6, tallest=330), strict=True):
        draw_player(canvas, box, state, setup, seat, other)
    return canvas.svg()
