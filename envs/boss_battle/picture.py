"""The table as SVG: the boss above, the heroes below, and the three lanes between them."""

from collections import Counter

from meeplegym.envs.boss_battle.actions import HALF, PLACE
from meeplegym.envs.boss_battle.board import (
    BOSS,
    HEROES,
    LANE_NAMES,
    LANES,
    SEAT_NAMES,
    SLOTS,
    Side,
    half_at,
    place_at,
    team_of,
)
from meeplegym.envs.boss_battle.rules import queries
from meeplegym.envs.boss_battle.rules.draw import hand_limit
from meeplegym.envs.boss_battle.state import DRAW_DECK, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, MAX_LEVEL, CardRow
from meeplegym.envs.boss_battle.vocabulary import Type
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.drawing import palette, pieces
from meeplegym.envs.core.drawing.canvas import Canvas
from meeplegym.envs.core.drawing.geometry import Box, star
from meeplegym.envs.core.drawing.pieces import Chip, Face, words
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.setup import Setup

_COLOURS = {
    Type.RESOLUTION: palette.RED,
    Type.FIELD: palette.GREEN,
    Type.MINION: palette.OCHRE,
    Type.ACTIVE: palette.TEAL,
    Type.SKILL: palette.BLUE,
    Type.COUNTER: palette.PURPLE,
}
_SIDE_COLOURS = {Side.HERO: "#1b2c40", Side.BOSS: "#33212b"}
_LANE_GAP = 8
_PLAYING = "Playing: "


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
    _boss(canvas, boss, state, setup, seat, sees_boss)
    for lane, box in enumerate(lanes.columns(LANES, _LANE_GAP)):
        for side, half in zip((Side.BOSS, Side.HERO), box.rows(2, 6), strict=True):
            _half_lane(canvas, half, state, setup, side, lane)
    for hero, box in enumerate(heroes.columns(HEROES, _LANE_GAP)):
        _hero(canvas, box, state, setup, hero, seat, sees_heroes)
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


# Cards


def _banner(row: CardRow, swords: int, hearts: int) -> list[str]:
    if row.type == Type.ACTIVE:
        return []
    icons = [
        ("sword", row.swords, swords, row.double_swords),
        ("heart", row.hearts, hearts, row.double_hearts),
    ]
    return [
        f"{count} {icon}{'s' * (count != 1)}{' to all lanes' * double}"
        for icon, printed, count, double in icons
        if printed
    ]


def _face(setup: Setup, card: int) -> Face:
    row = setup.pack[CARDS][card]
    units = {"discard": row.cost_discard, "bump": row.cost_bump, "health": row.cost_health}
    cost = " + ".join(f"{count} {unit}" for unit, count in units.items() if count)
    kind = [f"slot {row.slot}"] * (row.slot != NONE) + [f"speed {row.speed}"] * row.queued
    kind.append(words(row.type))
    foot = _banner(row, row.swords, row.hearts) + [f"{row.health} health"] * bool(row.health)
    tags = [setup.pack.rows["tags"][tag].name for tag in row.tags]
    return Face(
        row.name,
        " · ".join(kind + tags),
        in_words(row.text, setup.pack),
        _COLOURS.get(row.type, palette.GREY),
        f"L{row.level}" if row.in_deck else "",
        " · ".join(foot + [f"costs {cost}"] * bool(cost)),
    )


def _action(setup: Setup, card: int) -> list[str]:
    return [f"card:{setup.pack[CARDS][card].id}"]


def _specials(state: State, setup: Setup, seat: int) -> list[Chip]:
    chips = []
    for special in state.players[seat].specials:
        row, tip = setup.pack[CARDS][special.card], _face(setup, special.card).tip
        is_spent = special.uses >= row.uses
        text = f"{row.name} ({'used' if is_spent else words(row.type)})"
        colour = palette.RAISED if is_spent or row.type == Type.PASSIVE else palette.ORANGE
        chips.append(Chip(text, colour, tip, _action(setup, special.card)))
    return chips


def _discards(state: State, setup: Setup, seat: int) -> Chip:
    names = [setup.pack[CARDS][card].name for card in state.players[seat].discards]
    return Chip(f"discards {len(names)}", tip=f"Discards\n{', '.join(names) or 'None.'}")


def _hand(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, is_open: bool) -> None:
    player, rows = state.players[seat], setup.pack[CARDS]
    known = Counter(player.hand if is_open else player.shown)
    cards = [(_PLAYING, card) for card in player.playing]
    cards += [("New: ", card) for card in player.drafted if is_open]
    cards += [(f"{copies}x " * (copies > 1), card) for card, copies in known.items()]
    secret = (Counter(player.hand) - known).elements()
    # The back of a boss card shows its level.
    backs = sorted(f"level {rows[card].level}" if seat == BOSS else "" for card in secret)
    count = len(cards) + len(backs)
    if is_open:
        across = (4 if count <= 8 else 6) if seat == BOSS else (2 if count <= 8 else 3)
        cells = box.grid(count, across, 5, widest=260, tallest=120)
    else:
        cells = box.grid(count, 12 if seat == BOSS else 6, 5, widest=130 if cards else 70)
    for (label, card), cell in zip(cards, cells, strict=False):
        face = _face(setup, card)
        actions = [] if label == _PLAYING else _action(setup, card)
        pieces.card(canvas, cell, face._replace(name=label + face.name), actions)
    for label, cell in zip(backs, cells[len(cards) :], strict=True):
        pieces.card_back(canvas, cell, label)


# Lanes


def _half_lane(canvas: Canvas, box: Box, state: State, setup: Setup, side: Side, lane: int) -> None:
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
    row, face = setup.pack[CARDS][queued.card], _face(setup, queued.card)
    swords, hearts = queries.swords(state, content, place), queries.hearts(state, content, place)
    facts = _banner(row, swords, hearts)
    if row.health:
        health = queries.card_health(state, content, place)
        facts.append(f"health {health - queued.damage}/{health}")
    facts += ["defending"] * queued.activated + ["resolved"] * queued.resolved
    speed = f"{words(row.type)} · speed {queries.speed(state, content, place)}"
    with canvas.thing(box, actions, f"{face.tip}\nOwner: {SEAT_NAMES[queued.owner]}"):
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


# Players


def _plate(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, note: str) -> None:
    name = setup.pack[CHARACTERS][state.players[seat].character].name
    pieces.name_plate(canvas, box, seat, name, note, "B" if seat == BOSS else "")


def _boss(canvas: Canvas, box: Box, state: State, setup: Setup, viewer: int, is_open: bool) -> None:
    boss = state.boss
    own, hand = pieces.panel(
        canvas, box, active=state.is_asked(viewer) and viewer == BOSS
    ).cut_left(378, 14)
    plate, own = own.cut_top(20, 4)
    _plate(
        canvas, plate, state, setup, BOSS, f"{SEAT_NAMES[BOSS]} · level {state.levels[Side.BOSS]}"
    )
    health, own = own.cut_top(18, 5)
    pieces.gauge(canvas, health, "health", boss.health, boss.max_health)
    decks = [
        Chip(f"L{level} deck {len(boss.decks[level])}", actions=[f"deck:{level}"])
        for level in range(1, MAX_LEVEL + 1)
    ]
    counts, own = own.cut_top(pieces.CHIP_HEIGHT, 4)
    pieces.chips(
        canvas, counts, [Chip(f"power {state.power}"), *decks, _discards(state, setup, BOSS)]
    )
    if own.height < 130:
        pieces.chips(canvas, own, _specials(state, setup, BOSS))
    else:
        cells = own.grid(len(boss.specials), 2, 5)
        for special, chip, cell in zip(
            boss.specials, _specials(state, setup, BOSS), cells, strict=True
        ):
            face = _face(setup, special.card)._replace(name=chip.text, kind="", colour=chip.colour)
            pieces.card(canvas, cell, face, chip.actions)
    _hand(canvas, hand, state, setup, BOSS, is_open)


def _hero(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, viewer: int, is_open: bool
) -> None:
    hero = state.players[seat]
    inside = pieces.panel(canvas, box, active=state.is_asked(viewer) and viewer == seat)
    head, inside = inside.cut_top(42, 5)
    with canvas.thing(head, [f"hero:{SEAT_NAMES[seat]}", f"lane:{HALF.labels(setup.pack)[seat]}"]):
        plate, below = head.cut_top(20, 4)
        notes = [SEAT_NAMES[seat], f"level {state.levels[Side.HERO]}", *["has acted"] * hero.acted]
        _plate(canvas, plate, state, setup, seat, " · ".join(notes))
        counts, health = below.cut_right(214, 5)
        label = "WEAKENED" if hero.weakened else "health"
        pieces.gauge(canvas, health, label, hero.health, hero.max_health, palette.GREEN)
        held = Chip(f"hand {len(hero.hand)}/{hand_limit(state, setup.content, seat)}")
        deck = Chip(f"deck {len(hero.decks[DRAW_DECK])}")
        pieces.chips(canvas, counts, [held, deck, _discards(state, setup, seat)])
    specials, hand = inside.cut_top(pieces.CHIP_HEIGHT, 6)
    pieces.chips(canvas, specials, _specials(state, setup, seat))
    _hand(canvas, hand, state, setup, seat, is_open)
