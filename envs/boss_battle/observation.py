"""What a seat observes. Its own standing comes first; lanes and slots keep their names."""

from collections.abc import Iterable
from enum import IntEnum, auto

from meeplegym.envs.boss_battle.actions import DECK, HALF, PLACE, REST_OPTION
from meeplegym.envs.boss_battle.board import (
    BOSS,
    FRONT,
    HALVES,
    HEROES,
    PLACES,
    SEAT_NAMES,
    SLOTS,
    Side,
    half_of,
    side_of,
    team_of,
)
from meeplegym.envs.boss_battle.content import CardData, Content
from meeplegym.envs.boss_battle.rules import hands, queries
from meeplegym.envs.boss_battle.state import DRAW_DECK, Frame, Op, State
from meeplegym.envs.boss_battle.tables import CARDS, CHARACTERS, MAX_LEVEL, MAX_SPEED
from meeplegym.envs.boss_battle.vocabulary import Phase, Trigger, Type, Verb
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.features import Features, View
from meeplegym.envs.core.records import NONE


class Trait(IntEnum):
    """What is shown of a card, each from 0 to 1."""

    RESOLUTION = 0
    FIELD = auto()
    MINION = auto()
    ACTIVE = auto()
    SWORDS = auto()
    HEARTS = auto()
    DOUBLE = auto()
    SPEED = auto()
    HEALTH = auto()


def _names(members: Iterable[IntEnum]) -> list[str]:
    return [member.name.lower() for member in members]


_SEAT = Axis("seat", SEAT_NAMES)
_HERO = Axis("hero", SEAT_NAMES[:HEROES])
_SIDE = Axis("side", Side)
_TRAIT = Axis("trait", Trait)
_DECK_CARD = Axis("deck card", lambda pack: [row.id for row in pack[CARDS] if row.in_deck])
_HERO_CARD = Axis(
    "hero card",
    lambda pack: [
        row.id
        for row in pack[CARDS]
        if row.in_deck and pack[CHARACTERS][row.character].side == Side.HERO
    ],
)
_QUEUE_CARD = Axis("queue card", lambda pack: [row.id for row in pack[CARDS] if row.queued])
_QUESTION = Axis("question", _names([op for op in Op if Op.LEAVE_OUT <= op <= Op.PAY_PENALTY]))
_WINDOW = Axis("window", _names([t for t in Trigger if t >= Trigger.CARD_PLACED]))
_EFFECT = Axis("effect", _names([verb for verb in Verb if verb >= Verb.DAMAGE]))
_NUMBER = 10
"""The scale of swords, hearts and a card's health."""

features = Features()
SEAT = features.add("seat", "Your seat, which for a hero is also your lane.", _SEAT)
OWN_HEALTH = features.add("own_health", "Your health, as a share of your maximum.")
QUESTION = features.add("question", "What you are being asked.", _QUESTION)
AMOUNT = features.add("amount", "The size of the effect, or the picks made or left.", scale=6)
SUBJECT = features.add("subject", "The card that the question is about.", _TRAIT)
SUBJECT_SLOT = features.add("subject_slot", "Its slot number.", Axis("number", range(SLOTS)))
SUBJECT_PLACE = features.add("subject_place", "Where it is in the queue.", PLACE)
WINDOW = features.add("window", "The window in which you may play a card.", _WINDOW)
EVENT_LANES = features.add("event_lanes", "The lanes of the event being answered.", HALF)
INCOMING = features.add("incoming", "The damage about to be dealt.", scale=_NUMBER)
EFFECT = features.add("effect", "The effect that you are aiming.", _EFFECT)
REST_TAKEN = features.add("rest_taken", "The rest option already taken.", REST_OPTION)

PHASE = features.add("phase", "The phase.", Axis("phase", Phase))
TURNS = features.add("turns", "Placement turns begun this round.", scale=2 * HEROES)
SPACES_LEFT = features.add("spaces_left", "Spaces from each marker to game over.", _SIDE, scale=7)
LEVEL = features.add("level", "Each side's level.", _SIDE, scale=MAX_LEVEL)
CHARACTER = features.add("character", "The characters in the game.", CHARACTERS)
HEALTH = features.add("health", "Health, as a share of the maximum.", _SEAT)
HERO_HEALTH = features.add("hero_health", "A hero's health.", _HERO, scale=24)
BOSS_HEALTH = features.add("boss_health", "The boss's health.", scale=80)
WEAKENED = features.add("weakened", "Whether health is 0 or less.", _SEAT)
ACTED = features.add("acted", "Whether a hero has had this round's turn.", _HERO)
HAND_SIZE = features.add("hand_size", "Cards in hand.", _SEAT, scale=10)
DECK_SIZE = features.add("deck_size", "Cards in a hero's deck.", _HERO, scale=16)
SPECIAL_USES = features.add("special_uses", "Uses of specials left this round.", _SEAT, scale=2)
ULTIMATE = features.add("ultimate", "Whether the boss still has an ultimate.")
POWER = features.add("power", "The boss's power.", scale=12)
HAND_POWER = features.add("hand_power", "The power of the cards in the boss's hand.", scale=12)
BOSS_HAND = features.add("boss_hand", "The boss's hand by level.", DECK, scale=6)
BOSS_DECKS = features.add("boss_decks", "Cards in each boss deck.", DECK, scale=18)

THREAT = features.add("threat", "Swords aimed at a lane from 0 slots.", HALF, scale=12)
TOKEN = features.add("token", "Whether a slot holds a damage token.", PLACE)
QUEUE = features.add(
    "queue", "Each queued card, with its buffs, ongoing changes and damage.", PLACE, _TRAIT
)
DEFENDED = features.add("defended", "Whether a lane has an activated defender.", HALF)
RESOLVED = features.add("resolved", "Whether the card in slot 0 has resolved this round.", HALF)
IN_PLAY = features.add("in_play", "Copies in the queues or being placed.", _QUEUE_CARD, scale=2)
HAND = features.add(
    "hand",
    "Copies in your side's hands or drawn for a draft, and those known to be in the enemy's.",
    _DECK_CARD,
    scale=2,
)
DECKS = features.add(
    "deck", "Copies in the heroes' decks. Only heroes see it.", _HERO_CARD, scale=4
)
DISCARDS = features.add("discards", "Copies in discard piles.", _DECK_CARD, scale=4)


def observe(state: State, content: Content, seat: int, view: View) -> None:
    view.flag(SEAT, seat)
    view.put(OWN_HEALTH, state.players[seat].health / state.players[seat].max_health)
    if state.is_asked(seat):
        _observe_question(state, content, state.frames.top, view)
    view.flag(PHASE, state.phase)
    view.put(TURNS, state.turns)
    for side in range(len(state.markers)):
        view.put(SPACES_LEFT, content.rounds + 1 - state.markers[side], side)
        view.put(LEVEL, state.levels[side], side)
    for other in range(len(state.players)):
        _observe_player(state, content, other, view)
        _observe_cards(state, content, other, has(team_of(seat), other), view)
    _observe_boss(state, content, view)
    _observe_queues(state, content, view)


def _observe_question(state: State, content: Content, frame: Frame, view: View) -> None:
    view.flag(QUESTION, frame.op - Op.LEAVE_OUT)
    card, serial = frame.card, frame.serial
    if frame.op == Op.REACT:
        view.flag(WINDOW, frame.node - Trigger.CARD_PLACED)
        card, serial = state.event_of(frame).card, state.event_of(frame).serial
    else:
        view.put(AMOUNT, frame.amount)
    if frame.op == Op.TARGET:
        view.flag(EFFECT, content.effects[frame.node].verb - Verb.DAMAGE)
    if frame.op == Op.REST:
        for choice in each(frame.among):
            view.flag(REST_TAKEN, choice)
    if frame.event:
        event = state.event_of(frame)
        for half in each(event.among):
            view.flag(EVENT_LANES, half)
        if queries.is_damage(event):
            view.put(INCOMING, max(0, event.amount))
    if card != NONE and content.cards[card].placeable:
        _observe_subject(content.cards[card], view)
        if state.find(serial) != NONE:
            view.flag(SUBJECT_PLACE, state.find(serial))


def _observe_subject(data: CardData, view: View) -> None:
    view.flag(SUBJECT, data.type)
    if data.type != Type.ACTIVE:
        view.put(SUBJECT, data.swords / _NUMBER, Trait.SWORDS)
        view.put(SUBJECT, data.hearts / _NUMBER, Trait.HEARTS)
        view.put(SUBJECT, data.double_swords or data.double_hearts, Trait.DOUBLE)
    view.put(SUBJECT, data.speed / MAX_SPEED, Trait.SPEED)
    view.put(SUBJECT, data.health / _NUMBER, Trait.HEALTH)
    if data.slot != NONE:
        view.flag(SUBJECT_SLOT, data.slot)


def _observe_player(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    view.flag(CHARACTER, player.character)
    view.put(HEALTH, player.health / player.max_health, seat)
    view.put(WEAKENED, player.weakened, seat)
    view.put(HAND_SIZE, len(player.hand), seat)
    if side_of(seat) == Side.HERO:
        view.put(HERO_HEALTH, player.health, seat)
        view.put(ACTED, player.acted, seat)
        view.put(DECK_SIZE, len(player.decks[DRAW_DECK]), seat)
    for special in player.specials:
        data = content.cards[special.card]
        if data.type == Type.SPECIAL:
            view.add(SPECIAL_USES, data.uses - special.uses, seat)
        elif data.type == Type.ULTIMATE and not special.uses:
            view.flag(ULTIMATE)


def _observe_cards(state: State, content: Content, seat: int, is_ally: bool, view: View) -> None:
    """Every card belongs to one character, so one vector serves all four players."""
    player = state.players[seat]
    for card in player.hand if is_ally else player.shown:
        view.add(HAND, 1, content.cards[card].deck_index)
    if is_ally and seat != BOSS:
        for card in player.drafted:
            view.add(HAND, 1, content.cards[card].deck_index)
        for card in player.decks[DRAW_DECK]:
            view.add(DECKS, 1, content.cards[card].hero_index)
    for card in player.discards:
        view.add(DISCARDS, 1, content.cards[card].deck_index)
    for card in player.playing:
        if content.cards[card].placeable:
            view.add(IN_PLAY, 1, content.cards[card].queue_index)
        else:
            view.add(DISCARDS, 1, content.cards[card].deck_index)


def _observe_boss(state: State, content: Content, view: View) -> None:
    view.put(BOSS_HEALTH, state.boss.health)
    view.put(POWER, state.power)
    view.put(HAND_POWER, hands.hand_power(state, content))
    for card in state.boss.hand:
        view.add(BOSS_HAND, 1, content.cards[card].level - 1)
    for level in range(1, MAX_LEVEL + 1):
        view.put(BOSS_DECKS, len(state.boss.decks[level]), level - 1)


def _observe_queues(state: State, content: Content, view: View) -> None:
    for place in each(state.tokens):
        view.flag(TOKEN, place)
    swords, threats = [0] * PLACES, [0] * HALVES
    for place in each(state.cards):
        queued = state.queue[place]
        data = content.cards[queued.card]
        view.add(IN_PLAY, 1, data.queue_index)
        view.flag(QUEUE, place, data.type)
        view.put(QUEUE, queries.speed(state, content, place) / MAX_SPEED, place, Trait.SPEED)
        if data.type != Type.ACTIVE:
            swords[place] = queries.swords(state, content, place)
            view.put(QUEUE, swords[place] / _NUMBER, place, Trait.SWORDS)
            view.put(QUEUE, queries.hearts(state, content, place) / _NUMBER, place, Trait.HEARTS)
            view.put(QUEUE, data.double_swords | data.double_hearts, place, Trait.DOUBLE)
        if data.defends:
            left = queries.card_health(state, content, place) - queued.damage
            view.put(QUEUE, left / _NUMBER, place, Trait.HEALTH)
    for place in each(state.cards & FRONT):
        view.put(DEFENDED, state.queue[place].activated, half_of(place))
        view.put(RESOLVED, state.queue[place].resolved, half_of(place))
        targets = queries.aimed_at(state, content, place)
        for half in range(HALVES):
            threats[half] += has(targets, half) * swords[place]
    for half, threat in enumerate(threats):
        view.put(THREAT, threat, half)
