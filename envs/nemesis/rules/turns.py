"""The player phase: drawing, taking turns and passing."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.intrinsics import zero
from meeplegym.envs.core.limits import EVERYONE
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.seats import next_in_turn
from meeplegym.envs.core.terms import NO_EFFECT
from meeplegym.envs.nemesis import events
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import MAX_COUNT, Fate, Hatch, Mode, Role, Thing
from meeplegym.envs.nemesis.rules.cards import discard_chosen, draw, reshuffle
from meeplegym.envs.nemesis.rules.combat import has_targets
from meeplegym.envs.nemesis.rules.crafting import craftable, ready_quests
from meeplegym.envs.nemesis.rules.deeds import carry_out, declare, room_usable
from meeplegym.envs.nemesis.rules.endings import place_character
from meeplegym.envs.nemesis.rules.gear import belongings, item_count, refresh_traits, show_item
from meeplegym.envs.nemesis.rules.movement import careful_exits
from meeplegym.envs.nemesis.rules.pods import launch
from meeplegym.envs.nemesis.rules.possible import choices, possible, refill, timely
from meeplegym.envs.nemesis.rules.queries import located, room_here
from meeplegym.envs.nemesis.rules.reactions import play_card, playable
from meeplegym.envs.nemesis.rules.registry import run_script, steps
from meeplegym.envs.nemesis.rules.ship import leave_pod, open_exits, remove_object
from meeplegym.envs.nemesis.rules.trade import has_anything, partners
from meeplegym.envs.nemesis.rules.wounds import light_wounds
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Frame, Op, Player, Stage, State
from meeplegym.envs.nemesis.tables import CARDS, ITEMS


def draw_limit(state: State, content: Content, seat: int) -> int:
    player = state.players[seat]
    limit = content.hand_size + player.trait(Trait.DRAW_MORE) - player.trait(Trait.DRAW_FEWER)
    if player.active and not has(state.broken | state.infested, player.place):
        limit += room_here(state, content, seat).traits.amounts[Trait.RESTFUL]
    return max(min(limit, 1), limit + content.handicap.cards[seat])


def _revive(state: State, content: Content) -> None:
    for place in each(located(state, content, Role.EMERGENCY) & ~state.broken & ~state.infested):
        for seat in range(state.seats):
            if has(state.places[place].things, Thing.CORPSE_0 + seat):
                player = state.players[seat]
                remove_object(state, place, Thing.CORPSE_0 + seat)
                place_character(state, seat, place)
                state.awake |= bit(seat)
                player.fate, player.light_wounds = Fate.ALIVE, 0
                player.slimed = player.larva = False
                player.dressed.take_all(player.wounds)
                player.dressed.sort()
                refresh_traits(state, content, seat)
                reshuffle(state, seat, True)
                state.emit(events.REVIVED, seat)


@steps.does(Op.ROUND)
def start_round(state: State, content: Content, frame: Frame) -> None:
    state.round += 1
    state.passed, state.no_attacks = 0, False
    if content.mode == Mode.COOP:
        _revive(state, content)
    if state.round > 1:
        state.first_player = next_in_turn(state.awake, state.first_player)
    state.emit(events.ROUND, state.first_player, state.round, state.time)
    for seat in each(state.awake):
        state.players[seat].actions = 0
        draw(state, seat, draw_limit(state, content, seat) - len(state.players[seat].hand))
    for seat in state.in_order(state.awake if content.kept_slots else 0):
        state.then(Op.TIMERS, seat)
    state.then(Op.FIRST_TURN)


@steps.does(Op.FIRST_TURN)
def start_first_turn(state: State, content: Content, frame: Frame) -> None:
    _next_turn(state, content, state.first_player - 1)


def start_turn(state: State, content: Content, seat: int) -> None:
    state.turn_seat, state.actions_left = seat, content.actions_per_turn
    state.statements_left = content.statements if content.table_talk else 0
    state.must_pass = False
    state.then(Op.TURN if state.players[seat].active else Op.POD_TURN, seat)


def move_cost(state: State, content: Content, seat: int) -> int:
    escape = state.in_combat(seat) * state.players[seat].trait(Trait.ESCAPE_COST)
    return content.basic_costs[Act.MOVE] + escape


def item_cost(content: Content, player: Player, item: int) -> int:
    return content.items[item].cost + player.trait(Trait.ITEM_COST)


def autoloaded(player: Player) -> int:
    """A weapon that an item reloads for free, or NONE."""
    return next((h.item for h in player.held if h.autoload and h.ammo < h.capacity), NONE)


def charge(state: State, content: Content, seat: int) -> int:
    """An item that can reload an energy weapon, or NONE."""
    for card in belongings(content, state.players[seat]):
        reloads = refill(state, content, seat, content.items[card.item].effect) != NO_EFFECT
        if reloads and content.allows(ITEMS, card.item, seat):
            return card.item
    return NONE


def _offer_basic_actions(state: State, content: Content, seat: int, cards: int) -> None:
    player, costs = state.players[seat], content.basic_costs
    if cards >= move_cost(state, content, seat):
        state.offer_all(Act.MOVE, open_exits(state, content, player.place))
    if has_targets(state, content, player.place):
        armed = choices(state, content, seat, content.effects[content.basic_scripts[Act.SHOOT]])
        if armed and cards >= costs[Act.SHOOT]:
            state.offer(Act.SHOOT)
            for slot in each(armed):
                state.note_offered(ITEMS, player.held[slot].item, seat)
        if cards >= costs[Act.MELEE]:
            state.offer(Act.MELEE)
    if state.in_combat(seat):
        return
    if cards >= costs[Act.CAREFUL_MOVE]:
        state.offer_all(Act.CAREFUL_MOVE, careful_exits(state, content, seat))
    if cards >= costs[Act.PICK_UP] and state.places[player.place].things:
        state.offer(Act.PICK_UP)
    if cards >= costs[Act.TRADE] and partners(state, seat):
        state.offer(Act.TRADE)
    if cards >= costs[Act.CRAFT] and item_count(player) >= 2 and craftable(state, content, seat):
        state.offer(Act.CRAFT)
    if cards >= costs[Act.ACTIVATE] and ready_quests(state, content, seat):
        state.offer(Act.ACTIVATE)
    if cards >= room_here(state, content, seat).cost and room_usable(state, content, seat):
        state.offer(Act.ROOM_ACTION)


def _offer_cards(state: State, content: Content, seat: int, cards: int) -> None:
    hand, previous = state.players[seat].hand, NONE
    for index in range(cards):
        card = hand[index]
        able = card != previous and playable(state, content, seat, card, cards)
        if able and possible(state, content, seat, content.cards[card].effect):
            state.offer(Act.PLAY, card)
            state.note_offered(CARDS, card, seat)
        previous = card


def _offer_items(state: State, content: Content, seat: int, cards: int) -> None:
    player, in_combat, previous = state.players[seat], state.in_combat(seat), NONE
    for card in belongings(content, player):
        item, data = card.item, content.items[card.item]
        able = data.effect != NO_EFFECT and item != previous and timely(data.timing, in_combat)
        able = able and item_cost(content, player, item) <= cards
        if (
            able
            and content.allows(ITEMS, item, seat)
            and possible(state, content, seat, data.effect)
        ):
            state.offer(Act.USE, item)
            state.note_offered(ITEMS, item, seat)
        previous = item
    if autoloaded(player) != NONE and cards >= player.trait(Trait.ITEM_COST):
        item = charge(state, content, seat)
        if item != NONE and timely(content.items[item].timing, in_combat):
            state.offer(Act.AUTOLOAD)


@steps.offers(Op.TURN)
def offer_turn(state: State, content: Content, frame: Frame) -> None:
    seat, player = frame.seat, state.players[frame.seat]
    state.offer(Act.PASS)
    if player.actions < content.actions_per_round:
        cards = player.action_cards
        _offer_basic_actions(state, content, seat, cards)
        _offer_cards(state, content, seat, cards)
        _offer_items(state, content, seat, cards)
    if has_anything(player):
        state.offer(Act.DROP)
    if state.statements_left:
        state.offer(Act.TALK)


def cost_of(state: State, content: Content, seat: int, act: int, row: int) -> int:
    match act:
        case Act.PLAY:
            return content.cards[row].cost
        case Act.USE:
            return item_cost(content, state.players[seat], row)
        case Act.AUTOLOAD:
            return state.players[seat].trait(Trait.ITEM_COST)
        case Act.ROOM_ACTION:
            return room_here(state, content, seat).cost
        case Act.MOVE:
            return move_cost(state, content, seat)
    return content.basic_costs[act]


def script_of(state: State, content: Content, seat: int, act: int, row: int) -> int:
    match act:
        case Act.PLAY:
            return content.cards[row].effect
        case Act.USE:
            return content.items[row].effect
        case Act.AUTOLOAD:
            return refill(state, content, seat, content.items[charge(state, content, seat)].effect)
        case Act.ROOM_ACTION:
            return room_here(state, content, seat).effect
    return content.basic_scripts[act]


def _take_action(state: State, content: Content, seat: int, act: int, row: int) -> None:
    player, script = state.players[seat], script_of(state, content, seat, act, row)
    if not player.actions:
        player.active_rounds = min(MAX_COUNT, player.active_rounds + 1)
    player.actions += 1
    state.actions_left -= 1
    row = charge(state, content, seat) if act == Act.AUTOLOAD else row
    declare(state, seat, act, cost_of(state, content, seat, act, row), row)
    if act == Act.PLAY:
        play_card(state, seat, row)
    elif act in (Act.USE, Act.AUTOLOAD):
        state.emit(events.USES, seat, row)
        show_item(content, player, row, EVERYONE)
    else:
        state.emit(events.ACTS, seat, act)
    if act in (Act.MOVE, Act.CAREFUL_MOVE):
        carry_out(state, seat, script, row)
    elif act == Act.AUTOLOAD:
        carry_out(state, seat, script, autoloaded(player))
    else:
        run_script(state, seat, script)
    state.then(Op.ACTION_DONE, seat)


@steps.offers(Op.POD_TURN)
def offer_pod_turn(state: State, content: Content, frame: Frame) -> None:
    state.offer(Act.PASS)
    state.offer(Act.STEP_OUT)
    if state.pods[state.players[frame.seat].pod].hatch == Hatch.UNLOCKED:
        state.offer(Act.LAUNCH)
    if state.statements_left:
        state.offer(Act.TALK)


@steps.takes(Op.TURN, Op.POD_TURN)
def take_turn(state: State, content: Content, frame: Frame, act: int, row: int) -> None:
    seat = frame.seat
    match act:
        case Act.PASS:
            state.then(Op.PASS, seat)
            state.then(Op.END_TURN, seat)
        case Act.DROP:
            state.then(Op.DROP, seat)
            state.then(Op.TURN, seat)
        case Act.TALK:
            state.statements_left -= 1
            state.then(Op.TOPIC, seat)
            state.then(frame.op, seat)
        case Act.STEP_OUT:
            leave_pod(state, seat)
            state.then(Op.TURN, seat)
        case Act.LAUNCH:
            launch(state, state.players[seat].pod)
            state.then(Op.END_TURN, seat)
        case _:
            _take_action(state, content, seat, act, row)


@steps.does(Op.ACTION_DONE)
def finish_action(state: State, content: Content, frame: Frame) -> None:
    seat = frame.seat
    if state.deed.stage == Stage.DECLARED:
        # Every optional part was declined, but the action is still paid for.
        carry_out(state, seat, NO_EFFECT, 0)
        state.then(Op.ACTION_DONE, seat)
        return
    zero(state.deed)
    if state.must_pass and has(state.awake, seat):
        state.then(Op.PASS, seat)
    elif state.actions_left and state.players[seat].active:
        state.then(Op.TURN, seat)
        return
    state.then(Op.END_TURN, seat)


@steps.does(Op.PASS)
def pass_turn(state: State, content: Content, frame: Frame) -> None:
    player = state.players[frame.seat]
    state.passed |= bit(frame.seat)
    state.emit(events.PASSES, frame.seat)
    if player.active and not player.actions:
        player.idle_rounds = min(MAX_COUNT, player.idle_rounds + 1)
    if player.hand:
        state.then(Op.PASS_DISCARD, frame.seat)
    else:
        _bleed(state, content, frame.seat)


@steps.takes(Op.PASS_DISCARD)
def discard_on_passing(state: State, content: Content, frame: Frame, act: int, card: int) -> None:
    if act == Act.DONE:
        _bleed(state, content, frame.seat)
    else:
        discard_chosen(state, frame.seat, act, card)
        state.then(Op.PASS_DISCARD, frame.seat)


def _bleed(state: State, content: Content, seat: int) -> None:
    light_wounds(state, content, seat, state.players[seat].trait(Trait.BLEED), Fate.BLEEDING)


@steps.does(Op.END_TURN)
def end_turn(state: State, content: Content, frame: Frame) -> None:
    if has(state.burning, state.players[frame.seat].place):
        light_wounds(state, content, frame.seat, 1, Fate.FIRE)
    _next_turn(state, content, frame.seat)


def _next_turn(state: State, content: Content, last_seat: int) -> None:
    playing = state.awake & ~state.passed
    if playing:
        start_turn(state, content, next_in_turn(playing, last_seat))
    else:
        state.then(Op.EVENT_PHASE)
