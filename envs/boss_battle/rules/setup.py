"""Setting up (BB-010 to BB-016)."""

from meeplegym.envs.boss_battle import events
from meeplegym.envs.boss_battle.board import BOSS, HEROES, SEATS, Side, side_of
from meeplegym.envs.boss_battle.content import Content
from meeplegym.envs.boss_battle.names import MAX_LEVEL, MAX_POWER, Type
from meeplegym.envs.boss_battle.rules import hands, queue
from meeplegym.envs.boss_battle.rules.levels import Draft
from meeplegym.envs.boss_battle.state import Luck, Op, State
from meeplegym.envs.boss_battle.tables import CARDS
from meeplegym.envs.core.bits import bit, clamp
from meeplegym.envs.core.intrinsics import copy
from meeplegym.envs.core.records import NONE


def set_up(state: State, content: Content) -> None:
    taken = 0
    for seat in range(SEATS):
        character = content.cast[seat]
        if character == NONE:
            luck = state.stream(Luck.BOSS if seat == BOSS else Luck.HEROES)
            character = luck.member(content.undrawn[side_of(seat)] & ~taken)
        taken |= bit(character)
        _take_seat(state, content, seat, character)
    queue.survey(state, content)
    for level in range(1, MAX_LEVEL + 1):
        state.boss.decks[level].shuffle(hands.luck_of(state, BOSS, level))
    power = content.characters[state.boss.character].power + content.handicap.cards[BOSS]
    state.power = clamp(power, 0, MAX_POWER)
    state.markers[Side.HERO] = state.markers[Side.BOSS] = 1
    state.levels[Side.HERO] = state.levels[Side.BOSS] = state.open_decks = 1
    for seat in range(HEROES):
        state.then(Draft(seat=seat, level=1))
    state.then(Op.ROUND)


def _take_seat(state: State, content: Content, seat: int, number: int) -> None:
    player, character = state.players[seat], content.characters[number]
    player.character = number
    player.health = player.max_health = content.max_health(number, seat)
    copy(player.decks, character.decks)
    for card in character.specials:
        data = content.cards[card]
        if data.type == Type.PASSIVE:
            if not content.allows(CARDS, card, seat):
                continue
            player.watches |= data.watches
            player.stats |= data.stats
            state.note_offered(CARDS, card, seat)
            if data.stats:
                state.note_used(CARDS, card, seat)
        player.specials.add().card = card
    player.answers = hands.answers_of(player, content)
    if seat == BOSS:
        state.emit(events.BOSS_ENTERS, seat, number, player.health)
    else:
        state.emit(events.HERO_ENTERS, seat, number, player.health, seat)
