"""Writes a pack and the options into the content record."""

from itertools import product

from meeplegym.envs.boss_battle.automa_rows import rules_in_force
from meeplegym.envs.boss_battle.automa_words import Topic
from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEAT_NAMES, SEATS, Side, enemy_of
from meeplegym.envs.boss_battle.content import CardData, Content, Effect, moment
from meeplegym.envs.boss_battle.keywords import ABOUT_ITSELF, Query, Trigger, Whose
from meeplegym.envs.boss_battle.names import MAX_HEALTH, MAX_POWER, Phase, Type
from meeplegym.envs.boss_battle.options import BossBattleOptions
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, AutomaRow, has_peeks
from meeplegym.envs.core.bits import bit, clamp, has
from meeplegym.envs.core.errors import UnknownName
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.slots import slots_of
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.core.packs.store import store, store_rows, store_script
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT


def fill(content: Content, pack: Pack, options: BossBattleOptions) -> None:
    store(content, content, pack.settings)
    store_rows(content, content.characters, pack[CHARACTERS])
    store_rows(content, content.cards, pack[CARDS])
    in_decks = in_hero_decks = in_queues = 0
    for card, row in enumerate(pack[CARDS]):
        data, character = content.cards[card], content.characters[row.character]
        data.deck_index, data.hero_index, data.queue_index = in_decks, in_hero_decks, in_queues
        in_hero_decks += row.in_deck and character.side == Side.HERO
        in_decks, in_queues = in_decks + row.in_deck, in_queues + row.queued
        _index_abilities(content, data, character.side)
        dealt = (call for call in row.text.walk() if call.verb is Query.DEALT)
        data.dealt_in = next((slots_of(pack).numbers[id(call)] for call in dealt), NONE)
        character.tags |= data.tags
        if row.type == Type.ACTIVE:  # Its banner is only a reminder (BB-075).
            data.swords = data.hearts = data.double_swords = data.double_hearts = False
        for _ in range(row.copies if content.includes(CARDS, card) and not row.token else 0):
            (character.decks[row.level] if row.in_deck else character.specials).push(card)
    _cast(content, pack, options)
    _fill_automa(content, pack, options)
    live = (seat for seat in range(HEROES) if SEAT_NAMES[seat] not in options.automated)
    content.captain, content.has_peeks = next(live, 0), has_peeks(pack)


def _fill_automa(content: Content, pack: Pack, options: BossBattleOptions) -> None:
    for side, topic in product(Side, Topic):
        for number, row in rules_in_force(pack, options.difficulty, side, topic):
            if topic != Topic.SET_UP:
                rule = content.automa[side][topic].add()
                rule.number, rule.character = number, row.character
                rule.node = _stored(content, row)
            elif SEAT_NAMES[BOSS] in options.automated:
                _handicap(content, row)


def _stored(content: Content, row: AutomaRow) -> int:
    try:
        return store_script(content, row.rule)
    except (OverflowError, IndexError):
        cause = "does not fit the engine's room for scripts, which the cards have used up"
        raise PackError([row.problem("rule", cause)]) from None


def _handicap(content: Content, row: AutomaRow) -> None:
    """BB-124."""
    given = row.rule.calls[0]
    for number, boss in enumerate(content.characters):
        if boss.side == Side.BOSS and row.character in (NONE, number):
            boss.health = clamp(boss.health + given.number("health"), 1, MAX_HEALTH)
            boss.power = clamp(boss.power + given.number("power"), 1, MAX_POWER)


def _index_abilities(content: Content, data: CardData, side: Side) -> None:
    node = data.text
    while node != NO_EFFECT:
        ability = content.effects[node]
        data.abilities[ability.verb] = node
        if ability.verb == Trigger.ONGOING:
            data.stats |= bit(ability.stat)
        elif not data.placeable and data.type != Type.PASSIVE:
            data.answers |= _moments(ability, side)
        elif ability.verb not in ABOUT_ITSELF:
            data.watches |= _moments(ability, side)
        node = ability.following


def _moments(ability: Effect, side: Side) -> int:
    sides = {Whose.ANYONE: (0, 1), Whose.THE_ENEMY: (enemy_of(side),)}.get(ability.by, (side,))
    phases = [phase for phase in Phase if not ability.phases or has(ability.phases, phase)]
    if ability.verb == Trigger.FREE_WINDOW and ability.by != Whose.ANYONE:
        phases = [Phase.PLACEMENT]
    return sum({moment(ability.verb, phase, by) for phase in phases for by in sides})


def _cast(content: Content, pack: Pack, options: BossBattleOptions) -> None:
    named = dict(enumerate(options.heroes)) | ({BOSS: options.boss} if options.boss else {})
    for number, row in enumerate(pack[CHARACTERS]):
        content.undrawn[row.side] |= bit(number)
    for seat in range(SEATS):
        side = Side.BOSS if seat == BOSS else Side.HERO
        valid = [row.id for row in pack[CHARACTERS] if row.side == side]
        if seat in named and named[seat] not in valid:
            raise UnknownName(side.name.lower(), named[seat], valid)
        content.cast[seat] = pack.find(CHARACTERS, named[seat]) if seat in named else NONE
        if seat in named:
            content.undrawn[side] &= ~bit(content.cast[seat])
