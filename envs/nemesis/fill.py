"""Writes a pack and the options into the content record."""

from typing import Any

from meeplegym.envs.core.bits import Bits, bit, each, has, set_of
from meeplegym.envs.core.errors import InputError
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.parser import parse_script
from meeplegym.envs.core.packs.store import store, store_rows, store_script
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import names, tables
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content, ItemData, Part, Traits
from meeplegym.envs.nemesis.options import NemesisOptions
from meeplegym.envs.nemesis.ship_vocabulary import HARMS, Blow, Goal, Modifier
from meeplegym.envs.nemesis.validation import corridors, item_cards
from meeplegym.envs.nemesis.vocabulary import EFFECTS, REQUIREMENTS, SIDE_EFFECTS, Verb

UNREACHABLE = names.MAX_PLACES


def fill(content: Content, pack: Pack, options: NemesisOptions) -> None:
    content.mode = names.Mode[options.mode.upper()]
    content.official, content.table_talk = options.rules == "official", options.table_talk
    store(content, content, pack.settings)
    _fill_map(content, pack)
    _fill_basic_actions(content, pack)
    _fill_usable(content, pack)
    # So far every node is a character's effect, or a query, whose part is never read.
    for effect in content.effects:
        if effect.verb in REQUIREMENTS:
            effect.part = Part.REQUIREMENT
        elif effect.verb in SIDE_EFFECTS:
            effect.part = Part.SIDE_EFFECT
    _fill_intruders(content, pack)
    _fill_crew(content, pack, options)
    _fill_objectives(content, pack, options)
    store_rows(content, content.exploration, pack[tables.EXPLORATION])
    store_rows(content, content.coordinates, pack[tables.COORDINATES])
    for number, effect in enumerate(content.effects):
        effect.number = number


def _fill_traits(traits: Traits, script: Script) -> None:
    for call in script.calls:
        if call.word.parameters:
            traits.amounts[call.verb] += call.number("amount")
        else:
            traits.amounts[call.verb] = 1


def _verbs(script: Script) -> set[int]:
    return {call.verb for call in script.walk() if isinstance(call.verb, Verb)}


def _fill_map(content: Content, pack: Pack) -> None:
    ids, pairs = pack.ids[tables.PLACES.name], corridors(pack)
    for a, b in pairs:
        content.corridor_ends.push(bit(a) | bit(b))
    for place, row in enumerate(pack[tables.PLACES]):
        data = content.places.add()
        store(content, data, row)
        content.all_places |= bit(place)
        for exit_, to in enumerate(row.exits):
            beyond = ids.get(to, NONE)
            ends = (min(place, beyond), max(place, beyond))
            corridor = names.VENTS if beyond == NONE else pairs.index(ends)
            data.corridor[exit_], data.beyond[exit_] = corridor, beyond
            if has(data.corridors, corridor):
                continue
            data.corridors |= names.Corridors.only(corridor)
            data.distinct_exits |= bit(exit_)
            if beyond == NONE:
                content.vent_places |= bit(place)
            else:
                data.doorways |= bit(exit_)
                data.adjacent |= bit(beyond)
    for place, data in enumerate(content.places):
        reached = bit(place)
        for _ in range(UNREACHABLE):
            for far in each(content.all_places & ~reached):
                data.distance[far] += 1
            if reached == content.all_places:
                break
            for near in each(reached):
                reached |= content.places[near].adjacent
    for data in content.places:
        own = list(data.distance)
        for exit_ in each(data.doorways):
            for far, distance in enumerate(content.places[data.beyond[exit_]].distance):
                if distance < own[far]:
                    data.towards[far] |= bit(exit_)


def _fill_basic_actions(content: Content, pack: Pack) -> None:
    def script(text: str) -> int:
        return store_script(content, parse_script(text, EFFECTS, pack.ids))

    settings: Any = pack.settings
    for name, cost in settings.costs:
        act = Act[name.upper()]
        content.basic_costs[act] = cost
        content.basic_scripts[act] = script("move_carefully" if act == Act.CAREFUL_MOVE else name)
    content.move_alone = script("optionally(move(safe=true))")


def _fill_usable(content: Content, pack: Pack) -> None:
    store_rows(content, content.rooms, pack[tables.ROOMS])
    for room, room_row in enumerate(pack[tables.ROOMS]):
        content.room_of[room_row.role] = room
        _fill_traits(content.rooms[room].traits, room_row.passive)
        for verb in _verbs(room_row.effect):
            content.verb_rooms[verb] |= bit(room)
    store_rows(content, content.cards, pack[tables.CARDS])
    for card, card_row in enumerate(pack[tables.CARDS]):
        for verb in _verbs(card_row.effect):
            content.card_verbs[card][verb] = True
    store_rows(content, content.items, pack[tables.ITEMS])
    for item, row in enumerate(pack[tables.ITEMS]):
        data = content.items[item]
        _fill_traits(data.traits, row.passive)
        _fill_modifiers(data, row.modifier)
        data.has_traits = bool(row.passive)
        for verb in _verbs(row.effect):
            content.item_verbs[item][verb] = True
    for card, (item, deck, copies) in enumerate(item_cards(pack)):
        printed = content.item_cards.add()
        printed.item, printed.deck = item, deck
        printed.copies = copies if content.includes(tables.ITEMS, item) else 0
        if deck == names.Deck.PERSONAL:
            content.items[item].personal_card = card
        elif deck == names.Deck.CRAFTED:
            recipe = content.recipes.add()
            recipe.card, recipe.item = card, item
            recipe.symbols[0], recipe.symbols[1] = pack[tables.ITEMS][item].recipe


def _fill_modifiers(data: ItemData, script: Script) -> None:
    for face in names.Face:
        data.counts_as[face] = face
    for call in script.calls:
        named = call.number("on") if "on" in call.word.parameters else 0
        data.rerolls |= call.verb == Modifier.REROLL
        data.fiery |= call.verb == Modifier.FIERY
        for on in each(named or Bits.below(len(names.Face))):
            match call.verb:
                case Modifier.COUNTS:
                    data.counts_as[on] = names.Face(call.number("like"))
                case Modifier.BONUS:
                    data.bonus[on] = call.number("amount")
                case Modifier.OVERCHARGE:
                    data.overcharge[on] = call.number("amount")
                case Modifier.IGNITES:
                    data.ignites |= bit(on)


def _fill_intruders(content: Content, pack: Pack) -> None:
    settings: Any = pack.settings
    for kind in list(names.Kind)[: names.INTRUDER_KINDS]:
        content.figure_limits[kind] = getattr(settings.figures, kind.name.lower())
        content.first_tokens[kind] = getattr(settings.bag, kind.name.lower())
    content.first_tokens[names.Kind.ADULT] += settings.bag.adults_per_player * content.seats
    for token in pack[tables.TOKENS]:
        for _ in range(token.copies):
            content.tokens_of[token.kind] |= bit(len(content.tokens))
            store(content, content.tokens.add(), token)
    for number, row in enumerate(pack[tables.ATTACKS]):
        effect = store_script(content, row.effect)
        words = {call.word.name for call in row.effect.walk()}
        for toughness in (*row.toughness, *[0] * row.retreats):
            card = content.attacks.add()
            card.row, card.toughness, card.effect = number, toughness, effect
            card.attackers = set_of(row.attackers)
            card.harms = bool(words & (HARMS.words.keys() - {"when"}))
            card.sweeps = any(call.verb is Blow.EVERYONE_HERE for call in row.effect.walk())
    store_rows(content, content.events, pack[tables.EVENTS])
    for event in content.events:
        event.exit -= 1
    for weakness in pack[tables.WEAKNESSES]:
        _fill_traits(content.weaknesses.add(), weakness.passive)


def _fill_crew(content: Content, pack: Pack, options: NemesisOptions) -> None:
    store_rows(content, content.characters, pack[tables.CHARACTERS])
    if len(content.characters) < options.players:
        raise InputError(f"the pack has too few characters for {options.players} players")
    for name in options.characters:
        content.cast.push(pack.find(tables.CHARACTERS, name, "character"))
    for row in pack[tables.WOUNDS]:
        wound = content.wounds.add()
        wound.copies = row.copies
        _fill_traits(wound.traits, row.passive)


def _fill_objectives(content: Content, pack: Pack, options: NemesisOptions) -> None:
    store_rows(content, content.objectives, pack[tables.OBJECTIVES])
    for data, row in zip(content.objectives, pack[tables.OBJECTIVES], strict=True):
        calls = (*row.goal.calls, *row.alternative.calls)
        data.worlds = set_of(c.number("world") for c in calls if c.verb == Goal.SHIP_REACHES)
        ways = [way for way in (row.goal, row.alternative) if way]
        data.needs_signal = all(any(c.verb == Goal.SIGNAL for c in way.calls) for way in ways)
    secret = content.mode == names.Mode.SEMI_COOP
    needed = names.OBJECTIVES_DEALT if content.mode == names.Mode.SOLO else options.players
    for slot, deck in enumerate(
        (names.Agenda.PERSONAL, names.Agenda.CORPORATE) if secret else (names.Agenda.COOP,) * 2
    ):
        rows = enumerate(pack[tables.OBJECTIVES])
        dealt = [i for i, row in rows if row.deck == deck and row.players <= options.players]
        if len(dealt) < needed:
            raise InputError(
                f"this game needs {needed} {deck.name.lower()} objectives, not {len(dealt)}"
            )
        content.objective_decks[slot] = set_of(dealt)
