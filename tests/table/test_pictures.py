"""Each game's picture, and the render modes that show it."""

import re
import shutil
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.api import set_up
from meeplegym.envs.core.bits import each
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing import palette
from meeplegym.envs.drawing.canvas import HEIGHT, WIDTH, Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.images import picture, pixels
from meeplegym.envs.narration.narrator import Narrator
from meeplegym.envs.nemesis.picture import layout
from meeplegym.envs.registry import BUILT_IN, find_game
from meeplegym.envs.runtime.position import Position

SETUPS = [(game, name) for game in BUILT_IN for name in find_game(game).setups]
TAGS = {"svg", "g", "title", "rect", "polygon", "polyline", "text"}
MARKUP = "</text><a>\"&'"


def positions(setup, count):
    """Spread over one game, with its first position and its last."""
    position, player = Position(setup), mg.load_agent("heuristic")
    position.reset(2, 0)
    met = [bytes(position.data)]
    while position.seat != NONE:
        position.step(player.action(position))
        met.append(bytes(position.data))
    return [Position(setup, met[round(at)]) for at in np.linspace(0, len(met) - 1, count)]


def elements(svg):
    return [(part.tag.partition("}")[2], part) for part in ElementTree.fromstring(svg).iter()]


@pytest.mark.parametrize(("game", "name"), SETUPS)
def test_a_picture_names_real_actions_and_keeps_secrets(game, name):
    setup = set_up(game, **find_game(game).setups[name])
    assert setup.game.picture
    ids = re.compile(r"\b(player|hero|boss)_\d")
    for turn, position in enumerate(positions(setup, 16 if name == "default" else 4)):
        for seat in (NONE, turn % len(setup.seat_names)):
            for tag, part in elements(picture(position, seat)):
                assert set(part.get("data-action", "").split()) <= set(setup.action_names)
                assert not ids.search(part.text or ""), "a player goes by its name"
                if tag == "text":
                    assert 0 <= float(part.get("x")) <= WIDTH, part.text
                    assert 0 <= float(part.get("y")) <= HEIGHT, part.text
        if position.seat != NONE:
            world = position.resampled(turn)
            assert picture(world, position.seat) == picture(position, position.seat)


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_view_of_all_seats_shows_secrets(game):
    middle = positions(set_up(game), 3)[1]
    assert len({picture(middle.resampled(seed), NONE) for seed in range(4)}) > 1


@pytest.mark.parametrize("game", BUILT_IN)
def test_names_stay_text(game):
    patch = {f"{row}.name": MARKUP for row in set_up(game).row_paths}
    for position in positions(set_up(game, patch=patch), 3):
        parts = elements(picture(position, NONE))
        assert {tag for tag, _ in parts} <= TAGS
        assert any(MARKUP in (part.text or "") for _, part in parts)


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_face_shows_the_same_picture(game):
    drawn, painted = (mg.make(game, render_mode=mode) for mode in ("svg", "rgb_array"))
    single = mg.make_single(game, render_mode="svg")
    assert drawn._repr_svg_() is single._repr_svg_() is None
    for env in (drawn, painted, single):
        env.reset(seed=0)
    assert drawn.render() == painted._repr_svg_() == picture(drawn.position, drawn.position.seat)
    assert single.render() == single._repr_svg_() == picture(single.position, single.position.seat)
    frame = painted.render()
    assert (frame.shape, frame.dtype) == ((HEIGHT, WIDTH, 3), np.uint8)
    assert np.array_equal(frame, pixels(drawn.render()))


def test_a_ship_of_ones_own_is_laid_out_without_overlaps(tmp_path):
    pack = shutil.copytree(find_game("nemesis").schema.standard, tmp_path / "pack")
    (pack / "places.csv").write_text((pack / "places.csv").read_text().replace("slot_", "deck_"))
    setup, area = set_up("nemesis", content=pack), Box(10, 80, 1170, 440)
    boxes = layout.rooms(setup, area)
    for one, other in combinations(boxes, 2):
        assert abs(one.x - other.x) > one.width or abs(one.y - other.y) > one.height
    for box, data in zip(boxes, setup.content.places, strict=True):
        for other in map(boxes.__getitem__, each(data.adjacent)):  # no room lies between them
            assert abs(box.x - other.x) < 2 * box.width and abs(box.y - other.y) < 2 * box.height
    assert all(area.x <= box.x and box.right <= area.right + 1e-6 for box in boxes)
    assert picture(positions(setup, 2)[1], NONE).count('"place:') == len(boxes) == 21


def test_a_game_without_a_picture_shows_its_text(duel):
    env = mg.make(duel, render_mode="rgb_array")
    env.reset(seed=0)
    lines = [part.text for tag, part in elements(env._repr_svg_()) if tag == "text"]
    assert lines == ["Duel", *Narrator(env.position, 0).table.splitlines()]
    assert (env.render()[50:] > 200).any()


@pytest.mark.parametrize(
    "text", ["a few words " * 60, "W" * 200, "Some words that wrap twice over"]
)
def test_text_is_painted_inside_its_box(text):
    canvas, box = Canvas("test"), Box(100, 100, 120, 60)
    canvas.paragraph(box, text, 14, palette.LIGHT)
    rows, columns = np.nonzero(pixels(canvas.svg())[:, :, 0] > 100)
    assert box.x - 1 <= columns.min() < columns.max() <= box.right + 1
    assert box.y - 1 <= rows.min() < rows.max() <= box.bottom + 1
