"""What each word of a script would gain, here and now."""

from collections.abc import Callable

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.fighting import fight_worth
from meeplegym.agents.heuristics.nemesis.mind import (
    Mind,
    course_odds,
    engines_odds,
    holds_word,
    infection_risk,
    roll_cost,
    wound_cost,
)
from meeplegym.agents.heuristics.nemesis.moving import arrival_worth, move_worth
from meeplegym.agents.heuristics.nemesis.objectives import wanted_things
from meeplegym.agents.heuristics.nemesis.planning import engine_gain, wreck_ready
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import (
    MODES,
    Colour,
    Deck,
    Group,
    Hatch,
    Mode,
    Reaction,
    Role,
    Symbol,
    Thing,
    Weapon,
)
from meeplegym.envs.nemesis.rules.cards import (
    contamination_in_hand,
    contamination_owned,
    known_infected,
)
from meeplegym.envs.nemesis.rules.deeds import picked
from meeplegym.envs.nemesis.rules.gear import free_slots, item_count, slot_of_item
from meeplegym.envs.nemesis.rules.movement import Manner
from meeplegym.envs.nemesis.rules.pods import boardable
from meeplegym.envs.nemesis.rules.possible import choices, possible, refill
from meeplegym.envs.nemesis.rules.queries import branch, located, room_here
from meeplegym.envs.nemesis.rules.registry import PICKS
from meeplegym.envs.nemesis.rules.ship import open_exits
from meeplegym.envs.nemesis.rules.systems import engine_here
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_ITEM_WORDS = (
    (Verb.RELOAD, 3.0),
    (Verb.HEAL_LIGHT, 2.0),
    (Verb.HEAL_SERIOUS, 2.5),
    (Verb.DRESS, 2.0),
    (Verb.SET_ENGINE, 6.0),
    (Verb.MOVE, 6.0),
    (Verb.BLAST, 3.0),
    (Verb.FIREBOMB, 3.0),
    (Verb.REPEL, 5.0),
    (Verb.STRIKE, 5.0),
    (Verb.POD_LOCK, 7.0),
    (Verb.PURGE, 7.0),
    (Verb.DISINFECT, 5.0),
    (Verb.DRAW, 2.5),
    (Verb.PUT_OUT_FIRE, 2.0),
    (Verb.SEE_ROOM, 2.0),
    (Verb.ATTACH, 4.0),
    (Verb.WASH, 1.0),
    (Verb.ANALYSE, 1.0),
)


def item_worth(state: State, content: Content, mind: Mind, item: int) -> float:
    data = content.items[item]
    worth = 1.0 + (data.symbol != Symbol.NONE) + 7.0 * (data.reaction == Reaction.IGNORE_ATTACK)
    for verb, points in _ITEM_WORDS:
        if content.item_verbs[item][int(verb)] and (
            verb != Verb.RELOAD or refill(state, content, mind.seat, data.effect) != NO_EFFECT
        ):
            worth += points
    if data.weapon != Weapon.NONE:
        worth += 2 + mind.boldness * data.ammo / 2
    return worth + 4.0 * (data.reaction == Reaction.REROLL_NOISE)


def gain_worth(state: State, content: Content, mind: Mind, item: int) -> float:
    """An item's worth to one who must find room for it."""
    crowded = content.items[item].heavy and free_slots(content, state.players[mind.seat]) <= 0
    return 0.0 if crowded else item_worth(state, content, mind, item)


def care_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    player = state.players[mind.seat]
    match effect.verb:
        case Verb.DRESS:
            bleeds = content.wounds[pick].traits.amounts[Trait.BLEED]
            return 3.0 * min(effect.amount, len(player.wounds)) + 8.0 * bleeds * mind.frailty
        case Verb.HEAL_SERIOUS:
            return 2 * w.LIGHT_WOUND * mind.frailty
        case Verb.HEAL_LIGHT:
            return 0.7 * w.LIGHT_WOUND * mind.frailty * min(effect.amount, player.light_wounds)
        case Verb.WASH:
            return 3.0
        case Verb.CLEANSE:
            if player.larva or known_infected(player):
                return -50.0
            return w.REST * (contamination_owned(player) - 1) * contamination_in_hand(player) - 0.1
        case Verb.DISINFECT:
            return 6.0
    return 100 * infection_risk(state, content, player)


def _errand_here(mind: Mind) -> float:
    return mind.errands[mind.here] + (
        w.OBJECTIVE if mind.leaving and mind.goal == mind.here else 0.0
    )


def _ship_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    seat, engine = mind.seat, engine_here(state, content, mind.seat)
    match effect.verb:
        case Verb.REPAIR:
            needed = 0.0 if engine != NONE else _errand_here(mind)
            return needed + w.UPKEEP * state.broken.bit_count() * state.broken.bit_count()
        case Verb.PUT_OUT_FIRE:
            return w.FIREFIGHTING + state.burning.bit_count()
        case Verb.SPRINKLE:
            driven = 10.0 * has(state.infested, pick) * (pick == mind.goal)
            return w.FIREFIGHTING * has(state.burning, pick) + driven
        case Verb.SET_ENGINE:
            return mind.stake * engine_gain(state, content, mind, engine)
        case Verb.SEE_ENGINE:
            unsure = not has(state.handled_engines, engine) and not holds_word(
                content, state.players[seat], Verb.SET_ENGINE
            )
            return mind.stake * engine_gain(state, content, mind, engine) * 0.3 * unsure
        case Verb.SEE_ENGINES:
            return mind.stake * 0.15 * (engines_odds(state, content, seat) < 0.9)
        case Verb.SEE_COORDINATES:
            return mind.stake * (1.05 - course_odds(state, content, seat, mind.worlds)) * 0.5
        case Verb.SET_DESTINATION:
            if not has(state.coordinates_knowers, seat) or course_odds(
                state, content, seat, mind.worlds
            ):
                return -10.0
            right = has(mind.worlds, content.coordinates[state.coordinates].worlds[pick])
            return max(mind.stake, w.STRIDE) if right else -10.0
        case Verb.SELF_DESTRUCT:
            cancel = (
                state.self_destruct > 0 and not mind.by_pod and (mind.needs_ship or mind.seeking)
            )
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
    if effect.verb == Verb.HIBERNATE and state.time > w.PATIENCE and not state.asleep:
        # The first sleeper locks the course, which a crewmate may be about to set.
        unset = course_odds(state, content, seat, mind.worlds) < 0.8
        if unset and state.awake != bit(seat):
            return -10.0
    hand = len(state.players[seat].hand) - room_here(state, content, seat).cost
    return w.OBJECTIVE + mind.haste - roll_cost(state, content, mind, mind.here, hand)


def _door_worth(state: State, content: Content, mind: Mind, exit_: int) -> float:
    data = content.places[mind.here]
    if has(state.closed, data.corridor[exit_]):
        trapped = mind.threat > 0 and not open_exits(state, content, mind.here)
        needed = exit_ == mind.heading or trapped or state.airlock == mind.here
        return w.STRIDE * 1.5 + mind.haste if needed else -1.0
    lurking = has(state.infested & ~state.crewed, data.beyond[exit_])
    useful = lurking and exit_ != mind.heading and mind.heading == NONE and not mind.threat
    return w.BARRICADE * mind.frailty if useful and data.beyond[exit_] != mind.way_out else -1.0


def _thing_worth(state: State, content: Content, mind: Mind, thing: int) -> float:
    player = state.players[mind.seat]
    wanted = wanted_things(state, content, mind)
    fallen = content.mode == Mode.COOP and thing >= Thing.CORPSE_0
    if has(wanted, thing) and not player.carried & wanted:
        return mind.zeal if mind.goal == mind.here or free_slots(content, player) > 0 else 0.0
    known = located(state, content, Role.EMERGENCY) != 0
    astray = known and not has(state.coloured[Colour.GREEN], mind.here)
    return 4.0 if fallen and astray and free_slots(content, player) > 0 else -2.0


def _goods_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    player = state.players[mind.seat]
    hoarding = mind.zeal / 3 * (item_count(player) < mind.hoard)
    match effect.verb:
        case Verb.SEARCH | Verb.REQUISITION:
            liked = Deck.GREEN if player.serious_wounds else Deck.RED
            return w.FIND + hoarding + 0.1 * (pick == liked)
        case Verb.PICK_UP:
            return _thing_worth(state, content, mind, pick)
        case Verb.TAKE_EGG:
            return max(
                _thing_worth(state, content, mind, Thing.EGG), w.STRIDE * 1.5 * mind.raze_nest
            )
        case Verb.CRAFT:
            cure = (
                60 * infection_risk(state, content, player) * content.item_verbs[pick][Verb.PURGE]
            )
            return gain_worth(state, content, mind, pick) + cure - w.CRAFTING - hoarding
        case Verb.ACTIVATE:
            price = 4.0 if content.items[pick].task_room == NONE else -hoarding
            return gain_worth(state, content, mind, pick) - price
        case Verb.RELOAD:
            held = player.held[slot_of_item(player, pick)]
            rounds = min(effect.amount, held.capacity - held.ammo)
            return (
                rounds * mind.boldness * (0.5 if held.ammo > 1 else 1.5)
                + (held.ammo == 0) * mind.threat / 3
            )
    return 3.0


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
    player = state.players[mind.seat]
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
                w.OBJECTIVE
                if mind.signal
                else 3.0 * (player.kept == NONE or content.mode == Mode.COOP)
            )
        case Verb.ANALYSE:
            return w.OBJECTIVE if has(mind.specimens, pick) else 4.0
        case Verb.SEE_ROOM:
            basic = content.places[pick].group == Group.BASIC
            return 5.0 * (mind.seeking and basic) - 0.1 * content.places[mind.here].distance[pick]
        case Verb.DRAW | Verb.RALLY:
            return effect.amount * w.CARD * (1.1 + mind.haste / 10 + (mind.threat > 0))
        case Verb.EXCHANGE:
            return w.CARD * (effect.amount + 1.5 * contamination_in_hand(player))
        case Verb.MANOEUVRE:
            return 0.5 * mind.threat - 2.0
        case Verb.AIRLOCK:
            victims = state.places[pick].crew
            return 30.0 * (victims != 0 and not victims & ~mind.quarry) - 5.0
        case Verb.WOUND | Verb.SERIOUS_WOUND:
            return -wound_cost(state, content, mind) * (effect.amount or content.light_wounds)
        case Verb.CONTAMINATE:
            return -w.ADULT * effect.amount
        case Verb.END_TURN | Verb.DISCARD_ACTIONS:
            return -w.CARD * (mind.cards - spent)
        case Verb.NEEDS | Verb.RESHUFFLE | Verb.OTHERS_DISCARD | Verb.RUSH:
            return 0.0
        case Verb.SPEND_AMMO:
            return -0.5 * effect.amount
    return -2.0


def pick_worth(
    state: State, content: Content, mind: Mind, effect: Effect, pick: int, spent: int
) -> float:
    match effect.verb:
        case Verb.EITHER:
            best = -100.0
            for mode in range(MODES):
                if possible(state, content, mind.seat, effect.branch(mode)):
                    best = max(best, script_worth(state, content, mind, effect.branch(mode), spent))
            return best
        case Verb.OPTIONALLY:
            return max(0.0, script_worth(state, content, mind, effect.then, spent))
        case Verb.WHEN:
            return script_worth(
                state, content, mind, branch(state, content, mind.seat, effect), spent
            )
        case Verb.TREAT:
            if pick != mind.seat:
                return 2.5 if content.mode == Mode.COOP else -2.0
            return script_worth(state, content, mind, effect.then, spent)
        case Verb.ROOM_ACTION | Verb.REMOTE_ACTION:
            remote = pick if effect.verb == Verb.REMOTE_ACTION else NONE
            room = state.places[mind.here if remote == NONE else remote].room
            return script_worth(state, content, mind, content.rooms[room].effect, spent, remote)
    return word_worth(state, content, mind, effect, pick, spent)


def script_worth(
    state: State, content: Content, mind: Mind, script: int, spent: int, remote: int = NONE
) -> float:
    """The sum, over a script's words, of the best pick of each."""
    total = 0.0
    for effect in chain(content.effects, script):
        members, best = choices(state, content, mind.seat, effect, remote), -100.0
        for member in each(members):
            pick = picked(state, content, mind.seat, PICKS[effect.verb], member)
            best = max(best, pick_worth(state, content, mind, effect, pick, spent))
        total += best if members else 0.0
    return total
