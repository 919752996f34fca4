"""Whether a script can be carried out: its price can be paid and its target exists."""

from typing import Annotated

from meeplegym.envs.andromedas_edge.content import BRANCHES, Content, Effect
from meeplegym.envs.andromedas_edge.goods import NOTHING, Goods, kinds, total, unit
from meeplegym.envs.andromedas_edge.keywords import GAINS, Verb
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    BAY,
    EVERY_SHIP,
    RAIDER_SIDE,
    RANKS,
    SCRAPYARD,
    TRACKS,
    Kind,
    Slot,
    Source,
    Track,
)
from meeplegym.envs.andromedas_edge.rules.developments import (
    can_place_hab,
    development_sites,
    with_cards,
)
from meeplegym.envs.andromedas_edge.rules.dice import (
    battle_goes_on,
    fighting_ships,
    havens,
    sides_in,
    wrecks_to_join,
)
from meeplegym.envs.andromedas_edge.rules.hands import salvageable
from meeplegym.envs.andromedas_edge.rules.leaders import bonus_goods
from meeplegym.envs.andromedas_edge.rules.market import on_sale, rows_sold, stocked_decks
from meeplegym.envs.andromedas_edge.rules.moons import moons_owned, with_moons
from meeplegym.envs.andromedas_edge.rules.movement import (
    destinations,
    occupied,
    ships_from,
    swap_partners,
    with_ships,
)
from meeplegym.envs.andromedas_edge.rules.payment import can_pay
from meeplegym.envs.andromedas_edge.rules.queries import branch_of
from meeplegym.envs.andromedas_edge.rules.raiders import commandeerable, movable_raiders
from meeplegym.envs.andromedas_edge.rules.repairs import damageable
from meeplegym.envs.andromedas_edge.rules.ships import buildable, usable_upgrades
from meeplegym.envs.andromedas_edge.rules.shockwaves import is_restorable, shrine_tracks
from meeplegym.envs.andromedas_edge.rules.strikes import strikers
from meeplegym.envs.andromedas_edge.rules.tracks import below_top, other_tracks
from meeplegym.envs.andromedas_edge.state import Frame, State
from meeplegym.envs.andromedas_edge.tables import MODULES
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.frames import FrameBase
from meeplegym.envs.core.records import NONE, i8, i16, i64
from meeplegym.envs.core.seats import Seat
from meeplegym.envs.core.terms import chain

GATED = bit(Kind.BASE) | bit(Kind.STAR) | bit(Kind.SHRINE)
"""The kinds of region that can be launched to only if their action can be performed."""
_PRELUDES = (Verb.ADVANCE_EVENT, Verb.DAMAGE_MODULE, Verb.EVERYONE)
"""Words that lead up to the point of a script, so that the next must be possible too."""


class Actor(FrameBase):
    """For whom, and where, a script would run."""

    seat: Annotated[Seat, i8]
    region: i8 = NONE
    ship: i8 = NONE
    recruits: i8 = 0
    """Leaders that the player could recruit first."""
    subject: i16 = NONE
    depth: i8 = 0
    """How many other scripts this one was reached through."""
    owed: Annotated[Goods, i64] = NOTHING
    """Goods that must be paid first."""
    extra: Annotated[Goods, i64] = NOTHING
    """Goods that the player could collect first."""


def possible(state: State, content: Content, actor: Actor, node: int) -> bool:
    led_up = False
    for effect in chain(content.effects, node):
        if effect.verb in GAINS or effect.verb == Verb.VP:
            return True
        if effect.verb == Verb.WHEN and not branch_of(
            state, content, effect, actor.seat, actor.region
        ):
            continue
        if not word_possible(state, content, actor, effect):
            return False
        if effect.verb not in _PRELUDES:
            return True
        led_up = True
    return led_up


def can_run(
    state: State, content: Content, seat: Seat, node: int, region: int = NONE, ship: int = NONE
) -> bool:
    return possible(state, content, Actor(seat=seat, region=region, ship=ship), node)


def open_branches(state: State, content: Content, frame: Frame, branches: int = BRANCHES) -> int:
    """The set of the scripts of a frame's word that can be carried out."""
    effect = content.effects[frame.node]
    actor = Actor(seat=frame.seat, region=frame.region, ship=frame.ship, subject=frame.subject)
    return sum(bit(n) for n in range(branches) if possible(state, content, actor, effect.branch(n)))


def action_of(state: State, content: Content, region: int) -> int:
    return content.sites[state.regions[region].tile].action


def can_act_on_arrival(
    state: State, content: Content, seat: Seat, region: int, ship: int, owed: Goods
) -> bool:
    player = state.players[seat]
    held = player.regions | bit(region)
    actor = Actor(seat=seat, region=region, ship=ship, owed=owed, extra=bonus_goods(state, held))
    if seat == content.unity_seat:
        held = bit(region)
    actor.recruits = sum(state.regions[r].leaders[seat] for r in each(held & player.leader_regions))
    return possible(state, content, actor, action_of(state, content, region))


def can_activate(
    state: State,
    content: Content,
    seat: Seat,
    host: int,
    module: int,
    owed: Goods = NOTHING,
    depth: int = 0,
) -> bool:
    """Whether a player can activate a module on a station, or in the market for no host."""
    data, moon = content.modules[module], state.fittings[module].moon
    works = host == NONE or state.players[host].works(module)
    if not works or not content.allows(MODULES, module, seat):
        return False
    if data.slot == Slot.OUTPUT and moon != NONE:
        return True
    if data.slot == Slot.INPUT:
        if moon == NONE:
            return False
        goods = content.moons[moon].goods
        if not content.moons[moon].choice:
            owed += goods
        elif not any(can_pay(state, content, seat, owed + unit(r)) for r in each(kinds(goods))):
            return False
        if not can_pay(state, content, seat, owed):
            return False
    actor = Actor(seat=seat, subject=host, owed=owed, depth=depth)
    return possible(state, content, actor, data.effect)


def is_exposed(state: State, content: Content, host: int, module: int, rows: int) -> bool:
    """Whether a card may pick a module. Of the science row, only the Reactor can be picked."""
    data = content.modules[module]
    if not has(rows, data.row) or (data.row == Track.SCIENCE and not data.core):
        return False
    return host != content.unity_seat and not state.players[host].borrowed.has(module)


def can_use_station(state: State, content: Content, seat: Seat, host: int, rows: int) -> bool:
    return any(
        is_exposed(state, content, host, module, rows)
        and can_activate(state, content, seat, host, module, depth=1)
        for module in state.players[host].modules
    )


def hosts(state: State, content: Content, seat: Seat, rows: int) -> int:
    """The opponents on whose stations a player could activate a module of some rows."""
    return sum(
        bit(host)
        for host in content.each_seat()
        if host != seat and can_use_station(state, content, seat, host, rows)
    )


def returning_ships(state: State, seat: Seat) -> int:
    player = state.players[seat]
    return player.afloat | player.at[BARGE] if state.returning and seat == state.active else 0


def borrowers(state: State, seat: Seat, ship: int) -> int:
    return returning_ships(state, seat) & (EVERY_SHIP if ship == NONE else bit(ship))


def lure_targets(state: State, content: Content, seat: Seat, owed: Goods = NOTHING) -> int:
    bases = 0
    for base in each(state.kinds[Kind.BASE] & ~occupied(state)):
        actor = Actor(seat=seat, region=base, owed=owed, depth=1)
        bases |= possible(state, content, actor, action_of(state, content, base)) * bit(base)
    return bases


def moon_sources(state: State, source: int) -> int:
    return state.kinds[Kind.PLANET if source == Source.PLANET else Kind.NEBULA]


def word_possible(state: State, content: Content, actor: Actor, effect: Effect) -> bool:
    seat, player = actor.seat, state.players[actor.seat]
    match effect.verb:
        case Verb.PAY:
            if not can_pay(state, content, seat, effect.price + actor.owed, actor.extra):
                return False
            return possible(state, content, actor, effect.then)
        case Verb.SPEND_MARKS:
            return player.marks >= effect.amount and possible(state, content, actor, effect.then)
        case Verb.EITHER | Verb.FIRST_OF:
            return any(possible(state, content, actor, effect.branch(n)) for n in range(BRANCHES))
        case Verb.MAY:
            return possible(state, content, actor, effect.then)
        case Verb.WHEN | Verb.SPEND_COUNTERS | Verb.CHARGES | Verb.ONCE_PER_GAME | Verb.CHANCE:
            script = branch_of(state, content, effect, seat, actor.region)
            if possible(state, content, actor, script):
                return True
            return effect.verb == Verb.CHANCE and possible(state, content, actor, effect.otherwise)
        case Verb.SALVAGE_CARDS:
            return any(salvageable(content, card) for card in state.tactics_discards)
        case Verb.TRADE_CARD:
            return has(player.timings, effect.timing)
        case Verb.REDIRECT_STEP:
            return other_tracks(state, content, seat) != 0
        case Verb.COPY_STEP:
            track = actor.subject
            return 0 <= track < TRACKS and below_top(player, content, bit(track)) != 0
        case Verb.DISCOVER:
            return state.token_piles[effect.pile] != 0
        case Verb.BOXED_SUPREMACY_TOKEN:
            return state.boxed_supremacy != 0
    return _module_word(state, content, actor, effect)


def _module_word(state: State, content: Content, actor: Actor, effect: Effect) -> bool:
    seat, player = actor.seat, state.players[actor.seat]
    match effect.verb:
        case Verb.BUY_MODULE | Verb.FIELD:
            return any(
                can_pay(state, content, seat, price + actor.owed, actor.extra)
                for _, price in on_sale(state, content, seat, rows_sold(player, effect))
            )
        case Verb.GAIN_MODULE:
            return any(True for _ in on_sale(state, content, seat, effect.tracks))
        case Verb.TOP_MODULE:
            return stocked_decks(state, effect.tracks) != 0
        case Verb.GAIN_RESERVED:
            return len(player.reserved) > 0
        case Verb.ACTIVATE | Verb.OVERLOAD | Verb.BORROW | Verb.ACTIVATE_REPAIRED:
            return actor.depth > 0 or _can_activate_by(state, content, actor, effect)
        case Verb.DAMAGE_MODULE | Verb.INFEST:
            return damageable(state, content, seat)
        case Verb.REPAIR_SHIPS:
            return player.at[SCRAPYARD] != 0
    return _map_word(state, content, actor, effect)


def _can_activate_by(state: State, content: Content, actor: Actor, effect: Effect) -> bool:
    seat, module = actor.seat, actor.subject
    if effect.verb == Verb.ACTIVATE_REPAIRED:
        if not 0 <= module < len(content.modules) or module == content.cores[Track.SCIENCE]:
            return False
        own = state.players[seat].modules.has(module)
        return own and can_activate(state, content, seat, seat, module, depth=1)
    if effect.verb == Verb.BORROW and not borrowers(state, seat, actor.ship):
        return False
    if effect.verb == Verb.BORROW or effect.source == Source.RIVAL_STATION:
        return hosts(state, content, seat, effect.tracks) != 0
    if effect.source == Source.MARKET:
        return any(
            can_activate(state, content, seat, NONE, offered, depth=1)
            for offered, _ in on_sale(state, content, seat, effect.tracks)
        )
    return can_use_station(state, content, seat, seat, effect.tracks)


def _map_word(state: State, content: Content, actor: Actor, effect: Effect) -> bool:
    seat, player = actor.seat, state.players[actor.seat]
    ships = ships_from(player, effect.source, actor.region, actor.ship)
    match effect.verb:
        case Verb.BUILD:
            return buildable(state, content, seat, effect.free, actor.owed, actor.extra) != 0
        case Verb.UPGRADE:
            return usable_upgrades(state, content, seat, player.set_aside) != 0
        case Verb.BOXED_UPGRADE:
            return usable_upgrades(state, content, seat, state.boxed_upgrades) != 0
        case Verb.DAMAGE_SHIP:
            return ships != 0
        case Verb.MOVE_SHIP:
            return any(destinations(state, content, seat, ship, effect) for ship in each(ships))
        case Verb.SWAP_SHIPS:
            return any(swap_partners(state, content, seat, ship, effect) for ship in each(ships))
        case Verb.UNLIMITED_RANGE:
            return player.afloat | player.at[BAY] != 0
        case Verb.SCATTER:
            return with_ships(state) != 0
        case Verb.CLAIM_MOON:
            if effect.source == Source.DISCARDS:
                return any(state.moon_discards)
            return with_moons(state, moon_sources(state, effect.source)) != 0
        case Verb.DISCARD_MOON:
            return moons_owned(state, player) > 0
        case Verb.DEVELOP:
            sites = development_sites(state, content, seat, actor.recruits, actor.owed, actor.extra)
            return sites != 0
        case Verb.READY_DEVELOPMENT:
            return with_cards(state, player, True) != 0
        case Verb.DISABLE_DEVELOPMENT:
            return player.developments != 0
        case Verb.PLACE_HAB:
            return can_place_hab(state, content, seat, actor.region)
        case Verb.RECRUIT:
            return player.leader_regions != 0
        case Verb.MOVE_LEADER:
            return player.leader_regions & content.around(state.open) != 0
        case Verb.EXILE_LEADER:
            return player.leaders > 0
    return _raider_word(state, content, actor, effect)


def _raider_word(state: State, content: Content, actor: Actor, effect: Effect) -> bool:
    seat, player, rank = actor.seat, state.players[actor.seat], actor.subject
    match effect.verb:
        case Verb.FORESEE | Verb.ORDER_EVENTS:
            return len(state.event_deck) > 0
        case Verb.RESCORE:
            return state.in_event
        case Verb.MOVE_RAIDER:
            return movable_raiders(state, content, effect) != 0
        case Verb.LURE_RAIDER:
            if not state.raided or actor.depth:
                return state.raided != 0
            return lure_targets(state, content, seat, actor.owed) != 0
        case Verb.PICK_STRIKER:
            return strikers(state, content, True) != 0
        case Verb.COMMANDEER:
            return commandeerable(state, content, seat, effect.amount) != 0
        case Verb.TAKE_CARRIED if 0 <= rank < RANKS:
            return state.raiders[rank].hornets + len(state.raiders[rank].modules) > 0
        case Verb.RESCUE | Verb.TAKE_CARRIED:
            return 0 <= rank < RANKS
        case Verb.SCRAPYARD_JOINS:
            return wrecks_to_join(state, content, seat) != 0
        case Verb.END_BATTLE | Verb.TRUCE | Verb.TRIBUTE | Verb.WITHDRAW:
            return battle_goes_on(state, content)
        case Verb.GIFT:
            if not battle_goes_on(state, content):
                return False
            others = sides_in(state, content, state.region) & ~bit(seat) & ~bit(RAIDER_SIDE)
            return player.resources - total(actor.owed) >= others.bit_count()
        case Verb.EVACUATE:
            return havens(state, content, seat, effect) != 0
        case Verb.ADD_RESULT:
            return state.battle.rolled and fighting_ships(state, content, seat) != 0
        case Verb.JAM:
            return state.battle.rolled and battle_goes_on(state, content)
        case Verb.CLEANSE:
            return is_restorable(state, actor.region, Kind.STAR)
        case Verb.RESTORE_SHRINE:
            if not is_restorable(state, actor.region, Kind.SHRINE):
                return False
            return player.leaders + actor.recruits > 0 and shrine_tracks(player, effect.tracks) != 0
        case Verb.SWAMP_ROLL:
            busy = state.battle.on or state.battle.rolled
            return actor.ship != NONE and seat == state.active and state.region != NONE and not busy
    return True
