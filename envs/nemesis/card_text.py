"""Each row of a pack, and the game's terms, in a player's words."""

from collections.abc import Iterable
from typing import Any

from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.packs.schema import Table
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.presentation import CardWords
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.wording import capitalised, counted, joined, words
from meeplegym.envs.nemesis import tables
from meeplegym.envs.nemesis.actions import LETTER, WORLD
from meeplegym.envs.nemesis.events import FINDS_SHOWN, event_text, kinds_text, the
from meeplegym.envs.nemesis.names import ITEM_DECKS, Afterwards, Colour, Deck, Reaction, Timing
from meeplegym.envs.nemesis.tables import (
    AttackRow,
    CardRow,
    CharacterRow,
    EventRow,
    ExplorationRow,
    ItemRow,
    ObjectiveRow,
    RoomRow,
    WeaknessRow,
    WoundRow,
)
from meeplegym.envs.runtime.setup import Setup

_TIMINGS = {Timing.IN_COMBAT: "only in combat", Timing.OUT_OF_COMBAT: "not in combat"}
_REACTIONS = {
    Reaction.INTERRUPT: "Out of turn, cancel the action of another character in your room.",
    Reaction.IGNORE_ATTACK: "When an intruder's attack on you is drawn, you may ignore it.",
    Reaction.IGNORE_SURPRISE_ATTACK: "You may ignore the harm of a surprise attack on you.",
    Reaction.REROLL_NOISE: "After your noise roll, you may reroll it once.",
}
_AFTERWARDS = {
    Afterwards.REMOVE: "This card then leaves the game, and the discards are shuffled back.",
    Afterwards.RESHUFFLE: "This card is then shuffled back into the deck.",
}


def cost_text(cards: int) -> str:
    return f"costs {counted(cards, 'card')}" if cards else "free"


def clause_texts(way: Script, pack: Pack) -> list[str]:
    """The clauses of one way to meet an objective, without capitals or full stops."""
    sentences = (in_words(Script([call]), pack) for call in way.calls)
    return [sentence[0].lower() + sentence[1:-1] for sentence in sentences]


def goals_text(row: ObjectiveRow, pack: Pack) -> str:
    ways = [joined(clause_texts(way, pack)) for way in (row.goal, row.alternative) if way]
    return f"Either {'; or '.join(ways)}." if ways[1:] else f"{capitalised(ways[0])}."


def usable_text(row: CardRow | ItemRow, pack: Pack) -> str:
    scripts = (row.effect, row.passive, row.modifier) if isinstance(row, ItemRow) else (row.effect,)
    lines = [in_words(script, pack) for script in scripts if script]
    return " ".join([*lines, *[_REACTIONS.get(row.reaction, "")] * bool(row.reaction)])


def task_text(row: ItemRow, pack: Pack) -> str:
    if row.task_room != NONE:
        return f"in {the(pack[tables.ROOMS][row.task_room].name)}"
    return f"by discarding {joined((pack[tables.ITEMS][i].name for i in row.task_items), 'or')}"


def _usable_facts(row: CardRow | ItemRow) -> list[str]:
    priced = [cost_text(row.cost)] * bool(row.effect or row.reaction)
    return priced + [_TIMINGS.get(row.timing, "")] * (row.timing != Timing.ANY)


def _item(row: ItemRow, pack: Pack) -> CardWords:
    decks = [words(deck) for deck in Deck if deck < ITEM_DECKS and getattr(row, words(deck))]
    facts = [f"{joined(decks, 'or')} item"] * bool(decks) + _usable_facts(row)
    facts += [f"{words(row.weapon)} weapon with {row.ammo} ammo"] * bool(row.weapon)
    facts += ["heavy"] * row.heavy + ["one use"] * (
        bool(row.effect or row.reaction) and not row.reusable
    )
    facts += [f"crafting symbol {words(row.symbol)}"] * bool(row.symbol)
    facts += [f"crafted from {joined(map(words, row.recipe))}"] * bool(row.recipe)
    if row.task_room != NONE or row.task_items:
        facts.append(f"quest item, activated {task_text(row, pack)}")
    return CardWords(facts, usable_text(row, pack))


def _room(row: RoomRow, pack: Pack) -> CardWords:
    search = {Colour.NONE: "no search", Colour.WHITE: "search any deck"}
    facts = [search.get(row.colour, f"{words(row.colour)} room"), *["computer"] * row.computer]
    facts += ["never malfunctions"] * row.sturdy
    facts += [f"its action {'is ' * (not row.cost)}{cost_text(row.cost)}"] * bool(row.effect)
    return CardWords(facts, " ".join(in_words(s, pack) for s in (row.effect, row.passive) if s))


def character_text(row: CharacterRow, pack: Pack) -> str:
    items, cards = tables.ITEMS.words(pack), tables.CARDS.words(pack)
    quests = joined(items[quest] for quest in row.quests) or "none"
    deck = joined(cards[card] for card in dict.fromkeys(row.deck))
    return f"Weapon: {items[row.weapon]}.\nQuest items: {quests}.\nDeck: {deck}."


def chart_text(worlds: Iterable[int], pack: Pack) -> str:
    leads = zip(LETTER.words(pack), worlds, strict=True)
    return joined(f"{letter} leads to {WORLD.words(pack)[world]}" for letter, world in leads)


def token_text(row: ExplorationRow) -> str:
    return f"{FINDS_SHOWN[row.symbol]} and {counted(row.items, 'item')}"


def card_words(setup: Setup, table: Table[Any], row: Any) -> CardWords:
    pack = setup.pack
    match row:
        case CardRow():
            return CardWords(["action card", *_usable_facts(row)], usable_text(row, pack))
        case ItemRow():
            return _item(row, pack)
        case RoomRow():
            return _room(row, pack)
        case CharacterRow():
            return CardWords(["character"], character_text(row, pack))
        case AttackRow():
            return CardWords(
                [f"attack by {kinds_text(row.attackers)}", "others miss"],
                in_words(row.effect, pack),
            )
        case EventRow():
            afterwards = _AFTERWARDS.get(row.afterwards, "")
            return CardWords(["event"], f"{event_text(row, pack)} {afterwards}".strip())
        case WoundRow():
            return CardWords(["serious wound, until dressed"], in_words(row.passive, pack))
        case WeaknessRow():
            return CardWords(["intruders' weakness"], in_words(row.passive, pack))
        case ObjectiveRow():
            return CardWords(["objective"], goals_text(row, pack))
    # Places, tokens and coordinates are put in words wherever they appear.
    return CardWords()


def terms(setup: Setup) -> dict[str, str]:
    content = setup.content
    final, found = counted(content.final_scan, "card"), counted(content.search_draws, "item")
    blue, yellow = counted(content.hibernation_time, "round"), counted(content.no_return, "round")
    return {
        "combat": "You are in combat while an intruder shares your room. It attacks when the round "
        "ends or you leave, and you cannot take the room's action.",
        "noise roll": "The die puts noise on one exit of your room. If that exit has noise "
        "already, you have an encounter. Danger draws in the intruders next door, or else fills "
        "every exit.",
        "encounter": "The room's noise clears and an intruder from the bag appears. If you hold "
        "fewer cards than its token's number, it makes a surprise attack.",
        "escape attack": "Each intruder in your room attacks you once as you leave it.",
        "contamination": "A card that clogs your deck and pays for nothing. If any of yours is "
        f"infected at the end, you draw {final}, and die if one is contamination.",
        "scan": "Find out whether a contamination card is infected.",
        "Larva": "An intruder that dies of any injury. If it attacks, you carry it and gain "
        "contamination; you then count as infected.",
        "light wound": f"Every {content.light_wounds} of them make a serious wound.",
        "serious wound": f"A lasting penalty. With {content.serious_wounds} of them, any further "
        "wound kills.",
        "dress": "A dressed wound loses its penalty and can be healed, but still counts.",
        "slime": "While you are slimed, silence on the noise die counts as danger.",
        "malfunction": "It disables a room's action and computer until it is cleared. More than "
        f"{content.malfunction_markers} destroy the ship.",
        "fire": "It wounds whoever ends a turn in it, and injures intruders each round. Fire in "
        f"more than {counted(content.fire_markers, 'room')} destroys the ship.",
        "toughness": "After each hit a card is drawn, or two for a Breeder or the Queen. The "
        "intruder dies if its injuries reach their toughness, and retreats on an arrow.",
        "hibernate": f"Sleep until the end. The chambers open {blue} before the jump. You wake "
        f"only if the ship has {counted(content.engines_needed, 'working engine')} and reaches "
        "Earth, or a world that your objective names.",
        "pod": "A way out that needs no engines or course. Pods unlock at the first death, or when "
        f"self-destruct has {yellow} left.",
        "signal": "Some objectives ask for your own. In co-op, each of them needs the signal of a "
        "different character.",
        "search": f"Draw {found} of your room's colour and keep one. Each search uses up one of "
        "the room's items.",
        "heavy": f"It fills a hand slot, as objects do. You have {content.hand_slots}.",
    }
