"""Scores for the options of the smaller questions."""

from meeplegym.agents.heuristics.endogenesis.character import equip_gain, keep_worth
from meeplegym.agents.heuristics.endogenesis.worth import (
    COUNTER,
    WONDER,
    Outlook,
    gains,
    kill_worth,
    skill_worth,
    wonder_worth,
)
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.endogenesis.actions import Act, target_of
from meeplegym.envs.endogenesis.content import Content, Profile
from meeplegym.envs.endogenesis.forecast import (
    Forecast,
    damage_to,
    incoming_damage,
    of_artifact,
    of_attack,
    of_skill,
    of_wonder,
)
from meeplegym.envs.endogenesis.rules.effects import owner_of_slots
from meeplegym.envs.endogenesis.rules.powers import cost_of
from meeplegym.envs.endogenesis.state import Op, State, is_player

_TIE_BREAK = 0.01


def benefit(state: State, content: Content, outlook: Outlook, card: int) -> float:
    """The worth of an artifact's side benefit, if it were discarded now."""
    if not content.cards[card].on_discard:
        return 0.0
    seat = outlook.seat
    profile = of_artifact(Forecast(), state, content, seat, card)
    # Healing that would overflow is better kept for later.
    spilt = max(0, state.health[seat] + profile.heal - state.max_health[seat])
    return gains(state, content, outlook, profile) - spilt * outlook.health


def fuel_worth(
    state: State, content: Content, act: int, card: int, outlook: Outlook, owed: int
) -> float:
    """How good a card is to discard towards some energy."""
    if act != Act.ENERGY:
        return -1e9
    energy, price = content.cards[card].energy, outlook.energy
    worth = -price * max(0, energy - owed) - 0.3 * keep_worth(state, content, outlook, card)
    if energy < owed:
        worth -= 0.6 * price * ((owed - energy) & 1)
    return worth + benefit(state, content, outlook, card) + 0.01 * energy


def _held_worth(state: State, content: Content, outlook: Outlook, card: int) -> float:
    data = content.cards[card]
    return data.energy + keep_worth(state, content, outlook, card) + (data.on_discard != 0)


def _response_worth(state: State, content: Content, outlook: Outlook, profile: Profile) -> float:
    seat, battle = outlook.seat, state.battle
    incoming = incoming_damage(state, content, seat)
    stopped, health = min(incoming, profile.defence), state.health[seat]
    healed = min(profile.heal, state.max_health[seat] - health)
    worth = (stopped + healed) * outlook.health + 2 * profile.cards * outlook.energy
    worth += profile.shards + COUNTER * profile.counters - profile.harm * outlook.health
    if incoming - stopped - healed < health <= incoming:
        worth += outlook.death
    elif health - incoming <= outlook.incoming < health - incoming + stopped + healed:
        worth += 0.2 * outlook.death
    if has(state.alive, battle.user):
        back = damage_to(state, content, profile, battle.user) + profile.reflects * stopped
        if back >= state.health[battle.user]:
            worth += kill_worth(state, content, outlook, battle.user)
        worth += back * (0.2 if content.royale else 0.02)
    return worth + 0.3 * (profile.stuns + profile.disruption) * is_player(battle.user)


def _reaction_worth(state: State, content: Content, outlook: Outlook, slot: int) -> float:
    seat, place = outlook.seat, state.players[outlook.seat].slots[slot]
    attacker = state.battle.user
    profile = of_skill(Forecast(), state, content, seat, place.card, place.shards, 0, attacker)
    worth = _response_worth(state, content, outlook, profile)
    owed = max(0, cost_of(state, content, seat, slot) - state.turn.energy[seat])
    return worth - (owed + (owed & 1)) * outlook.energy


def _slot_worth(state: State, content: Content, outlook: Outlook, slot: int) -> float:
    frame, seat = state.frames.top, outlook.seat
    if frame.op == Op.EQUIP_SLOT:
        return equip_gain(state, content, outlook, frame.card, slot)
    owner = owner_of_slots(frame)
    player = state.players[owner]
    place = player.slots[slot]
    if owner != seat:
        unseen = has(player.face_down, slot) and not has(place.seen_by, seat)
        return place.shards + 10.0 * (
            unseen if frame.op == Op.PEEK else has(player.face_down, slot)
        )
    worth = skill_worth(state, content, seat, place.card, place.shards) - 5.0 * has(
        player.face_down, slot
    )
    return -worth if frame.op == Op.EXHAUST else worth


def _target_worth(state: State, content: Content, outlook: Outlook, target: int) -> float:
    damage = damage_to(state, content, of_attack(Forecast(), state, content, target), target)
    if damage >= state.health[target]:
        return kill_worth(state, content, outlook, target)
    if is_player(target):
        return 0.1 + 0.1 * state.players[target].prisms + 0.02 * len(state.players[target].hand)
    return 0.1 if content.royale else -0.1


def answer_worth(
    state: State, content: Content, act: int, item: int, outlook: Outlook, noise: Stream
) -> float:
    seat, op, worth = outlook.seat, state.frames.top.op, 0.0
    match act:
        case Act.CARD:
            if op == Op.SET_ASIDE:
                worth = -skill_worth(state, content, seat, item, 2)
            else:
                worth = _held_worth(state, content, outlook, item) * (1 if op == Op.RECOVER else -1)
        case Act.USE:
            worth = _reaction_worth(state, content, outlook, item)
        case Act.WONDER:
            if op == Op.KEEP_WONDER:
                worth = wonder_worth(state, content, seat, item)
            else:
                profile = of_wonder(Forecast(), state, content, seat, item, state.battle.user)
                worth = _response_worth(state, content, outlook, profile) - 0.7 * WONDER
        case Act.EQUIP:
            shards = state.players[seat].slots[state.frames.top.slot].shards
            worth = skill_worth(state, content, seat, item, shards)
        case Act.SLOT:
            return _slot_worth(state, content, outlook, item)
        case Act.OPPONENT | Act.MONSTER:
            worth = _target_worth(
                state, content, outlook, target_of(seat, act, item, content.seats)
            )
    return worth + _TIE_BREAK * noise.uniform()
