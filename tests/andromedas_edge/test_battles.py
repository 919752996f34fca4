"""Escalation, dice, results, damage and repair."""

from collections import Counter
from itertools import product

import pytest

from meeplegym.agents.heuristics.andromedas_edge.odds import chance_to_beat
from meeplegym.envs.andromedas_edge.names import HEAVY_CRUISER, Perk, Track
from meeplegym.envs.andromedas_edge.rolls import showing
from meeplegym.envs.andromedas_edge.rules import dice as rolling
from meeplegym.envs.andromedas_edge.rules.dice import raider_dice, raider_targeting, targeting_of
from meeplegym.envs.andromedas_edge.state import Frame, Op
from meeplegym.envs.andromedas_edge.tables import MOONS
from meeplegym.envs.core.bits import bit
from meeplegym.envs.core.intrinsics import zero

from andromedas_edge.table import FOE, ME, Table, place


def duel(**options):
    t = Table(**options)
    t.ship("transport", "a1"), t.ship("transport", "a1", FOE)
    return t


@pytest.mark.rule("AE-062", "AE-072")
def test_a_battle_needs_two_sides_throughout():
    t = Table()
    t.ship("transport", "a1")
    assert t.battle("a1").log() == []
    t = duel()
    t.hand("orderly_retreat")
    t.battle("a1").play("card:orderly_retreat", "transport:a1")
    assert t.log()[-1] == "The battle ends with no result."
    assert t.foe.tracks[Track.SUPREMACY] == 0 and t.where(0) == "bay"


@pytest.mark.rule("AE-063")
def test_escalation_is_once_each_in_turn_order():
    t = duel(players=3)
    (
        t.ship("fighter", "a3"),
        t.ship("transport", "a3"),
        t.ship("heavy_cruiser", "a5"),
        t.give(energy=1),
    )
    t.ship("transport", "a2", 2)
    assert t.battle("a1").legal == {"pass", "ship:fighter", "ship:heavy_cruiser"}
    t.play("ship:heavy_cruiser", "pass")
    assert t.stock() == {} and (t.seat, t.legal) == (2, {"pass", "transport:a2"})
    assert t.play("transport:a2").question != Op.ESCALATE and t.dice(2)


@pytest.mark.rule("AE-064")
def test_one_diplomacy_card_each_until_the_battle_ends():
    t = duel()
    t.hand("high_stakes", "peace_talks"), t.hand("stall_for_time", seat=FOE)
    assert t.battle("a1").play("card:high_stakes").seat == FOE
    t = duel()
    t.hand("peace_talks"), t.hand("stall_for_time", seat=FOE)
    assert t.battle("a1").play("card:peace_talks").question is None
    assert t.me.tracks[Track.CIVILIZATION] == 1 and not t.dice()


@pytest.mark.rule("AE-065")
def test_dice_come_from_weapons_developments_and_energy():
    t = Table()
    t.ship("fighter", "a2"), t.ship("transport", "a2", FOE), t.give(energy=9)
    t.developed("a1"), t.developed("c1"), t.developed("a3", FOE)
    assert t.battle("a2").legal == {"pass", "dice:1", "dice:2", "dice:3"}
    t.play("dice:3")
    assert (len(t.dice()), len(t.dice(FOE)), t.stock()) == (6, 2, {"energy": 6})


@pytest.mark.rule("AE-066", "AE-068")
def test_targeting_counts_ships_and_the_swarm_adds_up():
    t = Table()
    ships = [bit(t.ship("transport", "a1")) for _ in range(6)]
    assert [targeting_of(t.state, t.content, ME, sum(ships[:n])) for n in (1, 3, 6)] == [1, 3, 5]
    swarm = sum(bit(t.raider("slashers", "a1")) for _ in range(2))
    assert raider_dice(t.state, t.content, swarm) == 4
    assert raider_targeting(t.state, t.content, swarm, False) == 2


@pytest.mark.rule("AE-067")
def test_rolls_match_exact_enumeration():
    """Three dice at targeting 2 against three at targeting 1."""
    t = Table()
    t.ship("fighter", "a1"), t.ship("transport", "a1"), t.ship("heavy_cruiser", "a1", FOE)
    t.state.region, t.state.battle.on = place("a1"), True
    rolls, trials, results = t.state.battle.rolls, 3000, Counter()
    for _ in range(trials):
        zero(rolls)
        rolling.roll(t.state, t.content, Frame())
        assert not showing(rolls[ME], 1)
        results[rolls[ME] > rolls[FOE]] += 1
    exact = enumerated(3, 2, 3, 1)
    assert abs(results[True] / trials - exact) < 4 * (exact * (1 - exact) / trials) ** 0.5


def enumerated(dice, targeting, their_dice, their_targeting):
    def rolls(number, lowest):
        return Counter(
            tuple(sorted(r, reverse=True)) for r in product(range(lowest, 7), repeat=number)
        )

    ours, theirs = rolls(dice, targeting), rolls(their_dice, their_targeting)
    wins = sum(a * b for x, a in ours.items() for y, b in theirs.items() if x > y)
    return wins / ours.total() / theirs.total()


@pytest.mark.parametrize("sides", [(1, 1, 1, 1), (2, 1, 4, 2), (6, 5, 5, 3), (3, 3, 6, 1)])
def test_the_heuristics_odds_are_exact(sides):
    assert chance_to_beat(*sides) == pytest.approx(enumerated(*sides))


@pytest.mark.rule("AE-068", "AE-096")
def test_after_roll_cards_go_round_until_all_pass():
    t = duel(players=3)
    t.hand("perfect_shot"), t.hand("lucky_shot", seat=FOE), t.hand("perfect_shot", seat=2)
    t.rolled("a1", [4] * 6, [3]).play("pass", "card:lucky_shot", "card:perfect_shot")
    assert "player_0 wins the battle." in t.log() and len(t.state.players[2].hand) == 1


@pytest.mark.rule("AE-069")
@pytest.mark.parametrize(
    ("mine", "theirs", "wins"),
    [
        ([6], [5] * 6, [1, 0]),
        ([5, 3], [5, 4], [0, 1]),
        ([4, 1], [4], [1, 0]),
        ([4, 2], [2, 4], [0, 0]),
    ],
)
def test_comparing_dice(mine, theirs, wins):
    t = duel()
    t.rolled("a1", mine, theirs).go_on()
    assert [p.tracks[Track.SUPREMACY] for p in (t.me, t.foe)] == wins
    assert [t.where(0, seat) == "a1" for seat in (ME, FOE)] == wins


@pytest.mark.rule("AE-070", "AE-071")
def test_rewards_operations_and_damage():
    t = duel()
    first, second = t.raider("slashers", "a1"), t.raider("slashers", "a1")
    t.ship("heavy_cruiser", "a1", FOE)
    t.foe.operations_moon = t.row(MOONS, "two_ice")
    assert t.rolled("a1", [6], [1], [1]).legal == {"pass", "operations", "resource:card"}
    t.play("operations")
    assert (t.stock(), t.stock(FOE)) == ({"titanium": 1}, {"ice": 2})
    assert (t.figure(first), t.figure(second)) == (None, "a1")
    assert (t.where(0, FOE), t.where("heavy_cruiser", FOE)) == ("scrapyard", "a1")
    assert t.foe.shield_damage[HEAVY_CRUISER] == 1


@pytest.mark.rule("AE-072")
def test_a_shield_does_not_stop_the_reward():
    t = Table()
    pirates = t.raider("ice_pirates", "a1")
    t.ship("transport", "a1")
    assert t.rolled("a1", [6], raiders=[1]).stock() == {"ice": 2} and t.figure(pirates) == "a1"
    t.rolled("a1", [6], raiders=[1])
    assert t.figure(pirates) is None and t.state.figures[pirates].damage == 0


@pytest.mark.rule("AE-073", "AE-076")
def test_repairs():
    t = Table()
    t.ship("fighter", "scrapyard")
    t.me.shield_damage[t.ship("heavy_cruiser", "bay")] = 1
    t.do("damage_module; damage_module").play("module:primary_reactor")
    assert "module:primary_reactor" not in t.legal
    t.play("module:treasury")
    t.do("repair(5)").play("ship:fighter", "ship:heavy_cruiser", "module:treasury")
    assert (t.where("fighter"), t.me.shield_damage[HEAVY_CRUISER], t.me.broken, t.me.vp) == (
        "barge",
        0,
        0,
        11,
    )


@pytest.mark.rule("AE-212")
def test_battle_cards():
    t = duel()
    t.hand("broadside", "steady_aim")
    t.battle("a1").play("card:broadside", "card:steady_aim")
    assert len(t.dice()) == 4 and min(t.dice()) >= 4
    assert t.go_on().me.perks[Perk.DICE] == 0
    t = duel()
    t.hand("countermeasures")
    assert (
        "player_0 wins the battle."
        in t.rolled("a1", [4], [6, 3]).play("card:countermeasures").log()
    )
    t = duel()
    t.hand("emergency_shields", "salvage_rights")
    t.rolled("a1", [1], [6]).play("card:salvage_rights", "card:emergency_shields")
    assert (t.where(0), t.stock(), len(t.me.hand)) == ("a1", {"credit": 2}, 0)
    t = duel()
    t.hand("ultimatum")
    assert t.battle("a1").play("card:ultimatum").foe.vp == 8
    t = duel()
    t.hand("evacuation")
    assert t.battle("a1").play("card:evacuation", "region:c1").where(0) == "c1" and t.me.vp == 11
    t = duel()
    t.hand("ghost_fleet"), t.ship("heavy_cruiser", "scrapyard")
    assert len(t.battle("a1").play("card:ghost_fleet", "ship:heavy_cruiser").dice()) == 4
