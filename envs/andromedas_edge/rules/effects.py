"""Carries out scripts, a word at a time."""

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import EVERYWHERE
from meeplegym.envs.andromedas_edge.content import BRANCHES, Content, Effect
from meeplegym.envs.andromedas_edge.names import (
    DIE_FACES,
    EVERY_RESOURCE,
    EVERY_ROW,
    EVERY_SHIP,
    MAX_STOCK,
    PERKS,
    Source,
    Trigger,
)
from meeplegym.envs.andromedas_edge.rules.battles import roll_at_swamp
from meeplegym.envs.andromedas_edge.rules.developments import place_hab
from meeplegym.envs.andromedas_edge.rules.dice import add_result, fighting_ships, jam
from meeplegym.envs.andromedas_edge.rules.event_cards import advance_event, look_at_events
from meeplegym.envs.andromedas_edge.rules.hands import draw, hand_limit, salvage
from meeplegym.envs.andromedas_edge.rules.leaders import (
    free_captives,
    place_bonus,
    place_leader,
    random_nebula,
)
from meeplegym.envs.andromedas_edge.rules.market import reserve_modules, rows_sold, stocked_decks
from meeplegym.envs.andromedas_edge.rules.movement import movers, ships_from, swappers
from meeplegym.envs.andromedas_edge.rules.payment import pay
from meeplegym.envs.andromedas_edge.rules.perks import fire, grant, in_turn_order, install
from meeplegym.envs.andromedas_edge.rules.possible import (
    Actor,
    moon_sources,
    possible,
    word_possible,
)
from meeplegym.envs.andromedas_edge.rules.queries import value_of
from meeplegym.envs.andromedas_edge.rules.raiders import (
    commandeerable,
    gain_sting,
    movable_raiders,
    summon,
    take_carried,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import gain, score
from meeplegym.envs.andromedas_edge.rules.shockwaves import cleanse
from meeplegym.envs.andromedas_edge.rules.tracks import discover, keep_token, other_tracks
from meeplegym.envs.andromedas_edge.state import Frame, Op, State
from meeplegym.envs.andromedas_edge.vocabulary import Verb
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.intrinsics import lowest_bit
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT

MOST_WORDS_A_TURN = 700
"""Scripts that set each other off without end fall silent after this many words."""


@steps.does(Op.EFFECT)
def carry_out(state: State, content: Content, frame: Frame) -> None:
    actor, waiting = Actor(), len(state.frames)
    actor.become(frame.seat, frame.region, frame.ship, frame.subject)
    while frame.node != NO_EFFECT:
        if state.words_run >= MOST_WORDS_A_TURN:
            state.emit(events.CUT_SHORT, frame.seat)
            return
        effect = content.effects[frame.node]
        state.words_run += 1
        if effect.verb < PERKS:
            grant(state.players[frame.seat], effect)
        elif effect.verb <= Verb.ANYTHING:
            amount = _amount(state, content, frame, effect)
            gain(state, content, frame.seat, effect.verb - Verb.ENERGY, amount)
        elif word_possible(state, content, actor, effect):
            _word(state, content, frame, effect)
        frame.node = effect.following
        if len(state.frames) > waiting:
            _go_on(state, frame, effect.following)
            return


def _amount(state: State, content: Content, frame: Frame, effect: Effect) -> int:
    return value_of(state, content, effect.amount, frame.seat, frame.region)


def _go_on(state: State, frame: Frame, node: int) -> None:
    state.run(frame.seat, node, frame.region, frame.ship, frame.subject)


def _ask(state: State, frame: Frame, op: Op, item: int = 0, among: int = 0) -> None:
    state.then(op, frame.seat, item, among, frame.region, frame.ship, frame.node, frame.subject)


def _repeat(state: State, frame: Frame, op: Op, times: int, among: int = 0) -> None:
    if times:
        _ask(state, frame, op, times, among)


def _word(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    amount = _amount(state, content, frame, effect)
    if effect.verb < Verb.EXOTECH:
        _plain_word(state, content, frame, effect, amount)
    elif effect.verb < Verb.BUY_MODULE:
        _card_word(state, content, frame, effect, amount)
    elif effect.verb < Verb.BUILD:
        _module_word(state, content, frame, effect, amount)
    elif effect.verb < Verb.ADVANCE_EVENT:
        _map_word(state, content, frame, effect, amount)
    elif effect.verb < Verb.SCRAPYARD_JOINS:
        _raider_word(state, content, frame, effect, amount)
    else:
        _battle_word(state, content, frame, effect, amount)


def _plain_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    match effect.verb:
        case Verb.ONE_OF:
            _ask(state, frame, Op.GAIN, 1, effect.resources)
        case Verb.VP:
            score(state, content, seat, amount)
        case Verb.LOSE_VP:
            score(state, content, seat, -amount)
        case Verb.LOSE:
            _repeat(state, frame, Op.LOSE, amount, effect.resources or EVERY_RESOURCE)
        case Verb.PAY:
            pay(state, content, seat, effect.price)
            _go_on(state, frame, effect.then)
        case Verb.MARK:
            player.marks = max(player.marks, min(effect.most, player.marks + amount))
        case Verb.SPEND_MARKS:
            player.marks -= amount
            _go_on(state, frame, effect.then)
        case Verb.EITHER:
            _ask(state, frame, Op.EITHER)
        case Verb.FIRST_OF:
            _go_on(state, frame, effect.branch(lowest_bit(_open_branches(state, content, frame))))
        case Verb.MAY:
            _ask(state, frame, Op.MAY)
        case Verb.WHEN:
            holds = value_of(state, content, effect.condition, seat, frame.region)
            _go_on(state, frame, effect.then if holds else effect.otherwise)
        case Verb.EVERYONE | Verb.OPPONENTS | Verb.RIVALS:
            for other in in_turn_order(state, content):
                if _affects(state, content, frame, effect, other):
                    state.run(other, effect.then, frame.region)
        case Verb.ON | Verb.ABILITY:
            install(state, content, seat, frame.node)


def _affects(state: State, content: Content, frame: Frame, effect: Effect, other: int) -> bool:
    if other == content.unity_seat and state.in_event:
        return False
    if effect.verb == Verb.RIVALS and not ships_from(
        state.players[other], Source.THIS_REGION, frame.region
    ):
        return False
    return effect.verb == Verb.EVERYONE or other != frame.seat


def _open_branches(state: State, content: Content, frame: Frame) -> int:
    effect, actor = content.effects[frame.node], Actor()
    actor.become(frame.seat, frame.region, frame.ship, frame.subject)
    return sum(bit(n) for n in range(BRANCHES) if possible(state, content, actor, effect.branch(n)))


@steps.offers(Op.EITHER)
def offer_branches(state: State, content: Content, frame: Frame) -> None:
    state.offer_all(Act.OPTION, _open_branches(state, content, frame))


@steps.takes(Op.EITHER)
def take_branch(state: State, content: Content, frame: Frame, act: Act, branch: int) -> None:
    _go_on(state, frame, content.effects[frame.node].branch(branch))


@steps.offers(Op.MAY)
def offer_choice(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    state.offer(Act.OPTION)


@steps.takes(Op.MAY)
def accept(state: State, content: Content, frame: Frame, act: Act, item: int) -> None:
    if act != Act.PASS:
        _go_on(state, frame, content.effects[frame.node].then)


def _card_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    match effect.verb:
        case Verb.EXOTECH:
            draw(state, content, seat, amount, exotech=True)
        case Verb.FILL_HAND:
            draw(state, content, seat, hand_limit(player, content) - len(player.hand))
        case Verb.SALVAGE_CARDS:
            for _ in range(amount):
                salvage(state, content, seat)
        case Verb.REDRAW:
            _ask(state, frame, Op.REDRAW)
        case Verb.TRADE_CARD:
            _ask(state, frame, Op.TRADE_CARD)
        case Verb.ADVANCE:
            _ask(state, frame, Op.ADVANCE, amount, effect.tracks)
        case Verb.REDIRECT_STEP:
            _ask(state, frame, Op.REDIRECT, among=other_tracks(state, content, seat))
        case Verb.COPY_STEP:
            state.then(Op.STEP, seat, frame.subject)
        case Verb.DISCOVER:
            discover(state, content, seat, effect.pile)
        case Verb.SUPREMACY_TOKEN:
            token = state.supremacy_spaces[amount - 1]
            state.supremacy_spaces[amount - 1] = NONE
            if token == NONE:
                _go_on(state, frame, effect.otherwise)
            else:
                keep_token(state, content, seat, token)
        case Verb.BOXED_SUPREMACY_TOKEN:
            _ask(state, frame, Op.BOXED_TOKEN)


def _module_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat, rows = frame.seat, effect.tracks
    match effect.verb:
        case Verb.BUY_MODULE | Verb.FIELD:
            _ask(state, frame, Op.BUY, among=rows_sold(state.players[seat], effect))
        case Verb.GAIN_MODULE:
            _ask(state, frame, Op.GAIN_MODULE, among=rows)
        case Verb.TOP_MODULE:
            _ask(state, frame, Op.TOP_MODULE, among=stocked_decks(state, rows))
        case Verb.FLUSH_MARKET:
            _ask(state, frame, Op.FLUSH, among=EVERY_ROW)
        case Verb.RESERVE_MODULES:
            reserve_modules(state, seat, effect.row, amount)
        case Verb.GAIN_RESERVED:
            _ask(state, frame, Op.GAIN_RESERVED)
        case Verb.ACTIVATE if effect.source == Source.MARKET:
            _ask(state, frame, Op.MARKET_MODULE, among=rows)
        case Verb.ACTIVATE if effect.source == Source.RIVAL_STATION:
            _ask(state, frame, Op.PICK_HOST, among=rows)
        case Verb.ACTIVATE | Verb.OVERLOAD:
            state.then(Op.PICK_MODULE, seat, among=rows, node=frame.node, subject=seat)
        case Verb.ACTIVATE_REPAIRED:
            state.then(Op.ACTIVATE, seat, frame.subject, subject=seat)
        case Verb.BORROW:
            _ask(state, frame, Op.BORROWER, among=rows)
        case Verb.POWER_SCIENCE:
            host = frame.subject if 0 <= frame.subject < content.players else seat
            fire(state, content, seat, Trigger.REACTOR_ACTIVATION)
            state.then(Op.POWER, seat, subject=host)
        case Verb.DAMAGE_MODULE:
            _ask(state, frame, Op.DAMAGE_MODULE)
        case Verb.INFEST:
            state.infestation_roll = amount
            _ask(state, frame, Op.INFEST)
        case Verb.REPAIR:
            _repeat(state, frame, Op.REPAIR, amount)
        case Verb.REPAIR_SHIPS:
            _repeat(state, frame, Op.REPAIR_SHIP, amount)


def _bonus_regions(state: State, content: Content, source: int) -> int:
    if source != Source.NEW_PLANET_AND_NEIGHBOURS:
        return moon_sources(state, source)
    planet = state.event_planet
    return 0 if planet == NONE else (content.neighbours[planet] | bit(planet)) & state.open


def _map_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    ships = ships_from(player, effect.source, frame.region, frame.ship)
    match effect.verb:
        case Verb.BUILD:
            _ask(state, frame, Op.BUILD)
        case Verb.UPGRADE:
            _ask(state, frame, Op.UPGRADE, among=player.set_aside)
        case Verb.BOXED_UPGRADE:
            _ask(state, frame, Op.UPGRADE, among=state.boxed_upgrades)
        case Verb.DAMAGE_SHIP:
            _ask(state, frame, Op.DAMAGE_SHIP, among=ships)
        case Verb.MOVE_SHIP:
            _ask(state, frame, Op.PICK_MOVER, among=movers(state, content, seat, ships, effect))
        case Verb.SWAP_SHIPS:
            _ask(state, frame, Op.SWAP, among=swappers(state, content, seat, ships, effect))
        case Verb.UNLIMITED_RANGE:
            _ask(state, frame, Op.UNLIMITED_RANGE, among=EVERY_SHIP)
        case Verb.SCATTER:
            held = 0
            for other in state.players:
                held |= other.regions
            _ask(state, frame, Op.SCATTER, among=held)
        case Verb.CLAIM_MOON if effect.source == Source.DISCARDS:
            _ask(state, frame, Op.DISCARDED_MOON)
        case Verb.CLAIM_MOON:
            _ask(state, frame, Op.CLAIM_MOON, among=moon_sources(state, effect.source))
        case Verb.DISCARD_MOON:
            _ask(state, frame, Op.DISCARD_MOON)
        case Verb.DEVELOP:
            _ask(state, frame, Op.DEVELOP)
        case Verb.READY_DEVELOPMENT:
            _ask(state, frame, Op.READY)
        case Verb.DISABLE_DEVELOPMENT:
            _ask(state, frame, Op.DISABLE)
        case Verb.BLIGHT:
            _ask(state, frame, Op.BLIGHT, amount)
        case Verb.PLACE_HAB:
            place_hab(state, content, seat, frame.region)
        case Verb.PLACE_BONUS:
            place_bonus(state, _bonus_regions(state, content, effect.source), effect.resource)
        case Verb.RECRUIT:
            _ask(state, frame, Op.RECRUIT, amount, EVERYWHERE)
        case Verb.MOVE_LEADER:
            _ask(state, frame, Op.PICK_LEADER, among=content.around(state.open))
        case Verb.EXILE_LEADER:
            player.leaders -= 1
            place_leader(state, seat, random_nebula(state))


def _raider_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat = frame.seat
    match effect.verb:
        case Verb.ADVANCE_EVENT:
            advance_event(state, content, amount)
        case Verb.FORESEE:
            look_at_events(state, seat, Op.FORESEE, 2)
        case Verb.ORDER_EVENTS:
            look_at_events(state, seat, Op.ORDER_EVENTS, amount)
        case Verb.RESCORE:
            _ask(state, frame, Op.RESCORE)
        case Verb.SUMMON:
            summon(state, content, amount)
        case Verb.RAIDER_TARGETING:
            state.raider_targeting = min(DIE_FACES, state.raider_targeting + amount)
        case Verb.MOVE_RAIDER | Verb.LURE_RAIDER:
            _ask(state, frame, Op.PICK_RAIDER, among=movable_raiders(state, content, effect))
        case Verb.PICK_STRIKER:
            _ask(state, frame, Op.STRIKER, True)
        case Verb.COMMANDEER:
            _ask(state, frame, Op.COMMANDEER, among=commandeerable(state, content, seat, amount))
        case Verb.RESCUE:
            for other in in_turn_order(state, content):
                free_captives(state, frame.subject, other, MAX_STOCK if other == seat else amount)
        case Verb.STING_TOKEN:
            gain_sting(state, seat)
        case Verb.TAKE_CARRIED:
            take_carried(state, content, seat, frame.subject)


def _battle_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat = frame.seat
    match effect.verb:
        case Verb.SCRAPYARD_JOINS:
            _ask(state, frame, Op.SCRAPYARD_JOINS)
        case Verb.END_BATTLE:
            state.battle.on = False
        case Verb.TRUCE:
            for other in in_turn_order(state, content):
                state.then(Op.TRUCE, other)
        case Verb.TRIBUTE | Verb.GIFT:
            for other in in_turn_order(state, content):
                if other == seat or not fighting_ships(state, content, other):
                    continue
                if effect.verb == Verb.GIFT:
                    state.then(Op.GIFT, seat, among=EVERY_RESOURCE, subject=other)
                else:
                    state.then(Op.TRIBUTE, other, amount, subject=seat)
        case Verb.WITHDRAW:
            _ask(state, frame, Op.WITHDRAW)
        case Verb.EVACUATE:
            _ask(state, frame, Op.EVACUATE)
        case Verb.ADD_RESULT:
            add_result(state, seat, amount)
        case Verb.JAM:
            jam(state, seat)
        case Verb.CLEANSE:
            cleanse(state, content, seat, frame.region)
        case Verb.RESTORE_SHRINE:
            _ask(state, frame, Op.RESTORE_SHRINE, among=effect.tracks)
        case Verb.SWAMP_ROLL:
            roll_at_swamp(state, frame)
