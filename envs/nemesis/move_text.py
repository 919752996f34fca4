"""What each legal action costs and does in the position."""

from collections.abc import Callable

from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.packs.printer import in_words
from meeplegym.envs.core.presentation import MoveWords
from meeplegym.envs.core.wording import counted, joined
from meeplegym.envs.nemesis.actions import KIND, THING, Act
from meeplegym.envs.nemesis.card_text import character_text, goals_text, task_text, usable_text
from meeplegym.envs.nemesis.names import EXITS, NEST_EGGS
from meeplegym.envs.nemesis.rules.combat import (
    Targeting,
    base_injuries,
    kind_of_target,
    shot_injuries,
    targets,
    vital,
)
from meeplegym.envs.nemesis.rules.crafting import craftable, ready_quests
from meeplegym.envs.nemesis.rules.gear import free_slots
from meeplegym.envs.nemesis.rules.intruders import intruders_in
from meeplegym.envs.nemesis.rules.turns import autoloaded, charge, cost_of
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import Op, State
from meeplegym.envs.nemesis.tables import CARDS, CHARACTERS, ITEMS, OBJECTIVES, ROOMS, WOUNDS
from meeplegym.envs.nemesis.vocabulary import Verb
from meeplegym.envs.runtime.setup import Setup

GROUPS = {
    "Fight": (Act.SHOOT, Act.MELEE),
    "Move": (Act.MOVE, Act.CAREFUL_MOVE),
    "In this room": (Act.ROOM_ACTION, Act.PICK_UP, Act.TRADE),
    "Cards and items": (Act.PLAY, Act.USE, Act.CRAFT, Act.ACTIVATE, Act.AUTOLOAD, Act.DROP),
    "Table talk": (Act.TALK,),
}
_GROUP_OF: dict[int, str] = {act: group for group, acts in GROUPS.items() for act in acts}
_FOR_GOOD = (Act.PLAY, Act.USE, Act.ROOM_ACTION, Act.ACTIVATE, Act.OBJECTIVE, Act.MELEE, Act.SHOOT)
_FIXED = {
    Act.DROP: "An object stays in the room, and an item is discarded. It is no action.",
    Act.TALK: "Everyone hears it, and it need not be true. It is no action.",
    Act.TRADE: "Those in your room may give or swap items and objects, if both sides agree.",
    Act.LAUNCH: "Everyone in the pod escapes, and is out of play until the end.",
    Act.STEP_OUT: "You return to the room, with a whole turn.",
}


def _foes(state: State, setup: Setup, place: int) -> str:
    figures = each(intruders_in(state, bit(place)))
    return joined(f"the {KIND.words(setup.pack)[state.intruders[i].kind]}" for i in figures)


def _entering(state: State, setup: Setup, seat: int, place: int, careful: bool) -> list[str]:
    """The dangers come first, as a crowded button shows only the first words."""
    said = []
    if has(state.infested, place):
        said.append(f"You will be in combat with {_foes(state, setup, place)}.")
    if has(state.burning, place):
        said.append("It is on fire.")
    said.append(_noise(state, setup, place, careful))
    return said + ["You explore it."] * (not has(state.explored, place))


def _noise(state: State, setup: Setup, place: int, careful: bool) -> str:
    content = setup.content
    if careful:
        return "No noise roll: you place noise on one of its exits."
    if has(state.crewed | state.infested, place):
        return "No noise roll, as it is occupied."
    corridors = content.places[place].corridor
    noisy = sum(face < EXITS and has(state.noise, corridors[face]) for face in content.noise_die)
    if noisy:
        return f"{noisy / len(content.noise_die):.0%} encounter risk from the noise roll."
    return "You roll for noise."


def _move(state: State, setup: Setup, seat: int, act: int, exit_: int) -> str:
    here = state.players[seat].place
    place = setup.content.places[here].beyond[exit_]
    escape = f"First you suffer an escape attack from {_foes(state, setup, here)}."
    entering = _entering(state, setup, seat, place, act == Act.CAREFUL_MOVE)
    return " ".join(
        [escape] * state.in_combat(seat) + entering + [f"You leave by exit {exit_ + 1}."]
    )


def _odds(setup: Setup, hits: Callable[[int], object]) -> str:
    die = setup.content.combat_die
    return f"{sum(bool(hits(face)) for face in die)} in {len(die)}"


def _shot(state: State, setup: Setup, weapon: int, target: int) -> str:
    data, kind = setup.content.items[weapon], kind_of_target(target)
    odds = _odds(setup, lambda face: shot_injuries(state, data, face, kind))
    return f"{setup.pack[ITEMS][weapon].name} hits {_target(state, setup, target)} on {odds} rolls."


def _blow(state: State, setup: Setup, target: int) -> str:
    kind = kind_of_target(target)
    odds = _odds(setup, lambda face: base_injuries(vital(state, face, kind), kind))
    return f"You hit {_target(state, setup, target)} on {odds} rolls."


def _target(state: State, setup: Setup, target: int) -> str:
    if target >= NEST_EGGS:
        return "the Nest's eggs" if target == NEST_EGGS else "the loose eggs"
    return f"the {KIND.words(setup.pack)[kind_of_target(target)]}"


def _fight(state: State, setup: Setup, seat: int, act: int) -> str:
    player, content = state.players[seat], setup.content
    aims = list(each(targets(state, content, player.place)))
    if act == Act.SHOOT:
        guns = [held.item for held in player.held if held.ammo]
        said = [_shot(state, setup, gun, aim) for gun in guns for aim in aims]
    else:
        said = [_blow(state, setup, aim) for aim in aims]
        risk = "Against an intruder you gain contamination, and a miss gives you a serious wound."
        said += [risk] * state.in_combat(seat)
    said += ["An attack on eggs ends with a noise roll."] * (aims[-1] >= NEST_EGGS)
    return " ".join(dict.fromkeys(said))


def _passing(state: State, setup: Setup, seat: int) -> str:
    player = state.players[seat]
    said = ["You take no more turns in this round."]
    said += ["You bleed for a light wound."] * bool(player.trait(Trait.BLEED))
    said += ["The fire gives you a light wound."] * has(state.burning, player.place)
    if state.in_combat(seat) and not state.no_attacks:
        said.append(f"The round ends with an attack by {_foes(state, setup, player.place)}.")
    return " ".join(said)


def _effect(state: State, setup: Setup, seat: int, act: Act, item: int) -> str:
    pack, content, player = setup.pack, setup.content, state.players[seat]
    items = ITEMS.words(pack)
    match act:
        case Act.PASS:
            return _passing(state, setup, seat)
        case Act.MOVE | Act.CAREFUL_MOVE:
            return _move(state, setup, seat, act, item)
        case Act.SHOOT | Act.MELEE:
            return _fight(state, setup, seat, act)
        case Act.PICK_UP:
            things = (THING.words(pack)[thing] for thing in each(state.places[player.place].things))
            crowded = " You must then drop something." * (free_slots(content, player) <= 0)
            return f"Take {joined(things, 'or')} into a hand slot.{crowded}"
        case Act.CRAFT:
            made = (items[content.recipes[n].item] for n in each(craftable(state, content, seat)))
            return f"Discard two items to make {joined(made, 'or')}."
        case Act.ACTIVATE:
            ready = (
                pack[ITEMS][player.quests[n]] for n in each(ready_quests(state, content, seat))
            )
            return " ".join(
                f"Activate {row.name} {task_text(row, pack)}, and it becomes an item that reads: "
                + usable_text(row, pack)
                for row in ready
            )
        case Act.AUTOLOAD:
            return f"{items[charge(state, content, seat)]} reloads {items[autoloaded(player)]}."
        case Act.ROOM_ACTION:
            return in_words(pack[ROOMS][state.places[player.place].room].effect, pack)
        case Act.PLAY:
            return in_words(pack[CARDS][item].effect, pack)
        case Act.USE:
            return in_words(pack[ITEMS][item].effect, pack)
    return _FIXED.get(act, "")


def _cost(setup: Setup, act: int, item: int, cards: int) -> str:
    parts = [counted(cards, "other card" if act == Act.PLAY else "card")] * (cards > 0)
    used_up = act == Act.USE and not setup.pack[ITEMS][item].reusable
    return joined(parts + ["1 ammo"] * (act == Act.SHOOT) + ["the item"] * used_up)


def _answer(state: State, setup: Setup, act: Act, item: int) -> str:
    """What a pick means, in a question that is not the choice of an action."""
    frame, pack, content = state.frames.top, setup.pack, setup.content
    verb = content.effects[frame.node].verb
    match act:
        case Act.OBJECTIVE:
            return goals_text(pack[OBJECTIVES][item], pack)
        case Act.CHARACTER:
            return character_text(pack[CHARACTERS][item], pack).replace("\n", " ")
        case Act.ITEM if frame.op == Op.KEEP or verb in (Verb.CRAFT, Verb.ACTIVATE):
            return "" if frame.op == Op.INGREDIENT else usable_text(pack[ITEMS][item], pack)
        case Act.WOUND:
            return in_words(pack[WOUNDS][item].passive, pack)
        case Act.TARGET if verb == Verb.SHOOT:
            return _shot(state, setup, Targeting.of(frame).weapon, item)
        case Act.TARGET if verb == Verb.MELEE:
            return _blow(state, setup, item)
        case Act.EXIT if frame.op == Op.AIM and verb in (Verb.DOOR, Verb.DESTROY_DOOR):
            closed = has(
                state.closed, content.places[state.players[frame.seat].place].corridor[item]
            )
            return (
                "Destroy its door."
                if verb == Verb.DESTROY_DOOR
                else f"{'Open' if closed else 'Close'} its door."
            )
        case Act.EXIT if (
            frame.op == Op.AIM and verb == Verb.MOVE and not content.effects[frame.node].quiet
        ):
            place = content.places[state.players[frame.seat].place].beyond[item]
            return " ".join(_entering(state, setup, frame.seat, place, False))
    return _FIXED.get(act, "")


def move_words(state: State, setup: Setup, act: int, item: int) -> MoveWords:
    frame, content, cost = state.frames.top, setup.content, ""
    if frame.op == Op.TURN:
        effect = _effect(state, setup, frame.seat, Act(act), item)
        cost = _cost(setup, act, item, cost_of(state, content, frame.seat, act, item))
    elif act in (Act.PLAY, Act.USE):
        row = setup.pack[CARDS][item] if act == Act.PLAY else setup.pack[ITEMS][item]
        effect, cost = usable_text(row, setup.pack), _cost(setup, act, item, row.cost)
    else:
        effect = _answer(state, setup, Act(act), item)
    here = state.places[state.players[frame.seat].place].room
    return MoveWords(
        cost=cost,
        effect=effect,
        group=_GROUP_OF.get(act, ""),
        for_good=act in _FOR_GOOD,
        last=act in (Act.PASS, Act.DONE),
        card=(ROOMS, here) if act == Act.ROOM_ACTION else None,
    )
