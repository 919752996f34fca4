"""What attacks on intruders and eggs are worth."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import Mind, attack_cost, wound_cost
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import NEST_EGGS, Kind, Specimen
from meeplegym.envs.nemesis.rules.combat import base_injuries, fullest, shot_injuries, targets
from meeplegym.envs.nemesis.rules.intruders import intruders_in, targeted
from meeplegym.envs.nemesis.rules.ship import egg_groups
from meeplegym.envs.nemesis.state import Intruder, State
from meeplegym.envs.nemesis.vocabulary import Verb


def _removal_odds(content: Content, intruder: Intruder, more: float) -> float:
    """The chance that a check after more injuries kills an intruder or drives it off."""
    kind, injuries = intruder.kind, intruder.injuries + more
    if kind == Kind.LARVA:
        return min(1.0, injuries)
    each_card = injuries / 2 if kind >= Kind.BREEDER else injuries
    odds = 0.0
    for card in content.attacks:
        odds += max(0.0, min(1.0, each_card - card.toughness + 1))
    return odds / len(content.attacks)


def riddance(state: State, content: Content, mind: Mind, figure: int) -> float:
    """What being rid of an intruder is worth."""
    intruder = state.intruders[figure]
    worth = attack_cost(state, content, mind, intruder.kind) * w.FIGHT * mind.boldness
    if intruder.place == mind.goal:
        worth += w.BLOCKER + mind.haste
    wanted = (
        mind.slay_queen if intruder.kind == Kind.QUEEN else has(mind.specimens, Specimen.CARCASS)
    )
    return worth + mind.zeal / 2 * wanted


def mean_injuries(state: State, content: Content, weapon: int, kind: int, extra: int) -> float:
    data = content.items[weapon]
    return sum(
        shot_injuries(state, data, face_, kind, extra) for face_ in content.combat_die
    ) / len(content.combat_die)


def shot_worth(
    state: State, content: Content, mind: Mind, effect: Effect, weapon: int, target: int
) -> float:
    player = state.players[mind.seat]
    ammo = player.held[fullest(player, weapon)].ammo
    if target >= NEST_EGGS:
        return w.STRIDE if mind.raze_nest and target == NEST_EGGS and not mind.threat else -5.0
    figure = targeted(state, mind.here, target)
    intruder = state.intruders[figure]
    mean = mean_injuries(state, content, weapon, intruder.kind, ammo // 2 if effect.burst else 0)
    shots = 1 if effect.burst else max(1, min(ammo, mind.cards - 1))
    odds = _removal_odds(content, intruder, mean * (shots + effect.reroll / 2))
    return riddance(state, content, mind, figure) * odds - w.SHOT * shots + effect.reroll


def _melee_worth(state: State, content: Content, mind: Mind, target: int) -> float:
    if target >= NEST_EGGS:
        return w.STRIDE - 1 if mind.raze_nest and target == NEST_EGGS and not mind.threat else -5.0
    figure = targeted(state, mind.here, target)
    intruder = state.intruders[figure]
    hits = sum(base_injuries(face_, intruder.kind) > 0 for face_ in content.combat_die) / len(
        content.combat_die
    )
    gain = riddance(state, content, mind, figure) * _removal_odds(content, intruder, 1.0)
    return hits * gain - (1 - hits) * 3 * wound_cost(state, content, mind) - w.ADULT * mind.caution


def _throw_worth(state: State, content: Content, mind: Mind, effect: Effect, place: int) -> float:
    victims, worth = state.places[place].crew, -3.0 - 8.0 * (effect.verb == Verb.FIREBOMB)
    for figure in each(intruders_in(state, bit(place))):
        odds = _removal_odds(content, state.intruders[figure], float(effect.amount))
        share = 1.0 if place == mind.goal else 0.5
        worth += riddance(state, content, mind, figure) * (odds + 0.2) * share
    if mind.raze_nest and has(egg_groups(state, content, place), NEST_EGGS):
        worth += w.OBJECTIVE / 2
    return (
        worth + 10 * (victims & mind.quarry).bit_count() - 40 * (victims & ~mind.quarry).bit_count()
    )


def fight_worth(state: State, content: Content, mind: Mind, effect: Effect, pick: int) -> float:
    match effect.verb:
        case Verb.SHOOT:
            best = -100.0
            for target in each(targets(state, content, mind.here)):
                best = max(best, shot_worth(state, content, mind, effect, pick, target))
            return best
        case Verb.MELEE:
            return _melee_worth(state, content, mind, pick)
        case Verb.STRIKE | Verb.REPEL:
            figure = targeted(state, mind.here, pick)
            kills = _removal_odds(content, state.intruders[figure], float(effect.amount))
            odds = 0.85 if effect.verb == Verb.REPEL else kills
            return riddance(state, content, mind, figure) * odds - 2
    return _throw_worth(state, content, mind, effect, pick)
