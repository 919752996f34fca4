"""A player's cards, as far as a view knows them."""

from collections import Counter
from typing import NamedTuple

from meeplegym.envs.core.knowledge import face, knowers
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Face
from meeplegym.envs.nemesis.actions import THING
from meeplegym.envs.nemesis.card_text import character_text, goals_text, task_text, usable_text
from meeplegym.envs.nemesis.names import Deck, Taint, Timing
from meeplegym.envs.nemesis.picture.sight import Sight
from meeplegym.envs.nemesis.state import Op
from meeplegym.envs.nemesis.tables import CARDS, CHARACTERS, ITEMS, OBJECTIVES, CardRow, ItemRow
from meeplegym.envs.nemesis.view import known_objectives

_DECK_COLOURS = {Deck.RED: palette.RED, Deck.YELLOW: palette.OCHRE, Deck.GREEN: palette.GREEN}
_SCANS = {Taint.SEEN_CLEAN: "Clean. ", Taint.SEEN_INFECTED: "INFECTED. "}


class Shown(NamedTuple):
    face: Face
    actions: tuple[str, ...] = ()
    ammo: str = ""


def _face(sight: Sight, row: CardRow | ItemRow, colour: str) -> Face:
    rules = f"{words(row.timing).capitalize()} only. " * (row.timing != Timing.ANY)
    rules += usable_text(row, sight.pack)
    return Face(row.name, "", rules.strip(), colour, str(row.cost) if row.effect else "")


def _item(sight: Sight, item: int, colour: str = palette.TEAL) -> Shown:
    row = sight.pack[ITEMS][item]
    kind = [f"{words(row.weapon)} weapon"] * bool(row.weapon) + ["heavy"] * row.heavy
    kind += [f"crafts as {words(row.symbol)}"] * bool(row.symbol)
    kind += ["one use"] * (bool(row.effect) and not row.reusable)
    shown = _face(sight, row, colour)
    facts = ", ".join(kind).capitalize()
    shown = shown._replace(more=facts) if shown.rules else shown._replace(rules=facts)
    return Shown(shown, (f"use:{row.id}", f"item:{row.id}"))


def _stacked(cards: list[Shown]) -> list[Shown]:
    return [
        card._replace(face=card.face._replace(name=f"{copies}x " * (copies > 1) + card.face.name))
        for card, copies in Counter(cards).items()
    ]


def hand(sight: Sight, other: int) -> list[Shown]:
    cards = []
    for card in sight.state.players[other].hand if sight.seat in (other, NONE) else ():
        if card < Taint.UNSCANNED:
            row = sight.pack[CARDS][card]
            actions = f"play:{row.id}", f"card:{row.id}"
            cards.append(Shown(_face(sight, row, palette.BLUE), actions))
        else:
            rules = f"{_SCANS.get(Taint(card), '')}It cannot pay for anything."
            cards.append(
                Shown(Face("Contamination", "", rules, palette.PURPLE), ("contamination",))
            )
    return _stacked(cards)


def held(sight: Sight, other: int) -> list[Shown]:
    cards = []
    for slot in sight.state.players[other].held:
        if slot.item == NONE:
            name = sight.thing_name(slot.thing)
            actions = "drop", f"object:{THING.labels(sight.pack)[slot.thing]}"
            cards.append(Shown(Face(name, foot="in hand", colour=palette.ORANGE), actions))
            continue
        item = _item(sight, slot.item, palette.ORANGE)
        ammo = f"{slot.ammo}/{slot.capacity}" if slot.capacity else ""
        notes = ["in hand", *[f"ammo {ammo}"] * bool(ammo)]
        notes += ["bound"] * bool(slot.bundle) + ["autoloader"] * slot.autoload
        shoots = ("shoot",) * bool(slot.capacity)
        cards.append(Shown(item.face._replace(foot=", ".join(notes)), item.actions + shoots, ammo))
    return cards


def inventory(sight: Sight, other: int) -> list[Shown]:
    cards = []
    for entry in sight.state.players[other].inventory:
        card = sight.setup.content.item_cards[face(entry)]
        colour = _DECK_COLOURS.get(card.deck, palette.TEAL)
        back = Shown(Face(f"{words(card.deck)} item", colour=colour))
        cards.append(_item(sight, card.item, colour) if sight.knows(knowers(entry)) else back)
    # The pile's own order would tell what its secret cards are.
    return _stacked(sorted(cards))


def quests(sight: Sight, other: int) -> list[Shown]:
    cards = []
    for quest in sight.state.players[other].quests:
        row, item = sight.pack[ITEMS][quest], _item(sight, quest, palette.GREY).face
        shown = item._replace(corner="quest", foot=f"Activate {task_text(row, sight.pack)}")
        cards.append(Shown(shown, ("activate", f"item:{row.id}")))
    return cards


def objectives(sight: Sight, other: int) -> list[Shown]:
    cards = []
    for objective in known_objectives(sight.state.players[other], sight.seat):
        row = sight.pack[OBJECTIVES][objective]
        shown = Face(row.name, "", goals_text(row, sight.pack), palette.PURPLE, "objective")
        cards.append(Shown(shown, (f"objective:{row.id}",)))
    return cards


def _character(sight: Sight, character: int) -> Shown:
    row = sight.pack[CHARACTERS][character]
    return Shown(
        Face(row.name, "", character_text(row, sight.pack), palette.TEAL), (f"character:{row.id}",)
    )


def _on_offer(sight: Sight) -> list[Shown]:
    """The characters of a draft, or the items of a search."""
    op = sight.question and sight.question.op
    items = sorted(item for _, item in sight.state.options()) if op in (Op.DRAFT, Op.KEEP) else []
    if op == Op.DRAFT:
        return [_character(sight, character) for character in items]
    found = (_item(sight, item) for item in items)
    return [card._replace(face=card.face._replace(foot="found")) for card in found]


def draw(canvas: Canvas, box: Box, sight: Sight) -> None:
    seat = sight.seat
    goals, rest = box.cut_right(210, 8)
    aims = objectives(sight, seat)
    first = hand(sight, seat) + _on_offer(sight)
    second = held(sight, seat) + inventory(sight, seat) + quests(sight, seat)
    if _on_offer(sight):  # a copy that is owned already is not the one to pick
        second = [card._replace(actions=()) for card in second]
    rows = [row for row in (first, second) if row]
    places = list(zip(aims, goals.rows(len(aims), 6, tallest=120), strict=True))
    for row, strip in zip(rows, rest.rows(len(rows), 6), strict=True):
        places += zip(row, strip.grid(len(row), 9, widest=230), strict=True)
    for card, place in places:
        pieces.card(canvas, place, card.face, card.actions)
