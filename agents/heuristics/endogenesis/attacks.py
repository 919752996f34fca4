"""Planning a turn: the best set of skills and wonders to spend on one target."""

from typing import Annotated

from meeplegym.agents.heuristics import Style
from meeplegym.agents.heuristics.endogenesis.worth import (
    ENERGY_IN_A_CARD,
    WONDER,
    Outlook,
    gains,
    health_change,
    kill_worth,
    threat,
)
from meeplegym.envs.core.actions import item_of, option
from meeplegym.envs.core.bits import bit, each, first, has, without
from meeplegym.envs.core.piles import Pile
from meeplegym.envs.core.records import NONE, Record, i8, i16, i32
from meeplegym.envs.core.seats import clockwise, rivals
from meeplegym.envs.endogenesis.actions import Act
from meeplegym.envs.endogenesis.content import Content, Foe, MonsterSkill, Profile
from meeplegym.envs.endogenesis.forecast import Forecast, foe_kind, of_monster, of_skill, of_wonder
from meeplegym.envs.endogenesis.names import Fate, Mode
from meeplegym.envs.endogenesis.rules.battles import usable_modes
from meeplegym.envs.endogenesis.rules.cards import energy_within_reach
from meeplegym.envs.endogenesis.rules.fighters import aimed_at, enemies
from meeplegym.envs.endogenesis.rules.powers import cost_of, hit_bonus, strikes_true
from meeplegym.envs.endogenesis.state import FIRST_MONSTER, Attack, State, is_player
from meeplegym.envs.endogenesis.tables import WONDERS
from meeplegym.envs.endogenesis.vocabulary import picks_of

_MOST_TOOLS, _MOST_WEAPONS = 14, 6
_EARLY_CARD = 0.35
"""The share of a card that skipping is worth when the deck is never reshuffled."""
_RESERVE = 2
"""Energy that a rival will have drawn by their turn."""


class Tool(Record):
    """One way to use a ready skill or a wonder."""

    choice: i32
    own_worth: float
    """What playing the card costs, apart from energy."""
    side_worth: float
    """With what its script gives, apart from damage. This and the damage are for one target."""
    damage: i16
    marked_damage: i16
    bonus: i16
    marked_bonus: i16
    targets: i16
    cost: i16
    slot: i8
    mode: i8
    picks: i8
    marks: bool
    answerable: bool


class Kit(Record):
    energy: i16
    prisms: i16
    forced: i32
    """The skill or wonder whose use has begun, or NONE."""
    tools: Annotated[Pile[Tool], _MOST_TOOLS]


class Plan(Record):
    worth: float
    choice: i32
    """What to play first, or NONE."""
    cost: i16
    """Its energy."""
    total_cost: i16
    mode: i8
    target: i8
    slots: i8


def _add_tool(kit: Kit, state: State, content: Content, seat: int, aim: int, slot: int) -> Tool:
    tool = kit.tools.add()
    tool.targets = aimed_at(state, content, aim, seat) & enemies(state, content, seat)
    tool.slot, tool.picks = slot, picks_of(aim)
    tool.bonus = hit_bonus(state, content, seat, slot, False)
    tool.marked_bonus = hit_bonus(state, content, seat, slot, True) - tool.bonus
    return tool


def _profile(
    room: Forecast, state: State, content: Content, seat: int, tool: Tool, target: int
) -> Profile:
    if tool.slot == NONE:
        return of_wonder(room, state, content, seat, item_of(tool.choice), target)
    place = state.players[seat].slots[tool.slot]
    return of_skill(room, state, content, seat, place.card, place.shards, tool.mode, target)


def _aim(tool: Tool, state: State, content: Content, outlook: Outlook, target: int) -> None:
    """Work out what a tool does to a target, or for NONE to a usual monster."""
    seat = outlook.seat
    profile = _profile(Forecast(), state, content, seat, tool, target)
    damage = profile.damage[Foe.MONSTER if target == NONE else foe_kind(state, content, target)]
    tool.damage = max(0, damage + tool.bonus) if damage else 0
    tool.marked_damage, tool.marks = profile.marked_damage + tool.marked_bonus, profile.marks
    tool.side_worth = tool.own_worth + gains(state, content, outlook, profile)
    if tool.slot == NONE:
        second_wind = profile.energy * min(profile.refresh, state.turn.skills_used[seat]) / 2
        tool.side_worth += 0.4 * profile.disruption + 0.3 * second_wind


def _pack_kit(kit: Kit, state: State, content: Content, outlook: Outlook) -> None:
    seat, battle = outlook.seat, state.battle
    player = state.players[seat]
    kit.energy = energy_within_reach(state, content, seat)
    kit.prisms = player.prisms * content.chaos_royale.prism_damage if content.royale else 0
    kit.forced = NONE
    if battle.attack == Attack.SKILL:
        kit.forced = option(Act.USE, battle.slot)
    elif battle.attack == Attack.WONDER:
        kit.forced = option(Act.WONDER, battle.card)
    for slot in each(player.face_up & ~state.turn.exhausted[seat]):
        _pack_skill(kit, state, content, outlook, slot)
    for wonder in each(player.wonders & ~state.turn.wonders_used):
        data = content.wonders[wonder]
        playable = not data.reaction and data.fate != Fate.ATTACH and data.cost <= kit.energy
        aimless = data.move.aim and not aimed_at(state, content, data.move.aim, seat)
        if (
            playable
            and not aimless
            and not kit.tools.full
            and content.allows(WONDERS, wonder, seat)
        ):
            tool = _add_tool(kit, state, content, seat, data.move.aim, NONE)
            tool.choice, tool.cost = option(Act.WONDER, wonder), data.cost
            last_chance = content.mode == Mode.TACTICAL and state.round == content.round_limit
            if data.fate == Fate.DISCARD and not last_chance:
                _aim(tool, state, content, outlook, NONE)
                tool.own_worth = -WONDER if tool.damage else -0.7 * WONDER


def _pack_skill(kit: Kit, state: State, content: Content, outlook: Outlook, slot: int) -> None:
    seat, player = outlook.seat, state.players[outlook.seat]
    card, cost = player.slots[slot].card, cost_of(state, content, seat, slot)
    skill, choice = content.cards[card], option(Act.USE, slot)
    spare = len(player.hand) - skill.discard_cost - (cost > state.turn.energy[seat]) * cost // 2
    if choice != kit.forced and (
        cost > kit.energy
        or state.health[seat] <= skill.health_cost
        or (skill.discard_cost and spare < 0)
    ):
        return
    for mode in each(usable_modes(state, content, seat, card)):
        tool = _add_tool(kit, state, content, seat, skill.moves[mode].aim, slot)
        tool.choice, tool.cost, tool.mode = choice, cost, mode
        tool.answerable = not strikes_true(state, content, seat, slot)
        tool.own_worth = -skill.discard_cost * ENERGY_IN_A_CARD * outlook.energy
        if skill.health_cost:
            tool.own_worth += health_change(state, outlook, -skill.health_cost)


def burst(state: State, content: Content, seat: int, energy: int, monster: int) -> int:
    """About the most that a player's face-up skills can deal to a monster with some energy."""
    player, damage, cost = state.players[seat], 0, 0
    for slot in each(player.face_up):
        place = player.slots[slot]
        profile = of_skill(Forecast(), state, content, seat, place.card, place.shards, 0, monster)
        damage += profile.damage[foe_kind(state, content, monster)]
        cost += content.cards[place.card].cost
    return damage if cost <= energy else damage * energy // cost


def _rival_burst(state: State, content: Content, seat: int, monster: int) -> int:
    most = 0
    for other in rivals(seat, content.seats):
        rival = state.players[other]
        if not rival.misses_turn:
            energy = 2 * len(rival.hand) + _RESERVE
            most = max(
                most, burst(state, content, other, energy, monster) + rival.wonders.bit_count()
            )
    return (
        most - of_monster(Forecast(), state, content, monster, MonsterSkill.REACTION, seat).defence
    )


class Mark(Record):
    """What the player expects of one target."""

    prize: float
    per_wound: float
    answer: float
    """The worth of the damage that it deals back."""
    health: i16
    guard: i16
    regrowth: i16
    rival_burst: i16


def _pressed(state: State, content: Content, outlook: Outlook) -> bool:
    """Whether waiting would only waste cards."""
    return not state.deck or len(state.players[outlook.seat].hand) >= content.hand_limit


def _size_up(mark: Mark, state: State, content: Content, outlook: Outlook, target: int) -> None:
    mark.prize, mark.health = kill_worth(state, content, outlook, target), state.health[target]
    mark.guard = mark.regrowth = mark.rival_burst = 0
    mark.answer = mark.per_wound = 0.0
    stunned = has(state.turn.stunned, target)
    if is_player(target):
        player = state.players[target]
        ready = player.face_down & ~state.turn.exhausted[target]
        if ready and player.hand and not stunned:
            mark.guard = 2 + player.slots[first(ready)].shards
        mark.per_wound = 0.15 if outlook.style == Style.AGGRESSIVE else 0.0
        return
    if not stunned and not has(state.turn.reacted, target):
        reaction = of_monster(
            Forecast(), state, content, target, MonsterSkill.REACTION, outlook.seat
        )
        mark.guard = reaction.defence
        mark.regrowth = min(reaction.heal, state.max_health[target] - mark.health)
        back = reaction.damage[Foe.PLAYER] + reaction.reflects * reaction.defence
        mark.answer = health_change(state, outlook, -back) if back else 0.0
    if content.royale:
        menace = threat(state, content, target, outlook.seat)
        mark.per_wound = 0.4 + 0.1 * menace
        if state.open_slots > 1 and state.chaos_deck and not _pressed(state, content, outlook):
            # A harmless monster keeps a worse one out of its slot.
            mark.prize = 0.4 * mark.prize + 1.5 * (menace - 1.5)
            mark.per_wound = 0.3 * menace
        if state.health[outlook.seat] <= outlook.incoming and not state.chaos_deck:
            mark.prize += menace
    elif content.mode == Mode.STANDARD:
        mark.rival_burst = _rival_burst(state, content, outlook.seat, target)
        mark.per_wound = 0.12 if outlook.style == Style.AGGRESSIVE else 0.03


def _worth_of_wounding(mark: Mark, content: Content, outlook: Outlook, damage: int) -> float:
    worth = min(damage, mark.health) * mark.per_wound
    if damage >= mark.health:
        return worth + mark.prize
    hands_it_over = mark.health - damage <= mark.rival_burst < mark.health
    if hands_it_over and outlook.style != Style.AGGRESSIVE:
        return worth - 0.5 * min(abs(mark.prize), 10.0)
    return worth


def _splash(state: State, content: Content, outlook: Outlook, tool: Tool, target: int) -> float:
    """What an attack on several does to the others."""
    worth, left = 0.0, tool.picks - 1 if tool.picks else len(state.health)
    for other in clockwise(
        without(tool.targets, target) if left else 0, outlook.seat, FIRST_MONSTER
    ):
        profile = _profile(Forecast(), state, content, outlook.seat, tool, other)
        damage = profile.damage[foe_kind(state, content, other)]
        damage += tool.bonus if damage else 0
        if damage >= state.health[other] and left:
            worth += 0.8 * kill_worth(state, content, outlook, other)
            left -= 1
        elif content.royale:
            worth += 0.15 * damage
    return worth


def _plan_against(
    plan: Plan, kit: Kit, state: State, content: Content, outlook: Outlook, target: int
) -> None:
    """Try every set of weapons. They are played markers first, then the weakest first."""
    order, count, total = [0] * _MOST_WEAPONS, 0, 0
    for index, tool in enumerate(kit.tools):
        if not has(tool.targets, target):
            continue
        _aim(tool, state, content, outlook, target)
        if tool.damage and count < _MOST_WEAPONS:
            place = count
            while place and _goes_before(kit, tool, kit.tools[order[place - 1]]):
                order[place] = order[place - 1]
                place -= 1
            order[place], count = index, count + 1
            total += tool.damage + tool.marked_damage
    only_kills = content.mode == Mode.TACTICAL or is_player(target)
    only_kills = only_kills and outlook.style != Style.AGGRESSIVE and kit.forced == NONE
    if not count or (only_kills and total < state.health[target]):
        return
    mark, extras, twins = Mark(), [0.0] * _MOST_WEAPONS, [0] * _MOST_WEAPONS
    _size_up(mark, state, content, outlook, target)
    for place in range(count):
        tool = kit.tools[order[place]]
        extras[place] = tool.side_worth + _splash(state, content, outlook, tool, target)
        twins[place] = sum(
            bit(p) for p in range(place) if kit.tools[order[p]].choice == tool.choice
        )
    for weapons in range(1, bit(count)):
        opener = kit.tools[order[first(weapons)]]
        if kit.forced != NONE and opener.choice != kit.forced:
            continue
        cost, damage, worth, slots = 0, 0, 0.0, 0
        marked, answered, possible = has(state.turn.marked, target), False, True
        for place in each(weapons):
            tool = kit.tools[order[place]]
            hit = tool.damage + (tool.marked_damage if marked else 0)
            if damage >= mark.health or twins[place] & weapons:
                possible = False
            if tool.answerable and not answered:
                hit, answered = max(0, hit - mark.guard) - mark.regrowth, True
            cost, damage, worth = cost + tool.cost, damage + hit, worth + extras[place]
            marked = marked or tool.marks
            slots |= 0 if tool.slot == NONE else bit(tool.slot)
        if not possible or cost > kit.energy:
            continue
        if damage < mark.health <= damage + kit.prisms:
            worth, damage = worth - 0.3 * (mark.health - damage), mark.health
        worth += _worth_of_wounding(mark, content, outlook, damage) + answered * mark.answer
        worth -= _price(state, outlook, cost)
        if worth > plan.worth:
            _adopt(plan, opener, worth, cost)
            plan.target, plan.slots = target, slots


def _goes_before(kit: Kit, tool: Tool, other: Tool) -> bool:
    if (tool.choice == kit.forced) != (other.choice == kit.forced):
        return tool.choice == kit.forced
    if tool.marks != other.marks:
        return tool.marks
    return tool.damage + tool.marked_damage < other.damage + other.marked_damage


def _price(state: State, outlook: Outlook, cost: int) -> float:
    """Energy already gained is free, and a card's leftover energy is mostly wasted."""
    owed = max(0, cost - state.turn.energy[outlook.seat])
    return (owed + 0.5 * (owed & 1)) * outlook.energy + 0.001 * cost


def _adopt(plan: Plan, opener: Tool, worth: float, cost: int) -> None:
    plan.worth, plan.choice, plan.mode = worth, opener.choice, opener.mode
    plan.cost, plan.total_cost = opener.cost, cost


def make_plan(plan: Plan, state: State, content: Content, outlook: Outlook) -> None:
    kit, seat = Kit(), outlook.seat
    _pack_kit(kit, state, content, outlook)
    plan.choice = plan.target = NONE
    if kit.forced != NONE:
        plan.worth = -1e6
    elif not state.turn.fought and state.turn.energy[seat] == 0:
        room = len(state.players[seat].hand) < content.hand_limit
        plan.worth = room * content.skip_draw * ENERGY_IN_A_CARD * outlook.energy
        if content.royale:
            plan.worth *= _EARLY_CARD
    for tool in kit.tools:
        _aim(tool, state, content, outlook, NONE)
        worth = tool.side_worth - _price(state, outlook, tool.cost)
        harmless = not tool.targets or not tool.damage
        if harmless and kit.forced in (NONE, tool.choice) and worth > plan.worth:
            _adopt(plan, tool, worth, tool.cost)
    for target in clockwise(enemies(state, content, seat) if kit.tools else 0, seat, FIRST_MONSTER):
        _plan_against(plan, kit, state, content, outlook, target)


def prism_kill(state: State, content: Content, outlook: Outlook) -> int:
    """The option that starts to finish a monster with prisms alone, or NONE."""
    damage, mark = state.players[outlook.seat].prisms * content.chaos_royale.prism_damage, Mark()
    for slot in each(state.living_monster_slots if content.royale and damage else 0):
        _size_up(mark, state, content, outlook, FIRST_MONSTER + slot)
        if mark.health <= damage and mark.prize > 0:
            return option(Act.PRISM, slot)
    return NONE
