"""The monsters, the distortion and the decks."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip, Face
from meeplegym.envs.endogenesis import hidden
from meeplegym.envs.endogenesis.names import MONSTER_SLOTS, Ending
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, State
from meeplegym.envs.endogenesis.tables import MONSTERS, chaos_rows
from meeplegym.envs.endogenesis.view import statuses
from meeplegym.envs.endogenesis.wording import UNTIL, reward_text, row_lines, row_text
from meeplegym.envs.runtime.setup import Setup


def status_chips(state: State, fighter: int) -> list[Chip]:
    is_targeted = state.battle.is_attack and has(state.battle.targets, fighter)
    names = statuses(state, fighter) + ["targeted"] * is_targeted
    return [Chip(name, palette.RED) for name in names]


def draw_chaos(canvas: Canvas, box: Box, state: State, setup: Setup, seat: int) -> None:
    side, monsters = box.cut_right(290, 8)
    for slot, cell in enumerate(monsters.columns(MONSTER_SLOTS, 8)):
        if state.monsters[slot] == NONE:
            pieces.space(canvas, cell, f"monster slot {slot + 1}")
        else:
            _monster(canvas, cell, state, setup, slot)
    decks, distortion = side.cut_bottom(36, 6)
    counts = [
        ("knowledge", len(state.deck)),
        ("discards", len(state.discards)),
        ("wonders", hidden.wonder_deck_seen(state, setup.content, seat)),
        ("chaos", len(state.chaos_deck)),
    ]
    pieces.counters(canvas, decks, counts + [("pot", state.pot)] * bool(state.pot))
    if state.distortion == NONE:
        pieces.space(canvas, distortion, "no distortion")
        return
    row, content = chaos_rows(setup.pack)[state.distortion], setup.content
    ending = Ending(content.distortions[content.chaos[state.distortion].row].ending)
    rules, until = row_text(row, setup.pack), UNTIL[ending]
    pieces.card(canvas, distortion, Face(row.name, "distortion", rules, palette.TEAL, foot=until))


def _monster(canvas: Canvas, box: Box, state: State, setup: Setup, slot: int) -> None:
    fighter, row = FIRST_MONSTER + slot, setup.pack[MONSTERS][state.monsters[slot]]
    face = Face(
        row.name,
        rules="\n".join(row_lines(row, setup.pack)) or "No skills.",
        colour=palette.ORANGE if row.legendary else palette.GREY,
        corner="legendary" * row.legendary,
        foot=f"reward: {reward_text(row)}",
    )
    with canvas.thing(box, [f"monster:{slot + 1}", f"prism:{slot + 1}"]):
        below, card = box.cut_bottom(pieces.CHIP_HEIGHT + 2, 4)
        pieces.card(canvas, card, face)
        notes = status_chips(state, fighter)
        notes += [Chip("reacted")] * (bool(row.reaction) and has(state.turn.reacted, fighter))
        health, rest = below.cut_left(below.width - min(170, 66 * len(notes)), 4)
        pieces.gauge(canvas, health, "health", state.health[fighter], state.max_health[fighter])
        pieces.chips(canvas, rest.inset(0, 1), notes)
