"""Carries out scripts, a word at a time."""

from typing import Any

from meeplegym.envs.andromedas_edge import events
from meeplegym.envs.andromedas_edge.actions import Act
from meeplegym.envs.andromedas_edge.board import EVERYWHERE
from meeplegym.envs.andromedas_edge.content import Content, Effect
from meeplegym.envs.andromedas_edge.keywords import GAINS, Verb
from meeplegym.envs.andromedas_edge.names import (
    DIE_FACES,
    EVERY_RESOURCE,
    EVERY_ROW,
    EVERY_SHIP,
    MAX_STOCK,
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
from meeplegym.envs.andromedas_edge.rules.market import (
    WithModule,
    reserve_modules,
    rows_sold,
    stocked_decks,
)
from meeplegym.envs.andromedas_edge.rules.movement import movers, ships_from, swappers, with_ships
from meeplegym.envs.andromedas_edge.rules.payment import pay
from meeplegym.envs.andromedas_edge.rules.perks import fire, grant, install
from meeplegym.envs.andromedas_edge.rules.possible import (
    Actor,
    moon_sources,
    open_branches,
    word_possible,
)
from meeplegym.envs.andromedas_edge.rules.queries import branch_of, value_of
from meeplegym.envs.andromedas_edge.rules.raiders import (
    commandeerable,
    gain_sting,
    movable_raiders,
    summon,
    take_carried,
)
from meeplegym.envs.andromedas_edge.rules.registry import steps
from meeplegym.envs.andromedas_edge.rules.resources import Handover, gain, score
from meeplegym.envs.andromedas_edge.rules.shockwaves import cleanse
from meeplegym.envs.andromedas_edge.rules.station import OnStation, Reactor
from meeplegym.envs.andromedas_edge.rules.strikes import Strike
from meeplegym.envs.andromedas_edge.rules.tracks import Step, discover, keep_token, other_tracks
from meeplegym.envs.andromedas_edge.state import Counted, Frame, Op, State
from meeplegym.envs.core.bits import bit, first
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.scripts import Interpreter
from meeplegym.envs.core.seats import Seat

MOST_WORDS_A_TURN = 700
"""Scripts that set each other off without end fall silent after this many words."""


_QUESTIONS: dict[int, Op] = {
    Verb.EITHER: Op.EITHER,
    Verb.MAY: Op.MAY,
    Verb.REDRAW: Op.REDRAW,
    Verb.TRADE_CARD: Op.TRADE_CARD,
    Verb.BOXED_SUPREMACY_TOKEN: Op.BOXED_TOKEN,
    Verb.GAIN_RESERVED: Op.GAIN_RESERVED,
    Verb.DAMAGE_MODULE: Op.DAMAGE_MODULE,
    Verb.BUILD: Op.BUILD,
    Verb.DISCARD_MOON: Op.DISCARD_MOON,
    Verb.DEVELOP: Op.DEVELOP,
    Verb.READY_DEVELOPMENT: Op.READY,
    Verb.DISABLE_DEVELOPMENT: Op.DISABLE,
    Verb.RESCORE: Op.RESCORE,
    Verb.SCRAPYARD_JOINS: Op.SCRAPYARD_JOINS,
    Verb.WITHDRAW: Op.WITHDRAW,
    Verb.EVACUATE: Op.EVACUATE,
}
"""The words that do no more than put a question."""


class _Scripts(Interpreter):
    def go_on(self, state: Any, frame: Frame, node: int) -> None:
        state.run(frame.seat, node, frame.region, frame.ship, frame.subject)


scripts = _Scripts(steps, Op.EFFECT)


@steps.does(Op.EFFECT)
def carry_out(state: State, content: Content, frame: Frame) -> None:
    scripts.run(state, content, frame, _word)


def _word(state: State, content: Content, frame: Frame, effect: Effect) -> None:
    if state.words_run >= MOST_WORDS_A_TURN:
        state.emit(events.CUT_SHORT, frame.seat)
        scripts.stop(frame)
        return
    state.words_run += 1
    amount = value_of(state, content, effect.amount, frame.seat, frame.region)
    actor = Actor(seat=frame.seat, region=frame.region, ship=frame.ship, subject=frame.subject)
    if effect.is_perk:
        grant(state.players[frame.seat], effect)
    elif effect.verb in GAINS:
        gain(state, content, frame.seat, GAINS[effect.verb], amount)
    elif effect.verb in events.COMMON.effect_verbs:
        scripts.go_on(state, frame, events.COMMON.carry_out(state, effect, frame.seat, amount))
    elif word_possible(state, content, actor, effect):
        _plain_word(state, content, frame, effect, amount)


def _ask(state: State, frame: Frame, op: Op, among: int = 0, times: int = 0) -> None:
    question = Counted.of(state.carry_on(op, frame))
    question.among, question.count = among, times


def _repeat(state: State, frame: Frame, op: Op, times: int, among: int = 0) -> None:
    if times:
        _ask(state, frame, op, among, times)


def _plain_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    """This and the functions that follow each hand on the words that are not theirs."""
    seat, player = frame.seat, state.players[frame.seat]
    match effect.verb:
        case Verb.ONE_OF:
            _repeat(state, frame, Op.GAIN, 1, effect.resources)
        case Verb.VP:
            score(state, content, seat, amount)
        case Verb.LOSE_VP:
            score(state, content, seat, -amount)
        case Verb.LOSE:
            _repeat(state, frame, Op.LOSE, amount, effect.resources or EVERY_RESOURCE)
        case Verb.PAY:
            pay(state, content, seat, effect.price)
            scripts.go_on(state, frame, effect.then)
        case Verb.MARK:
            player.marks = max(player.marks, min(effect.most, player.marks + amount))
        case Verb.SPEND_MARKS:
            player.marks -= amount
            scripts.go_on(state, frame, effect.then)
        case Verb.FIRST_OF:
            scripts.go_on(state, frame, effect.branch(first(open_branches(state, content, frame))))
        case Verb.WHEN:
            scripts.go_on(state, frame, branch_of(state, content, effect, seat, frame.region))
        case Verb.EVERYONE | Verb.OPPONENTS | Verb.RIVALS:
            for other in state.in_turn_order(content):
                if _affects(state, content, frame, effect, other):
                    state.run(other, effect.then, frame.region)
        case Verb.ON | Verb.ABILITY:
            install(state, content, seat, frame.node)
        case _:
            _card_word(state, content, frame, effect, amount)


def _affects(state: State, content: Content, frame: Frame, effect: Effect, other: Seat) -> bool:
    if other == content.unity_seat and state.in_event:
        return False
    present = ships_from(state.players[other], Source.THIS_REGION, frame.region)
    if effect.verb == Verb.RIVALS and not present:
        return False
    return effect.verb == Verb.EVERYONE or other != frame.seat


scripts.add_either(Op.EITHER, Act.OPTION, open_branches)
scripts.add_may(Op.MAY, Act.PASS, Act.OPTION, yes=Act.OPTION)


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
        case Verb.ADVANCE:
            _repeat(state, frame, Op.ADVANCE, amount, effect.tracks)
        case Verb.REDIRECT_STEP:
            _ask(state, frame, Op.REDIRECT, among=other_tracks(state, content, seat))
        case Verb.COPY_STEP:
            state.then(Step(seat=seat, track=frame.subject))
        case Verb.DISCOVER:
            discover(state, content, seat, effect.pile)
        case Verb.SUPREMACY_TOKEN:
            token = state.supremacy_spaces[amount - 1]
            state.supremacy_spaces[amount - 1] = NONE
            if token == NONE:
                scripts.go_on(state, frame, effect.otherwise)
            else:
                keep_token(state, content, seat, token)
        case _:
            _module_word(state, content, frame, effect, amount)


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
        case Verb.ACTIVATE if effect.source == Source.MARKET:
            _ask(state, frame, Op.MARKET_MODULE, among=rows)
        case Verb.ACTIVATE if effect.source == Source.RIVAL_STATION:
            _ask(state, frame, Op.PICK_HOST, among=rows)
        case Verb.ACTIVATE | Verb.OVERLOAD:
            state.then(OnStation(seat=seat, among=rows, node=frame.node, host=seat))
        case Verb.ACTIVATE_REPAIRED:
            state.then(WithModule(seat=seat, module=frame.subject, host=seat))
        case Verb.BORROW:
            _ask(state, frame, Op.BORROWER, among=rows)
        case Verb.POWER_SCIENCE:
            host = Seat(frame.subject) if 0 <= frame.subject < content.players else seat
            fire(state, content, seat, Trigger.REACTOR_ACTIVATION)
            state.then(Reactor(seat=seat, host=host))
        case Verb.INFEST:
            state.infestation_roll = amount
            _ask(state, frame, Op.INFEST)
        case Verb.REPAIR:
            _repeat(state, frame, Op.REPAIR, amount)
        case Verb.REPAIR_SHIPS:
            _repeat(state, frame, Op.REPAIR_SHIP, amount)
        case _:
            _map_word(state, content, frame, effect, amount)


def _bonus_regions(state: State, content: Content, source: int) -> int:
    if source != Source.NEW_PLANET_AND_NEIGHBOURS:
        return moon_sources(state, source)
    planet = state.event_planet
    return 0 if planet == NONE else (content.neighbours[planet] | bit(planet)) & state.open


def _map_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    ships = ships_from(player, effect.source, frame.region, frame.ship)
    match effect.verb:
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
            _ask(state, frame, Op.SCATTER, among=with_ships(state))
        case Verb.CLAIM_MOON if effect.source == Source.DISCARDS:
            _ask(state, frame, Op.DISCARDED_MOON)
        case Verb.CLAIM_MOON:
            _ask(state, frame, Op.CLAIM_MOON, among=moon_sources(state, effect.source))
        case Verb.BLIGHT:
            _repeat(state, frame, Op.BLIGHT, amount)
        case Verb.PLACE_HAB:
            place_hab(state, content, seat, frame.region)
        case Verb.PLACE_BONUS:
            place_bonus(state, _bonus_regions(state, content, effect.source), effect.resource)
        case Verb.RECRUIT:
            _repeat(state, frame, Op.RECRUIT, amount, EVERYWHERE)
        case Verb.MOVE_LEADER:
            _ask(state, frame, Op.PICK_LEADER, among=content.around(state.open))
        case Verb.EXILE_LEADER:
            player.leaders -= 1
            place_leader(state, seat, random_nebula(state))
        case _:
            _raider_word(state, content, frame, effect, amount)


def _raider_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat = frame.seat
    match effect.verb:
        case Verb.ADVANCE_EVENT:
            advance_event(state, content, amount)
        case Verb.FORESEE:
            look_at_events(state, seat, Op.FORESEE, 2)
        case Verb.ORDER_EVENTS:
            look_at_events(state, seat, Op.ORDER_EVENTS, amount)
        case Verb.SUMMON:
            summon(state, content, amount)
        case Verb.RAIDER_TARGETING:
            state.raider_targeting = min(DIE_FACES, state.raider_targeting + amount)
        case Verb.MOVE_RAIDER | Verb.LURE_RAIDER:
            _ask(state, frame, Op.PICK_RAIDER, among=movable_raiders(state, content, effect))
        case Verb.PICK_STRIKER:
            Strike.of(state.carry_on(Op.STRIKER, frame)).any_range = True
        case Verb.COMMANDEER:
            _ask(state, frame, Op.COMMANDEER, among=commandeerable(state, content, seat, amount))
        case Verb.RESCUE:
            for other in state.in_turn_order(content):
                free_captives(state, frame.subject, other, MAX_STOCK if other == seat else amount)
        case Verb.STING_TOKEN:
            gain_sting(state, seat)
        case Verb.TAKE_CARRIED:
            take_carried(state, content, seat, frame.subject)
        case _:
            _battle_word(state, content, frame, effect, amount)


def _battle_word(state: State, content: Content, frame: Frame, effect: Effect, amount: int) -> None:
    seat = frame.seat
    match effect.verb:
        case Verb.END_BATTLE:
            state.battle.on = False
        case Verb.TRUCE:
            for other in state.in_turn_order(content):
                state.then(Op.TRUCE, other)
        case Verb.TRIBUTE | Verb.GIFT:
            for other in state.in_turn_order(content):
                if other == seat or not fighting_ships(state, content, other):
                    continue
                if effect.verb == Verb.GIFT:
                    state.then(Handover(seat=seat, among=EVERY_RESOURCE, receiver=other))
                else:
                    state.then(Handover(op=Op.TRIBUTE, seat=other, vp=amount, receiver=seat))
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
        case _:
            _ask(state, frame, _QUESTIONS[effect.verb])
