"""What the heuristic values, in points of the boss's health."""

from typing import NamedTuple

from meeplegym.envs.boss_battle.board import Side


class Temper(NamedTuple):
    boss_health: float
    hero_health: float
    weakening: float
    """What a weakening costs the heroes: a round of the clock, and the payments."""
    peril: float
    """The share of that cost that a hero on the brink already counts as."""
    stays_down: float
    """What a hero's staying weakened costs."""
    boss_swords: float
    """A point of the boss's damage in a later round."""
    patience: float
    """What is left of a card's worth for each round that it waits."""
    blocked: float
    """What is left of it behind a defender."""
    rent: float
    """A round's use of a 0 slot, which another card could have had."""
    guard: float
    """A point of a defender's health."""
    minion_rounds: float
    """How many more times a minion that survives the round is expected to resolve."""
    text: float
    """How far the rough worth of an ability that cannot be tried out is trusted."""
    thrift: float
    """The share of a card's worth that discarding it wastes."""
    shortage: float
    """The cost of a turn with no card to place."""
    restraint: float
    """The share of its usual worth that a skill or counter must achieve to be played."""
    card: float
    """A card drawn."""
    hand: float
    """The hand that the boss draws for, or the worth under which a hero lets a card go."""


_HEROES = Temper(
    boss_health=1.00,
    hero_health=0.36,
    weakening=9.20,
    peril=0.30,
    stays_down=0.91,
    boss_swords=0.30,
    patience=0.83,
    blocked=0.53,
    rent=0.74,
    guard=0.35,
    minion_rounds=0.73,
    text=0.98,
    thrift=0.03,
    shortage=2.31,
    restraint=0.17,
    card=0.42,
    hand=3.18,
)
_BOSS = Temper(
    boss_health=1.00,
    hero_health=0.07,
    weakening=6.74,
    peril=0.42,
    stays_down=0.26,
    boss_swords=0.47,
    patience=0.64,
    blocked=0.13,
    rent=1.12,
    guard=0.39,
    minion_rounds=0.98,
    text=0.90,
    thrift=0.23,
    shortage=1.73,
    restraint=0.80,
    card=0.95,
    hand=6.11,
)


def _leaning(temper: Temper, side: Side, caution: float) -> Temper:
    """Scale what a side cares about its own safety."""
    temper = temper._replace(
        guard=temper.guard * caution, restraint=temper.restraint * caution**0.5
    )
    if side == Side.BOSS:
        return temper._replace(boss_health=temper.boss_health * caution)
    return temper._replace(
        hero_health=temper.hero_health * caution,
        weakening=temper.weakening * caution,
        boss_swords=temper.boss_swords * caution,
    )


_CAUTION = (1.0, 0.3, 2.5)
"""By style: default, aggressive, cautious."""
TEMPERS = tuple(
    tuple(_leaning(temper, side, caution) for caution in _CAUTION)
    for side, temper in ((Side.HERO, _HEROES), (Side.BOSS, _BOSS))
)
