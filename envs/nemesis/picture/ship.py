"""The map: rooms, corridors, doors, noise and figures."""

import math

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box, Point, between, in_a_row, regular, towards
from meeplegym.envs.drawing.lettering import ems
from meeplegym.envs.nemesis.actions import TARGET, THING
from meeplegym.envs.nemesis.card_text import card_words, token_text
from meeplegym.envs.nemesis.names import EXITS, VENTS, Colour, Kind, Role, Thing
from meeplegym.envs.nemesis.observation import place_in_question
from meeplegym.envs.nemesis.picture import layout
from meeplegym.envs.nemesis.picture.sight import Sight
from meeplegym.envs.nemesis.rules.intruders import intruders_in, target_of
from meeplegym.envs.nemesis.tables import EXPLORATION, PLACES, ROOMS
from meeplegym.envs.nemesis.view import injuries_text

_COLOURS = {
    Colour.RED: palette.RED,
    Colour.YELLOW: palette.OCHRE,
    Colour.GREEN: palette.GREEN,
    Colour.WHITE: palette.GREY,
    Colour.NONE: palette.BLUE,
}
_FIGURE_SIZES = {Kind.LARVA: 10, Kind.CREEPER: 12, Kind.ADULT: 14, Kind.BREEDER: 15, Kind.QUEEN: 17}
_MOVES = ("move", "careful_move", "exit")
_CORRIDOR = 13
_COMPUTER = "▣"


def draw(canvas: Canvas, area: Box, sight: Sight) -> None:
    canvas.shape(area, "#0c1118", radius=9)
    boxes = layout.rooms(sight.setup, area.inset(6, 11))
    places = sight.setup.content.places
    for place, data in enumerate(places):
        for exit_ in each(data.doorways):
            if place < data.beyond[exit_]:
                _corridor(canvas, boxes, sight, place, exit_)
    for place, box in enumerate(boxes):
        _room(canvas, box, sight, place)
        _hazards(canvas, boxes, sight, place)
    for place, data in enumerate(places):
        for exit_ in each(data.distinct_exits):
            _exit_sign(canvas, boxes, sight, place, exit_)
    _key(canvas, area)


def _key(canvas: Canvas, area: Box) -> None:
    x, y = area.x + 18, area.y + 16
    _noise(canvas, (x, y))
    canvas.text((x + 13, y), "noise", 11, palette.MUTED)
    _door(canvas, (x + 62, y), 90, is_destroyed=False)
    canvas.text((x + 72, y), "closed door", 11, palette.MUTED)
    _door(canvas, (x + 148, y), 90, is_destroyed=True)
    canvas.text((x + 158, y), "destroyed door", 11, palette.MUTED)
    figures = ", ".join(f"{kind.name[0]} {words(kind)}" for kind in _FIGURE_SIZES)
    canvas.text((x - 8, area.bottom - 30), f"{_COMPUTER} computer", 11, palette.SKY)
    canvas.text((x - 8, area.bottom - 14), figures, 11, palette.MUTED)


# Corridors


def _origin(sight: Sight) -> int:
    return NONE if sight.question is None else place_in_question(sight.state, sight.question)


def _numbers(sight: Sight, place: int, corridor: int) -> list[int]:
    return [
        e + 1 for e in range(EXITS) if sight.setup.content.places[place].corridor[e] == corridor
    ]


def _ways_through(sight: Sight, corridor: int) -> list[str]:
    origin = _origin(sight)
    numbers = [] if origin == NONE else _numbers(sight, origin, corridor)
    return [f"exit:{number}" for number in numbers]


def _doorway(box: Box, other: Box) -> Point:
    """Where the line between two rooms' centres leaves the first."""
    (x, y), (to_x, to_y) = box.centre, other.centre
    across, down = abs(to_x - x) / (box.width / 2 + 3), abs(to_y - y) / (box.height / 2 + 3)
    return between(box.centre, other.centre, 1 / max(across, down))


def _corridor(canvas: Canvas, boxes: list[Box], sight: Sight, place: int, exit_: int) -> None:
    state, data = sight.state, sight.setup.content.places[place]
    corridor, here, there = data.corridor[exit_], boxes[place], boxes[data.beyond[exit_]]
    start, end = _doorway(here, there), _doorway(there, here)
    heading = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
    sides = ((start, -90), (end, -90), (end, 90), (start, 90))
    outline = [towards(point, _CORRIDOR / 2 + 1, heading + turn) for point, turn in sides]
    marks = {"noise": state.noise, "closed door": state.closed, "destroyed door": state.destroyed}
    tip = "".join(f"\nWith {mark}." for mark, among in marks.items() if has(among, corridor))
    with canvas.thing(outline, _ways_through(sight, corridor), tip and f"Corridor{tip}"):
        is_noisy = has(state.noise, corridor)
        canvas.line([here.centre, there.centre], "#6b5a22" if is_noisy else palette.EDGE, _CORRIDOR)
        middle, has_door = between(start, end), has(state.closed | state.destroyed, corridor)
        if has_door:
            _door(canvas, middle, heading, has(state.destroyed, corridor))
        if is_noisy:
            _noise(canvas, towards(middle, 22 * has_door, heading + 90))


def _door(canvas: Canvas, at: Point, heading: float, is_destroyed: bool) -> None:
    for side in (heading - 90, heading + 90):
        part = [towards(at, 6 * is_destroyed, side), towards(at, 12, side + 20 * is_destroyed)]
        canvas.line(part, palette.ROSE if is_destroyed else palette.LIGHT, 4 if is_destroyed else 7)


def _noise(canvas: Canvas, at: Point) -> None:
    centre = at[0], at[1] + 2
    canvas.shape(regular(centre, 12, 3), palette.GOLD, palette.TABLE, 1.5)
    canvas.text(centre, "!", 12, palette.INK, True, "middle")


def _clear_of_doors(boxes: list[Box], sight: Sight, place: int, y: float, width: float) -> Box:
    """Room for a label at the left or the right end of a room's wall."""
    box, beside = boxes[place], each(sight.setup.content.places[place].adjacent)
    doors = [_doorway(box, boxes[other]) for other in beside]
    ends = (Box(x, y, width, 13) for x in (box.x + 2, box.right - width - 2))
    return max(ends, key=lambda end: min((math.dist(end.centre, at) for at in doors), default=0))


def _exit_sign(canvas: Canvas, boxes: list[Box], sight: Sight, place: int, exit_: int) -> None:
    box, data = boxes[place], sight.setup.content.places[place]
    corridor, beyond = data.corridor[exit_], data.beyond[exit_]
    numbers = ",".join(map(str, _numbers(sight, place, corridor)))
    if beyond != NONE:
        sign = Box.around(_doorway(box, boxes[beyond]), 7 + 10 * ems(numbers, True), 13)
        canvas.shape(sign, palette.TABLE, palette.MUTED, radius=4)
        canvas.text(sign.centre, numbers, 10, bold=True, anchor="middle")
        return
    is_noisy = has(sight.state.noise, VENTS)
    text = f"{'! ' * is_noisy}vent {numbers}"
    sign = _clear_of_doors(boxes, sight, place, box.bottom - 4, ems(text, True) * 10 + 8)
    actions = _ways_through(sight, corridor) if place == _origin(sight) else []
    with canvas.thing(sign, actions, "Technical corridors" + "\nWith noise." * is_noisy):
        canvas.shape(sign, palette.GOLD if is_noisy else palette.TABLE, palette.MUTED, radius=4)
        canvas.text(
            sign.centre, text, 10, palette.INK if is_noisy else palette.LIGHT, True, "middle"
        )


# Rooms


def _room_actions(sight: Sight, place: int) -> list[str]:
    origin, actions = _origin(sight), [f"place:{sight.pack[PLACES][place].id}"]
    if origin == NONE:
        return actions
    data = sight.setup.content.places[origin]
    exits = [exit_ + 1 for exit_ in range(EXITS) if data.beyond[exit_] == place]
    actions += [f"{verb}:{number}" for verb in _MOVES for number in exits]
    return actions + ["room_action", "target:nest_eggs"] * (place == origin)


def _room(canvas: Canvas, box: Box, sight: Sight, place: int) -> None:
    state, spot, slot = sight.state, sight.state.places[place], sight.pack[PLACES][place].name
    is_explored, name, colour = has(state.explored, place), slot, palette.RAISED
    facts, tip = [] if is_explored else ["unexplored"], [slot]
    has_computer = False
    if sight.knows(spot.room_knowers):
        row = sight.pack[ROOMS][spot.room]
        name, colour = row.name, _COLOURS[row.colour]
        if is_explored and row.colour != Colour.NONE:
            facts.append(f"{spot.items} {words(row.colour)}")
        facts += [counted(state.nest_eggs, "egg")] * (row.role == Role.NEST and is_explored)
        has_computer = row.computer and is_explored
        tip = [
            name if name == slot else f"{name} ({slot})",
            card_words(sight.setup, ROOMS, row).rules,
        ]
        tip += [f"Its action costs {counted(row.cost, 'card')}."] * bool(row.effect)
        tip += [f"{counted(spot.items, f'{words(row.colour)} item')} to search."] * (spot.items > 0)
    if not is_explored and sight.knows(spot.token_knowers):
        token = sight.pack[EXPLORATION][spot.token]
        facts = [words(token.symbol), counted(token.items, "item")]
        tip.append(f"Its token shows {token_text(token)}.")
    with canvas.thing(box, _room_actions(sight, place), "\n".join(filter(None, tip))):
        fill = palette.RAISED if is_explored else palette.PANEL
        canvas.shape(box, fill, palette.MUTED if is_explored else palette.EDGE, 1, not is_explored)
        band = box.inset(1).cut_top(18)[0]
        canvas.shape(band, colour if is_explored else palette.RAISED, radius=5)
        ink = palette.LIGHT if is_explored else palette.MUTED
        canvas.text(band.centre, name, 12, ink, True, "middle", band.width - 14)
        facts = [slot] * (name != slot) + facts
        at = box.centre[0], band.bottom + 8
        canvas.text(at, " · ".join(facts), 10.5, palette.MUTED, False, "middle", box.width - 20)
        if has_computer:
            canvas.text((box.x + 20, box.bottom - 16), _COMPUTER, 12, palette.SKY, False, "middle")
        _figures(canvas, box, sight, place)


def _hazards(canvas: Canvas, boxes: list[Box], sight: Sight, place: int) -> None:
    state = sight.state
    hazards = (
        ("FIRE", "Fire", palette.PEACH, has(state.burning, place)),
        ("MALF.", "Malfunction", palette.LILAC, has(state.broken, place)),
        ("AIRLOCK", "The airlock token", palette.SKY, state.airlock == place),
    )
    here = [(text, tip, colour) for text, tip, colour, is_here in hazards if is_here]
    strip = _clear_of_doors(boxes, sight, place, boxes[place].y - 10, 38 * len(here))
    for (text, tip, colour), badge in zip(here, strip.columns(len(here), 2), strict=True):
        with canvas.thing(badge, tip=tip):
            canvas.shape(badge, colour, palette.TABLE, radius=4)
            canvas.text(badge.centre, text, 10, palette.INK, True, "middle", badge.width - 2)


def _figures(canvas: Canvas, box: Box, sight: Sight, place: int) -> None:
    state, spot, is_origin = sight.state, sight.state.places[place], place == _origin(sight)
    crew, intruders = list(each(spot.crew)), list(each(intruders_in(state, bit(place))))
    things = [thing for thing in Thing if spot.objects[thing]]
    count = len(crew) + len(intruders) + len(things)
    points = iter(in_a_row((box.centre[0], box.bottom - 17), count, 31, box.width - 12))
    for other, at in zip(crew, points, strict=False):
        with canvas.thing(Box.around(at, 24, 24), sight.picks_seat(other), sight.names[other]):
            pieces.seat_token(canvas, at, other, label=str(state.players[other].number))
    for figure, at in zip(intruders, points, strict=False):
        intruder, actions = state.intruders[figure], []
        if is_origin:
            target = TARGET.labels(sight.pack)[target_of(state, figure)]
            actions = ["shoot", "melee", f"target:{target}"]
        tip = f"{intruder.kind.name.title()}\n{injuries_text(intruder.injuries)}"
        with canvas.thing(Box.around(at, 26, 26), actions, tip):
            label = f"{intruder.kind.name[0]}{intruder.injuries or ''}"
            pieces.enemy_token(canvas, at, label, _FIGURE_SIZES[intruder.kind])
    for thing, at in zip(things, points, strict=False):
        actions = ["pick_up", f"object:{THING.labels(sight.pack)[thing]}"]
        actions += ["target:loose_eggs"] * (thing == Thing.EGG)
        token, several = Box.around(at, 29, 17), spot.objects[thing] > 1
        tip = sight.thing_name(thing) + f" x{spot.objects[thing]}" * several
        with canvas.thing(token, actions * is_origin, tip):
            canvas.shape(token, palette.PAPER, radius=8)
            text = {Thing.EGG: "egg", Thing.CARCASS: "carc."}.get(thing, "body")
            text = f"{spot.objects[thing]} {text}" if several else text
            canvas.text(at, text, 10, palette.INK, True, "middle", token.width - 3)
