"""The worth of each option of each question. Passing is worth 0."""

from meeplegym.agents.heuristics.andromedas_edge.battles import (
    battle_card_value,
    joining_value,
    loss,
    present_outlook,
    roll_change_value,
)
from meeplegym.agents.heuristics.andromedas_edge.launches import (
    destination_value,
    launch_value,
    return_value,
    settling_value,
)
from meeplegym.agents.heuristics.andromedas_edge.mind import Mind, cost_of, moon_value
from meeplegym.agents.heuristics.andromedas_edge.worth import (
    DEEP,
    activation_value,
    build_value,
    development_value,
    module_value,
    shrine_value,
    step_value,
    worth,
)
from meeplegym.envs.andromedas_edge.actions import STING_TOKEN, Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.goods import count
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    BAY,
    DIE_FACES,
    REGIONS,
    SHIPS_OF,
    SUPPLY,
    TRACKS,
    TRANSPORTS,
    Hull,
    Kind,
    Resource,
    Ships,
    Slot,
    Timing,
    Track,
)
from meeplegym.envs.andromedas_edge.rolls import NO_DICE, with_die
from meeplegym.envs.andromedas_edge.rules.dice import fighting_ships
from meeplegym.envs.andromedas_edge.rules.hands import hand_limit
from meeplegym.envs.andromedas_edge.rules.market import module_price, right_of
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon, fits, shared_vp
from meeplegym.envs.andromedas_edge.rules.movement import occupied, picked_ship
from meeplegym.envs.andromedas_edge.rules.possible import action_of, open_branches, returning_ships
from meeplegym.envs.andromedas_edge.rules.raiders import raider_of
from meeplegym.envs.andromedas_edge.rules.resources import Handover
from meeplegym.envs.andromedas_edge.rules.scoring import script_score
from meeplegym.envs.andromedas_edge.rules.ships import Damage
from meeplegym.envs.andromedas_edge.rules.shockwaves import Push
from meeplegym.envs.andromedas_edge.rules.tactics import first_ability, is_drained, usable_abilities
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Frame, Op, Piece, State
from meeplegym.envs.core.bits import has
from meeplegym.envs.core.records import NONE

_FIRST = 100.0
"""Free actions that are worth taking come before the move that they share a question with."""
_PAYING = (Op.PAY, Op.PAY_ONE_OF, Op.TRADE_CARD, Op.ENERGY_DRAIN)
_GIVING = (*_PAYING, Op.LOSE, Op.GIFT, Op.TRIBUTE, Op.REDRAW)
_FREE_WINDOWS = (Op.TURN, Op.STATION, Op.FREE_ACTIONS)


def appraise(state: State, content: Content, mind: Mind, act: int, item: int) -> float:
    frame = state.frames.top
    if act == Act.PASS and frame.op == Op.TRIBUTE:
        return -float(Handover.of(frame).vp)
    if act == Act.PASS:
        return -1.0 if frame.op == Op.ENERGY_DRAIN else 0.05
    if frame.op in _FREE_WINDOWS and act not in (Act.LAUNCH, Act.RETURN, Act.RECALL, Act.MODULE):
        value = _free_action(state, content, mind, act, item)
        return _FIRST + value if value > 0.1 else -_FIRST
    match act:
        case Act.LAUNCH:
            return launch_value(state, content, mind, item)
        case Act.RETURN:
            return return_value(state, content, mind)
        case Act.RECALL:
            return 2.0
        case Act.REGION:
            return _region(state, content, mind, frame, item)
        case Act.SHIP | Act.TRANSPORT:
            ship = picked_ship(state.players[mind.seat], act, item)
            return _ship(state, content, mind, frame, ship)
        case Act.BUILD:
            return build_value(state, content, mind, item, content.effects[frame.node].free)
        case Act.RESOURCE if frame.op in _GIVING or frame.op == Op.ACTIVATOR:
            return -mind.values[item]
        case Act.RESOURCE:
            return mind.values[item] + 0.1
        case Act.CARD if frame.op in _GIVING:
            drawn = (frame.op == Op.REDRAW) * mind.values[Resource.CARD]
            return drawn - _keeping_value(state, content, mind, item)
        case Act.CARD:
            return _playing_value(state, content, mind, item)
        case Act.MODULE:
            return _module(state, content, mind, frame, item)
        case Act.MOON | Act.ABANDON | Act.OPERATIONS | Act.SHARE:
            return _moon(state, content, mind, frame, act, item)
        case Act.TRACK:
            return _track(state, content, mind, frame, item)
        case Act.TOKEN:
            return worth(state, content, mind, content.tokens[item].effect, 1)
        case Act.DEVELOPMENT:
            return worth(state, content, mind, content.developments[item].effect, 1)
        case Act.ABILITY:
            return _free_action(state, content, mind, act, item)
        case Act.UPGRADE:
            return _upgrade(state, content, mind, item)
        case Act.FACTION:
            start = worth(state, content, mind, content.factions[item].start, DEEP)
            return start + worth(state, content, mind, content.factions[item].ability, DEEP)
        case Act.RAIDER:
            return _raider(state, content, mind, frame, item)
        case Act.EXOTECH:
            return 2.8 * mind.future
        case Act.DICE:
            ships = fighting_ships(state, content, mind.seat)
            gained = present_outlook(state, content, mind, ships, item + 1)
            gained -= present_outlook(state, content, mind, ships)
            return gained - (item + 1) * mind.values[Resource.ENERGY]
        case Act.STING:
            cost = 0.3 if item == STING_TOKEN else 3 * mind.future
            sting = with_die(NO_DICE, content.sting_result)
            return roll_change_value(state, content, mind, sting, 0) - cost
        case Act.OPPONENT:
            return sum(state.players[content.seat_after(mind.seat, item + 1)].row_sizes)
        case Act.OPTION:
            return _option(state, content, mind, frame, item)
    return 0.0


def _keeping_value(state: State, content: Content, mind: Mind, card: int) -> float:
    data = content.tactics[card]
    value = worth(state, content, mind, data.effect, DEEP)
    if Timing.DIPLOMACY <= data.timing <= Timing.AFTER_ROLL:
        value = 0.7 * value + 0.8 * (data.timing != Timing.DIPLOMACY) * mind.future
    return max(0.6 * mind.values[Resource.CARD], 0.8 * value * min(1.0, mind.turns + 0.3))


def _playing_value(state: State, content: Content, mind: Mind, card: int) -> float:
    data = content.tactics[card]
    value = worth(state, content, mind, data.effect, 0, state.region)
    if state.battle.on:
        value += battle_card_value(state, content, mind, data.effect)
    if data.timing == Timing.DAMAGE:
        value += loss(state, mind, Damage.of(next(state.pending(Op.HIT, mind.seat))).ships)
    # A card that could do better later is worth waiting for.
    later = 0.6 * mind.future * worth(state, content, mind, data.effect, DEEP)
    value -= max(mind.values[Resource.CARD] * 0.4, min(value + 0.5, later) - 0.3)
    return value - 0.6 * is_drained(state, content, mind.seat)


def _urge(state: State, content: Content, mind: Mind, script: int) -> float:
    later = 0.7 * mind.future * worth(state, content, mind, script, DEEP)
    return worth(state, content, mind, script) - later


def _free_action(state: State, content: Content, mind: Mind, act: int, item: int) -> float:
    match act:
        case Act.CARD:
            return _playing_value(state, content, mind, item)
        case Act.MOON:
            return _moon_urge(state, content, mind, item)
        case Act.TOKEN:
            return _urge(state, content, mind, content.tokens[item].effect)
        case Act.DEVELOPMENT:
            return _urge(state, content, mind, content.developments[item].effect)
    best, first = -_FIRST, first_ability(state.frames.top)
    for action, hook in usable_abilities(state, content, mind.seat, first):
        if action == item:
            best = max(best, worth(state, content, mind, content.effects[hook.node].then))
    # The margin grows, so that two conversions cannot undo each other for long.
    return best - 0.2 - 0.05 * state.players[mind.seat].free_actions


def _slot_value(
    state: State, content: Content, mind: Mind, moon: int, module: int, shared: bool
) -> float:
    data, fitting = content.modules[module], state.fittings[module]
    payout, old = moon_value(state, content, mind, moon), fitting.shared if shared else fitting.moon
    uses = mind.returns + 0.7 * state.returning
    if old != NONE:
        payout -= moon_value(state, content, mind, old)
    if shared:
        return shared_vp(state, content, module) + 0.6 * uses * payout
    if data.slot == Slot.INPUT:
        payout = (worth(state, content, mind, data.effect, DEEP) - 0.4) * (old == NONE) - payout
    return data.slot_vp + 0.75 * uses * payout


def _best_slot(state: State, content: Content, mind: Mind, moon: int, shared: bool) -> float:
    best = -1.0
    for module in state.players[mind.seat].modules:
        if state.fittings[module].left != NONE if shared else fits(content, moon, module):
            best = max(best, _slot_value(state, content, mind, moon, module, shared))
    return best


def _moon_urge(state: State, content: Content, mind: Mind, moon: int) -> float:
    """A moon is kept for a slot or a payment, unless it is better used at once."""
    data, player = content.moons[moon], state.players[mind.seat]
    payout = moon_value(state, content, mind, moon)
    slotted = max(_best_slot(state, content, mind, moon, shared) for shared in (False, True))
    if slotted > payout + 0.1 or mind.turns < 1:
        return 1.0
    if data.repairs:
        return float(player.broken > 0)
    draws = count(data.goods, Resource.CARD) > 0 and len(player.hand) < hand_limit(player, content)
    return float(draws or not data.goods)


def _moon(state: State, content: Content, mind: Mind, frame: Frame, act: int, moon: int) -> float:
    player = state.players[mind.seat]
    if frame.op == Op.OPERATIONS:
        return moon_value(state, content, mind, player.operations_moon)
    if frame.op == Op.DISCARD_MOON and act != Act.MOON:
        return -0.5 if act == Act.OPERATIONS else -3.0
    if act == Act.MOON:
        value = moon_value(state, content, mind, moon) + content.moons[moon].vp
        return value if frame.op == Op.DISCARDED_MOON else -value
    moon = WithMoon.of(frame).moon
    payout = moon_value(state, content, mind, moon)
    if act == Act.SHARE:
        return _best_slot(state, content, mind, moon, True)
    if act == Act.ABANDON:
        return payout if state.acts_freely(mind.seat) else -2.0
    return (payout - 1) * mind.returns * 0.5 * (player.operations_moon == NONE) - 0.1


def _module(state: State, content: Content, mind: Mind, frame: Frame, module: int) -> float:
    seat, player, data = mind.seat, state.players[mind.seat], content.modules[module]
    match frame.op:
        case Op.STATION:
            return _station_value(state, content, mind, module)
        case Op.POWER | Op.PICK_MODULE | Op.MARKET_MODULE:
            return activation_value(state, content, mind, module)
        case Op.BUY | Op.BUY_ANOTHER:
            price = module_price(state, content, seat, module)
            return module_value(state, content, mind, module) - cost_of(state, mind, price)
        case Op.BURY:
            return -module_value(state, content, mind, module)
        case Op.USE_MOON | Op.SHARE_MOON if WithMoon.of(frame).moon != NONE:
            moon = WithMoon.of(frame).moon
            return _slot_value(state, content, mind, moon, module, frame.op == Op.SHARE_MOON)
        case Op.INSERT:
            right = right_of(state, player, module)
            parts = right != NONE and state.fittings[right].shared != NONE
            return data.right_vp + 0.5 * (right == NONE) - 5 * parts
        case Op.REPAIR | Op.DAMAGE_MODULE | Op.INFEST | Op.DISCARD_MOON | Op.SHARE_MOON:
            use = activation_value(state, content, mind, module, DEEP) + 2 * data.core
            use = max(0.0, use) * mind.returns + script_score(state, content, seat, data.scoring)
            return 3 + use if frame.op == Op.REPAIR else -use
    return module_value(state, content, mind, module)


def _station_value(state: State, content: Content, mind: Mind, module: int) -> float:
    """Ships go to the rows that yield most, and gains come before the modules that spend."""
    player, data = state.players[mind.seat], content.modules[module]
    value = activation_value(state, content, mind, module)
    if value > 6:
        # A development needs its transport, which must not be placed first.
        return _FIRST / 2 + value
    if has(state.primed_rows, data.row):
        spare = returning_ships(state, mind.seat) != 0
        return min(value, 0.2 + value / 10) if spare else value - mind.values[Resource.ENERGY]
    if data.row == Track.SCIENCE:
        return value + 0.5
    return value + 0.5 * player.row_sizes[data.row] * mind.future if value > 0 else value


def _ship(state: State, content: Content, mind: Mind, frame: Frame, ship: int) -> float:
    player = state.players[mind.seat]
    place, post = player.places[ship], 0.0
    if place < REGIONS and has(TRANSPORTS, ship):
        post = settling_value(state, content, mind, place)
    match frame.op:
        case Op.ESCALATE | Op.SCRAPYARD_JOINS:
            return joining_value(state, content, mind, ship) - post
        case Op.ACTIVATOR | Op.BORROWER:
            return 1 / (1 + post)
        case Op.WITHDRAW | Op.REPAIR | Op.REPAIR_SHIP:
            return 1.0
        case Op.DAMAGE_SHIP | Op.WARP:
            hurt = loss(state, mind, Ships.only(ship)) + post + 0.1 * player.values(ship).weapons
            return -hurt - (place == BAY)
    return has(TRANSPORTS, ship) - post


def _region(state: State, content: Content, mind: Mind, frame: Frame, region: int) -> float:
    seat, player, space = mind.seat, state.players[mind.seat], state.regions[region]
    push = Push.of(frame)
    match frame.op:
        case Op.DESTINATION:
            return destination_value(state, content, mind, frame.ship, region)
        case Op.DEVELOP:
            return development_value(state, content, mind, region)
        case Op.DISABLE:
            return -development_value(state, content, mind, region)
        case Op.CLAIM_MOON:
            return moon_value(state, content, mind, space.moon) + content.moons[space.moon].vp
        case Op.RECRUIT | Op.PICK_LEADER | Op.ABDUCT:
            return has(state.needs_voyage, region) - has(player.regions, region)
        case Op.MOVE_LEADER:
            return 2 * has(player.regions, region) - has(state.needs_voyage, region)
        case Op.BLIGHT:
            return has(occupied(state), region) - 3 * has(player.regions, region)
        case Op.REPAIR:
            return 1.5 * has(player.regions, region) - 0.5
        case Op.MOVE_RAIDER if content.effects[frame.node].verb == Verb.LURE_RAIDER:
            return worth(state, content, mind, action_of(state, content, region))
        case Op.MOVE_RAIDER | Op.SCATTER:
            return -float(has(player.regions, region))
        case Op.PUSH if push.piece != Piece.SHIP:
            own = push.piece == Piece.BONUS or push.is_own
            return has(player.regions, region) * (1 if own else -1)
    owner = push.which if frame.op == Op.PUSH else seat
    value = 2.0 * space.leaders[owner] + sum(space.bonus)
    if owner != seat:
        return -value - (space.kind == Kind.PLANET)
    settles = frame.ship == NONE or has(TRANSPORTS, frame.ship)
    return value + settling_value(state, content, mind, region) * settles


def _track(state: State, content: Content, mind: Mind, frame: Frame, track: int) -> float:
    player = state.players[mind.seat]
    match frame.op:
        case Op.RESCORE:
            return space_of(player, content, track).vp
        case Op.ENSHRINE:
            return shrine_value(state, content, mind, track)
    destined = sum(destiny // TRACKS == track for destiny in player.destinies)
    return step_value(state, content, mind, track) + 1.5 * destined


def _upgrade(state: State, content: Content, mind: Mind, tile: int) -> float:
    data, player = content.upgrades[tile], state.players[mind.seat]
    old, new = player.hulls[data.ship], data.values
    gained = new.weapons - old.weapons + new.shields - old.shields + new.targeting - old.targeting
    value = gained * mind.boldness + 1.5 * (new.range - old.range) + new.keywords.bit_count()
    if data.ship == Hull.TRANSPORT:
        value *= 2.5
    if player.at[SUPPLY] & SHIPS_OF[data.ship]:
        value += build_value(state, content, mind, data.ship, True)
    return value + worth(state, content, mind, data.ability, DEEP)


def _raider(state: State, content: Content, mind: Mind, frame: Frame, figure: int) -> float:
    data = raider_of(state, content, figure)
    if frame.op == Op.REWARD:
        return worth(state, content, mind, data.reward)
    strength = data.values.weapons + data.values.shields + data.values.targeting + data.values.range
    return strength if frame.op == Op.COMMANDEER else -strength


def _option(state: State, content: Content, mind: Mind, frame: Frame, item: int) -> float:
    effect, player = content.effects[frame.node], state.players[mind.seat]
    match frame.op:
        case Op.EITHER | Op.SWAMP_DIE:
            usable = has(open_branches(state, content, frame, DIE_FACES), item)
            return worth(state, content, mind, effect.branch(item), 0, frame.region) * usable
        case Op.MAY:
            return worth(state, content, mind, effect.then, 0, frame.region)
        case Op.FORESEE | Op.ORDER_EVENTS:
            track = content.events[state.event_deck[len(state.event_deck) - 1 - item].card].track
            values = sum(space_of(other, content, track).vp for other in state.players)
            return values - content.seats * space_of(player, content, track).vp
        case Op.TRUCE:
            return -present_outlook(state, content, mind, fighting_ships(state, content, mind.seat))
        case Op.BERTH:
            return 1.0 if state.returning else -1.0
    return 0.0
