"""The standard pack holds the figures of the rules page's Content tables."""

import re
from collections import Counter
from pathlib import Path

import pytest

from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.names import Afterwards, Kind, Timing
from meeplegym.envs.nemesis.validation import SCHEMA
from meeplegym.envs.packfiles.loading import load_pack

pytestmark = pytest.mark.rule("NE-006")

PAGE = (Path(__file__).parents[2] / "docs/rules/nemesis.md").read_text(encoding="utf-8")
KINDS = {"Cr": Kind.CREEPER, "Ad": Kind.ADULT, "Br": Kind.BREEDER, "Qu": Kind.QUEEN}
TIMINGS = {"o": Timing.OUT_OF_COMBAT, "c": Timing.IN_COMBAT, "-": Timing.ANY}


@pytest.fixture(scope="module")
def pack():
    return load_pack("nemesis", SCHEMA)


def section(title):
    return PAGE.split(f"\n### {title}")[1].split("\n#")[0]


def rows(title):
    """The body of the first table under a heading."""
    body = section(title).split("-|\n", 1)[1].split("\n\n")[0]
    return [line[1:-1].split("|") for line in body.splitlines()]


def first_reading(cell):
    return cell.split(" (")[0]


def kinds(cell):
    return tuple(KINDS[short] for short in first_reading(cell).split())


def named(pack, table):
    return {row.name: row for row in pack[table]}


def test_the_map(pack):
    corridors, vents = section("Map").split("```")[1].split("vents:")
    ids, exits = [place.id for place in pack[tables.PLACES]], {}
    for a, b, numbers in re.findall(r"(\d+)-(\d+):([\d,]+)", corridors):
        for number in numbers.split(","):
            exits[int(a), int(number)] = ids[int(b) - 1]
            exits[int(b), int(number)] = ids[int(a) - 1]
    for room, numbers in re.findall(r"(\d+):([\d,]+)", vents):
        exits |= {(int(room), int(number)): "vents" for number in numbers.split(",")}
    assert exits == {
        (room, number): to
        for room, place in enumerate(pack[tables.PLACES], 1)
        for number, to in enumerate(place.exits, 1)
    }


def test_room_tiles(pack):
    printed = {row[1]: (int(row[0]), row[2], bool(row[3])) for row in rows("Room tiles")}
    both = printed.pop("Evacuation Section A; B (2 tiles)")
    printed |= {f"Evacuation Section {letter}": both for letter in "AB"}
    assert printed == {
        room.name: (room.group, room.colour.name.lower(), room.computer)
        for room in pack[tables.ROOMS]
        if room.group
    }


def test_attack_cards(pack):
    assert [(name, cards, kinds(by)) for name, cards, by, _ in rows("Attack deck")] == [
        (row.name, ",".join([*map(str, row.toughness), *">" * row.retreats]), row.attackers)
        for row in pack[tables.ATTACKS]
    ]


def test_events(pack):
    assert [
        (name, int(first_reading(exit_)), kinds(movers), effect.endswith(". X"), 1)
        for name, exit_, movers, effect in rows("Event deck")
    ] == [
        (row.name, row.exit, row.movers, row.afterwards == Afterwards.REMOVE, row.copies)
        for row in pack[tables.EVENTS]
    ]


def test_serious_wounds_and_coordinates(pack):
    wounds = [(name, int(copies)) for name, copies, _ in rows("Serious wounds")]
    assert wounds == [(row.name, row.copies) for row in pack[tables.WOUNDS]]
    assert section("Coordinates").split("`")[1].split() == [
        "".join(world.name[0] for world in row.worlds) for row in pack[tables.COORDINATES]
    ]


def test_found_items(pack):
    items = named(pack, tables.ITEMS)
    for name, copies, symbol, when, _ in rows("Items"):
        if name.startswith("Prototype"):
            continue
        item = items[name.removesuffix(", H")]
        decks = zip("RYG", (item.red, item.yellow, item.green), strict=True)
        assert copies == " ".join(f"{deck}{count}" for deck, count in decks if count), name
        assert item.symbol.name.lower() == (first_reading(symbol) or "none"), name
        assert (item.timing, item.heavy) == (TIMINGS[when], name.endswith(", H")), name
        assert item.cost == (name != "Extended Magazine") and not item.reusable, name


def test_weapons(pack):
    items = named(pack, tables.ITEMS)
    for name, ammo, _ in rows("Weapons"):
        item = items[first_reading(name.removesuffix(", classic"))]
        assert item.ammo == int(first_reading(ammo)), name
        assert item.weapon.name == ("CLASSIC" if name.endswith("classic") else "ENERGY"), name


def test_action_decks(pack):
    cards, characters = pack[tables.CARDS], named(pack, tables.CHARACTERS)
    common = ["Search", "Search", "Rest", "Demolition", "Interruption"]
    for name, text in rows("Action decks"):
        deck = Counter(cards[card].name for card in characters[name].deck)
        own = deck - Counter(common)
        assert deck.total() == 10 and len(own) == 5 and all(card in text for card in own), name
    for card in cards:
        if not card.reaction:
            cost, when = re.search(
                rf"(?:[.:;|] ?|has ){card.name}(?: x2)? \((\d),(.)\)", section("Action decks")
            ).groups()
            assert (card.cost, card.timing) == (int(cost), TIMINGS[when]), card.name
