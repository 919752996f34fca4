"""Laying out the ship, and dealing numbers, objectives and characters."""

from meeplegym.envs.core.bits import Bits, bit, each
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.knowledge import face_down
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.piles import Pile, scratch_pile
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    ENGINES,
    INTRUDER_KINDS,
    ITEM_DECKS,
    MAX_EXPLORATION,
    OBJECTIVES_DEALT,
    PERCENT,
    PODS,
    Group,
    Hatch,
    Kind,
    Mode,
    Role,
    Specimen,
    Thing,
)
from meeplegym.envs.nemesis.rules.cards import shuffle_deck
from meeplegym.envs.nemesis.rules.endings import place_character
from meeplegym.envs.nemesis.rules.gear import gain_item, set_ammo
from meeplegym.envs.nemesis.rules.intruders import add_token
from meeplegym.envs.nemesis.rules.registry import steps
from meeplegym.envs.nemesis.rules.ship import put_object, turn_face_up
from meeplegym.envs.nemesis.state import Frame, Luck, Op, State
from meeplegym.envs.nemesis.tables import CARDS, ITEMS

FIRST_DESTINATION = 1
"""The marker starts on B."""


def deal_from(members: int, luck: Stream) -> tuple[int, int]:
    """A random member of a set, and the rest."""
    member = luck.member(members)
    return member, members & ~bit(member)


def rooms_of(content: Content, group: int) -> int:
    return sum(bit(room) for room, data in enumerate(content.rooms) if data.group == group)


def gather_tokens(content: Content, tokens: Pile[int]) -> None:
    for token, data in enumerate(content.exploration):
        for _ in range(data.copies):
            tokens.push(token)


def _lay_out_ship(state: State, content: Content) -> None:
    luck, tokens = state.stream(Luck.SHIP), scratch_pile(MAX_EXPLORATION)
    gather_tokens(content, tokens)
    tokens.shuffle(luck)
    for room in range(len(content.rooms)):
        state.place_of[room] = NONE
    basic, extra = rooms_of(content, Group.BASIC), rooms_of(content, Group.EXTRA)
    for place, printed in enumerate(content.places):
        spot = state.places[place]
        if printed.group == Group.SPECIAL:
            spot.room, spot.token = printed.room, NONE
            spot.room_knowers = spot.token_knowers = EVERYONE
            turn_face_up(state, content, place)
            continue
        spot.token = tokens.pop()
        if printed.group == Group.BASIC:
            spot.room, basic = deal_from(basic, luck)
        else:
            spot.room, extra = deal_from(extra, luck)
    state.coordinates = luck.below(len(content.coordinates))
    state.working_engines = sum(random_engine(content, luck) << e for e in range(ENGINES))
    weaknesses: int = Bits.below(len(content.weaknesses))
    for slot in range(len(Specimen)):
        state.weaknesses[slot], weaknesses = deal_from(weaknesses, luck)
    pods = Bits.below(PODS) & ~luck.members(Bits.below(PODS), PODS - content.pods[state.seats - 1])
    for pod in each(pods):
        docked_before = (pods & Bits.below(pod)).bit_count()
        state.pods[pod].hatch = Hatch.LOCKED
        state.pods[pod].section = Role.SECTION_B if docked_before % 2 else Role.SECTION_A


def random_engine(content: Content, luck: Stream) -> bool:
    return luck.below(PERCENT) < content.engine_odds


def _stack_decks(state: State, content: Content) -> None:
    for card, data in enumerate(content.item_cards):
        for _ in range(data.copies if data.deck < ITEM_DECKS else 0):
            state.item_decks[data.deck].cards.push(face_down(card))
    for deck in range(ITEM_DECKS):
        state.item_decks[deck].cards.shuffle(state.stream(Luck.RED_ITEMS + deck))
    for number, recipe in enumerate(content.recipes):
        state.craftable[number] = content.item_cards[recipe.card].copies
    for event, printed in enumerate(content.events):
        for _ in range(printed.copies):
            state.events.push(face_down(event))
    state.events.shuffle(state.stream(Luck.EVENTS))
    for card in range(len(content.attacks)):
        state.attacks.push(card)
    state.attacks.shuffle(state.stream(Luck.ATTACKS))
    for wound in range(len(content.wounds)):
        for _ in range(content.wounds[wound].copies):
            state.wound_deck.push(wound)
    state.wound_deck.shuffle(state.stream(Luck.WOUNDS))
    state.contamination_left = state.unscanned = content.contamination
    state.unscanned_infected = content.infected
    state.bag = content.tokens_of[Kind.BLANK]
    for kind in range(INTRUDER_KINDS):
        for _ in range(content.first_tokens[kind]):
            add_token(state, content, kind)


def _deal_objectives(state: State, content: Content) -> None:
    dealt, together = 0, content.mode == Mode.COOP
    for seat in range(state.seats):
        player = state.players[seat]
        player.kept, player.objectives[1] = (0 if together else NONE), NONE
        player.kept_knowers = EVERYONE if together else 0
        for slot in range(1 if together else OBJECTIVES_DEALT):
            objective = state.stream(Luck.OBJECTIVES).member(content.objective_decks[slot] & ~dealt)
            dealt |= bit(objective)
            player.objectives[slot] = objective
            player.objective_knowers[slot] = EVERYONE if together else bit(seat)
            state.emit(events.DEALT, seat, objective, to=player.objective_knowers[slot])


def set_up(state: State, content: Content) -> None:
    state.seats, state.time = content.seats, content.time
    state.destination, state.course_setter = FIRST_DESTINATION, NONE
    state.airlock = state.arrival = NONE
    state.nest_eggs = state.eggs = content.nest_eggs
    _lay_out_ship(state, content)
    _stack_decks(state, content)
    start = state.place_of[content.room_of[Role.HIBERNATORIUM]]
    put_object(state, start, Thing.BLUE_CORPSE)
    state.awake = state.everyone
    seats: int = state.everyone
    for number in range(1, state.seats + 1):
        seat, seats = deal_from(seats, state.stream(Luck.CREW))
        player = state.players[seat]
        player.number, player.character, player.pod = number, NONE, NONE
        place_character(state, seat, start)
        state.emit(events.NUMBERED, seat, number)
        if number == 1:
            state.first_player = state.turn_seat = seat
        state.then(Op.DEAL_CHARACTERS, seat)
    _deal_objectives(state, content)
    state.then(Op.ROUND)


@steps.does(Op.DEAL_CHARACTERS)
def deal_characters(state: State, content: Content, frame: Frame) -> None:
    if content.cast:
        _equip(state, content, frame.seat, content.cast[frame.seat])
        return
    free: int = Bits.below(len(content.characters))
    for seat in range(state.seats):
        if state.players[seat].character != NONE:
            free &= ~bit(state.players[seat].character)
    for _ in range(min(content.draft, free.bit_count())):
        character, free = deal_from(free, state.stream(Luck.CREW))
        state.draft |= bit(character)
        state.emit(events.DRAFT_OFFER, frame.seat, character)
    state.then(Op.DRAFT, frame.seat)


@steps.offers(Op.DRAFT)
def offer_characters(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.CHARACTER, state.draft)


@steps.takes(Op.DRAFT)
def draft(state: State, content: Content, frame: Frame, act: int, character: int) -> None:
    state.draft = 0
    _equip(state, content, frame.seat, character)


def _equip(state: State, content: Content, seat: int, character: int) -> None:
    player, data = state.players[seat], content.characters[character]
    player.character = character
    state.emit(events.DRAFTS, seat, character)
    for card in data.deck:
        if content.includes(CARDS, card):
            player.deck.push(card)
    shuffle_deck(state, seat)
    for quest in data.quests:
        if content.includes(ITEMS, quest):
            player.quests.push(quest)
    if content.includes(ITEMS, data.weapon):
        gain_item(state, content, seat, face_down(content.items[data.weapon].personal_card))
        if content.handicap.ammo[seat]:
            weapon = player.held.top
            weapon.capacity = max(1, weapon.capacity + content.handicap.ammo[seat])
            set_ammo(state, seat, weapon, weapon.capacity)
