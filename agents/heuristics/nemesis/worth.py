"""What each word of a script would gain, here and now."""

from collections.abc import Callable

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.errands import engine_gain, fire_worth, upkeep_worth
from meeplegym.agents.heuristics.nemesis.fighting import egg_worth, fight_worth
from meeplegym.agents.heuristics.nemesis.goods import CREW_CORPSES, deal_worth, gain_worth
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    course_odds,
    engines_odds,
    infection_risk,
    roll_cost,
    wound_cost,
)
from meeplegym.agents.heuristics.nemesis.moving import arrival_worth, card_price, move_worth
from meeplegym.agents.heuristics.nemesis.objectives import must_signal
from meeplegym.agents.heuristics.nemesis.planning import wreck_ready
from meeplegym.agents.heuristics.nemesis.reading import holds_word
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.events import COMMON
from meeplegym.envs.nemesis.names import MODES, Deck, Group, Hatch, Mode, Role, Thing
from meeplegym.envs.nemesis.rules.cards import (
    contamination_in_hand,
    contamination_owned,
    known_infected,
)
from meeplegym.envs.nemesis.rules.deeds import picked
from meeplegym.envs.nemesis.rules.gear import free_slots, item_count, slot_of_item
from meeplegym.envs.nemesis.rules.movement import Manner
from meeplegym.envs.nemesis.rules.pods import boardable
from meeplegym.envs.nemesis.rules.possible import choices, possible
from meeplegym.envs.nemesis.rules.queries import amount_of, branch, located, room_here
from meeplegym.envs.nemesis.rules.registry import PICKS
from meeplegym.envs.nemesis.rules.ship import open_exits
from meeplegym.envs.nemesis.rules.systems import engine_here
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb


def care_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    player, amount = state.players[mind.seat], amount_of(state, content, mind.seat, effect)
    match effect.verb:
        case Verb.DRESS:
            bleeds = content.wounds[pick].traits.amounts[Trait.BLEED]
            return w.DRESS * min(amount, len(player.wounds)) + w.BLEEDING * bleeds * mind.frailty
        case Verb.HEAL_SERIOUS:
            return w.HEAL * mind.frailty
        case Verb.HEAL_LIGHT:
            return w.SOOTHE * mind.frailty * min(amount, player.light_wounds)
        case Verb.WASH:
            return w.WASH
        case Verb.CLEANSE:
            if player.larva or known_infected(player):
                return -50.0
            return (w.REST * contamination_owned(player) - w.SCAN) * contamination_in_hand(player)
        case Verb.DISINFECT:
            return w.DISINFECT
    return w.PURGE * infection_risk(state, content, player)


def _errand_here(mind: Mind) -> float:
    return mind.errands[mind.here] + (
        w.OBJECTIVE if mind.leaving and mind.goal == mind.here else 0.0
    )


def _ship_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    seat, engine = mind.seat, engine_here(state, content, mind.seat)
    match effect.verb:
        case Verb.REPAIR:
            needed = 0.0 if engine != NONE else _errand_here(mind)
            needed += w.EXIT_REPAIR * (mind.here == mind.way_out)
            return needed + upkeep_worth(state, content)
        case Verb.PUT_OUT_FIRE:
            return fire_worth(state, content)
        case Verb.SPRINKLE:
            driven = 10.0 * has(state.infested, pick) * (pick in (mind.goal, mind.way_out))
            exits = (content.places[pick].adjacent & ~state.burning).bit_count()
            return (fire_worth(state, content) + exits) * has(state.burning, pick) + driven
        case Verb.SET_ENGINE:
            return mind.stake * engine_gain(state, content, mind, engine)
        case Verb.SEE_ENGINE:
            unsure = not has(state.handled_engines, engine) and not holds_word(
                state, content, seat, Verb.SET_ENGINE
            )
            return mind.stake * engine_gain(state, content, mind, engine) * w.ENGINE_LOOK * unsure
        case Verb.SEE_ENGINES:
            return mind.stake * w.ENGINES_LOOK * (engines_odds(state, content, seat) < 0.9)
        case Verb.SEE_COORDINATES:
            return mind.stake * (1.02 - course_odds(state, content, seat, mind.worlds)) * 0.5
        case Verb.SET_DESTINATION:
            if not has(state.coordinates_knowers, seat) or course_odds(
                state, content, seat, mind.worlds
            ):
                return -10.0
            right = has(mind.worlds, content.coordinates[state.coordinates].worlds[pick])
            return max(mind.stake, w.STRIDE) if right else -10.0
        case Verb.SELF_DESTRUCT:
            stranded = mind.needs_ship or (mind.seeking and not mind.by_pod)
            cancel = state.self_destruct > 0 and stranded
            return w.OBJECTIVE if cancel or wreck_ready(state, content, mind) else -50.0
        case Verb.POD_LOCK:
            pod = state.pods[pick]
            section = located(state, content, pod.section)
            if pod.hatch == Hatch.UNLOCKED or boardable(state, content, pod.section):
                return -10.0
            from_afar = w.HATCH if section else w.HATCH / 3
            return _errand_here(mind) if has(section, mind.here) else from_afar
    if not mind.leaving or (mind.goal != mind.here and effect.verb == Verb.HIBERNATE):
        return -10.0
    if effect.verb == Verb.HIBERNATE and mind.by_pod and state.time > w.PATIENCE:
        return -10.0
    if effect.verb == Verb.HIBERNATE and state.time > w.PATIENCE and not state.asleep:
        # The first sleeper locks the course, which a crewmate may be about to set.
        unset = course_odds(state, content, seat, mind.worlds) < 0.5
        if unset and state.awake != bit(seat):
            return -10.0
    hand = len(state.players[seat].hand) - room_here(state, content, seat).cost
    return w.OBJECTIVE + mind.haste - roll_cost(state, content, mind, mind.here, hand)


def _door_worth(state: State, content: Content, mind: Mind, exit_: int) -> float:
    data = content.places[mind.here]
    if has(state.closed, data.corridor[exit_]):
        trapped = mind.threat > 0 and not open_exits(state, content, mind.here)
        needed = exit_ == mind.heading or trapped or state.airlock == mind.here
        return w.OPENING * mind.frailty + mind.haste + mind.threat * trapped if needed else -1.0
    lurking = has(state.infested & ~state.crewed, data.beyond[exit_])
    useful = lurking and exit_ != mind.heading and not mind.threat
    shut = w.BARRICADE if mind.heading == NONE else w.REARGUARD
    return shut * mind.frailty if useful and data.beyond[exit_] != mind.way_out else -1.0


def _thing_worth(state: State, content: Content, mind: Mind, thing: int) -> float:
    player = state.players[mind.seat]
    has_room = free_slots(content, player) > 0
    if has(mind.fetch, thing) and (has_room or mind.goal == mind.here):
        return mind.zeal
    fallen = content.mode == Mode.COOP and has(CREW_CORPSES, thing)
    sickbay = located(state, content, Role.EMERGENCY) & ~bit(mind.here)
    return w.STRETCHER if fallen and sickbay and has_room and not mind.fetch else -2.0


def _goods_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    seat, player = mind.seat, state.players[mind.seat]
    hoarding = mind.zeal * w.HOARDING * (item_count(player) < mind.hoard)
    match effect.verb:
        case Verb.SEARCH | Verb.REQUISITION:
            hurt = player.serious_wounds or contamination_owned(player)
            return w.FIND + hoarding + 0.1 * (pick == (Deck.GREEN if hurt else Deck.RED))
        case Verb.PICK_UP:
            return _thing_worth(state, content, mind, pick)
        case Verb.TAKE_EGG:
            razing = (
                egg_worth(state, content, mind, 1.0) if free_slots(content, player) > 0 else -5.0
            )
            return max(_thing_worth(state, content, mind, Thing.EGG), razing)
        case Verb.CRAFT:
            lost = 2 * mind.zeal * w.HOARDING * (item_count(player) <= mind.hoard)
            return gain_worth(state, content, mind, pick) - w.CRAFTING - lost
        case Verb.ACTIVATE:
            price = w.QUEST_PRICE + hoarding if content.items[pick].task_room == NONE else 0.0
            return gain_worth(state, content, mind, pick) - price
        case Verb.RELOAD:
            held = player.held[slot_of_item(player, pick)]
            rounds = min(amount_of(state, content, seat, effect), held.capacity - held.ammo)
            each_round = mind.boldness * (w.TOP_UP if held.ammo > 1 else w.AMMO)
            return rounds * each_round + (held.ammo == 0) * mind.threat * w.EMPTY_GUN
    return w.ATTACHMENT


_WORTHS: dict[int, Callable[..., float]] = {
    Verb[name]: worth
    for worth, verbs in (
        (fight_worth, "SHOOT MELEE STRIKE REPEL BLAST FIREBOMB"),
        (care_worth, "DRESS HEAL_SERIOUS HEAL_LIGHT WASH CLEANSE DISINFECT PURGE"),
        (_ship_worth, "REPAIR PUT_OUT_FIRE SPRINKLE SET_ENGINE SEE_ENGINE SEE_ENGINES"),
        (_ship_worth, "SEE_COORDINATES SET_DESTINATION SELF_DESTRUCT POD_LOCK BOARD HIBERNATE"),
        (_goods_worth, "SEARCH REQUISITION PICK_UP TAKE_EGG CRAFT ACTIVATE RELOAD ATTACH"),
    )
    for name in verbs.split()
}


def word_worth(
    state: State, content: Content, mind: Mind, effect: Effect, pick: int, spent: int
) -> float:
    """`spent` counts the cards that the action takes from the hand."""
    if effect.verb in _WORTHS:
        return _WORTHS[effect.verb](state, content, mind, effect, pick)
    player, amount = state.players[mind.seat], amount_of(state, content, mind.seat, effect)
    match effect.verb:
        case Verb.MOVE:
            manner = Manner.QUIET if effect.quiet else Manner.NOISY
            spared = mind.threat * effect.safe
            return move_worth(state, content, mind, pick, manner, spent) + spared - mind.fallback
        case Verb.MOVE_CAREFULLY:
            return move_worth(state, content, mind, pick, Manner.CAREFUL, spent) - mind.fallback
        case Verb.TRAVEL:
            far = content.places[mind.goal].distance
            saved = far[mind.here] - far[pick]
            arrival = arrival_worth(state, content, mind, pick, Manner.NOISY, mind.cards)
            return (w.STRIDE + mind.haste) * saved * (not mind.camping) + arrival - mind.fallback
        case Verb.ESCORT:
            return mind.threat * effect.together + (-5.0 if has(mind.quarry, pick) else 2.0)
        case Verb.DOOR | Verb.DESTROY_DOOR:
            return _door_worth(state, content, mind, pick)
        case Verb.SIGNAL:
            return (
                w.OBJECTIVE if must_signal(state, mind) else w.IDLE_SIGNAL * (player.kept == NONE)
            )
        case Verb.ANALYSE:
            return w.OBJECTIVE if has(mind.specimens, pick) else w.WEAKNESS
        case Verb.TRADE:
            best = -100.0
            for partner in each(state.company(mind.seat)):
                best = max(best, deal_worth(state, content, mind, partner))
            return best
        case Verb.SEE_ROOM:
            basic = content.places[pick].group == Group.BASIC
            return (
                w.SCOUTING * (mind.seeking and basic and not mind.explore)
                - 0.1 * content.places[mind.here].distance[pick]
            )
        case Verb.DRAW | Verb.RALLY:
            return amount * (card_price(mind) + w.DRAW + w.DRAW_IN_COMBAT * (mind.threat > 0))
        case Verb.EXCHANGE:
            return w.DRAW * (amount + 1.5 * contamination_in_hand(player))
        case Verb.MANOEUVRE:
            return w.MANOEUVRE * mind.threat - 2.0
        case Verb.AIRLOCK:
            victims = state.places[pick].crew
            return 30.0 * (victims != 0 and not victims & ~mind.quarry) - 5.0
        case Verb.WOUND | Verb.SERIOUS_WOUND:
            return -wound_cost(state, content, mind) * (
                amount if effect.verb == Verb.WOUND else content.light_wounds
            )
        case Verb.CONTAMINATE:
            return -w.CONTAMINATION * amount
        case Verb.END_TURN | Verb.DISCARD_ACTIONS:
            return -w.CARD * (mind.cards - spent)
        case Verb.NEEDS | Verb.RESHUFFLE | Verb.OTHERS_DISCARD | Verb.RUSH:
            return 0.0
        case Verb.SPEND_AMMO:
            return -w.SHOT * amount
    return -2.0


def pick_worth(
    state: State, content: Content, mind: Mind, effect: Effect, pick: int, spent: int, remote: int
) -> float:
    seat = mind.seat
    if effect.verb in COMMON.effect_verbs:
        amount = amount_of(state, content, seat, effect)
        return COMMON.price(
            state, content, effect, seat, amount, w.COUNTER, _held_worth, mind, spent, remote
        )
    match effect.verb:
        case Verb.EITHER:
            best = -100.0
            for mode in range(MODES):
                script = effect.branch(mode)
                if possible(state, content, seat, script, remote):
                    best = max(best, script_worth(state, content, mind, script, spent, remote))
            return best
        case Verb.OPTIONALLY:
            return max(0.0, script_worth(state, content, mind, effect.then, spent, remote))
        case Verb.WHEN:
            taken = branch(state, content, seat, effect)
            return script_worth(state, content, mind, taken, spent, remote)
        case Verb.TREAT if pick != seat:
            return w.AID * state.players[pick].serious_wounds if has(mind.team, pick) else -2.0
        case Verb.TREAT:
            return script_worth(state, content, mind, effect.then, spent)
        case Verb.ROOM_ACTION | Verb.REMOTE_ACTION:
            remote = pick if effect.verb == Verb.REMOTE_ACTION else NONE
            room = state.places[mind.here if remote == NONE else remote].room
            return script_worth(state, content, mind, content.rooms[room].effect, spent, remote)
    return word_worth(state, content, mind, effect, pick, spent)


def _held_worth(
    state: State, content: Content, script: int, mind: Mind, spent: int, remote: int
) -> float:
    return script_worth(state, content, mind, script, spent, remote)


def script_worth(
    state: State, content: Content, mind: Mind, script: int, spent: int, remote: int = NONE
) -> float:
    """The sum, over a script's words, of the best pick of each."""
    total = 0.0
    for effect in chain(content.effects, script):
        members, best = choices(state, content, mind.seat, effect, remote), -100.0
        members |= effect.verb in COMMON.effect_verbs
        for member in each(members):
            pick = picked(state, content, mind.seat, PICKS[effect.verb], member)
            best = max(best, pick_worth(state, content, mind, effect, pick, spent, remote))
        total += best if members else 0.0
    return total
