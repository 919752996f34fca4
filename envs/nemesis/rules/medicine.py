"""The words that treat wounds, slime and infection, and those that cause them."""

from meeplegym.envs.core.bits import bit, each, first
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import Fate, Taint
from meeplegym.envs.nemesis.rules.cards import (
    contaminate,
    contamination_in_hand,
    contamination_owned,
    pick_contamination,
    remove_all,
    scan,
    scan_everything,
    scan_pile,
)
from meeplegym.envs.nemesis.rules.gear import refresh_traits
from meeplegym.envs.nemesis.rules.movement import Consent
from meeplegym.envs.nemesis.rules.possible import possible
from meeplegym.envs.nemesis.rules.queries import amount_of
from meeplegym.envs.nemesis.rules.registry import Pick, can, run_script, word
from meeplegym.envs.nemesis.rules.wounds import (
    infect,
    light_wounds,
    serious_wound,
    set_larva,
    set_slime,
)
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


@can(Verb.TREAT, pick=Pick.SEAT)
def patients(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    present = state.places[state.players[seat].place].crew
    return sum(bit(who) for who in each(present) if possible(state, content, who, effect.then))


@word(Verb.TREAT)
def treat(state: State, content: Content, seat: int, effect: Effect, patient: int) -> None:
    if patient == seat:
        run_script(state, seat, effect.then)
    else:
        state.then(Consent(seat=patient, node=effect.number, helper=seat))


@can(Verb.DRESS, Verb.HEAL_SERIOUS, pick=Pick.WOUND)
def treatable(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    player, wounds = state.players[seat], 0
    dressing = effect.verb == Verb.DRESS
    for wound in player.wounds if dressing else player.dressed:
        wounds |= bit(wound)
    # There is nothing to choose if all of them will be dressed.
    all_of_them = dressing and 0 < len(player.wounds) <= effect.amount
    return bit(first(wounds)) if all_of_them else wounds


@word(Verb.DRESS)
def dress(state: State, content: Content, seat: int, effect: Effect, wound: int) -> None:
    player = state.players[seat]
    for _ in range(min(effect.amount, len(player.wounds))):
        wound = wound if wound in player.wounds else player.wounds.top
        player.wounds.remove(wound)
        player.dressed.insert_sorted(wound)
        state.emit(events.DRESSED, seat, wound)
    refresh_traits(state, content, seat)


@word(Verb.HEAL_SERIOUS)
def heal_serious(state: State, content: Content, seat: int, effect: Effect, wound: int) -> None:
    state.players[seat].dressed.remove(wound)
    state.wound_discards.push(wound)
    state.emit(events.HEALED, seat, wound)


@can(Verb.HEAL_LIGHT)
def lightly_wounded(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return min(state.players[seat].light_wounds, amount_of(state, content, seat, effect)) > 0


@word(Verb.HEAL_LIGHT)
def heal_light(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    player = state.players[seat]
    player.light_wounds = max(0, player.light_wounds - amount_of(state, content, seat, effect))
    state.emit(events.LIGHT_WOUNDS, seat, player.light_wounds)


@can(Verb.WASH)
def is_slimed(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return state.players[seat].slimed


@word(Verb.WASH, Verb.SLIME)
def wash_or_slime(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    set_slime(state, seat, effect.verb == Verb.SLIME)


@can(Verb.CLEANSE, Verb.DISINFECT)
def tainted_hand(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return contamination_in_hand(state.players[seat]) > 0


@word(Verb.CLEANSE)
def cleanse(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    hand = state.players[seat].hand
    infected = scan_pile(state, seat, hand)
    remove_all(hand, Taint.SEEN_CLEAN)
    if infected:
        infect(state, content, seat)


@word(Verb.DISINFECT)
def disinfect(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    player = state.players[seat]
    if contamination_in_hand(player):
        card = player.hand.take(pick_contamination(state, seat))
        if scan(state, seat, card) == Taint.SEEN_INFECTED:
            contaminate(state, seat)


@can(Verb.PURGE)
def tainted(state: State, content: Content, seat: int, effect: Effect, remote: int) -> int:
    return state.players[seat].larva or contamination_owned(state.players[seat]) > 0


@word(Verb.PURGE)
def purge(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    player = state.players[seat]
    scan_everything(state, seat)
    remove_all(player.hand, Taint.SEEN_INFECTED)
    remove_all(player.discards, Taint.SEEN_INFECTED)
    remove_all(player.deck, Taint.INFECTED)
    set_larva(state, seat, False)


@word(Verb.WOUND, Verb.SERIOUS_WOUND, Verb.CONTAMINATE)
def suffer(state: State, content: Content, seat: int, effect: Effect, pick: int) -> None:
    if effect.verb == Verb.WOUND:
        light_wounds(state, content, seat, amount_of(state, content, seat, effect), Fate.MISHAP)
    elif effect.verb == Verb.SERIOUS_WOUND:
        serious_wound(state, content, seat, Fate.MISHAP)
    else:
        contaminate(state, seat, amount_of(state, content, seat, effect))
