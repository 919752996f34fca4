"""Scores the options of each question."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.fighting import mean_injuries, riddance, shot_worth
from meeplegym.agents.heuristics.nemesis.goods import (
    CREW_CORPSES,
    Deal,
    deal_worth,
    find_deal,
    gain_worth,
    item_worth,
    offer_worth,
    possession_worth,
)
from meeplegym.agents.heuristics.nemesis.mind import Mind, exposure, wound_cost
from meeplegym.agents.heuristics.nemesis.moving import card_price, move_worth, pass_worth
from meeplegym.agents.heuristics.nemesis.objectives import easiest_way
from meeplegym.agents.heuristics.nemesis.reading import card_does, does, holds_word
from meeplegym.agents.heuristics.nemesis.worth import pick_worth, script_worth
from meeplegym.envs.core.bits import has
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
    Topic,
    World,
)
from meeplegym.envs.nemesis.rules.cards import contamination_owned
from meeplegym.envs.nemesis.rules.combat import Shot, Targeting, kind_of_target, shot_injuries
from meeplegym.envs.nemesis.rules.deeds import Window
from meeplegym.envs.nemesis.rules.gear import item_count
from meeplegym.envs.nemesis.rules.intruders import targeted
from meeplegym.envs.nemesis.rules.movement import Manner, NoiseResult, Sending
from meeplegym.envs.nemesis.rules.queries import located
from meeplegym.envs.nemesis.rules.systems import things_to_study
from meeplegym.envs.nemesis.rules.talk import Speech
from meeplegym.envs.nemesis.rules.turns import cost_of, move_cost, script_of
from meeplegym.envs.nemesis.state import Frame, Op, Player, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb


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
    arrived = mind.deliver and state.place_of[mind.deliver_to] == mind.here
    things = mind.deliver & ~things_to_study(mind.specimens) if arrived else 0
    if content.mode == Mode.COOP and has(located(state, content, Role.EMERGENCY), mind.here):
        things |= CREW_CORPSES
    return things & state.players[mind.seat].carried


def _turn_worth(state: State, content: Content, mind: Mind, act: int, row: int) -> float:
    if act == Act.PASS:
        return pass_worth(state, content, mind)
    if act == Act.DROP:
        return 100.0 if _to_drop(state, content, mind) else -1000.0
    if act == Act.TALK:
        return -1000.0
    spent = cost_of(state, content, mind.seat, act, row) + (act == Act.PLAY)
    if act in (Act.MOVE, Act.CAREFUL_MOVE):
        manner = Manner.NOISY if act == Act.MOVE else Manner.CAREFUL
        return move_worth(state, content, mind, row, manner, spent) - w.CARD * spent
    player, script = state.players[mind.seat], script_of(state, content, mind.seat, act, row)
    gain = script_worth(state, content, mind, script, spent) - card_price(mind) * spent
    if act == Act.USE and not content.items[row].reusable:
        gain -= w.CONSUMED * item_worth(state, content, mind, mind.seat, row)
        gain -= mind.zeal * w.HOARDING * (item_count(player) <= mind.hoard)
    if does(state, content, mind.seat, script, Verb.MOVE) or does(
        state, content, mind.seat, script, Verb.TRAVEL
    ):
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
    seat, worth = mind.seat, 0.0
    if card_does(state, content, seat, card, Verb.REPAIR):
        worth += w.KEEP_REPAIR * (1.5 if has(state.broken, mind.here) else 1.0)
    if card_does(state, content, seat, card, Verb.DOOR) or card_does(
        state, content, seat, card, Verb.DESTROY_DOOR
    ):
        shut_in = state.closed & content.places[mind.here].corridors
        worth += w.KEEP_DOOR * (3.0 if shut_in else 0.6 + 0.4 * (state.closed != 0))
    for verb in (Verb.MOVE, Verb.SHOOT):
        worth += (
            w.KEEP_TACTIC * (1 + (mind.threat > 0)) * card_does(state, content, seat, card, verb)
        )
    for verb in (Verb.ROOM_ACTION, Verb.RALLY, Verb.PUT_OUT_FIRE):
        worth += w.KEEP_TRICK * card_does(state, content, seat, card, verb)
    if card_does(state, content, seat, card, Verb.SEARCH):
        worth += w.KEEP_SEARCH * (1 + 3 * (mind.hoard > 0)) / state.players[seat].hand.count(card)
    if card_does(state, content, seat, card, Verb.CLEANSE):
        worth += w.KEEP_REST * contamination_owned(state.players[seat])
    return worth + w.KEEP_REACTION * (content.cards[card].reaction > Reaction.INTERRUPT)


def _digging(state: State, content: Content, mind: Mind) -> bool:
    """Whether the plan waits for a card that is not in hand."""
    seat, data = mind.seat, content.places[mind.here]
    if mind.heading != NONE and has(state.closed, data.corridor[mind.heading]):
        return not any(
            holds_word(state, content, seat, verb) for verb in (Verb.DOOR, Verb.DESTROY_DOOR)
        )
    if data.distance[mind.goal] > 1 or not has(state.explored, mind.goal):
        return False
    at_engine = content.rooms[state.places[mind.goal].room].role >= Role.ENGINE_1
    to_mend = at_engine or has(state.broken, mind.goal)
    return to_mend and not holds_word(state, content, seat, Verb.REPAIR)


def _contamination_discard(state: State, content: Content, mind: Mind) -> float:
    """It takes the place of an action card, but any card in hand guards against surprise."""
    bare = exposure(state, content, mind, mind.here, 1) - exposure(
        state, content, mind, mind.here, 0
    )
    return w.DEAD_CARD - bare


def _draft_worth(state: State, content: Content, mind: Mind, character: int) -> float:
    data = content.characters[character]
    shot = mean_injuries(state, content, data.weapon, Kind.ADULT, 0)
    worth = mind.boldness * shot * (w.DRAFT_SHOT + w.DRAFT_AMMO * content.items[data.weapon].ammo)
    for card in data.deck:
        worth += w.DRAFT_MOVE * card_does(state, content, mind.seat, card, Verb.MOVE)
        mends = card_does(state, content, mind.seat, card, Verb.REPAIR)
        worth += w.DRAFT_REPAIR * mends / (1 + content.cards[card].cost)
    return worth


def _trade_worth(state: State, content: Content, mind: Mind, op: int, act: int, item: int) -> float:
    if op == Op.ACCEPT:
        return offer_worth(state, content, mind) * (act == Act.YES)
    if op == Op.PARTNER:
        partner = content.seat_after(mind.seat, item)
        return deal_worth(state, content, mind, partner) if act == Act.SEAT else 0.0
    deal = Deal()
    find_deal(state, content, mind, state.bargain.partner, deal)
    if op == Op.GIVE:
        return float(act == deal.given_act and item == deal.given)
    return float(act == deal.asked_act and item == deal.asked)


def _noise_worth(state: State, content: Content, mind: Mind, exit_: int) -> float:
    """Noise is best where few numbers meet it and the way does not lead."""
    data = content.places[mind.here]
    numbers = sum(corridor == data.corridor[exit_] for corridor in data.corridor)
    beyond = data.beyond[exit_]
    busy = beyond == NONE or beyond == mind.way_out or has(state.crewed, beyond)
    return -1.0 * numbers - w.NOISE_AHEAD * (exit_ == mind.heading) - w.NOISE_NEAR * busy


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
    wrecking = verb == Verb.SELF_DESTRUCT and not state.self_destruct and not mind.by_pod
    charted = verb == Verb.SET_DESTINATION and has(state.coordinates_knowers, mind.seat)
    astray = charted and not has(
        mind.worlds, content.coordinates[state.coordinates].worlds[deed.pick]
    )
    hostile = fleeing or harmful or aimed or wrecking or astray
    return 1.0 if hostile and not has(mind.team, deed.seat) else -1.0


def _answer_worth(
    state: State, content: Content, mind: Mind, frame: Frame, act: int, item: int
) -> float:
    seat, yes = mind.seat, 1.0 if act == Act.YES else 0.0
    spent = state.deed.cost if state.deed.stage == Stage.DECLARED else 0
    match frame.op:
        case Op.DRAFT:
            return _draft_worth(state, content, mind, item)
        case Op.OBJECTIVE:
            return 100 * easiest_way(state, content, seat, item)[1]
        case Op.MODE:
            script = content.effects[frame.node].branch(item)
            return script_worth(state, content, mind, script, spent, state.deed.remote)
        case Op.OPTIONAL:
            return yes * (
                script_worth(state, content, mind, content.effects[frame.node].then, 0) - 0.1
            )
        case Op.AIM:
            pick = content.seat_after(seat, item) if act == Act.SEAT else item
            return pick_worth(
                state, content, mind, content.effects[frame.node], pick, spent, state.deed.remote
            )
        case Op.TARGET:
            effect, aim = content.effects[frame.node], Targeting.of(frame)
            if effect.verb == Verb.SHOOT:
                return shot_worth(state, content, mind, effect, aim.weapon, item)
            if item >= NEST_EGGS:
                return 100.0 * mind.raze_nest
            return riddance(state, content, mind, targeted(state, aim.place, item))
        case Op.PASS_DISCARD | Op.EXCHANGE:
            if act != Act.CARD:
                return _contamination_discard(state, content, mind) * (act == Act.CONTAMINATION)
            keen = frame.op == Op.EXCHANGE or _digging(state, content, mind)
            hoarding = item_count(state.players[seat]) < mind.hoard
            limit = w.DIGGING if keen else w.SIFTING if hoarding else -1.0
            return limit - _card_worth(state, content, mind, item)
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
            return -possession_worth(state, content, mind, act, item)
        case Op.PARTNER | Op.GIVE | Op.ASK | Op.ACCEPT:
            return _trade_worth(state, content, mind, frame.op, act, item)
        case Op.SET_ENGINE:
            return float(act == (Act.DAMAGED if mind.sabotage else Act.WORKING))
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
