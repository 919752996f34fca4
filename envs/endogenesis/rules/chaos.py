"""What follows a death, and revealing the next monster."""

from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.content import ChaosKind, Content, MonsterSkill
from meeplegym.envs.endogenesis.names import Ending, Mode
from meeplegym.envs.endogenesis.rules.battles import (
    Deaths,
    resolve_unanswerable,
    then_monster_skill,
)
from meeplegym.envs.endogenesis.rules.deaths import (
    end_distortion,
    note_monster_death,
    penalise_death,
)
from meeplegym.envs.endogenesis.rules.endings import check_chaos_cleared, check_prisms
from meeplegym.envs.endogenesis.rules.powers import distortion_power
from meeplegym.envs.endogenesis.rules.queries import value_of
from meeplegym.envs.endogenesis.rules.registry import steps
from meeplegym.envs.endogenesis.state import (
    FIRST_MONSTER,
    MONSTER_FIGHTERS,
    PLAYER_FIGHTERS,
    End,
    Fighters,
    Frame,
    Luck,
    Op,
    State,
)
from meeplegym.envs.endogenesis.tables import DISTORTIONS, EVENTS, MONSTERS


@steps.does(Op.DEATHS)
def after_rewards(state: State, content: Content, frame: Deaths) -> None:
    monsters = frame.fallen & MONSTER_FIGHTERS
    for monster in each(monsters):
        note_monster_death(state, content, monster)
    if content.mode == Mode.STANDARD and monsters and check_prisms(state, content):
        return
    for seat in state.in_order(frame.fallen & PLAYER_FIGHTERS):
        penalise_death(state, content, seat)
    if not state.present:
        state.finish(End.ALL_DEAD, 0)
        return
    for monster in each(monsters):
        then_monster_skill(state, content, monster, MonsterSkill.DEATH_CRY, state.killers[monster])
    if monsters and content.mode != Mode.TACTICAL:
        then_reveal(state)


def then_reveal(state: State) -> None:
    """One reveal fills every empty slot, so a death during it needs no other."""
    if not state.revealing:
        state.revealing = True
        state.then(Op.REVEAL)


def discard_monster(state: State, slot: int) -> None:
    if state.monsters[slot] != NONE:
        state.chaos_discards.push(state.monsters[slot])
        state.monsters[slot] = NONE
        fighter = FIRST_MONSTER + slot
        state.health[fighter] = state.max_health[fighter] = 0
        state.alive &= ~Fighters.only(fighter)


@steps.does(Op.REVEAL)
def reveal(state: State, content: Content, frame: Frame) -> None:
    """Turn up one chaos card for the first empty slot, and come back until none is empty."""
    empty = NONE
    for slot in range(state.open_slots - 1, -1, -1):
        if not has(state.alive, FIRST_MONSTER + slot):
            discard_monster(state, slot)
            empty = slot
    if empty == NONE or not _has_chaos_card(state, content):
        state.revealing, state.spared_now = False, 0
        check_chaos_cleared(state, content)
        return
    met_before = len(state.chaos_deck) <= state.spared_now
    card = state.chaos_deck.pop()
    state.early_left = max(0, state.early_left - 1)
    state.spared = min(state.spared, len(state.chaos_deck))
    state.spared_now = min(state.spared_now, len(state.chaos_deck))
    if content.chaos[card].kind != ChaosKind.MONSTER:
        _resolve_card(state, content, card)
    elif not met_before and _shows_mercy(state, content, card):
        state.chaos_deck.insert(0, card)
        state.spared += 1
        state.spared_now += 1
        state.emit(events.SPARES, NONE, card)
    else:
        state.spared_now = 0
        place_monster(state, content, empty, card)
    state.then(Op.REVEAL)


def _has_chaos_card(state: State, content: Content) -> bool:
    if not state.chaos_deck and not content.royale and not state.turn.chaos_reshuffled:
        state.chaos_deck.shuffle_in(state.chaos_discards, state.stream(Luck.CHAOS))
        state.turn.chaos_reshuffled = True
    return len(state.chaos_deck) > 0


def _shows_mercy(state: State, content: Content, card: int) -> bool:
    return any(
        value_of(state, content, word.condition, NONE, NONE, NONE) != 0
        for word in chain(content.effects, content.monsters[card].mercy)
    )


def _resolve_card(state: State, content: Content, card: int) -> None:
    data = content.chaos[card]
    if data.kind == ChaosKind.EVENT:
        state.chaos_discards.push(card)
        state.emit(events.EVENT, NONE, card)
        state.note_used(EVENTS, data.row, 0)
    else:
        end_distortion(state, content, Ending.REPLACED)
        state.distortion = card
        state.emit(events.DISTORTION, NONE, card)
        state.note_used(DISTORTIONS, data.row, 0)
    resolve_unanswerable(state, content, data.on_reveal, NONE)


def place_monster(state: State, content: Content, slot: int, card: int) -> None:
    fighter, turn = FIRST_MONSTER + slot, state.turn
    health = max(1, content.monsters[card].health + distortion_power(state, content).monster_health)
    state.monsters[slot] = card
    state.health[fighter] = state.max_health[fighter] = health
    state.alive |= Fighters.only(fighter)
    state.newcomers |= Fighters.only(fighter)
    turn.stunned &= ~Fighters.only(fighter)
    turn.marked &= ~Fighters.only(fighter)
    turn.reacted &= ~Fighters.only(fighter)
    for timer in range(len(content.kept_slots)):
        for targets in state.timer_targets:
            targets[timer] &= ~Fighters.only(fighter)
    state.emit(events.APPEARS, NONE, card, health)
    state.note_used(MONSTERS, card, 0)
    then_monster_skill(state, content, fighter, MonsterSkill.INITIATIVE)
