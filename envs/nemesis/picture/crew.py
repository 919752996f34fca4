"""One character's board."""

from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import words
from meeplegym.envs.drawing import palette, pieces
from meeplegym.envs.drawing.canvas import Canvas
from meeplegym.envs.drawing.geometry import Box
from meeplegym.envs.drawing.pieces import Chip
from meeplegym.envs.narration.rows import rules_of
from meeplegym.envs.nemesis.events import CAUSES
from meeplegym.envs.nemesis.names import Status, Taint
from meeplegym.envs.nemesis.picture import cards
from meeplegym.envs.nemesis.picture.sight import Sight
from meeplegym.envs.nemesis.rules.cards import contamination_owned, known_infected
from meeplegym.envs.nemesis.tables import CARDS, WOUNDS
from meeplegym.envs.nemesis.view import claims_of


def draw(canvas: Canvas, box: Box, sight: Sight, other: int) -> None:
    state, player = sight.state, sight.state.players[other]
    inside = pieces.panel(canvas, box, active=state.turn_seat == other).inset(-2, -3)
    plate, inside = inside.cut_top(21, 4)
    first = "first player" * (state.first_player == other)
    with canvas.thing(plate, sight.picks_seat(other)):
        pieces.name_plate(canvas, plate, other, sight.names[other], first, str(player.number))
    chips = _condition(sight, other) + [
        Chip(f"says {claim}") for claim in claims_of(player, sight.pack)
    ]
    piles = (cards.objectives, cards.held, cards.inventory, cards.hand)
    owned = [card for pile in piles for card in pile(sight, other) if other != sight.seat]
    if other != sight.seat and (quests := cards.quests(sight, other)):
        tips = (f"{quest.face.name}. {quest.face.foot}." for quest in quests)
        chips.append(Chip(f"quests {len(quests)}", tip="\n".join(["Quest items", *tips])))
    if sight.seat != NONE:
        pieces.chips(canvas, inside, chips + [_chip(card) for card in owned])
        return
    inside = inside.cut_top(pieces.chips(canvas, inside.cut_top(84)[0], chips), 5)[1]
    cells = inside.grid(len(owned), max(2, int(inside.width // 130)), 4, tallest=90)
    for card, cell in zip(owned, cells, strict=True):
        pieces.card(canvas, cell, card.face, card.actions * sight.is_chooser(other))


def _chip(card: cards.Shown) -> Chip:
    return Chip(f"{card.face.name} {card.ammo}".strip(), card.face.colour, card.face.tip)


def _condition(sight: Sight, other: int) -> list[Chip]:
    player, chips = sight.state.players[other], []
    if player.status == Status.DEAD:
        return [Chip(f"dead of {CAUSES[player.fate]}", palette.RED)]
    if not player.active:
        chips.append(Chip(words(player.status), palette.TEAL))
    names = CARDS.words(sight.pack)
    discards = (names[c] if c < Taint.UNSCANNED else "contamination" for c in player.discards)
    piles = f"Cards\nDeck: {len(player.deck)}\nDiscards: {', '.join(discards) or 'none'}"
    chips.append(Chip(f"hand {len(player.hand)}", tip=piles))
    chips += [Chip("passed")] * has(sight.state.passed, other)
    chips += [Chip("signal sent", palette.TEAL)] * player.signal
    if player.light_wounds:
        light = f"light wounds {player.light_wounds}/{sight.setup.content.light_wounds}"
        chips.append(Chip(light, palette.RED))
    for pile, label in ((player.wounds, "serious"), (player.dressed, "dressed")):
        for row in map(sight.pack[WOUNDS].__getitem__, pile):
            tip = f"{row.name} ({label})\n{rules_of(row, sight.pack)}"
            actions = [f"wound:{row.id}"] * sight.is_chooser(other)
            chips.append(Chip(f"{label}: {row.name}", palette.RED, tip, actions))
    if count := contamination_owned(player):
        infected = f", {known_infected(player)} infected" * bool(known_infected(player))
        chips.append(Chip(f"contamination {count}{infected}", palette.PURPLE))
    chips += [Chip("larva", palette.PURPLE)] * player.larva
    return chips + [Chip("slimed", palette.GREEN)] * player.slimed
