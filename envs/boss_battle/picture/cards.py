"""The faces of cards, and a player's hand, specials and discards."""

from collections import Counter

from meeplegym.envs.boss_battle.board import BOSS
from meeplegym.envs.boss_battle.names import Type
from meeplegym.envs.boss_battle.state import State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.boss_battle.view import banner, cost_words, lingering, seen_on_decks
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised, counted, words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip, Face
from meeplegym.envs.runtime.setup import Setup

_COLOURS = {
    Type.RESOLUTION: palette.GREEN,
    Type.FIELD: palette.PURPLE,
    Type.MINION: palette.GREY,
    Type.ACTIVE: palette.BLUE,
    Type.SKILL: palette.OCHRE,
    Type.COUNTER: palette.RED,
}
_PLAYING = "Playing: "


def card_face(setup: Setup, card: int) -> Face:
    row = setup.pack[CARDS][card]
    cost = cost_words(row.cost_discard, row.cost_bump, row.cost_health)
    kind = [f"slot {row.slot}"] * (row.slot != NONE) + [f"speed {row.speed}"] * row.queued
    kind.append(words(row.type))
    foot = banner(row, row.swords, row.hearts) + [f"{row.health} health"] * bool(row.health)
    tags = [setup.pack.rows["tags"][tag].name for tag in row.tags]
    return Face(
        row.name,
        " · ".join(kind + tags),
        in_words(row.text, setup.pack),
        _COLOURS.get(row.type, palette.ORANGE),
        f"L{row.level}" if row.in_deck else "",
        " · ".join(foot + [f"costs {cost}"] * bool(cost)),
    )


def _action(setup: Setup, card: int) -> list[str]:
    return [f"card:{setup.pack[CARDS][card].id}"]


def special_chips(state: State, setup: Setup, seat: int) -> list[Chip]:
    chips = []
    for special in state.players[seat].specials:
        row, tip = setup.pack[CARDS][special.card], card_face(setup, special.card).tip
        is_spent = special.uses >= row.uses
        text = f"{row.name} ({'used' if is_spent else words(row.type)})"
        colour = palette.RAISED if is_spent or row.type == Type.PASSIVE else palette.ORANGE
        chips.append(Chip(text, colour, tip, _action(setup, special.card)))
    return chips


def note_chips(state: State, setup: Setup, seat: int, viewer: int) -> list[Chip]:
    """One chip for all that earlier cards have left, since a pack may have much of it."""
    notes = lingering(state, setup, seat) + seen_on_decks(state, setup, seat, viewer)
    text = counted(len(notes), "note")
    return [Chip(text, palette.BLUE, "\n".join(["In effect", *map(capitalised, notes)]))] * bool(
        notes
    )


def discards_chip(state: State, setup: Setup, seat: int) -> Chip:
    names = [setup.pack[CARDS][card].name for card in state.players[seat].discards]
    return Chip(f"discards {len(names)}", tip=f"Discards\n{', '.join(names) or 'None.'}")


def draw_hand(
    canvas: Canvas, box: Box, state: State, setup: Setup, seat: int, is_open: bool
) -> None:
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
        face = card_face(setup, card)
        actions = [] if label == _PLAYING else _action(setup, card)
        pieces.card(canvas, cell, face._replace(name=label + face.name), actions)
    for label, cell in zip(backs, cells[len(cards) :], strict=True):
        pieces.card_back(canvas, cell, label)
