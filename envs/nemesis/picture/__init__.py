"""The table as SVG: the ship's systems, its map, the crew, and your own cards."""

from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted
from meeplegym.envs.drawing import pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.nemesis.picture import cards, crew, ship, systems
from meeplegym.envs.nemesis.picture.sight import Sight
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.runtime.setup import Setup


def picture(state: State, setup: Setup, seat: int) -> str:
    canvas, sight = Canvas(setup.game.title), Sight(state, setup, seat)
    head, rest = canvas.box.inset(10, 8).cut_top(24, 5)
    track, head = head.cut_right(620, 10)
    facts = [f"Round {state.round}" if state.round else "Set-up"]
    if state.turn_seat != NONE and state.actions_left and not state.flow.over:
        facts.append(
            f"{sight.names[state.turn_seat]} has {counted(state.actions_left, 'action')} left"
        )
    pieces.banner(canvas, head, "Nemesis", facts)
    systems.time_track(canvas, track, sight)
    strip, rest = rest.cut_top(40, 6)
    systems.draw(canvas, strip, sight)
    map_, rest = rest.cut_top(462 if state.seats > 3 else 484, 6)
    ship.draw(canvas, map_, sight)
    if seat != NONE:
        own, rest = rest.cut_bottom(190, 5)
        cards.draw(canvas, own, sight)
    for other, box in enumerate(rest.columns(state.seats, 5)):
        crew.draw(canvas, box, sight, other)
    return canvas.svg()
