"""A station in full, or summed up."""

from meeplegym.envs.andromedas_edge.names import ROWS, Resource
from meeplegym.envs.andromedas_edge.picture import holdings
from meeplegym.envs.andromedas_edge.picture.sight import Sight, short
from meeplegym.envs.andromedas_edge.rules.scoring import final_score, public_score
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip

_MODULE_WIDTH = 150

_COUNTABLE = ("credit", "card", "leader")


def _plate(canvas: Canvas, box: Box, sight: Sight, seat: int) -> None:
    state, content, player = sight.state, sight.setup.content, sight.state.players[seat]
    total = (final_score if state.flow.over else public_score)(state, content, seat)
    name, tip = "", f"{player.vp} VP\n{total} with final scoring."
    if player.faction != NONE and (sight.sees(seat) or not state.drafting):
        face = holdings.faction(sight, player.faction).face
        name, tip = face.name, f"{face.tip}\n{player.vp} VP, or {total} with final scoring."
    places = content.offset(sight.focus, seat)
    with canvas.thing(box, [f"opponent:{places}"] * bool(places), tip):
        score = f"{total} VP" if state.flow.over else f"{player.vp} VP ({total})"
        used = canvas.text((box.right, box.centre[1]), score, 13, palette.GOLD, True, "end")
        pieces.name_plate(canvas, box.cut_right(used, 6)[1], seat, sight.names[seat], name)


def _stock(sight: Sight, seat: int) -> list[tuple[str, int, str]]:
    """Each thing's name, its count and the action that picks it."""
    player = sight.state.players[seat]
    counts = zip(Resource, (*player.stock, len(player.hand)), strict=False)
    stock = [(short(words(kind)), count, f"resource:{words(kind)}") for kind, count in counts]
    return [*stock, ("leader", player.leaders, "leader")]


def in_full(canvas: Canvas, box: Box, sight: Sight, seat: int) -> None:
    inside = pieces.panel(canvas, box, active=sight.state.active == seat).inset(0, -2)
    own, rest = inside.cut_left(296, 8)
    plate, own = own.cut_top(21, 4)
    _plate(canvas, plate, sight, seat)
    numbers, own = own.cut_top(34, 7)
    stock = _stock(sight, seat)
    for (name, count, action), cell in zip(stock, numbers.columns(len(stock), 4), strict=True):
        with canvas.thing(cell, [action]):
            pieces.counters(canvas, cell, [(name, count)])
    yard, own = own.cut_bottom(72, 4)
    hulls = holdings.hulls(sight, seat)
    for hull, line in zip(hulls, yard.rows(len(hulls), 2), strict=True):
        with canvas.thing(line, hull.actions, hull.tip):
            at = line.x + 3, line.centre[1]
            canvas.text(at, hull.text, 11, palette.MUTED, room=line.width - 6)
    chips = [*holdings.ships(sight, seat), Chip("return to station", actions=["return"])]
    chips += holdings.moons(sight, seat)
    pieces.chips(canvas, own, chips + holdings.lasting(sight, seat))

    rows = [holdings.modules(sight, seat, row) for row in range(ROWS)]
    cards = holdings.secret_cards(sight, seat) + holdings.usable_cards(sight, seat)
    longest = max(2, *map(len, rows))
    room = rest.width - (170 if len(cards) <= 3 else 320 if len(cards) <= 8 else 400)
    station, hand = rest.cut_left(min(room, longest * _MODULE_WIDTH), 12)
    for row, strip in zip(rows, station.rows(ROWS, 5), strict=True):
        for module, cell in zip(row, strip.columns(longest, 5), strict=False):
            pieces.card(canvas, cell, module.face, module.actions, module.is_spent)
    across = max(int(hand.width // 150), -(-len(cards) // 4), 1)
    for card, cell in zip(
        cards,
        hand.grid(len(cards), across, 5, 280, 246 if sight.state.drafting else 130),
        strict=True,
    ):
        pieces.card(canvas, cell, card.face, card.actions)


def summary(canvas: Canvas, box: Box, sight: Sight, seat: int) -> None:
    player, content = sight.state.players[seat], sight.setup.content
    inside = pieces.panel(canvas, box, active=sight.state.active == seat).inset(-2, -4)
    plate, inside = inside.cut_top(20, 1)
    _plate(canvas, plate, sight, seat)
    line, inside = inside.cut_top(14, 2)
    stock = " · ".join(
        counted(count, name) if name in _COUNTABLE else f"{count} {name}"
        for name, count, _ in _stock(sight, seat)
        if count
    )
    exotech = sum(content.tactics[card].exotech for card in player.hand)
    tokens = (player.tokens & content.discovery_tokens).bit_count()
    stock += f" · {exotech} exotech" * bool(exotech) + f" · {tokens} discovery" * bool(tokens)
    with canvas.thing(line, tip=stock):
        canvas.text((line.x, line.centre[1]), stock, 11.5, room=line.width)
    tiles, inside = inside.cut_top(15, 3)
    modules = [module for row in range(ROWS) for module in holdings.modules(sight, seat, row)]
    for module, cell in zip(modules, tiles.columns(len(modules), 2, widest=100), strict=True):
        face = module.face
        initials = "".join(word[0] for word in face.name.split()[:2])
        text = face.corner + (face.name if cell.width > 55 else initials)
        with canvas.thing(cell, module.actions, face.tip):
            canvas.shape(cell, face.colour, radius=3)
            canvas.text(cell.centre, text, 10, anchor="middle", room=cell.width - 2)
    chips = holdings.ships(sight, seat)
    if secrets := holdings.secret_cards(sight, seat):
        names = ", ".join(card.face.name for card in secrets)
        tip = "".join(f"\n{card.face.name}: {card.face.rules}" for card in secrets)
        chips.append(Chip(names, palette.PURPLE, f"Secret cards{tip}"))
    others = holdings.moons(sight, seat) + [
        card.chip for card in holdings.usable_cards(sight, seat)
    ]
    others += holdings.lasting(sight, seat)
    if inside.height < 2 * pieces.CHIP_HEIGHT or len(chips + others) > inside.width / 45:
        lines = (chip.tip.replace("\n", ": ", 1) or chip.text for chip in others)
        others = [Chip("more", tip="\n".join(["Also on this station", *lines]))]
    pieces.chips(canvas, inside, chips + others, 10.5)
