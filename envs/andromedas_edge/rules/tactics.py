"""Playing tactics cards, and the other free actions."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.goods import unit
from meeplegym.envs.andromedas_edge.names import (
    ABILITY_ACTIONS,
    COMMANDEERED,
    CardKind,
    Power,
    Resource,
    Timing,
    Trigger,
    Why,
)
from meeplegym.envs.andromedas_edge.rules.developments import turn_card, with_cards
from meeplegym.envs.andromedas_edge.rules.dice import fighting_ships
from meeplegym.envs.andromedas_edge.rules.event_cards import advance_event
from meeplegym.envs.andromedas_edge.rules.hands import let_go, put_away
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon
from meeplegym.envs.andromedas_edge.rules.payment import can_pay, pay
from meeplegym.envs.andromedas_edge.rules.perks import Reaction, ship_for
from meeplegym.envs.andromedas_edge.rules.possible import Actor, can_run, possible, returning_ships
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import score
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Hook, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import DEVELOPMENTS, TACTICS, TOKENS
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat

FREE_TIMINGS = bit(Timing.OWN_TURN) | bit(Timing.ANY_TURN)
_NEED_A_SHIP = (Timing.DIPLOMACY, Timing.PREPARATIONS)
_ABILITIES = bit(Trigger.OWN_TURN) | bit(Trigger.RETURN_STEP)


class LaterAbility(Frame, stored_in="item"):
    op: Op = Op.LATER_ABILITY
    first: int


def is_drained(state: State, content: Content, seat: Seat) -> bool:
    return has(state.powers, Power.ENERGY_DRAIN) or any(
        other != seat
        and state.players[other].power == Power.ENERGY_DRAIN
        and has(state.players[other].afloat, COMMANDEERED)
        for other in content.each_seat()
    )


def offer_cards(
    state: State, content: Content, seat: Seat, timings: int, subject: int = NONE
) -> None:
    player = state.players[seat]
    if not player.timings & timings or player.free_actions >= content.free_actions:
        return
    actor = Actor(seat=seat, region=state.region, subject=subject, owed=unit(Resource.CARD))
    if not player.vp and is_drained(state, content, seat):
        actor.owed += unit(Resource.ENERGY)
        if not can_pay(state, content, seat, unit(Resource.ENERGY)):
            return
    for card in player.hand:
        data = content.tactics[card]
        allowed = has(timings, data.timing) and content.allows(TACTICS, card, seat)
        if allowed and possible(state, content, actor, data.effect):
            state.offer(Act.CARD, card)
            state.note_offered(TACTICS, card, seat)


def play_card(state: State, content: Content, seat: Seat, card: int, subject: int = NONE) -> None:
    player, data = state.players[seat], content.tactics[card]
    player.free_actions += 1
    let_go(state, content, seat, card)
    state.emit(events.PLAYS, seat, card)
    state.note_used(TACTICS, card, seat)
    if data.kind in (CardKind.SUSTAIN, CardKind.PERMANENT) and not player.in_play.full:
        player.in_play.insert_sorted(card)
    else:
        put_away(state, content, card)
    if data.kind == CardKind.EVENT:
        advance_event(state, content)
    if is_drained(state, content, seat):
        state.then(Op.ENERGY_DRAIN, seat)
    state.run(seat, data.effect, state.region, NONE, subject)


@steps.offers(Op.ENERGY_DRAIN)
def offer_toll(state: State, content: Content, frame: Frame) -> None:
    if state.players[frame.seat].vp:
        state.offer(Act.PASS)
    if can_pay(state, content, frame.seat, unit(Resource.ENERGY)):
        state.offer(Act.RESOURCE, Resource.ENERGY)


@steps.takes(Op.ENERGY_DRAIN)
def pay_toll(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act == Act.PASS:
        score(state, content, frame.seat, -1, Why.ENERGY_DRAIN)
    else:
        pay(state, content, frame.seat, unit(Resource.ENERGY))


@steps.offers(Op.REACT, silent=Act.PASS)
def offer_reactions(state: State, content: Content, frame: Reaction) -> None:
    if not has(state.players[frame.seat].timings, frame.timing) or not state.under_way:
        return
    if frame.timing not in _NEED_A_SHIP or fighting_ships(state, content, frame.seat):
        state.offer(Act.PASS)
        offer_cards(state, content, frame.seat, bit(frame.timing), frame.subject)


@steps.takes(Op.REACT)
def react(state: State, content: Content, frame: Reaction, act: Act, card: int) -> None:
    if act == Act.CARD:
        play_card(state, content, frame.seat, card, frame.subject)
        if frame.timing != Timing.DIPLOMACY:
            state.then(frame)


def _abilities(player: Player, content: Content) -> Iterator[tuple[int, Hook]]:
    """A player's abilities that are used by choice, numbered in the order gained."""
    number = 0
    for hook in player.hooks:
        if has(_ABILITIES, content.effects[hook.node].trigger):
            yield number, hook
            number += 1


def _ability_ship(state: State, seat: Seat, effect: Effect) -> int:
    ships = state.players[seat].afloat | returning_ships(state, seat)
    return ship_for(effect, ships) if effect.ships else NONE


def first_ability(frame: Frame) -> int:
    """The number of the ability that a question's first ability action stands for."""
    return LaterAbility.of(frame).first if frame.op == Op.LATER_ABILITY else 0


def usable_abilities(
    state: State, content: Content, seat: Seat, first: int
) -> Iterator[tuple[int, Hook]]:
    """From a number on, each with its action. The last action stands for all that are left."""
    for number, hook in _abilities(state.players[seat], content):
        effect = content.effects[hook.node]
        ship = _ability_ship(state, seat, effect)
        if number < first or hook.spent or (effect.ships and ship == NONE):
            continue
        timely = effect.trigger == Trigger.OWN_TURN or state.returning
        if timely and can_run(state, content, seat, effect.then, state.region, ship):
            yield min(number - first, ABILITY_ACTIONS - 1), hook


def asks_again(state: State, content: Content, frame: Frame, item: int) -> bool:
    """Whether an ability action stands for several abilities."""
    held = sum(1 for _ in _abilities(state.players[frame.seat], content))
    return item == ABILITY_ACTIONS - 1 and held > first_ability(frame) + ABILITY_ACTIONS


def _offer_abilities(state: State, content: Content, seat: Seat, first: int = 0) -> None:
    for item, _ in usable_abilities(state, content, seat, first):
        state.offer(Act.ABILITY, item)


@steps.offers(Op.LATER_ABILITY)
def offer_later_abilities(state: State, content: Content, frame: LaterAbility) -> None:
    _offer_abilities(state, content, frame.seat, frame.first)


@steps.takes(Op.LATER_ABILITY)
def use_ability(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    seat, chosen = frame.seat, first_ability(frame) + item
    if asks_again(state, content, frame, item):
        state.then(LaterAbility(seat=seat, first=chosen))
        return
    hook = next(hook for n, hook in _abilities(state.players[seat], content) if n == chosen)
    effect = content.effects[hook.node]
    hook.spent = effect.once
    state.emit(events.USES_ABILITY, seat, content.owners[hook.node])
    state.run(seat, effect.then, state.region, _ability_ship(state, seat, effect))


def offer_free_actions(state: State, content: Content, seat: Seat, timings: int = 0) -> None:
    player = state.players[seat]
    if player.free_actions >= content.free_actions:
        return
    if player.regions & player.leader_regions:
        state.offer(Act.RECRUIT)
    if player.regions & state.with_bonus:
        state.offer(Act.COLLECT)
    state.offer_each(Act.MOON, state.players[seat].moons)
    offer_cards(state, content, seat, FREE_TIMINGS | timings)
    for token in each(player.tokens):
        script = content.tokens[token].effect
        if content.allows(TOKENS, token, seat) and can_run(state, content, seat, script):
            state.offer(Act.TOKEN, token)
            state.note_offered(TOKENS, token, seat)
    for region in each(with_cards(state, player, False)):
        card = state.regions[region].card
        if can_run(state, content, seat, content.developments[card].effect):
            state.offer(Act.DEVELOPMENT, card)
    if player.triggers & _ABILITIES:
        _offer_abilities(state, content, seat)


def take_free_action(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    """Carry one out, then put the same question again."""
    seat, player = frame.seat, state.players[frame.seat]
    player.free_actions += act != Act.CARD
    match act:
        case Act.CARD:
            play_card(state, content, seat, item)
        case Act.RECRUIT:
            state.then(Counted(op=Op.RECRUIT, seat=seat, count=1, among=player.regions))
        case Act.COLLECT:
            state.then(Frame(op=Op.COLLECT, seat=seat, among=player.regions & state.with_bonus))
        case Act.MOON:
            state.then(WithMoon(op=Op.USE_MOON, seat=seat, moon=item))
        case Act.TOKEN:
            player.tokens &= ~bit(item)
            state.emit(events.SPENDS_TOKEN, seat, item)
            state.note_used(TOKENS, item, seat)
            state.run(seat, content.tokens[item].effect)
        case Act.DEVELOPMENT:
            turn_card(state, seat, item, True)
            state.emit(events.USES_DEVELOPMENT, seat, item)
            state.note_used(DEVELOPMENTS, item, seat)
            state.run(seat, content.developments[item].effect)
        case Act.ABILITY:
            use_ability(state, content, frame, act, item)
    state.then(frame)


@steps.offers(Op.FREE_ACTIONS, silent=Act.PASS)
def offer_free_window(state: State, content: Content, frame: Frame) -> None:
    if frame.seat != content.unity_seat:
        state.offer(Act.PASS)
        offer_free_actions(state, content, frame.seat)


@steps.takes(Op.FREE_ACTIONS)
def use_free_window(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        take_free_action(state, content, frame, act, item)
