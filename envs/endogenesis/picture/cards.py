"""The faces of cards, and the viewer's hand."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Face
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.names import SkillType
from meeplegym.envs.endogenesis.state import State
from meeplegym.envs.endogenesis.tables import (
    CLASSES,
    WONDERS,
    ArtifactRow,
    SkillRow,
    knowledge_rows,
)
from meeplegym.envs.endogenesis.wording import facts, levels_text, row_text, skill_cost
from meeplegym.envs.narration.players import player_name
from meeplegym.envs.runtime.setup import Setup

_COLOURS = {
    SkillType.COSMIC: palette.BLUE,
    SkillType.ORGANIC: palette.GREEN,
    SkillType.MYTHIC: palette.OCHRE,
    SkillType.PYRO: palette.RED,
    SkillType.ENTROPY: palette.PURPLE,
}
Held = tuple[Face, list[str]]
"""A card, and the actions that pick it."""


def knowledge_face(setup: Setup, card: int, shards: int = 0, cost: int | None = None) -> Face:
    row = knowledge_rows(setup.pack)[card]
    rules, gives = row_text(row, setup.pack, shards), f"gives {row.energy} energy"
    if isinstance(row, ArtifactRow):
        return Face(row.name, "glyph" if row.glyph else "artifact", rules, foot=gives)
    costs = [f"Costs {skill_cost(row, cost)}."] * bool(row.health_cost or row.discard_cost)
    most = setup.content.ultimate_shards if row.size else setup.content.basic_shards
    levels = levels_text(row, most)
    return Face(
        row.name,
        " ".join(map(words, (row.type, row.size, row.timing))),
        " ".join([*["True strike."] * row.true_strike, rules, *costs]),
        _COLOURS[row.type],
        f"cost {row.cost if cost is None else cost}",
        gives,
        levels and f"{row_text(row, setup.pack)} {levels}",
    )


def wonder_face(setup: Setup, wonder: int) -> Face:
    row = setup.pack[WONDERS][wonder]
    kind, fate, *_ = facts(row)
    cost = f"cost {row.cost}" if row.cost else ""
    return Face(row.name, kind, row_text(row, setup.pack), palette.TEAL, cost, fate)


def cards_in_hand(state: State, setup: Setup, seat: int, other: int) -> list[Held]:
    player = hidden.player_seen(state, seat, other)
    sees, rows = hidden.sees_cards(setup.content, seat, other), knowledge_rows(setup.pack)
    is_own = other == chooser_of(state, seat)
    cards = [
        (knowledge_face(setup, card), _picks(rows[card]) * is_own)
        for card in (player.hand if sees else player.shown)
    ]
    return cards + [
        (wonder_face(setup, wonder), [f"wonder:{setup.pack[WONDERS][wonder].id}"])
        for wonder in each(player.wonders if sees else player.shown_wonders)
    ]


def _picks(row: SkillRow | ArtifactRow) -> list[str]:
    return [f"energy:{row.id}", f"card:{row.id}"] + [f"equip:{row.id}"] * isinstance(row, SkillRow)


def chooser_of(state: State, seat: int) -> int:
    """The seat whose actions the picture names."""
    return state.flow.seat if seat == NONE else seat


def _on_offer(state: State, setup: Setup, seat: int) -> list[Held]:
    """What a question offers from outside the hand."""
    player, offered = state.players[seat], []
    for act, item in sorted(state.options()) if state.is_asked(seat) else ():
        if act == Act.CARD and item not in player.hand:
            offered.append(
                (knowledge_face(setup, item), [f"card:{knowledge_rows(setup.pack)[item].id}"])
            )
        elif act == Act.WONDER and not has(player.wonders, item):
            offered.append((wonder_face(setup, item), [f"wonder:{setup.pack[WONDERS][item].id}"]))
        elif act == Act.CLASS:
            row = setup.pack[CLASSES][item]
            face = Face(row.name, "class", row_text(row, setup.pack), palette.ORANGE)
            offered.append((face, [f"class:{row.id}"]))
    return offered


def draw_hand(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int) -> None:
    held, offered = cards_in_hand(state, setup, seat, seat), _on_offer(state, setup, seat)
    title = f"{player_name(state, setup, seat)}'s hand" + ", then the cards on offer" * bool(
        offered
    )
    inside = pieces.panel(canvas, box, title, f"hand limit {setup.content.hand_limit}")
    across = 7 if inside.height > 200 and len(held + offered) <= 14 else 10
    cells = inside.grid(len(held + offered), across, widest=190, tallest=190)
    for (face, actions), cell in zip(held + offered, cells, strict=True):
        pieces.card(canvas, cell, face, actions)
