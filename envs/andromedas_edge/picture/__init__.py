"""The table as SVG: the map, the market and tracks, the opponents, and your station."""

from meeplegym.envs.andromedas_edge.picture import commons, hexes, stations
from meeplegym.envs.andromedas_edge.picture.sight import Sight
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.drawing import pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.runtime.setup import Setup


def picture(state: State, setup: Setup, seat: int) -> str:
    canvas, sight, content = Canvas(setup.game.title), Sight(state, setup, seat), setup.content
    station, rest = canvas.box.inset(10, 8).cut_bottom(258, 5)
    left, right = rest.cut_left(704, 8)
    head, map_ = left.cut_top(24, 4)
    facts = [
        "game over" if state.flow.over else f"turn {state.turn + 1}, {sight.names[state.active]}",
        f"last turn {state.last_turn + 1}" if state.ending else f"terminus {content.terminus}",
        f"event marker {state.event_marker}/{content.event_steps[content.players - 1]}",
    ]
    pieces.banner(canvas, head, "Andromeda's Edge", facts)
    hexes.draw(canvas, map_, sight)
    market, right = right.cut_top(226 if content.seats <= 3 else 200, 6)
    commons.market(canvas, market, sight)
    tracks, right = right.cut_top(104, 6)
    commons.tracks(canvas, tracks, sight)
    others = [content.seat_after(sight.focus, places) for places in range(1, content.seats)]
    used = pieces.chips(canvas, right.cut_top(40)[0], commons.news(sight))
    right = right.cut_top(used, 6)[1]
    cells = right.grid(len(others), 2 if len(others) > 2 else 1, 5)
    for other, cell in zip(others, cells, strict=True):
        stations.summary(canvas, cell, sight, other)
    stations.in_full(canvas, station, sight, sight.focus)
    return canvas.svg()
