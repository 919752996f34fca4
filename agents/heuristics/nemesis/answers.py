"""Scores the options of each question."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.fighting import mean_injuries, riddance, shot_worth
from meeplegym.agents.heuristics.nemesis.mind import Mind, holds_word, wound_cost
from meeplegym.agents.heuristics.nemesis.moving import card_price, move_worth, pass_worth
from meeplegym.agents.heuristics.nemesis.objectives import easiest_way, wanted_things
from meeplegym.agents.heuristics.nemesis.worth import (
    gain_worth,
    item_worth,
    pick_worth,
    script_worth,
)
from meeplegym.envs.core.bits import Bits, has
from meeplegym.envs.core.chance import Stream
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    EXITS,
    NEST_EGGS,
    Belief,
    Kind,
    Mode,
    Noise,
    Reaction,
    Role,
    Thing,
    Topic,
    World,
)
from meeplegym.envs.nemesis.rules.combat import Shot, Targeting, kind_of_target, shot_injuries
from meeplegym.envs.nemesis.rules.deeds import Window
from meeplegym.envs.nemesis.rules.gear import free_slots, item_count
from meeplegym.envs.nemesis.rules.intruders import targeted
from meeplegym.envs.nemesis.rules.movement import Manner, NoiseResult, Sending
from meeplegym.envs.nemesis.rules.queries import located
from meeplegym.envs.nemesis.rules.talk import Speech
from meeplegym.envs.nemesis.rules.turns import cost_of, move_cost, script_of
from meeplegym.envs.nemesis.state import Frame, Op, Player, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb

_CONSUMED = 1.0
"""What using up an item costs."""


def score_option(
    state: State, content: Content, act: int, item: int, mind: Mind, noise: Stream
) -> float:
    frame = state.frames.top
    if frame.op == Op.TURN:
        worth = _turn_worth(state, content, mind, act, item)
    elif frame.op in (Op.PAY, Op.FORCED_DISCARD):
        worth = -_card_worth(state, content, mind, item)
    elif frame.op in (Op.REMARK, Op.TOPIC, Op.SUBJECT, Op.DETAIL):
        worth = _talk_worth(state, content, mind, frame, act, item)
    else:
        worth = _answer_worth(state, content, mind, frame, act, item)
    return worth + noise.uniform() / 100


def _to_drop(state: State, content: Content, mind: Mind) -> int:
    """The objects in hand that belong in this room."""
    things = mind.deliver if mind.deliver and state.place_of[mind.deliver_to] == mind.here else 0
    if content.mode == Mode.COOP and has(located(state, content, Role.EMERGENCY), mind.here):
        things |= ~Bits.below(Thing.CORPSE_0)
    return things & state.players[mind.seat].carried


def _turn_worth(state: State, content: Content, mind: Mind, act: int, row: int) -> float:
    if act == Act.PASS:
        return pass_worth(state, content, mind)
    if act == Act.DROP:
        return 100.0 if _to_drop(state, content, mind) else -1000.0
    if act in (Act.TALK, Act.TRADE):
        return -1000.0
    spent = cost_of(state, content, mind.seat, act, row) + (act == Act.PLAY)
    if act in (Act.MOVE, Act.CAREFUL_MOVE):
        manner = Manner.NOISY if act == Act.MOVE else Manner.CAREFUL
        return move_worth(state, content, mind, row, manner, spent) - w.CARD * spent
    player, script = state.players[mind.seat], script_of(state, content, mind.seat, act, row)
    gain = script_worth(state, content, mind, script, spent) - card_price(mind) * spent
    if act == Act.USE and not content.items[row].reusable:
        gain -= _CONSUMED + w.STRIDE * (0 < item_count(player) <= mind.hoard)
    verbs = content.card_verbs[row] if act == Act.PLAY else content.item_verbs[row]
    if act in (Act.PLAY, Act.USE) and (verbs[Verb.MOVE] or verbs[Verb.TRAVEL]):
        return mind.fallback + gain
    if has(state.burning, mind.here):
        gain -= wound_cost(state, content, mind) / state.actions_left
    if mind.cards - spent < move_cost(state, content, mind.seat) or (
        mind.heading == NONE and not mind.threat
    ):
        return pass_worth(state, content, mind, spent) + gain
    return mind.fallback + gain


def weigh_fallback(state: State, content: Content, mind: Mind) -> None:
    mind.fallback = pass_worth(state, content, mind)
    for act, item in state.options():
        if act in (Act.MOVE, Act.CAREFUL_MOVE):
            mind.fallback = max(mind.fallback, _turn_worth(state, content, mind, act, item))


def _card_worth(state: State, content: Content, mind: Mind, card: int) -> float:
    """What keeping a card in hand is worth."""
    data, verbs = content.cards[card], content.card_verbs[card]
    worth = 0.0
    if verbs[Verb.SET_ENGINE] or verbs[Verb.REPAIR]:
        worth += 9.0 if has(state.broken, mind.here) else 6.0
    if verbs[Verb.DOOR] or verbs[Verb.DESTROY_DOOR]:
        worth += (
            7.0 if state.closed & content.places[mind.here].corridors else 1.5 + (state.closed != 0)
        )
    if verbs[Verb.MOVE] or verbs[Verb.SHOOT]:
        worth += 8.0 if mind.threat else 4.0
    if verbs[Verb.ROOM_ACTION] or verbs[Verb.RALLY] or verbs[Verb.PUT_OUT_FIRE]:
        worth += 2.0
    if verbs[Verb.SEARCH]:
        worth += 2.0 - 1.5 * (state.players[mind.seat].hand.count(card) > 1)
    return worth + 3.0 * (data.reaction > Reaction.INTERRUPT)


def _digging(state: State, content: Content, mind: Mind) -> bool:
    """Whether the plan waits for a card that is not in hand."""
    player, data = state.players[mind.seat], content.places[mind.here]
    if mind.heading != NONE and has(state.closed, data.corridor[mind.heading]):
        return not (
            holds_word(content, player, Verb.DOOR) or holds_word(content, player, Verb.DESTROY_DOOR)
        )
    if data.distance[mind.goal] > 1 or not has(state.explored, mind.goal):
        return False
    at_engine = content.rooms[state.places[mind.goal].room].role >= Role.ENGINE_1
    return (at_engine or has(state.broken, mind.goal)) and not holds_word(
        content, player, Verb.REPAIR
    )


def _possession_worth(state: State, content: Content, mind: Mind, act: int, item: int) -> float:
    if act == Act.OBJECT:
        player = state.players[mind.seat]
        only = sum(held.thing == item for held in player.held) <= 1
        return 30.0 if only and has(wanted_things(state, content, mind), item) else 0.5
    return item_worth(state, content, mind, item) if act == Act.ITEM else 0.0


def _noise_worth(state: State, content: Content, mind: Mind, exit_: int) -> float:
    """Noise is best where few numbers meet it and the way does not lead."""
    data = content.places[mind.here]
    numbers = sum(corridor == data.corridor[exit_] for corridor in data.corridor)
    beyond = data.beyond[exit_]
    busy = beyond == NONE or beyond == mind.way_out or has(state.crewed, beyond)
    return -1.0 * numbers - 1.5 * (exit_ == mind.heading) - 0.7 * busy


def _reaction_worth(state: State, content: Content, mind: Mind, frame: Frame) -> float:
    if frame.op == Op.SHIELD:
        return 1.0
    if frame.op == Op.REROLL_NOISE:
        corridors, result = content.places[mind.here].corridor, NoiseResult.of(frame).result
        bad = has(state.noise, corridors[result]) if result < EXITS else result == Noise.DANGER
        return 1.0 if bad else -1.0
    deed = state.deed
    if Window.of(frame).cancelled:
        return 1.0 if deed.seat == mind.seat else -1.0
    verb = content.effects[deed.node].verb
    fleeing = verb in (Verb.HIBERNATE, Verb.BOARD, Verb.ROOM_ACTION) and has(mind.quarry, deed.seat)
    harmful = verb in (Verb.BLAST, Verb.FIREBOMB) and deed.pick == mind.here
    aimed = verb in (Verb.ORDER, Verb.STUN) and deed.pick == mind.seat
    return 1.0 if deed.seat != mind.seat and (fleeing or harmful or aimed) else -1.0


def _answer_worth(
    state: State, content: Content, mind: Mind, frame: Frame, act: int, item: int
) -> float:
    seat, yes = mind.seat, 1.0 if act == Act.YES else 0.0
    spent = state.deed.cost if state.deed.stage == Stage.DECLARED else 0
    match frame.op:
        case Op.DRAFT:
            data = content.characters[item]
            firepower = (
                mean_injuries(state, content, data.weapon, Kind.ADULT, 0)
                * content.items[data.weapon].ammo
            )
            return firepower * mind.boldness + sum(
                content.card_verbs[c][Verb.MOVE] for c in data.deck
            )
        case Op.OBJECTIVE:
            return 10 * easiest_way(state, content, seat, item)[1]
        case Op.MODE:
            script = content.effects[frame.node].branch(item)
            return script_worth(state, content, mind, script, spent, state.deed.remote)
        case Op.OPTIONAL:
            return yes * (
                script_worth(state, content, mind, content.effects[frame.node].then, 0) - 0.1
            )
        case Op.AIM:
            pick = content.seat_after(seat, item) if act == Act.SEAT else item
            return pick_worth(state, content, mind, content.effects[frame.node], pick, spent)
        case Op.TARGET:
            effect, aim = content.effects[frame.node], Targeting.of(frame)
            if effect.verb == Verb.SHOOT:
                return shot_worth(state, content, mind, effect, aim.weapon, item)
            if item >= NEST_EGGS:
                return 100.0 * mind.raze_nest
            return riddance(state, content, mind, targeted(state, aim.place, item))
        case Op.PASS_DISCARD | Op.EXCHANGE:
            if act != Act.CARD:
                return float(act == Act.CONTAMINATION)
            keen = frame.op == Op.EXCHANGE or _digging(state, content, mind)
            return (0.9 - _card_worth(state, content, mind, item) / 5) if keen else -1.0
        case Op.PLACE_NOISE:
            return _noise_worth(state, content, mind, item)
        case Op.SEND:
            here = state.players[Sending.of(frame).traveller].place == mind.here
            return move_worth(state, content, mind, item, Manner.NOISY, 0) if here else 0.0
        case Op.INTERRUPT | Op.SHIELD | Op.REROLL_NOISE:
            return 0.0 if act == Act.PASS else _reaction_worth(state, content, mind, frame)
        case Op.REROLL:
            shot = Shot.of(frame)
            weapon, kind = content.items[shot.weapon], kind_of_target(shot.target)
            return yes * (-1.0 if shot_injuries(state, weapon, shot.face, kind) else 1.0)
        case Op.KEEP:
            return gain_worth(state, content, mind, item)
        case Op.DROP:
            return float(act == Act.OBJECT and has(_to_drop(state, content, mind), item))
        case Op.MAKE_ROOM | Op.DISCARD_ITEM | Op.QUEST_PRICE | Op.INGREDIENT:
            return -_possession_worth(state, content, mind, act, item)
        case Op.ACCEPT:
            deal = state.bargain
            heavy = deal.given_act == Act.OBJECT or content.items[deal.given].heavy
            room = not heavy or free_slots(content, state.players[seat]) > 0
            gain = room * _possession_worth(state, content, mind, deal.given_act, deal.given)
            return yes * (
                gain - _possession_worth(state, content, mind, deal.asked_act, deal.asked) - 0.6
            )
        case Op.SET_ENGINE:
            return float(act == Act.WORKING)
        case Op.POD_TURN | Op.LAUNCH:
            return 2.0 if act == Act.LAUNCH else float(act == Act.STEP_OUT)
    return yes + (act == Act.DONE)


def _unsaid_engine(player: Player) -> int:
    for engine, claim in enumerate(player.engine_claims):
        if player.knows_engine(engine) and claim != player.engine_beliefs[engine]:
            return engine
    return NONE


def _talk_worth(
    state: State, content: Content, mind: Mind, frame: Frame, act: int, item: int
) -> float:
    """Report engines truthfully, and say that the letter of the wished-for world is Earth."""
    player = state.players[mind.seat]
    engine = _unsaid_engine(player)
    charted = has(state.coordinates_knowers, mind.seat)
    match act:
        case Act.TALK:
            news = engine != NONE or (charted and not any(c for c in player.world_claims))
            return 1.0 if news else -1.0
        case Act.TOPIC:
            return float(item == (Topic.COORDINATES if engine == NONE else Topic.ENGINE))
        case Act.ENGINE:
            return float(item == engine)
        case Act.WORKING | Act.DAMAGED:
            belief = player.engine_beliefs[Speech.of(frame).subject]
            return float((act == Act.WORKING) == (belief == Belief.WORKING))
        case Act.LETTER:
            return float(
                charted and has(mind.worlds, content.coordinates[state.coordinates].worlds[item])
            )
        case Act.WORLD:
            return float(item == World.EARTH)
    return 0.0
