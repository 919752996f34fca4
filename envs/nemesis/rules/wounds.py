"""Wounds, infection and death."""

from meeplegym.envs.core.knowledge import face, face_down, knowers
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import ITEM_DECKS, Fate, Kind, Status, Thing
from meeplegym.envs.nemesis.rules.cards import contaminate
from meeplegym.envs.nemesis.rules.endings import retire
from meeplegym.envs.nemesis.rules.gear import mind_hands, refresh_traits
from meeplegym.envs.nemesis.rules.intruders import spawn
from meeplegym.envs.nemesis.rules.ship import put_object, unlock_pods
from meeplegym.envs.nemesis.state import Luck, State


def _lose(state: State, content: Content, entry: int) -> None:
    deck = content.item_cards[face(entry)].deck
    if deck < ITEM_DECKS:
        state.item_decks[deck].lost.push(entry)


def die(state: State, content: Content, seat: int, cause: Fate) -> None:
    player = state.players[seat]
    if not player.active:
        return
    state.emit(events.DIES, seat, cause)
    for held in player.held:
        if held.item == NONE:
            put_object(state, player.place, held.thing)
        else:
            _lose(state, content, face_down(held.card, EVERYONE))
    # Sorted by who knows them, as the order of an inventory is secret.
    for seats in range(EVERYONE + 1):
        for entry in player.inventory:
            if knowers(entry) == seats:
                _lose(state, content, entry)
    put_object(state, player.place, Thing.CORPSE_0 + seat)
    player.held.clear()
    player.inventory.clear()
    player.quests.clear()
    player.fate = cause
    refresh_traits(state, content, seat)
    if not state.someone_died:
        state.someone_died = True
        unlock_pods(state)
    retire(state, seat, Status.DEAD)


def serious_wound(state: State, content: Content, seat: int, cause: Fate) -> None:
    player = state.players[seat]
    if player.serious_wounds >= content.serious_wounds:
        die(state, content, seat, cause)
    if not player.active:
        return
    if not state.wound_deck:
        state.wound_deck.shuffle_in(state.wound_discards, state.stream(Luck.WOUNDS))
    if state.wound_deck:
        state.emit(events.SERIOUS_WOUND, seat, state.wound_deck.top, cause)
        player.wounds.insert_sorted(state.wound_deck.pop())
        refresh_traits(state, content, seat)
        mind_hands(state, content, seat)


def light_wounds(state: State, content: Content, seat: int, count: int, cause: Fate) -> None:
    player = state.players[seat]
    for _ in range(count):
        if player.serious_wounds >= content.serious_wounds:
            die(state, content, seat, cause)
        if not player.active:
            return
        player.light_wounds = (player.light_wounds + 1) % content.light_wounds
        if player.light_wounds:
            state.emit(events.LIGHT_WOUND, seat, cause, player.light_wounds)
        else:
            state.emit(events.LAST_LIGHT_WOUND, seat, cause)
            serious_wound(state, content, seat, cause)


def set_slime(state: State, seat: int, slimed: bool) -> None:
    if state.players[seat].slimed != slimed:
        state.players[seat].slimed = slimed
        state.emit(events.SLIMED, seat, slimed)


def set_larva(state: State, seat: int, larva: bool) -> None:
    if state.players[seat].larva != larva:
        state.players[seat].larva = larva
        state.emit(events.LARVA, seat, larva)


def infest(state: State, seat: int) -> None:
    set_larva(state, seat, True)
    contaminate(state, seat)


def burst(state: State, content: Content, seat: int) -> None:
    """A Larva kills its host and becomes a Creeper."""
    die(state, content, seat, Fate.LARVA)
    spawn(state, content, Kind.CREEPER, state.players[seat].place)


def infect(state: State, content: Content, seat: int) -> None:
    if state.players[seat].larva:
        burst(state, content, seat)
    else:
        set_larva(state, seat, True)
