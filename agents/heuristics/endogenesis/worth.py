"""What things are worth to a player, counted in shards."""

from typing import Annotated, NamedTuple

from meeplegym.agents.heuristics import Style
from meeplegym.envs.core.bits import each, has
from meeplegym.envs.core.records import Record, i8
from meeplegym.envs.core.seats import rivals
from meeplegym.envs.endogenesis.content import Content, Foe, MonsterSkill, Profile
from meeplegym.envs.endogenesis.forecast import Forecast, of_monster, of_skill, of_wonder
from meeplegym.envs.endogenesis.names import Fate, Mode
from meeplegym.envs.endogenesis.rules.endings import prism_points, shard_score
from meeplegym.envs.endogenesis.rules.fighters import aimed_at, monster_of
from meeplegym.envs.endogenesis.rules.powers import healing
from meeplegym.envs.endogenesis.state import MONSTER_FIGHTERS, SLOTS, State, is_player
from meeplegym.envs.endogenesis.vocabulary import Aim, picks_of

DECISIVE = 100.0
PRISM = 9.0
ENERGY_IN_A_CARD = 2.2
WONDER = 1.6
COUNTER = 0.25
_LATER_WOUND = 0.15
_FINISHING_WORTH = 0.3


class Taste(NamedTuple):
    """The weights that differ by mode. They were tuned by play against the heuristic itself."""

    energy: float
    spare_energy: float
    """Its price when the hand is full."""
    health_upgrade: float
    # The rest are in points of damage, for judging skills.
    cost: float
    several_targets: float
    heal: float
    defence: float


TASTES = (
    Taste(0.28, 0.11, 0.64, 0.5, 1.15, 0.4, 0.4),  # standard
    Taste(0.2, 0.08, 1.6, 1.0, 1.6, 0.2, 0.8),  # tactical
    Taste(0.85, 0.42, 0.9, 1.27, 1.12, 2.0, 2.0),  # chaos royale
)


class Outlook(Record):
    """A player's prices for this decision."""

    seat: i8
    style: Style
    incoming: i8
    """The damage that the monsters' next turns will do to the player."""
    energy: float
    health: float
    death: float
    judged: i8
    """The slots whose entry in `equipped` has been worked out."""
    equipped: Annotated[list[float], SLOTS]


def look(outlook: Outlook, state: State, content: Content, seat: int, style: int) -> None:
    player = state.players[seat]
    outlook.seat, outlook.style = seat, Style(style)
    monsters = state.alive & MONSTER_FIGHTERS
    outlook.incoming = min(99, sum(threat(state, content, m, seat) for m in each(monsters)))
    taste = TASTES[content.mode]
    outlook.energy = taste.energy if len(player.hand) < content.hand_limit else taste.spare_energy
    if content.royale:
        outlook.health, outlook.death = 0.3 + 1.0 / max(1, state.health[seat]), DECISIVE
    elif content.mode == Mode.TACTICAL:
        outlook.health, outlook.death = 0.03, 0.4 if has(state.died, seat) else 1.6
        if state.round == content.round_limit:
            outlook.energy = 0.03
    else:
        outlook.health, outlook.death = (0.2, 3.0) if player.prisms else (0.05, 0.8)
    if style == Style.AGGRESSIVE:
        outlook.energy *= 0.5
        outlook.health *= 0.5
        outlook.death *= 0.5
    elif style == Style.CAUTIOUS:
        outlook.health *= 2.0
        outlook.death *= 2.0


def threat(state: State, content: Content, monster: int, seat: int) -> int:
    aim = monster_of(state, content, monster).skills[MonsterSkill.ACTIVE].aim
    if aim != Aim.ALL_PLAYERS and not has(aimed_at(state, content, aim, monster), seat):
        return 0
    return _monster_damage(state, content, monster, MonsterSkill.ACTIVE, seat)


def _monster_damage(state: State, content: Content, monster: int, skill: int, seat: int) -> int:
    return of_monster(Forecast(), state, content, monster, skill, seat).damage[Foe.PLAYER]


def health_change(state: State, outlook: Outlook, change: int) -> float:
    """The worth of gaining or losing health, given what the monsters are about to do."""
    now = state.health[outlook.seat]
    after = min(now + change, state.max_health[outlook.seat])
    worth = (after - now) * outlook.health
    if now <= outlook.incoming < after:
        return worth + 0.5 * outlook.death
    if after <= 0:
        return worth - outlook.death
    if after <= outlook.incoming < now:
        return worth - 0.5 * outlook.death
    return worth


def gains(state: State, content: Content, outlook: Outlook, profile: Profile) -> float:
    """What a script gives its user now, apart from damage."""
    worth = profile.shards + (profile.cards * ENERGY_IN_A_CARD) * outlook.energy
    worth += COUNTER * profile.counters + _LATER_WOUND * profile.later_damage
    if profile.heal or profile.harm:
        healed = healing(state, content, outlook.seat, profile.heal)
        worth += health_change(state, outlook, healed - profile.harm)
    return worth


def _prism_worth(state: State, content: Content, seat: int, shards: int) -> float:
    player = state.players[seat]
    if content.royale:
        return _FINISHING_WORTH
    if content.mode == Mode.TACTICAL:
        more = prism_points(content, player.prisms + 1) - prism_points(content, player.prisms)
        return 0.0 if has(state.took_prism, seat) else float(more)
    if player.prisms + 1 >= content.prisms_to_win:
        return DECISIVE
    if player.prisms + 1 >= content.prisms_to_score:
        mine = shard_score(content, player, state.max_health[seat]) + shards
        for other in rivals(seat, content.seats):
            rival = state.players[other]
            if rival.prisms >= content.prisms_to_score:
                # This prism would end the game on score.
                lead = mine - shard_score(content, rival, state.max_health[other])
                ahead = lead > 0 or (
                    lead == 0 and state.max_health[seat] >= state.max_health[other]
                )
                return DECISIVE if ahead else -DECISIVE
    return PRISM


def kill_worth(state: State, content: Content, outlook: Outlook, target: int) -> float:
    if is_player(target):
        worth = float(content.kill_shards + state.pot)
        if content.mode == Mode.TACTICAL:
            worth += 0.0 if has(state.died, target) else 0.3
        else:
            worth += 1.2 * min(2, state.players[target].prisms)
        if outlook.style == Style.AGGRESSIVE:
            return 2 * worth
        return 0.5 * worth if outlook.style == Style.CAUTIOUS else worth
    monster = monster_of(state, content, target)
    worth = monster.reward_shards + monster.reward_cards * ENERGY_IN_A_CARD * outlook.energy
    cry = _monster_damage(state, content, target, MonsterSkill.DEATH_CRY, outlook.seat)
    if cry >= state.health[outlook.seat]:
        worth -= outlook.death
    if monster.legendary:
        worth += _prism_worth(state, content, outlook.seat, monster.reward_shards)
    return worth


def reach(content: Content, aim: int) -> float:
    """How much more an attack is worth for hitting several enemies."""
    if picks_of(aim) == 1 or aim == Aim.ATTACKER:
        return 0.8 if aim == Aim.ONE_OPPONENT else 1.0
    return TASTES[content.mode].several_targets


def skill_worth(state: State, content: Content, seat: int, card: int, shards: int) -> float:
    """How good a skill is to have equipped, in points of damage."""
    skill, best = content.cards[card], 0.0
    taste = TASTES[content.mode]
    for mode in range(skill.modes_of_use):
        profile = of_skill(Forecast(), state, content, seat, card, shards, mode)
        damage = 0.5 * (profile.damage[Foe.MONSTER] + profile.damage[Foe.LEGENDARY])
        damage += 0.5 * profile.later_damage
        worth = (damage + 0.4 * profile.marked_damage) * reach(content, skill.moves[mode].aim)
        worth += taste.heal * profile.heal + 0.8 * (profile.cards + profile.refresh)
        worth += 0.2 * (profile.marks + profile.stuns + profile.disruption) + profile.shards
        worth += 2 * COUNTER * profile.counters - (0.3 + 0.6 * taste.heal) * profile.harm
        if skill.reaction:
            worth = 0.5 * worth + taste.defence * min(3, profile.defence + profile.reflects)
        best = max(best, worth) + 0.1 * min(best, worth)
    cost = skill.cost + 2 * skill.discard_cost + (0.3 + 0.6 * taste.heal) * skill.health_cost
    return best + 0.7 * skill.true_strike - taste.cost * cost


def wonder_worth(state: State, content: Content, seat: int, wonder: int) -> float:
    data = content.wonders[wonder]
    profile = of_wonder(Forecast(), state, content, seat, wonder)
    power, upkeep = data.power, 1.0 if content.royale else 0.3
    worth = profile.damage[Foe.LEGENDARY] + 1.5 * profile.cards + 2 * profile.shards
    worth += 0.5 * (profile.energy + profile.refresh + profile.later_damage - data.cost)
    worth += upkeep * (profile.heal + min(4, profile.defence))
    worth += power.extra_damage + power.discount + 0.5 * power.true_strike
    return worth if data.fate == Fate.DISCARD else 3.5 * worth
