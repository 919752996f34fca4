"""What a pack must satisfy beyond the range of each cell, so that rules stay in bounds."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from meeplegym.envs.core.errors import unknown
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Row, Schema
from meeplegym.envs.core.packs.source import Problem
from meeplegym.envs.core.packs.vocabulary import Call, Keeps, Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import names, tables
from meeplegym.envs.nemesis.ship_vocabulary import MAX_TRAIT
from meeplegym.envs.nemesis.vocabulary import REQUIREMENTS, SIDE_EFFECTS, Verb

_MOST_SUMMONS = 4
_MOST_WORDS = names.MAX_EFFECTS - 100
"""The rest of the room is for the basic actions."""


def corridors(pack: Pack) -> list[tuple[int, int]]:
    """The pairs of places that a corridor joins."""
    ids = pack.ids[tables.PLACES.name]
    ends = (
        (a, ids[to]) for a, row in enumerate(pack[tables.PLACES]) for to in row.exits if to in ids
    )
    return sorted({(min(pair), max(pair)) for pair in ends})


def item_cards(pack: Pack) -> list[tuple[int, names.Deck, int]]:
    """Each item with each deck that it comes from, and its copies there."""
    personal = {item for row in pack[tables.CHARACTERS] for item in (row.weapon, *row.quests)}
    return [
        (item, deck, copies)
        for item, row in enumerate(pack[tables.ITEMS])
        for deck, copies in zip(
            names.Deck,
            (row.red, row.yellow, row.green, row.crafted, int(item in personal)),
            strict=True,
        )
        if copies
    ]


def _check_map(pack: Pack) -> Iterator[Problem]:
    places, rooms, ids = pack[tables.PLACES], pack[tables.ROOMS], pack.ids[tables.PLACES.name]
    for place in places:
        if place.id == tables.VENTS_ID:
            yield place.problem("id", "this id stands for the vents")
        for number, to in enumerate(place.exits):
            if to != tables.VENTS_ID and to not in ids:
                yield place.problem("exits", unknown("place", to, [*ids, tables.VENTS_ID]))
            elif to in ids and (to == place.id or places[ids[to]].exits[number] != place.id):
                yield place.problem("exits", f"exit {number + 1} of {to} must lead back here")
        printed = place.room != NONE and rooms[place.room].group == names.Group.SPECIAL
        if printed != (place.group == names.Group.SPECIAL) or printed != (place.room != NONE):
            yield place.problem("room", "special places, and only they, name a special room")
    for number, room in enumerate(rooms):
        if room.group == names.Group.SPECIAL and sum(p.room == number for p in places) != 1:
            yield room.problem("group", "a special room must be printed in exactly one place")
        fixed = room.role == names.Role.HIBERNATORIUM or room.role >= names.Role.ENGINE_1
        if fixed and room.group != names.Group.SPECIAL:
            yield room.problem("role", "the Hibernatorium and the engines must be special rooms")
    for role in list(names.Role)[1:]:
        if sum(room.role == role for room in rooms) != 1:
            yield pack.problem("", f"exactly one room must have the role {role.name.lower()}")
    for group in (names.Group.BASIC, names.Group.EXTRA):
        if sum(r.group == group for r in rooms) < sum(p.group == group for p in places):
            yield pack.problem("", f"there are fewer {group.name.lower()} rooms than places")


def _achieves(script: Script) -> bool:
    return any(call.verb not in REQUIREMENTS | SIDE_EFFECTS for call in script.calls)


def _rushes_later(call: Call) -> bool:
    later = call["then"] if call.word.keeps is Keeps.TIMER else None
    return isinstance(later, Script) and any(inner.verb is Verb.RUSH for inner in later.walk())


def _check_scripts(pack: Pack) -> Iterator[Problem]:
    items = pack[tables.ITEMS]
    usable: list[tables.RoomRow | tables.CardRow | tables.ItemRow] = [
        *pack[tables.ROOMS],
        *pack[tables.CARDS],
        *items,
    ]
    for row in usable:
        if row.effect and not _achieves(row.effect):
            yield row.problem("effect", "has only costs, so it could never be used")
        for call in row.effect.walk():
            weapon = call.given.get("weapon")
            if isinstance(weapon, int) and not items[weapon].weapon:
                yield row.problem("effect", f"{items[weapon].id} is not a weapon")
            if _rushes_later(call):
                yield row.problem(
                    "effect", "rush needs a turn, so it cannot wait for a later round"
                )
            nests = call.verb is Verb.ROOM_ACTION or call.verb is Verb.REMOTE_ACTION
            if nests and isinstance(row, tables.RoomRow):
                yield row.problem("effect", "a room's action cannot take a room's action")
            is_instant = isinstance(row, tables.ItemRow) and row.instant
            if (is_instant or isinstance(row, tables.RoomRow)) and call.verb is Verb.ACTIVATE:
                yield row.problem("effect", "only cards and used items can activate a quest item")
            if is_instant and nests:
                yield row.problem("effect", "an instant item cannot take a room's action")
    for card in pack[tables.CARDS]:
        if not (card.effect or card.reaction):
            yield card.problem("effect", "a card needs an effect or a reaction")
    for attack in pack[tables.ATTACKS]:
        if sum(call.word.name == "summon" for call in attack.effect.walk()) > _MOST_SUMMONS:
            yield attack.problem("effect", f"an attack summons at most {_MOST_SUMMONS} times")
    scripts: list[tuple[Row, str]] = [(row, "goal") for row in pack[tables.OBJECTIVES]]
    scripts += ((row, "effect") for row in (*pack[tables.ATTACKS], *pack[tables.EVENTS]))
    scripts += ((row, "passive") for row in (*pack[tables.WOUNDS], *pack[tables.WEAKNESSES]))
    for owner, column in scripts:
        if not getattr(owner, column):
            yield owner.problem(column, "does nothing")


def _check_passives(pack: Pack) -> Iterator[Problem]:
    for row in (row for rows in pack.rows.values() for row in rows):
        totals: Counter[str] = Counter()
        for call in getattr(row, "passive", Script()).calls:
            if call.word.parameters:
                totals[call.word.name] += call.number("amount")
        for name, total in totals.items():
            if total > MAX_TRAIT:
                yield row.problem("passive", f"{name} adds up to {total}; the most is {MAX_TRAIT}")


def _check_items(pack: Pack) -> Iterator[Problem]:
    items = pack[tables.ITEMS]
    for item in items:
        if not (item.effect or item.reaction or item.passive or item.weapon or item.symbol):
            yield item.problem("effect", "an item needs an effect, reaction, passive or symbol")
        if item.weapon and not (item.heavy and item.ammo):
            yield item.problem("weapon", "a weapon must be heavy and hold ammo")
        if not item.weapon and (item.ammo or item.modifier):
            yield item.problem("weapon", "only a weapon has ammo or a modifier")
        if (item.crafted or item.recipe) and (
            len(item.recipe) != 2 or names.Symbol.NONE in item.recipe
        ):
            yield item.problem("recipe", "a crafted item needs two symbols")
        if item.reaction == names.Reaction.INTERRUPT and item.reusable and not item.cost:
            yield item.problem("cost", "a reusable interruption must cost something")
        if item.instant and not item.effect:
            yield item.problem("instant", "an instant item needs an effect")
    for character in pack[tables.CHARACTERS]:
        if not items[character.weapon].weapon:
            yield character.problem("weapon", f"{items[character.weapon].id} is not a weapon")
        for quest in (items[item] for item in character.quests):
            if (quest.task_room == NONE) == (not quest.task_items):
                yield character.problem("quests", f"{quest.id} needs a task room or task items")


def _words(pack: Pack) -> int:
    cells = (value for rows in pack.rows.values() for row in rows for _, value in row)
    return sum(len(list(cell.walk())) for cell in cells if isinstance(cell, Script))


def _check_totals(pack: Pack) -> Iterator[Problem]:
    cards, slots = (
        item_cards(pack),
        sum(p.group != names.Group.SPECIAL for p in pack[tables.PLACES]),
    )
    tokens, attacks = pack[tables.TOKENS], pack[tables.ATTACKS]
    totals = [
        ("corridors", len(corridors(pack)), 1, names.VENTS),
        (
            "exploration tokens",
            sum(r.copies for r in pack[tables.EXPLORATION]),
            slots,
            names.MAX_EXPLORATION,
        ),
        ("intruder tokens", sum(r.copies for r in tokens), 1, names.MAX_TOKENS),
        (
            "blank tokens",
            sum(r.copies for r in tokens if r.kind == names.Kind.BLANK),
            1,
            names.MAX_TOKENS,
        ),
        ("attack cards", sum(len(r.toughness) + r.retreats for r in attacks), 2, names.MAX_ATTACKS),
        ("event cards", sum(r.copies for r in pack[tables.EVENTS]), 1, names.MAX_EVENTS),
        ("serious wounds", sum(r.copies for r in pack[tables.WOUNDS]), 1, names.MAX_WOUND_CARDS),
        ("weaknesses", len(pack[tables.WEAKNESSES]), len(names.Specimen), names.MAX_WEAKNESSES),
        ("coordinates cards", len(pack[tables.COORDINATES]), 1, names.MAX_COORDINATES),
        ("recipes", sum(bool(r.crafted) for r in pack[tables.ITEMS]), 0, names.MAX_RECIPES),
        ("items, counted once for each deck", len(cards), 1, names.MAX_ITEM_CARDS),
        ("words in scripts", _words(pack), 0, _MOST_WORDS),
        ("infected cards", pack.settings.infected, 0, pack.settings.contamination),
    ]
    for deck in list(names.Deck)[: names.ITEM_DECKS]:
        size = sum(copies for _, source, copies in cards if source == deck)
        totals.append((f"{deck.name.lower()} items", size, 0, names.MAX_ITEM_DECK))
    for what, count, fewest, most in totals:
        if not fewest <= count <= most:
            yield pack.problem("", f"the pack has {count} {what}; it needs {fewest} to {most}")


def check_pack(pack: Pack) -> Iterator[Problem]:
    for check in (_check_map, _check_scripts, _check_passives, _check_items, _check_totals):
        yield from check(pack)


SCHEMA = Schema(
    tables.NemesisSettings, tables.TABLES, Path(__file__).parent / "packs" / "standard", check_pack
)
