"""Writes what one seat knows."""

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.features import View
from meeplegym.envs.core.knowledge import face, knows
from meeplegym.envs.core.records import NONE
from meeplegym.envs.core.terms import NO_EFFECT, chain
from meeplegym.envs.nemesis import features as f
from meeplegym.envs.nemesis.actions import Act
from meeplegym.envs.nemesis.content import Content
from meeplegym.envs.nemesis.names import (
    EXITS,
    INTRUDER_KINDS,
    MAX_PLACES,
    MODES,
    VENTS,
    Belief,
    Hatch,
    Mode,
    Noise,
    Role,
    Taint,
    Topic,
)
from meeplegym.envs.nemesis.rules.card_words import Exchange
from meeplegym.envs.nemesis.rules.cards import (
    contamination_in_hand,
    contamination_owned,
    known_infected,
)
from meeplegym.envs.nemesis.rules.combat import Shot, Targeting
from meeplegym.envs.nemesis.rules.deeds import Window
from meeplegym.envs.nemesis.rules.doors import DoorCommand
from meeplegym.envs.nemesis.rules.gear import belongings, free_slots, item_count, item_of_entry
from meeplegym.envs.nemesis.rules.movement import Consent, NoiseResult, Sending
from meeplegym.envs.nemesis.rules.pods import docked_pods
from meeplegym.envs.nemesis.rules.reactions import Debt
from meeplegym.envs.nemesis.rules.registry import PICKS, Pick
from meeplegym.envs.nemesis.rules.ship import noisy_exits
from meeplegym.envs.nemesis.rules.systems import specimen_of
from meeplegym.envs.nemesis.rules.talk import Speech
from meeplegym.envs.nemesis.rules.trade import Trading
from meeplegym.envs.nemesis.rules.victory import goal_met
from meeplegym.envs.nemesis.ship_vocabulary import Goal
from meeplegym.envs.nemesis.state import Deed, Frame, Op, Player, Stage, State
from meeplegym.envs.nemesis.vocabulary import Verb


def observe(state: State, content: Content, seat: int, view: View) -> None:
    if state.is_asked(seat):
        _observe_prompt(state, content, seat, state.frames.top, view)
    _observe_ship(state, content, seat, view)
    _observe_self(state, content, seat, view)
    _observe_objectives(state, content, seat, view)
    for offset in range(state.seats):
        _observe_mate(state, content, seat, offset, view)
    threats = [0] * MAX_PLACES
    for figure in each(state.figures):
        threats[state.intruders[figure].place] += state.intruders[figure].kind + 1
    _observe_room(state, content, seat, threats, view)
    _observe_map(state, content, seat, threats, view)
    _observe_landmarks(state, content, seat, view)


def _observe_prompt(state: State, content: Content, seat: int, frame: Frame, view: View) -> None:
    view.flag(f.PROMPT, frame.op)
    deed, node, other = state.deed, NO_EFFECT, seat
    if deed.stage != Stage.IDLE:
        other = deed.seat
        if deed.act == Act.USE:
            view.flag(f.PROMPT_ITEM, deed.row)
    match frame.op:
        case Op.MODE:
            for mode in range(MODES):
                script = content.effects[frame.node].branch(mode)
                view.put(f.PROMPT_MODES, f.WORD_NUMBERS[content.effects[script].verb], mode)
        case Op.PAY | Op.INTERRUPT:
            node = deed.node
            _observe_pick(content, deed, view)
            if frame.op == Op.PAY:
                view.put(f.PROMPT_COUNT, Debt.of(frame).cards)
            else:
                view.put(f.PROMPT_CANCELLED, Window.of(frame).cancelled)
        case Op.FORCED_DISCARD:
            view.put(f.PROMPT_COUNT, Debt.of(frame).cards)
        case Op.EXCHANGE:
            view.put(f.PROMPT_COUNT, Exchange.of(frame).draws)
        case Op.PARTNER:
            view.put(f.PROMPT_COUNT, Trading.of(frame).offers_left)
        case Op.AIM | Op.INGREDIENT:
            node = frame.node
        case Op.OPTIONAL:
            node = content.effects[frame.node].then
        case Op.SEND:
            node, other = frame.node, Sending.of(frame).traveller
        case Op.CONSENT:
            node, other = frame.node, Consent.of(frame).helper
            if content.effects[node].verb == Verb.ESCORT:
                view.flag(f.PROMPT_EXIT, Consent.of(frame).exit)
        case Op.TARGET | Op.DOORS:
            node = frame.node
            view.flag(f.PROMPT_PLACE, place_in_question(state, frame))
        case Op.REROLL | Op.OVERCHARGE:
            view.flag(f.PROMPT_ITEM, Shot.of(frame).weapon)
            view.flag(f.PROMPT_FACE, Shot.of(frame).face)
        case Op.REROLL_NOISE:
            result = NoiseResult.of(frame).result
            if result < EXITS:
                view.flag(f.PROMPT_EXIT, result)
            else:
                view.put(f.PROMPT_COUNT, result == Noise.DANGER)
        case Op.SHIELD:
            if state.attack.card != NONE:
                view.flag(f.PROMPT_ATTACK, content.attacks[state.attack.card].row)
        case Op.SUBJECT | Op.DETAIL:
            view.flag(f.PROMPT_TOPIC, Speech.of(frame).topic)
            view.put(f.PROMPT_COUNT, Speech.of(frame).subject)
        case Op.GIVE | Op.ASK | Op.ACCEPT:
            deal = state.bargain
            other = deal.proposer if frame.op == Op.ACCEPT else deal.partner
            _observe_offer(deal.given_act, deal.given, 0, view)
            _observe_offer(deal.asked_act, deal.asked, 1, view)
    if node != NO_EFFECT:
        view.flag(f.PROMPT_WORD, content.effects[node].verb)
    if other != seat:
        view.flag(f.PROMPT_SEAT, content.offset(seat, other) - 1)


def place_in_question(state: State, frame: Frame) -> int:
    """The place whose exits and intruders a question's actions name."""
    match frame.op:
        case Op.DOORS:
            return DoorCommand.of(frame).place
        case Op.TARGET:
            return Targeting.of(frame).place
    return state.players[Sending.of(frame).traveller if frame.op == Op.SEND else frame.seat].place


def _observe_pick(content: Content, deed: Deed, view: View) -> None:
    if deed.node != NO_EFFECT:
        pick = PICKS[content.effects[deed.node].verb]
        if pick == Pick.EXIT:
            view.flag(f.PROMPT_EXIT, deed.pick)
        elif pick == Pick.PLACE:
            view.flag(f.PROMPT_PLACE, deed.pick)


def _observe_offer(act: int, item: int, side: int, view: View) -> None:
    if act == Act.ITEM:
        view.put(f.PROMPT_ITEM, 1 - 2 * side, item)
    elif act == Act.OBJECT:
        view.flag(f.PROMPT_OBJECT, side, specimen_of(item))


def _sign(belief: int) -> int:
    return (belief == Belief.WORKING) - (belief == Belief.DAMAGED)


def _observe_ship(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    view.put(f.SHIP, state.time / content.time, f.Ship.TIME)
    view.put(f.SHIP, state.time <= content.hibernation_time, f.Ship.CAN_HIBERNATE)
    view.put(f.SHIP, state.self_destruct / content.self_destruct_time, f.Ship.SELF_DESTRUCT)
    view.put(f.SHIP, 0 < state.self_destruct <= content.no_return, f.Ship.NO_RETURN)
    view.put(f.SHIP, state.burning.bit_count() / max(1, content.fire_markers), f.Ship.FIRES)
    view.put(
        f.SHIP, state.broken.bit_count() / max(1, content.malfunction_markers), f.Ship.MALFUNCTIONS
    )
    view.put(f.SHIP, state.nest_eggs / content.egg_tokens, f.Ship.NEST_EGGS)
    view.put(f.SHIP, state.queen_dead, f.Ship.QUEEN_DEAD)
    view.put(f.SHIP, has(state.noise, VENTS), f.Ship.VENT_NOISE)
    view.put(f.SHIP, state.airlock != NONE, f.Ship.AIRLOCK)
    view.put(f.SHIP, state.airlock == player.place, f.Ship.AIRLOCK_HERE)
    view.put(f.SHIP, state.asleep != 0, f.Ship.SLEEPERS)
    view.put(f.SHIP, content.mode == Mode.COOP, f.Ship.COOP)
    view.put(f.SHIP, content.official, f.Ship.OFFICIAL)
    for kind in range(INTRUDER_KINDS):
        view.put(f.BAG, (state.bag & content.tokens_of[kind]).bit_count(), kind)
    for engine, belief in enumerate(player.engine_beliefs):
        view.put(f.ENGINE_BELIEF, _sign(belief) / (1 + has(player.stale_engines, engine)), engine)
        view.put(f.ENGINE_HANDLED, has(state.handled_engines, engine), engine)
    view.flag(f.MARKER, state.destination)
    if has(state.coordinates_knowers, seat):
        worlds = content.coordinates[state.coordinates].worlds
        view.flag(f.BOUND_FOR, worlds[state.destination])
        for letter, world in enumerate(worlds):
            view.flag(f.CHART, letter, world)
    for number in each(docked_pods(state)):
        pod = state.pods[number]
        view.flag(f.POD_STATE, number, pod.hatch == Hatch.UNLOCKED)
        view.put(f.POD_STATE, pod.section == Role.SECTION_B, number, 2)
        view.put(f.POD_STATE, pod.crew.bit_count() / content.pod_seats, number, 3)
    for slot in each(state.revealed):
        view.flag(f.SLOTS_KNOWN, slot)
        view.flag(f.FLAWS_KNOWN, state.weaknesses[slot])
    for entry in state.events:
        view.flag(f.EVENTS_LEFT, face(entry))
    if state.events and knows(seat, state.events.top):
        view.flag(f.NEXT_EVENT, face(state.events.top))
    for card in state.attacks:
        view.add(f.ATTACKS_LEFT, 1, content.attacks[card].row)


def _observe_self(state: State, content: Content, seat: int, view: View) -> None:
    player = state.players[seat]
    if state.turn_seat == seat:
        view.put(f.YOU, state.actions_left / content.actions_per_turn, f.Own.ACTIONS_LEFT)
        view.put(f.YOU, state.statements_left / content.statements, f.Own.STATEMENTS_LEFT)
    view.put(f.YOU, player.action_cards / 6, f.Own.ACTION_CARDS)
    view.put(f.YOU, contamination_in_hand(player) / 4, f.Own.CONTAMINATION_IN_HAND)
    view.put(f.YOU, free_slots(content, player) / content.hand_slots, f.Own.FREE_SLOTS)
    view.put(f.YOU, player.kept != NONE, f.Own.OBJECTIVE_CHOSEN)
    for index in range(player.action_cards):
        view.add(f.HAND, 1, player.hand[index])
    for card in player.discards:
        # Adding nothing is quicker than a branch that goes either way.
        is_action = card < Taint.UNSCANNED
        view.add(f.DISCARDED, is_action, card * is_action)
    tainted = player.discards.count_between(Taint.UNSCANNED, Taint.SEEN_INFECTED)
    view.put(f.YOU, tainted / 4, f.Own.CONTAMINATION_DISCARDED)
    for quest in player.quests:
        view.put(f.OWNED, -1, quest)
    for owned in belongings(content, player):
        view.add(f.OWNED, 1, owned.item)
    for held in player.held:
        if held.thing != NONE:
            view.flag(f.CARRIED, held.thing)
        elif held.autoload:
            view.flag(f.YOU, f.Own.AUTOLOADER)
    for wound in player.wounds:
        view.flag(f.WOUNDED, wound)


def _observe_goals(state: State, content: Content, seat: int, script: int, view: View) -> None:
    for goal in chain(content.effects, script):
        # Another's inventory is public in number, so every goal can be judged in the open.
        view.put(f.ASKED_OF_YOU, 1.0 if goal_met(state, content, seat, goal) else 0.5, goal.verb)
        for other in range(state.seats if goal.verb == Goal.PLAYER_DIES else 0):
            if state.players[other].number == goal.amount:
                view.flag(f.QUARRY, content.offset(seat, other))


def _observe_objectives(state: State, content: Content, seat: int, view: View) -> None:
    for other in range(state.seats):
        player, ours = state.players[other], other == seat or content.mode == Mode.COOP
        for slot, objective in enumerate(player.objectives):
            discarded = has(player.kept_knowers, seat) and player.kept != slot
            if discarded or not player.shows_objective(slot, seat):
                continue
            if ours:
                view.flag(f.OBJECTIVE, objective)
                data = content.objectives[objective]
                _observe_goals(state, content, seat, data.alternative, view)
                _observe_goals(state, content, seat, data.goal, view)
            else:
                view.flag(f.THEIR_OBJECTIVES, objective)


def _observe_mate(state: State, content: Content, seat: int, who: int, view: View) -> None:
    other = content.seat_after(seat, who)
    player, here = state.players[other], state.players[seat].place
    view.flag(f.CREW, who, f.Mate.ACTIVE + player.status)
    view.put(f.NUMBERS, player.number, who)
    if player.character != NONE:
        view.flag(f.CAST, who, player.character)
    view.put(f.CREW, state.first_player == other, who, f.Mate.FIRST_PLAYER)
    view.put(f.CREW, state.turn_seat == other, who, f.Mate.TURN)
    view.put(f.CREW, has(state.passed, other), who, f.Mate.PASSED)
    view.put(f.CREW, len(player.hand) / 6, who, f.Mate.HAND)
    view.put(f.CREW, len(player.deck) / 12, who, f.Mate.DECK)
    view.put(f.CREW, player.light_wounds / content.light_wounds, who, f.Mate.LIGHT_WOUNDS)
    view.put(f.CREW, len(player.wounds) / content.serious_wounds, who, f.Mate.WOUNDS)
    view.put(f.CREW, len(player.dressed) / content.serious_wounds, who, f.Mate.DRESSED)
    view.put(f.CREW, player.larva, who, f.Mate.LARVA)
    view.put(f.CREW, player.slimed, who, f.Mate.SLIMED)
    view.put(f.CREW, player.signal, who, f.Mate.SIGNAL)
    view.put(f.CREW, contamination_owned(player) / 8, who, f.Mate.CONTAMINATION)
    view.put(f.CREW, known_infected(player) / 2, who, f.Mate.INFECTED)
    view.put(f.CREW, sum(held.ammo for held in player.held) / 8, who, f.Mate.AMMO)
    view.put(f.CREW, item_count(player) / 8, who, f.Mate.ITEMS)
    view.put(f.CREW, sum(held.thing != NONE for held in player.held) / 2, who, f.Mate.OBJECTS)
    view.put(f.CREW, has(state.coordinates_knowers, other), who, f.Mate.SAW_COORDINATES)
    view.put(f.CREW, state.course_setter == other, who, f.Mate.SET_COURSE)
    if player.active:
        view.put(f.CREW, state.in_combat(other), who, f.Mate.IN_COMBAT)
        view.put(f.CREW, player.place == here and who > 0, who, f.Mate.WITH_YOU)
        view.put(f.CREW, content.places[here].distance[player.place] / f.FAR, who, f.Mate.DISTANCE)
    if who:
        for held in player.held:
            if held.item != NONE:
                view.add(f.SHOWN, 1, held.item)
        for entry in player.inventory:
            if knows(seat, entry):
                view.add(f.SHOWN, 1, item_of_entry(content, entry))
    if player.statement.made:
        _observe_claims(content, seat, who, player, view)


def _observe_claims(content: Content, seat: int, who: int, player: Player, view: View) -> None:
    for engine, claim in enumerate(player.engine_claims):
        view.put(f.ENGINE_CLAIMS, _sign(claim), who, engine)
    if not who:
        return
    for letter, worlds in enumerate(player.world_claims):
        for world in each(worlds):
            view.add(f.CHART_CLAIMS, 1, letter, world)
    said = player.statement
    denial = said.topic in (Topic.INFECTED, Topic.AGREE) and not said.subject
    view.put(f.SAID, -1 if denial else 1, who - 1, said.topic)
    match said.topic:
        case Topic.ROOM:
            view.flag(f.SAID_PLACE, said.subject)
            view.flag(f.SAID_ROOM, said.detail)
        case Topic.OBJECTIVE:
            view.add(f.THEIR_OBJECTIVES, 0.5, said.subject)
        case Topic.HEADING:
            view.flag(f.SAID_PLACE, said.subject)
        case Topic.REQUEST:
            view.flag(f.SAID_SEAT, content.offset(seat, said.subject))
            view.flag(f.SAID_PLACE, said.detail)
        case Topic.WANT:
            view.flag(f.SAID_ITEM, said.subject)
        case Topic.DISTRUST:
            view.flag(f.SAID_SEAT, content.offset(seat, said.subject))


def _observe_room(
    state: State, content: Content, seat: int, threats: list[int], view: View
) -> None:
    here = state.players[seat].place
    spot, data = state.places[here], content.places[here]
    view.flag(f.HERE, spot.room)
    view.flag(f.HERE_COLOUR, content.rooms[spot.room].colour)
    view.put(f.HERE_MARKS, has(state.burning, here), 0)
    view.put(f.HERE_MARKS, has(state.broken, here), 1)
    view.put(f.HERE_MARKS, spot.items / 4, 2)
    view.put(f.HERE_MARKS, has(state.computers, here), 3)
    for thing in each(spot.things):
        view.flag(f.HERE_OBJECTS, thing)
    worst = [0] * INTRUDER_KINDS
    for figure in each(state.figures):
        intruder = state.intruders[figure]
        view.add(f.ROAMING, 1, intruder.kind)
        if intruder.place == here:
            view.add(f.FOES, 1, intruder.kind)
            worst[intruder.kind] = max(worst[intruder.kind], intruder.injuries)
            view.put(f.INJURIES, worst[intruder.kind], intruder.kind)
    for exit_, beyond in enumerate(data.beyond):
        corridor = data.corridor[exit_]
        view.put(f.WAYS, has(state.noise, corridor), exit_, f.Way.NOISE)
        if beyond == NONE:
            view.flag(f.WAYS, exit_, f.Way.VENTS)
            continue
        view.put(f.WAYS, has(state.closed, corridor), exit_, f.Way.CLOSED)
        view.put(f.WAYS, has(state.destroyed, corridor), exit_, f.Way.DESTROYED)
        view.put(f.WAYS, not has(state.explored, beyond), exit_, f.Way.UNEXPLORED)
        view.put(f.WAYS, has(state.burning, beyond), exit_, f.Way.FIRE)
        view.put(f.WAYS, has(state.broken, beyond), exit_, f.Way.MALFUNCTION)
        view.put(f.WAYS, state.places[beyond].items / 4, exit_, f.Way.ITEMS)
        view.put(f.WAYS, has(state.crewed, beyond), exit_, f.Way.OTHERS)
        view.put(f.WAYS, threats[beyond] / 8, exit_, f.Way.INTRUDERS)
        view.put(f.WAYS, noisy_exits(state, content, beyond) / EXITS, exit_, f.Way.NOISE_BEYOND)


def _observe_map(state: State, content: Content, seat: int, threats: list[int], view: View) -> None:
    here, troubled, littered = state.players[seat].place, 0, 0
    view.flag(f.MAP, here, f.Mark.YOU)
    for place, printed in enumerate(content.places):
        view.put(f.MAP, content.places[here].distance[place] / f.FAR, place, f.Mark.DISTANCE)
        troubled |= (printed.corridors & (state.noise | state.closed) != 0) << place
        littered |= (state.places[place].things != 0) << place
    for place in each(troubled):
        doors = (content.places[place].corridors & state.closed).bit_count()
        view.put(f.MAP, noisy_exits(state, content, place) / EXITS, place, f.Mark.NOISE)
        view.put(f.MAP, doors / EXITS, place, f.Mark.CLOSED_DOORS)
    for place in each(state.explored):
        spot = state.places[place]
        view.flag(f.MAP, place, f.Mark.EXPLORED)
        view.put(f.MAP, spot.items / 4, place, f.Mark.ITEMS)
        view.put(f.MAP, (spot.crew & ~bit(seat)).bit_count() / 2, place, f.Mark.OTHERS)
    for place in each(littered):
        view.put(f.MAP, state.places[place].things.bit_count() / 2, place, f.Mark.OBJECTS)
    for place in each(state.burning):
        view.flag(f.MAP, place, f.Mark.FIRE)
    for place in each(state.broken):
        view.flag(f.MAP, place, f.Mark.MALFUNCTION)
    for place in each(state.infested):
        view.put(f.MAP, threats[place] / 8, place, f.Mark.INTRUDERS)


def _observe_landmarks(state: State, content: Content, seat: int, view: View) -> None:
    data, known, stocked = content.places[state.players[seat].place], 0, 0
    for place in range(len(content.places)):
        known |= has(state.places[place].room_knowers, seat) << place
        stocked |= (state.places[place].items > 0) << place
    by_role, landmarks = [0] * len(Role), [0] * f.LANDMARKS
    for place in each(known):
        room = state.places[place].room
        view.put(f.FOUND_AT, 1 - data.distance[place] / (f.FAR + 1), room)
        by_role[content.rooms[room].role] |= bit(place)
        for number, verb in enumerate(f.LANDMARK_VERBS):
            landmarks[f.ROLES + number] |= has(content.verb_rooms[verb], room) << place
    for landmark, role in enumerate(f.LANDMARK_ROLES):
        landmarks[landmark] = by_role[role]
    landmarks[f.LANDMARKS - 2] = content.all_places & ~state.explored
    landmarks[f.LANDMARKS - 1] = stocked & state.explored
    for landmark in each(sum((places != 0) << n for n, places in enumerate(landmarks))):
        steps_away, ways = MAX_PLACES, 0
        for place in each(landmarks[landmark]):
            distance = data.distance[place]
            ways = ways * (steps_away <= distance) | data.towards[place] * (distance <= steps_away)
            steps_away = min(steps_away, distance)
        view.put(f.NEARNESS, 1 - steps_away / (f.FAR + 1), landmark)
        for exit_ in range(EXITS):
            view.put(f.TOWARDS, has(ways, exit_), landmark, exit_)
