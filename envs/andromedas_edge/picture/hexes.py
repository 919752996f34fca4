"""The map."""

from meeplegym.envs.andromedas_edge.actions import FIGURE
from meeplegym.envs.andromedas_edge.board import (
    CENTRE,
    CENTRE_EAST,
    COORDINATES,
    LABELS,
    TILE_SPACES,
)
from meeplegym.envs.andromedas_edge.goods import describe
from meeplegym.envs.andromedas_edge.names import HULL_OF, RANK_OF, REGIONS, Hull, Kind, Rank
from meeplegym.envs.andromedas_edge.picture.commons import raider_tip
from meeplegym.envs.andromedas_edge.picture.sight import (
    TRACK_COLOURS,
    Sight,
    moon_name,
    price,
    short,
)
from meeplegym.envs.andromedas_edge.rules.leaders import bonus_goods
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in
from meeplegym.envs.andromedas_edge.tables import DEVELOPMENTS, MOONS, PLANETS, SITES
from meeplegym.envs.andromedas_edge.view import region_name, values_words
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box, Point, in_a_row, regular

_ACROSS = _DOWN = 6
_TIP = 0.2
"""The share of a hexagon's height that each pointed end takes."""
_FILLS = {Kind.NEBULA: "#33275a", Kind.PLANET: "#222d3d", Kind.BASE: "#1c4049"}
_SPECIAL = "#45283f"


def draw(canvas: Canvas, area: Box, sight: Sight) -> None:
    state = sight.state
    width, height = area.width / _ACROSS, area.height / (_DOWN - (_DOWN - 1) * _TIP)
    present = state.open | state.barred
    for region in range(REGIONS):
        q, r = COORDINATES[region]
        x, y = area.x + (q + r / 2) * width, area.y + r * (1 - _TIP) * height
        box = Box(x, y, width, height).inset(2.5)
        outline = _hexagon(box)
        if region in (CENTRE, CENTRE_EAST) and has(present, CENTRE_EAST):
            is_east = region == CENTRE_EAST
            box, outline = (
                box.columns(2, 2)[is_east],
                outline[:4] if is_east else outline[3:] + outline[:1],
            )
        if has(present, region):
            _region(canvas, box, outline, sight, region)
        elif has(TILE_SPACES, region):
            with canvas.thing(outline, [f"region:{LABELS[region]}"]):
                canvas.shape(outline, stroke=palette.RAISED, dashed=True)
                canvas.text(box.centre, LABELS[region], 11, palette.EDGE, anchor="middle")
    key = Box(area.x, area.bottom - 88, width / 2, 88)
    canvas.paragraph(
        key, "T transport\nF fighter\nS science\nH cruiser\nL leader\n* damage", 10, palette.MUTED
    )


def _hexagon(box: Box) -> list[Point]:
    """Clockwise from the top."""
    x, high, low = box.centre[0], box.y + _TIP * box.height, box.bottom - _TIP * box.height
    return [
        (x, box.y),
        (box.right, high),
        (box.right, low),
        (x, box.bottom),
        (box.x, low),
        (box.x, high),
    ]


def _tile(sight: Sight, region: int) -> tuple[str, list[str], list[str]]:
    """Its name, the lines that are printed on it, and those of its tip."""
    state, pack, space = sight.state, sight.pack, sight.state.regions[region]
    lines, tip = [], []
    if space.kind != Kind.PLANET:
        site = pack[SITES][space.tile]
        name = f"Nebula {region + 1}" if space.kind == Kind.NEBULA else site.name
        tip += [in_words(site.action, pack), *["Needs Voyage."] * has(state.needs_voyage, region)]
        tip += [f"{site.vp} VP for each development beside it."] * bool(site.vp)
        lines += [counted(space.markers, "marker")] * bool(space.markers)
        if has(state.barred, region):
            lines += [f"{site.vp} VP a neighbour"] * bool(site.vp)
        elif space.kind != Kind.NEBULA:
            lines.append(short(in_words(site.action, pack)) or f"{site.vp} VP a neighbour")
    else:
        planet, cost = pack[PLANETS][space.tile], sight.setup.content.planets[space.tile].price
        name = words(planet.track).capitalize()
        if space.owner == NONE:
            lines.append(f"{planet.leaders}L+{price(cost)}")
            tip.append(f"Develop it for {counted(planet.leaders, 'leader')} and {describe(cost)}.")
            lines += [f"gives {short(words(planet.resource))}"] * (space.moon == NONE)
        else:
            built = pack[DEVELOPMENTS][space.card].name if space.card != NONE else "developed"
            lines.append(built + " (inert)" * has(state.inert, region))
            tip.append(f"Developed by {sight.names[space.owner]}.")
    if has(state.with_bonus, region):
        lines.insert(0, f"bonus {price(bonus_goods(state, bit(region)))}")
        tip.append(f"Bonus: {describe(bonus_goods(state, bit(region)))}.")
    for mark, regions in (("BARRED", state.barred), ("NEEDS REPAIR", state.blighted)):
        lines = [mark] * has(regions, region) + lines
    if space.moon != NONE:
        tip.append(f"Moon: {pack[MOONS][space.moon].name.lower()}, with {space.covered} under it.")
    return name, lines, tip


def _region(canvas: Canvas, box: Box, outline: list[Point], sight: Sight, region: int) -> None:
    state, space = sight.state, sight.state.regions[region]
    name, lines, tip = _tile(sight, region)
    heading = region_name(state, sight.setup, region)
    actions = [f"region:{LABELS[region]}"]
    with canvas.thing(outline, actions, "\n".join(filter(None, [heading, *tip]))):
        is_active = region == state.region
        edge = palette.LIGHT if is_active else palette.EDGE
        canvas.shape(outline, _FILLS.get(space.kind, _SPECIAL), edge, 3 if is_active else 1)
        x, top = box.centre[0], box.y + _TIP * box.height
        plate = Box(box.x + 5, top, box.width - 10, 15)
        if space.kind == Kind.PLANET:
            canvas.shape(plate, TRACK_COLOURS[sight.pack[PLANETS][space.tile].track], radius=7)
        if space.kind != Kind.NEBULA:
            canvas.text((x, top - 8), LABELS[region], 10.5, palette.MUTED, anchor="middle")
        canvas.text(plate.centre, name, 11.5, palette.LIGHT, True, "middle", plate.width - 4)
        if space.owner != NONE:
            pieces.seat_token(canvas, (plate.x + 5, plate.centre[1]), space.owner, 8)
        text = Box(box.x + 3, plate.bottom + 1, box.width - 6, 25)
        if space.moon != NONE:
            moon, text = text.cut_bottom(12)
            _moon(canvas, moon, sight, region)
            canvas.text(text.centre, "; ".join(lines), 10.5, anchor="middle", room=text.width)
        else:
            players = list(state.players)[: sight.setup.content.seats]
            is_empty = not any(p.at[region] for p in players) and not has(state.raided, region)
            if is_empty and state.probe != region:
                text = Box(text.x, text.y, text.width, 37 if any(space.leaders) else 48)
            canvas.paragraph(text, "; ".join(lines), 10.5, centred=True)
        _ships(canvas, (x, plate.bottom + 38), box.width - 8, sight, region)
        _leaders(canvas, (x, box.bottom - 15), box.width / 2, sight, region)


def _moon(canvas: Canvas, box: Box, sight: Sight, region: int) -> None:
    space = sight.state.regions[region]
    name = moon_name(sight.pack, space.moon)
    at = box.centre[0] + 7, box.centre[1]
    width = canvas.text(at, name, 10.5, palette.GOLD, anchor="middle", room=box.width - 18)
    disc = at[0] - width / 2 - 9, at[1]
    canvas.circle(disc, 6, palette.PAPER)
    canvas.text(disc, space.covered + 1, 9.5, palette.INK, True, "middle")


def _ships(canvas: Canvas, centre: Point, room: float, sight: Sight, region: int) -> None:
    state, names = sight.state, sight.names
    ships = [
        (seat, ship) for seat in range(len(names)) for ship in each(state.players[seat].at[region])
    ]
    figures, has_probe = list(each(figures_in(state, bit(region)))), state.probe == region
    points = iter(in_a_row(centre, len(ships) + len(figures) + has_probe, 23, room))
    for (seat, ship), at in zip(ships, points, strict=False):
        player, hull = state.players[seat], Hull(HULL_OF[ship])
        damage = player.shield_damage[ship]
        tip = f"{names[seat]}'s {words(hull)}\n{values_words(player.values(ship))}"
        tip += f"\n{damage} damage" * bool(damage)
        with canvas.thing(Box.around(at, 18, 18), sight.picks_ship(seat, ship), tip):
            pieces.seat_token(canvas, at, seat, 9, hull.name[0] + "*" * bool(damage))
    for figure, at in zip(figures, points, strict=False):
        rank, damage = Rank(RANK_OF[figure]), state.figures[figure].damage
        actions = [f"raider:{FIGURE.labels(sight.pack)[figure]}"]
        tip = raider_tip(sight, rank) + f"\n{damage} damage" * bool(damage)
        with canvas.thing(Box.around(at, 20, 20), actions, tip):
            pieces.enemy_token(canvas, at, rank.name + "*" * bool(damage), 12)
    for at in points:
        with canvas.thing(Box.around(at, 20, 20), tip="Unity's probe"):
            canvas.shape(regular(at, 12, 3, 180), palette.LIGHT, palette.TABLE)
            canvas.text((at[0], at[1] - 0.5), "P", 10, palette.INK, True, "middle")


def _leaders(canvas: Canvas, centre: Point, room: float, sight: Sight, region: int) -> None:
    state, marks = sight.state, []
    for seat, name in enumerate(sight.names):
        if count := state.regions[region].leaders[seat]:
            marks.append(
                (seat, "L" if count == 1 else f"{count}L", f"{counted(count, 'leader')} of {name}")
            )
        if has(state.players[seat].habs, region):
            marks.append((seat, "h", f"A Hab of {name}"))
    for (seat, label, tip), at in zip(marks, in_a_row(centre, len(marks), 18, room), strict=True):
        with canvas.thing(Box.around(at, 14, 14), tip=tip):
            pieces.seat_token(canvas, at, seat, 8, label)
