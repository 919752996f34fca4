"""The worth of scripts, track steps, modules and developments, read from their words."""

from meeplegym.agents.heuristics.andromedas_edge.mind import (
    Mind,
    best_resource,
    cost_of,
    damage_cost,
    moon_value,
    repair_value,
)
from meeplegym.envs.andromedas_edge.content import BRANCHES, Content, Effect
from meeplegym.envs.andromedas_edge.events import COMMON
from meeplegym.envs.andromedas_edge.goods import NOTHING
from meeplegym.envs.andromedas_edge.keywords import GAINS, Query, Verb
from meeplegym.envs.andromedas_edge.names import (
    EVERY_RESOURCE,
    TRACKS,
    TRANSPORTS,
    Hull,
    Perk,
    Resource,
    Slot,
    Track,
    Trigger,
    Until,
)
from meeplegym.envs.andromedas_edge.rules.developments import (
    development_sites,
    development_vp,
    of_type,
    planet_at,
)
from meeplegym.envs.andromedas_edge.rules.market import on_sale, rows_sold
from meeplegym.envs.andromedas_edge.rules.payment import can_pay
from meeplegym.envs.andromedas_edge.rules.possible import can_run
from meeplegym.envs.andromedas_edge.rules.queries import ask, value_of
from meeplegym.envs.andromedas_edge.rules.scoring import neighbour_vp, script_score
from meeplegym.envs.andromedas_edge.rules.ships import buildable, ship_price
from meeplegym.envs.andromedas_edge.rules.shockwaves import shrine_tracks
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import State
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain, evaluate

DEEP = 2
"""From this depth on, what a script leads to is guessed and not looked into."""
_STEP_GUESS, _MODULE_GUESS = 2.5, 4.0
_A_FEW = 3
_MAY_BE_NONE = (Verb.EXOTECH, Verb.SALVAGE_CARDS, Verb.MARK, Verb.REPAIR_SHIPS)
# For each battle, or else each turn, that a point of a perk lasts.
_PERK_RATES = tuple(
    {
        Perk.RANGE: 0.3,
        Perk.DICE: 0.15,
        Perk.TARGETING: 0.2,
        Perk.DICE_PER_SHIP: 0.3,
        Perk.TARGETING_PER_SHIP: 0.35,
        Perk.VOYAGE: 0.15,
        Perk.LOOSE_ENERGY: 0.5,
        Perk.LEADER_ENERGY: 0.1,
    }.get(perk, 0.08)
    for perk in Perk
)
# How often in a turn each trigger comes about.
_TRIGGER_RATES = tuple(
    {Trigger.TURN_START: 0.6, Trigger.LAUNCH: 0.5, Trigger.EVENT: 0.28}.get(trigger, 0.2)
    for trigger in Trigger
)


def _by_verb(values: dict[int, float]) -> tuple[float, ...]:
    return tuple(values.get(number, 0.0) for number in range(max(Verb) + 1))


# Words whose worth hardly depends on the position, while there is time to profit.
_INVESTMENTS = _by_verb(
    {
        Verb.SALVAGE_CARDS: 1.0,
        Verb.FILL_HAND: 2.0,
        Verb.EXOTECH: 2.8,
        Verb.MARK: 0.7,
        Verb.RESERVE_MODULES: 0.5,
        Verb.ACTIVATE: 2.0,
        Verb.ACTIVATE_REPAIRED: 1.5,
        Verb.OVERLOAD: 1.0,
        Verb.BORROW: 2.2,
        Verb.REPAIR_SHIPS: 0.15,
        Verb.DAMAGE_SHIP: -0.8,
        Verb.MOVE_SHIP: 0.5,
        Verb.CLAIM_MOON: 1.9,
        Verb.DISCARD_MOON: -1.2,
        Verb.PLACE_HAB: 2.2,
        Verb.FORESEE: 0.4,
        Verb.ORDER_EVENTS: 0.6,
        Verb.MOVE_RAIDER: 0.1,
        Verb.LURE_RAIDER: 3.0,
        Verb.COMMANDEER: 3.5,
        Verb.STING_TOKEN: 0.7,
        Verb.GIFT: -1.0,
        Verb.REDRAW: 0.45,
    }
)
# Words that are worth as much in the last turn.
_PAYOFFS = _by_verb(
    {
        Verb.DISCOVER: 4.5,
        Verb.BOXED_SUPREMACY_TOKEN: 5.0,
        Verb.READY_DEVELOPMENT: 3.5,
        Verb.GAIN_RESERVED: 6.0,
        Verb.TOP_MODULE: 3.5,
        Verb.TAKE_CARRIED: 3.0,
        Verb.RECRUIT: 1.8,
        Verb.EXILE_LEADER: -1.8,
        Verb.RESCUE: 2.5,
        Verb.TRIBUTE: 0.7,
        Verb.SWAMP_ROLL: 3.2,
        Verb.REDIRECT_STEP: 0.1,
    }
)


def worth(
    state: State, content: Content, mind: Mind, node: int, depth: int = 0, region: int = NONE
) -> float:
    return sum(
        (_word(state, content, mind, w, depth, region) for w in chain(content.effects, node)), 0.0
    )


def _inner(state: State, content: Content, node: int, mind: Mind, depth: int, region: int) -> float:
    return worth(state, content, mind, node, depth, region)


def _ask_otherwise(state: State, content: Content, query: Effect, seat: int) -> int:
    """A position unlike this one: a few of what there is none of, and none of the rest."""
    if ask(state, content, query, seat, NONE):
        return 0
    return _A_FEW + (query.verb == Query.OPPOSING_SHIPS)


def _share(
    state: State, content: Content, condition: int, seat: int, depth: int, region: int
) -> float:
    """How far a condition holds. One that lies ahead counts half, if it may well change."""
    now = float(value_of(state, content, condition, seat, region) != 0)
    if not depth or region != NONE:
        return now
    return (now + (evaluate(condition, _ask_otherwise, state, content, seat) != 0)) / 2


def _choice_value(
    state: State, content: Content, mind: Mind, effect: Effect, depth: int, region: int
) -> float:
    best, found = 0.0, False
    for branch in range(BRANCHES):
        script = effect.branch(branch)
        if script != NO_EFFECT and (depth or can_run(state, content, mind.seat, script, region)):
            value = worth(state, content, mind, script, depth, region)
            if effect.verb == Verb.FIRST_OF:
                return value
            best, found = max(best, value) if found else value, True
    return best


def _turns_in_force(mind: Mind, until: int) -> float:
    if until == Until.GAME_END:
        return mind.turns
    return min(mind.turns, 3.5) if until <= Until.NEXT_RETURN else 1.0


def _word(
    state: State, content: Content, mind: Mind, effect: Effect, depth: int, region: int
) -> float:
    seat, player, verb = mind.seat, state.players[mind.seat], effect.verb
    amount = value_of(state, content, effect.amount, seat, region)
    if verb == Perk.VAULT:
        return amount * 7.0
    if effect.is_perk:
        return _PERK_RATES[verb] * max(1, amount) * _turns_in_force(mind, effect.until)
    if verb in GAINS and verb != Verb.ANYTHING:
        return amount * mind.values[GAINS[verb]]
    if verb in COMMON.effect_verbs:
        if verb == Verb.AFTER_ROUNDS and amount > mind.turns:
            return 0.0
        if verb == Verb.FOR_ROUNDS:
            amount = min(amount, 1 + int(mind.turns))
        counter = _INVESTMENTS[Verb.MARK] * mind.future
        return COMMON.price(
            state, content, effect, seat, amount, counter, _inner, mind, depth, region
        )
    match verb:
        case Verb.ANYTHING:
            return amount * best_resource(mind, EVERY_RESOURCE)
        case Verb.ONE_OF:
            return best_resource(mind, effect.resources) if effect.resources else 0.0
        case Verb.VP:
            return amount
        case Verb.LOSE_VP:
            return -amount
        case Verb.LOSE:
            return -0.7 * amount * mind.future
        case Verb.PAY:
            gained = worth(state, content, mind, effect.then, depth, region)
            return gained - cost_of(state, mind, effect.price)
        case Verb.MAY | Verb.SPEND_MARKS | Verb.TRADE_CARD:
            gained = worth(state, content, mind, effect.then, depth, region)
            return max(0.0, gained - (verb == Verb.TRADE_CARD) * mind.values[Resource.CARD])
        case Verb.EITHER | Verb.FIRST_OF:
            return _choice_value(state, content, mind, effect, depth, region)
        case Verb.WHEN:
            share, value = _share(state, content, effect.condition, seat, depth, region), 0.0
            if share > 0:
                value += share * worth(state, content, mind, effect.then, depth, region)
            if share < 1:
                value += (1 - share) * worth(state, content, mind, effect.otherwise, depth, region)
            return value
        case Verb.EVERYONE:
            return 0.4 * worth(state, content, mind, effect.then, DEEP)
        case Verb.OPPONENTS | Verb.RIVALS:
            harmed = content.seats - 1 if verb == Verb.OPPONENTS else 1
            return -mind.spite * harmed * worth(state, content, mind, effect.then, DEEP)
        case Verb.ON | Verb.ABILITY:
            times = _TRIGGER_RATES[effect.trigger] * _turns_in_force(mind, effect.until)
            if effect.until == Until.BATTLE_END:
                times = 0.6
            return times * max(0.0, worth(state, content, mind, effect.then, DEEP))
        case Verb.ADVANCE | Verb.RESTORE_SHRINE if depth >= DEEP:
            return _STEP_GUESS
        case Verb.ADVANCE:
            return amount * _best_step(state, content, mind, effect.tracks)
        case Verb.COPY_STEP:
            return _STEP_GUESS
        case Verb.RESTORE_SHRINE:
            best = 0.0
            for track in each(shrine_tracks(player, effect.tracks)):
                best = max(best, shrine_value(state, content, mind, track))
            return best
        case Verb.SUPREMACY_TOKEN:
            if state.supremacy_spaces[amount - 1] != NONE:
                return 4.5
            return worth(state, content, mind, effect.otherwise, DEEP)
        case Verb.BUY_MODULE | Verb.FIELD | Verb.GAIN_MODULE:
            guess = _MODULE_GUESS - 2 * (verb != Verb.GAIN_MODULE)
            return guess if depth else _shopping(state, content, mind, effect)
        case Verb.POWER_SCIENCE:
            return 1.2 * player.row_sizes[Track.SCIENCE] * mind.future
        case Verb.DAMAGE_MODULE | Verb.INFEST:
            return -damage_cost(state, content, mind)
        case Verb.REPAIR:
            return amount * 1.7 if depth else repair_value(state, content, mind, amount)
        case Verb.BUILD:
            best = 0.0
            for hull in each(0 if depth else buildable(state, content, seat, effect.free)):
                best = max(best, build_value(state, content, mind, hull, effect.free))
            return 1.5 * mind.future if depth else best
        case Verb.UPGRADE | Verb.BOXED_UPGRADE:
            return 0.2 + 0.5 * mind.turns
        case Verb.DEVELOP:
            best, recruits = 0.0, 0 if region == NONE else state.regions[region].leaders[seat]
            for site in each(0 if depth else development_sites(state, content, seat, recruits)):
                best = max(best, development_value(state, content, mind, site))
            return best
        case Verb.RESCORE:
            own = space_of(player, content, player.scored_track).vp
            return max(space_of(player, content, track).vp for track in range(TRACKS)) - own
    times = amount if verb in _MAY_BE_NONE else max(1, amount * (verb != Verb.COMMANDEER))
    return times * (_INVESTMENTS[verb] * mind.future + _PAYOFFS[verb])


def _best_step(state: State, content: Content, mind: Mind, tracks: int) -> float:
    best = 0.0
    for track in each(tracks):
        best = max(best, step_value(state, content, mind, track))
    return best


def step_value(state: State, content: Content, mind: Mind, track: int) -> float:
    if not has(mind.priced_steps, track):
        mind.priced_steps |= bit(track)
        mind.steps[track] = _price_step(state, content, mind, track)
    return mind.steps[track]


def _price_step(state: State, content: Content, mind: Mind, track: int) -> float:
    """The next space, blended with those beyond it that there is still time to reach."""
    player, spaces = state.players[mind.seat], content.tracks[track]
    here = player.tracks[track]
    ahead = min(len(spaces) - 1 - here, 1 + int(mind.turns / 4))
    if ahead < 1:
        return 0.0
    built = of_type(state, content, player.developments, bit(track))
    gained = first = 0.0
    for index in range(here + 1, here + 1 + ahead):
        space, before = spaces[index], spaces[index - 1]
        gained += (space.vp - before.vp) * (1 + mind.events / TRACKS)
        gained += built * (content.level_vp[space.level] - content.level_vp[before.level])
        gained += worth(state, content, mind, space.effect, DEEP)
        if index == here + 1:
            first = gained
    return 0.45 * first + 0.55 * gained / ahead


def shrine_value(state: State, content: Content, mind: Mind, track: int) -> float:
    player, spaces = state.players[mind.seat], content.tracks[track]
    reached = spaces[min(len(spaces) - 1, player.tracks[track] + 1)].vp
    return step_value(state, content, mind, track) + reached - 2.5


def activation_value(
    state: State, content: Content, mind: Mind, module: int, depth: int = 0
) -> float:
    data, moon = content.modules[module], state.fittings[module].moon
    value = worth(state, content, mind, data.effect, depth)
    if moon != NONE:
        value += moon_value(state, content, mind, moon) * (1 if data.slot == Slot.OUTPUT else -1)
    return value


def module_value(state: State, content: Content, mind: Mind, module: int) -> float:
    data, player = content.modules[module], state.players[mind.seat]
    value = step_value(state, content, mind, data.row) + 0.7 * data.slot_vp * mind.future
    if data.scoring != NO_EFFECT:
        vp = script_score(state, content, mind.seat, data.scoring) + min(2.5, mind.turns / 5)
        value += vp * (0.8 * mind.future if data.damaged else 1.0)
    each_time = worth(state, content, mind, data.effect, DEEP)
    if data.slot != Slot.NONE:
        each_time += 1.0 if data.slot == Slot.OUTPUT else -1.0
    if data.row != Track.SCIENCE:
        each_time = (each_time - 0.4) * (0.85 if player.row_sizes[data.row] < 3 else 0.6)
    value += max(0.0, each_time) * mind.returns
    if data.row == Track.INDUSTRY:
        value += (0.3 + 0.5 * (data.left_vp + data.right_vp)) * mind.future
    return value - damage_cost(state, content, mind) if data.damaged else value


def _shopping(state: State, content: Content, mind: Mind, effect: Effect) -> float:
    seat, free = mind.seat, effect.verb == Verb.GAIN_MODULE
    best, second, best_price, second_price = 0.0, 0.0, NOTHING, NOTHING
    for module, price in on_sale(state, content, seat, rows_sold(state.players[seat], effect)):
        if free or can_pay(state, content, seat, price):
            value = module_value(state, content, mind, module)
            value -= 0.0 if free else cost_of(state, mind, price)
            if value > best:
                best, second, best_price, second_price = value, best, price, best_price
            elif value > second:
                second, second_price = value, price
    both = effect.verb == Verb.FIELD and can_pay(state, content, seat, best_price + second_price)
    return best + second if both else best


def build_value(state: State, content: Content, mind: Mind, hull: int, free: bool) -> float:
    player = state.players[mind.seat]
    fleet = player.fleet
    values = player.hulls[hull]
    rate = 0.2 + 0.05 * (values.weapons + values.range) * mind.boldness
    rate = rate * 4 / (fleet.bit_count() + 1)
    if hull == Hull.TRANSPORT and (fleet & TRANSPORTS).bit_count() < 2:
        rate += 0.35
    price = NOTHING if free else ship_price(player, content, hull)
    return rate * mind.turns - cost_of(state, mind, price)


def development_value(state: State, content: Content, mind: Mind, region: int) -> float:
    player, planet = state.players[mind.seat], planet_at(state, content, region)
    level = space_of(player, content, planet.track).level
    value = content.level_vp[max(1, level)] + mind.future + neighbour_vp(state, content, region)
    if has(state.inert, region):
        return value
    value += development_vp(state, content, region) + step_value(state, content, mind, planet.track)
    return value + 3.5 - 1.2 * planet.leaders - cost_of(state, mind, planet.price) - 2 * mind.future
