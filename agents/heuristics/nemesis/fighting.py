"""What attacks on intruders and eggs are worth."""

from meeplegym.agents.heuristics.nemesis import weights as w
from meeplegym.agents.heuristics.nemesis.mind import Mind, attack_cost, roll_cost, wound_cost
from meeplegym.envs.core.bits import bit, each, has
from meeplegym.envs.core.records import NONE
from meeplegym.envs.nemesis.content import Content, Effect
from meeplegym.envs.nemesis.names import NEST_EGGS, Kind, Thing
from meeplegym.envs.nemesis.rules.combat import (
    base_injuries,
    fullest,
    kind_of_target,
    shot_injuries,
    targets,
)
from meeplegym.envs.nemesis.rules.intruders import intruders_in, targeted
from meeplegym.envs.nemesis.rules.queries import amount_of
from meeplegym.envs.nemesis.rules.ship import egg_groups
from meeplegym.envs.nemesis.ship_vocabulary import Trait
from meeplegym.envs.nemesis.state import State
from meeplegym.envs.nemesis.vocabulary import Verb

_MOST_INJURIES = 16


def _check_odds(state: State, content: Content, kind: int, injuries: int) -> float:
    """The chance that a check at so many injuries kills an intruder or drives it off."""
    if kind == Kind.LARVA:
        return float(injuries > 0)
    total = injuries + state.flaw(Trait.FRAIL)
    each_card = total / 2 if kind >= Kind.BREEDER else float(total)
    odds = 0.0
    for card in content.attacks:
        odds += max(0.0, min(1.0, each_card - card.toughness + 1))
    return odds / len(content.attacks)


def _removal_odds(state: State, content: Content, figure: int, more: int) -> float:
    intruder = state.intruders[figure]
    return _check_odds(state, content, intruder.kind, intruder.injuries + more) if more else 0.0


def _volley_odds(
    state: State, content: Content, figure: int, weapon: int, shots: int, extra: int
) -> float:
    """The chance of being rid of an intruder within so many shots, with a check after each hit."""
    standing, checks = [0.0] * _MOST_INJURIES, [-1.0] * _MOST_INJURIES
    standing[0], kind = 1.0, state.intruders[figure].kind
    for _ in range(shots):
        for dealt in reversed(range(_MOST_INJURIES - 1)):
            share = standing[dealt] / len(content.combat_die)
            for face_ in range(len(content.combat_die) if share > 0 else 0):
                hits = shot_injuries(
                    state, content.items[weapon], content.combat_die[face_], kind, extra
                )
                if hits:
                    more = min(dealt + hits, _MOST_INJURIES - 1)
                    if checks[more] < 0:
                        checks[more] = _removal_odds(state, content, figure, more)
                    standing[dealt] -= share
                    standing[more] += share * (1 - checks[more])
    left = 0.0
    for odds in standing:
        left += odds
    return 1 - left


def riddance(state: State, content: Content, mind: Mind, figure: int) -> float:
    """What being rid of an intruder is worth."""
    intruder = state.intruders[figure]
    worth = attack_cost(state, content, mind, intruder.kind) * w.FIGHT * mind.boldness
    if intruder.place == mind.goal:
        worth += w.BLOCKER + mind.haste
    if intruder.kind == Kind.QUEEN and mind.slay_queen:
        return worth + mind.zeal
    trophy = intruder.kind != Kind.LARVA and has(mind.fetch, Thing.CARCASS)
    return worth + mind.zeal * w.TROPHY * trophy


def mean_injuries(state: State, content: Content, weapon: int, kind: int, extra: int) -> float:
    data = content.items[weapon]
    return sum(
        shot_injuries(state, data, face_, kind, extra) for face_ in content.combat_die
    ) / len(content.combat_die)


def egg_worth(state: State, content: Content, mind: Mind, eggs: float) -> float:
    """Destroying or taking eggs of the Nest, which makes noise."""
    if not mind.raze_nest or mind.threat:
        return -5.0
    hand = len(state.players[mind.seat].hand) - 1
    return mind.zeal * w.RAZING * min(eggs, state.nest_eggs) - roll_cost(
        state, content, mind, mind.here, hand
    )


def shot_worth(
    state: State, content: Content, mind: Mind, effect: Effect, weapon: int, target: int
) -> float:
    player = state.players[mind.seat]
    ammo = player.held[fullest(player, weapon)].ammo
    extra = ammo // 2 if effect.burst else 0
    if target >= NEST_EGGS:
        eggs = mean_injuries(state, content, weapon, NONE, extra) * (target == NEST_EGGS)
        return egg_worth(state, content, mind, eggs) - w.EGG_SHOT * (ammo if effect.burst else 1)
    figure = targeted(state, mind.here, target)
    shots = 1 if effect.burst else max(1, min(ammo, mind.cards - 1))
    odds = _volley_odds(state, content, figure, weapon, shots + effect.reroll, extra)
    # Injuries stay, and others in the room shoot too.
    odds += (1 - odds) * (w.SOFTENING + w.CROSSFIRE * (state.company(mind.seat) != 0))
    return riddance(state, content, mind, figure) * odds - w.SHOT * shots + w.BURST * (extra > 1)


def _melee_worth(state: State, content: Content, mind: Mind, target: int) -> float:
    kind = kind_of_target(target)
    hits = sum(base_injuries(face_, kind) > 0 for face_ in content.combat_die) / len(
        content.combat_die
    )
    if target >= NEST_EGGS:
        return egg_worth(state, content, mind, hits * (target == NEST_EGGS))
    figure = targeted(state, mind.here, target)
    gain = riddance(state, content, mind, figure) * _removal_odds(state, content, figure, 1)
    wound = w.MELEE_WOUND * wound_cost(state, content, mind)
    return hits * gain - (1 - hits) * wound - w.CONTAMINATION * mind.caution


def _throw_worth(state: State, content: Content, mind: Mind, effect: Effect, place: int) -> float:
    victims, worth = state.places[place].crew, -w.ARSON * (effect.verb == Verb.FIREBOMB)
    injuries = amount_of(state, content, mind.seat, effect)
    for figure in each(intruders_in(state, bit(place))):
        odds = _removal_odds(state, content, figure, injuries) + w.SOFTENING
        share = 1.0 if place in (mind.goal, mind.here) or victims else w.THROW
        worth += riddance(state, content, mind, figure) * odds * share
    if mind.raze_nest and has(egg_groups(state, content, place), NEST_EGGS):
        worth += w.OBJECTIVE / 2
    friends = victims & ~mind.quarry
    return worth + 10 * (victims & mind.quarry).bit_count() - 40 * friends.bit_count()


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
            kills = _removal_odds(
                state, content, figure, amount_of(state, content, mind.seat, effect)
            )
            odds = w.REPULSE if effect.verb == Verb.REPEL else kills
            return riddance(state, content, mind, figure) * odds
    return _throw_worth(state, content, mind, effect, pick)
