"""What each legal move costs and does, in the present position."""

from collections.abc import Iterator

from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.content import Content
from meeplegym.envs.andromedas_edge.glossary import card
from meeplegym.envs.andromedas_edge.goods import NOTHING, describe, unit
from meeplegym.envs.andromedas_edge.keywords import Verb
from meeplegym.envs.andromedas_edge.names import (
    BARGE,
    RANK_OF,
    SCRAPYARD,
    SHIPS_OF,
    SUPPLY,
    Hull,
    Kind,
    Slot,
)
from meeplegym.envs.andromedas_edge.prompts import GIVING_UP, TABLE_OF, script_words
from meeplegym.envs.andromedas_edge.rules.battles import reaches_battle
from meeplegym.envs.andromedas_edge.rules.developments import (
    development_price,
    development_vp,
    planet_at,
)
from meeplegym.envs.andromedas_edge.rules.dice import dice_of, fighting_ships, targeting_of
from meeplegym.envs.andromedas_edge.rules.launch import launch_reach
from meeplegym.envs.andromedas_edge.rules.leaders import bonus_goods
from meeplegym.envs.andromedas_edge.rules.market import module_price
from meeplegym.envs.andromedas_edge.rules.moons import WithMoon, shared_vp
from meeplegym.envs.andromedas_edge.rules.movement import jump_price, picked_ship
from meeplegym.envs.andromedas_edge.rules.possible import action_of
from meeplegym.envs.andromedas_edge.rules.raiders import figures_in, raider_of
from meeplegym.envs.andromedas_edge.rules.ships import has_free_shield, ship_price
from meeplegym.envs.andromedas_edge.rules.strikes import in_range
from meeplegym.envs.andromedas_edge.rules.tactics import (
    asks_again,
    first_ability,
    is_drained,
    usable_abilities,
)
from meeplegym.envs.andromedas_edge.rules.tracks import space_of
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, Player, State
from meeplegym.envs.andromedas_edge.tables import MOONS, PLANETS, RAIDERS, SITES
from meeplegym.envs.andromedas_edge.view import raider_name, values_words
from meeplegym.envs.core.bits import bit, each, has, with_member
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.presentation import MoveWords
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import Seat, rivals
from meeplegym.envs.core.wording import counted, joined, words
from meeplegym.envs.runtime.setup import Setup

_LAUNCH, _ACTIVATE, _FREE = "Launch", "Activate a module", "Free actions"
_QUIET, _CONTESTED = "No battle in sight", "Expect a battle"
GROUPS = _LAUNCH, _ACTIVATE, _FREE, _QUIET, _CONTESTED
_FREE_WINDOWS = (Op.TURN, Op.STATION, Op.FREE_ACTIONS)
_SPENT_FOR_GOOD = (Act.CARD, Act.MOON, Act.TOKEN, Act.STING, Act.DEVELOPMENT, Act.ABANDON)
_HARMS = {
    Op.DAMAGE_MODULE: "It stops working until it is repaired, and costs VP at events and the end.",
    Op.INFEST: "It stops working until it is repaired, and costs VP at events and the end.",
    Op.DISCARD_MOON: "Its moon is discarded.",
    Op.INSERT: "The two then share a slot for a moon.",
    Op.SHARE_MOON: "",
}
"""Questions that pick a module for something other than its text."""

Words = tuple[str, str]
"""A cost and an effect."""


def move(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    frame, group, row = state.frames.top, "", None
    if frame.op in _FREE_WINDOWS and act not in (Act.PASS, Act.RETURN):
        launches = act in (Act.LAUNCH, Act.RECALL)
        group = _LAUNCH if launches else _ACTIVATE if act == Act.MODULE else _FREE
    if frame.op == Op.DESTINATION and act == Act.REGION:
        group = _CONTESTED if any(_dangers(state, setup, frame.seat, item)) else _QUIET
    if act == Act.RAIDER:
        row = RAIDERS, state.raiders[RANK_OF[item]].card
    cost, effect = _words(state, setup, frame, act, item)
    return MoveWords(
        cost=cost,
        effect=" ".join(effect.split()),
        group=group,
        for_good=act in _SPENT_FOR_GOOD,
        last=act in (Act.PASS, Act.RETURN),
        card=row,
    )


def _words(state: State, setup: Setup, frame: Frame, act: int, item: int) -> Words:
    content: Content = setup.content
    seat, player = frame.seat, state.players[frame.seat]
    match act:
        case Act.LAUNCH:
            return "", f"It has {values_words(player.hulls[item])}. You pick the region next."
        case Act.RETURN:
            held = counted((player.afloat | player.at[BARGE]).bit_count(), "ship")
            return "", f"You have {held} to place on modules. All your ships then come home."
        case Act.REGION:
            return _region(state, setup, frame, item)
        case Act.SHIP | Act.TRANSPORT:
            return _ship(state, content, frame, picked_ship(player, act, item))
        case Act.BUILD:
            price = (
                NOTHING if content.effects[frame.node].free else ship_price(player, content, item)
            )
            return describe(price), f"It has {values_words(player.hulls[item])}."
        case Act.CARD if frame.op in GIVING_UP:
            return "", "Its text is not carried out."
        case Act.CARD:
            drained = "1 energy or 1 VP, for Energy Drain" * is_drained(state, content, seat)
            return drained, _rules(setup, act, item)
        case Act.MODULE:
            return _module(state, setup, frame, item)
        case Act.TOKEN | Act.DEVELOPMENT | Act.FACTION:
            return "", _rules(setup, act, item)
        case Act.UPGRADE:
            tile = content.upgrades[item]
            values = f"Your {words(Hull(tile.ship))} then has {values_words(tile.values)}."
            built = "You build one for free." * bool(player.at[SUPPLY] & SHIPS_OF[tile.ship])
            return "", f"{values} {built} {_rules(setup, act, item)}"
        case Act.MOON if frame.op == Op.PAY:
            return "", "You abandon it, and pay with what it gives."
        case Act.MOON if frame.op in (*_FREE_WINDOWS, Op.MAKE_ROOM):
            return "", "You then choose whether to abandon it or slot it."
        case Act.ABANDON if not state.acts_freely(seat):
            return "", "Outside your own turn it gives nothing."
        case Act.ABANDON:
            return "", f"You take what it shows: {setup.pack[MOONS][WithMoon.of(frame).moon].name}."
        case Act.SHARE:
            return "", "It pays out when you activate both in one return. You pick the pair next."
        case Act.RECRUIT:
            return "", "A leader of yours comes to your station, to be spent on developing planets."
        case Act.OPERATIONS if frame.op == Op.USE_MOON:
            return (
                "",
                f"It can pay out whenever you lose a battle. {_replaces(player.operations_moon)}",
            )
        case Act.TRACK if frame.op in (Op.ADVANCE, Op.REDIRECT, Op.ENSHRINE):
            return "", _steps(setup, player, item, max(1, Counted.of(frame).count))
        case Act.TRACK if frame.op == Op.RESCORE:
            return "", f"You score {max(0, space_of(player, content, item).vp - player.broken)} VP."
        case Act.ABILITY if not asks_again(state, content, frame, item):
            hook = dict(usable_abilities(state, content, seat, first_ability(frame)))[item]
            return "", script_words(setup, content.effects[hook.node].then)
        case Act.RAIDER if frame.op == Op.REWARD:
            return "", script_words(setup, raider_of(state, content, item).reward)
        case Act.RAIDER:
            return "", f"It has {values_words(raider_of(state, content, item).values)}."
        case Act.DICE:
            ships = fighting_ships(state, content, seat)
            dice = dice_of(state, content, seat, ships, state.region) + item + 1
            aim = targeting_of(state, content, seat, ships)
            return (
                f"{item + 1} energy",
                f"You roll {counted(dice, 'die', 'dice')} with targeting {aim}.",
            )
        case Act.STING:
            return "", f"It adds a {content.sting_result} to your roll."
    return "", ""


def _rules(setup: Setup, act: int, item: int) -> str:
    table = TABLE_OF[act]
    return card(setup, table, setup.pack[table][item]).rules


def _replaces(moon: int) -> str:
    return "The moon that is there now is discarded." * (moon != NONE)


def _steps(setup: Setup, player: Player, track: int, steps: int) -> str:
    spaces = list(setup.content.tracks[track])[player.tracks[track] :][: steps + 1]
    gains = (script_words(setup, space.effect) for space in spaces[1:] if space.effect)
    return f"Your marker goes from {spaces[0].vp} to {spaces[-1].vp} VP. {' '.join(gains)}"


def _module(state: State, setup: Setup, frame: Frame, module: int) -> Words:
    content: Content = setup.content
    data, fitting, rules = (
        content.modules[module],
        state.fittings[module],
        _rules(setup, Act.MODULE, module),
    )
    match frame.op:
        case Op.BUY | Op.BUY_ANOTHER | Op.GAIN_MODULE | Op.GAIN_RESERVED | Op.TAKE_CARRIED:
            buys = frame.op in (Op.BUY, Op.BUY_ANOTHER)
            price = describe(module_price(state, content, frame.seat, module)) if buys else ""
            damaged = "It arrives damaged." * data.damaged
            heading = "When activated:" * bool(data.effect)
            return (
                price,
                f"{damaged} {heading} {rules} Gaining it advances you on {words(data.row)}.",
            )
        case Op.USE_MOON:
            return "", f"{rules} {_replaces(fitting.moon)}"
        case Op.REPAIR:
            return "", f"It works again, and reads: {rules}"
        case Op.SHARE_MOON if WithMoon.of(frame).moon != NONE:
            vp = shared_vp(state, content, module)
            pays = "It pays out when you activate both of its neighbours."
            return "", f"You score {vp} VP. {pays} {_replaces(fitting.shared)}"
    if frame.op in _HARMS:
        return "", _HARMS[frame.op]
    if fitting.moon == NONE:
        return "", rules
    moon = setup.pack[MOONS][fitting.moon].name
    text = script_words(setup, data.effect) if data.effect else ""
    return (moon, text) if data.slot == Slot.INPUT else ("", f"{text} Its moon gives: {moon}.")


def _ship(state: State, content: Content, frame: Frame, ship: int) -> Words:
    player = state.players[frame.seat]
    if frame.op == Op.ESCALATE:
        jumps = not reaches_battle(state, content, player, ship)
        ships = with_member(player.at[state.region], ship)
        dice = counted(dice_of(state, content, frame.seat, ships, state.region), "die", "dice")
        aim = targeting_of(state, content, frame.seat, ships)
        effect = f"You then have {dice} and targeting {aim}. If you lose, it takes damage."
        return _jump(player, ship) * jumps, effect
    if frame.op == Op.REPAIR and player.places[ship] == SCRAPYARD:
        return "", "It goes to the Repair Barge, and can activate a module when you return."
    if frame.op == Op.REPAIR:
        return "", "Its shields lose 1 damage."
    if frame.op == Op.DAMAGE_SHIP:
        return "", "Its shields take the hit." if has_free_shield(
            player, ship
        ) else "It is wrecked."
    return "", ""


def _jump(player: Player, ship: int) -> str:
    return f"{describe(jump_price(player, ship))}, to Jump" * bool(jump_price(player, ship))


def _region(state: State, setup: Setup, frame: Frame, region: int) -> Words:
    content: Content = setup.content
    seat, space = frame.seat, state.regions[region]
    if frame.op == Op.DEVELOP and has(state.inert, region):
        return "", "Your development there counts again."
    if frame.op == Op.DEVELOP:
        planet, price = (
            planet_at(state, content, region),
            development_price(state, content, seat, region),
        )
        cost = f"your transport there, {counted(planet.leaders, 'leader')}, {describe(price)}"
        vp = development_vp(state, content, region)
        return (
            cost,
            f"You score {vp} VP, advance on {words(planet.track)} and take a development card.",
        )
    if frame.op == Op.REPAIR:
        return "", "It can be developed again."
    if frame.op == Op.CLAIM_MOON:
        return "", f"Its moon: {setup.pack[MOONS][space.moon].name}."
    if frame.op == Op.MOVE_RAIDER and content.effects[frame.node].verb == Verb.LURE_RAIDER:
        return "", script_words(setup, action_of(state, content, region))
    if frame.op != Op.DESTINATION:
        return "", ""
    jumps = has(launch_reach(state, content, seat, frame.ship)[1], region)
    said = [*_gains(state, setup, seat, region), *_dangers(state, setup, seat, region)]
    return _jump(state.players[seat], frame.ship) * jumps, " ".join(said)


def _gains(state: State, setup: Setup, seat: Seat, region: int) -> Iterator[str]:
    space, pack = state.regions[region], setup.pack
    if space.moon != NONE:
        yield f"Claim a moon: {pack[MOONS][space.moon].name}."
    elif space.kind == Kind.PLANET:
        yield f"Gain {describe(unit(pack[PLANETS][space.tile].resource))}."
    if space.kind != Kind.PLANET:
        yield in_words(pack[SITES][space.tile].action, pack)
    if space.leaders[seat]:
        yield f"You can recruit {counted(space.leaders[seat], 'leader')}."
    if has(state.with_bonus, region):
        yield f"You can collect {describe(bonus_goods(state, bit(region)))}."


def _dangers(state: State, setup: Setup, seat: Seat, region: int) -> Iterator[str]:
    content: Content = setup.content
    foes = [setup.seat_names[s] for s in rivals(seat, content.seats) if state.players[s].at[region]]
    foes += {raider_name(state, setup, figure) for figure in each(figures_in(state, bit(region)))}
    if foes:
        yield f"Expect a battle with {joined(foes)}."
    if not has(state.raided, region):
        near = (
            raider_name(state, setup, figure) for figure in each(in_range(state, content, region))
        )
        if names := list(dict.fromkeys(near)):
            yield f"Expect a strike by {joined(names, 'or')}."
