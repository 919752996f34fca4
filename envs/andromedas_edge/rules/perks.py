"""What cards, factions and events leave in force: perks, and abilities that wait for a trigger."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.names import HULL_OF, Perk, Timing, Trigger
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.state import Frame, Op, Player, State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat
from meeplegym.envs.core.terms import LARGEST_NUMBER


class Reaction(Frame, stored_in="item"):
    op: Op = Op.REACT
    timing: Timing


def _merge_two_alike(player: Player) -> None:
    boosts = player.boosts
    for later in range(len(boosts)):
        for earlier in range(later):
            kept, merged = boosts[earlier], boosts[later]
            if kept.perk == merged.perk and kept.until == merged.until:
                kept.amount += merged.amount
                boosts.delete(later)
                return


def grant(player: Player, effect: Effect) -> None:
    if player.boosts.full:
        _merge_two_alike(player)
    boost = player.boosts.add()
    boost.perk, boost.until = Perk(effect.verb), effect.until
    boost.amount = min(max(1, effect.amount), LARGEST_NUMBER - player.perks[boost.perk])
    player.perks[boost.perk] += boost.amount
    player.durations |= bit(effect.until)


def install(state: State, content: Content, seat: Seat, node: int) -> None:
    player = state.players[seat]
    if player.hooks.full:
        state.emit(events.TOO_MANY_ABILITIES, seat, len(player.hooks))
    else:
        player.hooks.add().node = node
        player.triggers |= bit(content.effects[node].trigger)
        player.durations |= bit(content.effects[node].until)


def expire(player: Player, content: Content, durations: int) -> None:
    if not player.durations & durations:
        return
    player.durations &= ~durations
    for index in reversed(range(len(player.boosts))):
        boost = player.boosts[index]
        if has(durations, boost.until):
            player.perks[boost.perk] -= boost.amount
            player.boosts.delete(index)
    player.triggers = 0
    for index in reversed(range(len(player.hooks))):
        effect = content.effects[player.hooks[index].node]
        if has(durations, effect.until):
            player.hooks.delete(index)
        else:
            player.triggers |= bit(effect.trigger)


def ship_for(effect: Effect, ships: int) -> int:
    """The first of some ships that has a hull which a standing ability names, or NONE."""
    for ship in each(ships):
        if not effect.ships or has(effect.ships, HULL_OF[ship]):
            return ship
    return NONE


def fire(
    state: State,
    content: Content,
    seat: Seat,
    trigger: Trigger,
    region: int = NONE,
    ships: int = 0,
    subject: int = NONE,
) -> None:
    """Set off a player's standing abilities."""
    player = state.players[seat]
    if not player.reacts_to(trigger):
        return
    for hook in player.hooks:
        effect = content.effects[hook.node]
        if effect.trigger == trigger and not hook.spent:
            ship = ship_for(effect, ships)
            if ship != NONE or not effect.ships:
                hook.spent = effect.once
                state.run(seat, effect.then, region, ship, subject)


def may_react(state: State, seat: Seat, timing: Timing, subject: int = NONE) -> None:
    state.then(Reaction(seat=seat, timing=timing, subject=subject))


def open_window(state: State, seats: int, timing: Timing, subject: int = NONE) -> None:
    """Let some players, in turn order, play cards of a timing."""
    state.then(
        Reaction(op=Op.WINDOW, seat=state.active, timing=timing, among=seats, subject=subject)
    )


@steps.does(Op.WINDOW)
def window(state: State, content: Content, frame: Reaction) -> None:
    # Hands are looked at one by one, so that no waiting frame betrays who holds such a card.
    for seat in state.in_turn_order(content, frame.among):
        frame.among &= ~bit(seat)
        if has(state.players[seat].timings, frame.timing):
            may_react(state, seat, frame.timing, frame.subject)
            state.then(frame)
            return
