"""The rewards for a kill, and the penalties for dying."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.records import NONE
from meeplegym.envs.endogenesis import events
from meeplegym.envs.endogenesis.content import Content
from meeplegym.envs.endogenesis.names import MONSTER_SLOTS, Cause, Ending, Mode
from meeplegym.envs.endogenesis.rules.cards import draw, gain_shards
from meeplegym.envs.endogenesis.rules.fighters import monster_of, named
from meeplegym.envs.endogenesis.rules.powers import extra_reward, trigger_on_kill
from meeplegym.envs.endogenesis.state import (
    MAX_PRISMS,
    Op,
    Player,
    Slots,
    State,
    counted,
    is_player,
)


def end_distortion(state: State, content: Content, ending: Ending) -> None:
    """End the distortion in force, if it is being replaced or this is its printed ending."""
    if state.distortion == NONE:
        return
    printed = content.distortions[content.chaos[state.distortion].row].ending
    if ending in (Ending.REPLACED, printed):
        state.emit(events.DISTORTION_ENDS, NONE, state.distortion)
        state.chaos_discards.push(state.distortion)
        state.distortion = NONE


def reward_killers(state: State, content: Content, fallen: int) -> None:
    opponent_killed = False
    for victim in state.in_order(fallen):
        killer = state.killers[victim]
        partners = content.royale and is_player(victim)
        if not is_player(killer) or killer == victim or partners:
            state.emit(events.DIES, NONE, named(state, victim))
            continue
        state.emit(events.KILLS, killer, named(state, victim))
        if is_player(victim):
            _reward_player_kill(state, content, killer)
            opponent_killed = True
        else:
            _reward_monster_kill(state, content, killer, victim)
        trigger_on_kill(state, content, killer, victim)
    if opponent_killed:
        end_distortion(state, content, Ending.PLAYER_KILLED)


def _reward_player_kill(state: State, content: Content, killer: int) -> None:
    state.tallies[killer].player_kills = counted(state.tallies[killer].player_kills)
    gain_shards(state, killer, content.kill_shards + state.pot, events.EARNS_SHARDS)
    state.pot = 0


def _reward_monster_kill(state: State, content: Content, killer: int, victim: int) -> None:
    monster, player = monster_of(state, content, victim), state.players[killer]
    state.tallies[killer].monster_kills = counted(state.tallies[killer].monster_kills)
    gain_shards(
        state,
        killer,
        monster.reward_shards + extra_reward(state, content, killer),
        events.EARNS_SHARDS,
    )
    draw(state, content, killer, monster.reward_cards)
    if monster.legendary and not has(state.took_prism, killer):
        player.prisms = min(MAX_PRISMS, player.prisms + 1)
        state.emit(events.GAINS_PRISM, killer, player.prisms)
        if content.mode == Mode.TACTICAL:
            state.took_prism |= bit(killer)


def note_monster_death(state: State, content: Content, monster: int) -> None:
    state.monsters_killed = counted(state.monsters_killed)
    end_distortion(state, content, Ending.MONSTER_KILLED)
    legendary = monster_of(state, content, monster).legendary
    if content.royale and legendary and state.open_slots < MONSTER_SLOTS:
        state.open_slots += 1
        state.emit(events.SLOT_OPENS, NONE, state.open_slots)


def penalise_death(state: State, content: Content, seat: int) -> None:
    player = state.players[seat]
    state.tallies[seat].deaths = counted(state.tallies[seat].deaths)
    if content.mode == Mode.TACTICAL:
        state.died |= bit(seat)
    elif content.royale:
        _leave_the_game(state, seat)
    else:
        player.misses_turn = player.prisms > 0
        if player.prisms != 1:
            state.then_pick(Op.DISCARD, seat, 1, Cause.DEATH)


def empty_slots(player: Player) -> None:
    player.class_ = NONE
    for place in player.slots:
        place.card = place.wonder = NONE


def _leave_the_game(state: State, seat: int) -> None:
    player = state.players[seat]
    state.boxed.take_all(player.hand)
    state.wonder_discards |= player.wonders
    for slot in each(player.filled):
        state.boxed.push(player.slots[slot].card)
        if player.slots[slot].wonder != NONE:
            state.wonder_discards |= bit(player.slots[slot].wonder)
    rejected = player.rejected_wonders
    zero(player)
    empty_slots(player)
    player.rejected_wonders = rejected
    state.max_health[seat] = state.turn.energy[seat] = 0
    state.turn.exhausted[seat] = Slots(0)
    state.present &= ~bit(seat)
    state.emit(events.LEAVES, seat)
