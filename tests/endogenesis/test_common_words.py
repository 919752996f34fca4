"""Chance, counters, charges and durations on this game's cards, and what they are worth."""

import pytest

import meeplegym as mg
from meeplegym.agents.heuristics.endogenesis.worth import skill_worth
from meeplegym.envs.core.common_words import LUCK
from meeplegym.envs.endogenesis.state import Op

from endogenesis.table import MONSTER, ONE, Table

pytestmark = pytest.mark.rule("EN-142")

SKILLS = {
    "tachyon_ray": "chance(50, damage(6), otherwise=damage(2))",
    "starlance": "roll(5, damage(rolled + 1))",
    "twin_comets": "spend_counters(2, damage(7), otherwise=add_counters(1))",
    "ember_dart": "charges(2, damage(4), otherwise=damage(1))",
    "flame_wave": "once_per_game(damage(4))",
    "null_pulse": "for_rounds(3, damage(2))",
    "unravel": "after_rounds(2, damage(9))",
}
PATCH = {
    **{f"skills.{id_}.effect": ONE + script for id_, script in SKILLS.items()},
    **{f"skills.{id_}.cost": 0 for id_ in SKILLS},
    "skills.tachyon_ray.or_effect": "",
    "skills.starlance.true_strike": "no",
    "monsters.drift_mote.active": "add_counters(1); damage(counters)",
    "monsters.rift_rat.active": "once_per_game(after_rounds(1, damage(3)))",
    "artifacts.star_core.on_discard": "for_rounds(2, gain_shards(1))",
}


def table(*monster):
    return Table(*monster, patch=PATCH)


def hits(game, skill, times):
    """The damage of each use, a turn apart."""
    dealt = []
    for _ in range(times):
        game.state.turn.exhausted[0], before = 0, game.monster_health
        dealt.append(before - game.equip(0, skill).turn().hit().monster_health)
    return dealt


def next_round(game):
    return game.turn(game.content.seats + 1).play_while(lambda game: game.question != Op.TURN)


@pytest.mark.parametrize(("percentile", "damage"), [(50, 6), (51, 2)])
def test_chance(percentile, damage):
    assert hits(table().load_dice(LUCK, 100, percentile), "tachyon_ray", 1) == [damage]


def test_a_roll():
    assert hits(table().load_dice(LUCK, 5, 5, 1), "starlance", 2) == [6, 2]


def test_counters_charges_and_once_a_game():
    assert hits(table(), "twin_comets", 4) == [0, 0, 7, 0]
    assert hits(table(), "ember_dart", 3) == [4, 4, 1]
    assert hits(table(), "flame_wave", 2) == [4, 0]


def test_an_effect_lasts_or_waits_with_its_target():
    game = table().equip(0, "null_pulse", "unravel").turn().hit(1, "opponent:2").hit(2)
    seen = [(game.health[2], game.monster_health)]
    seen += [(next_round(game).health[2], game.monster_health) for _ in range(3)]
    assert seen == [(8, 50), (6, 50), (4, 41), (4, 41)]


def test_a_later_kill_is_rewarded_and_spares_the_next_monster():
    game = table("prey").equip(0, "null_pulse")
    game.state.health[MONSTER] = 4
    next_round(game.turn().hit())
    assert game.shards == [2, 0, 0] and next_round(game).monster_health == 50


def test_an_artifact_can_last():
    game = table().give(0, "star_core").turn().play("energy:star_core")
    assert [next_round(game).shards[0] for _ in range(2)] == [2, 2]


def test_each_target_keeps_a_monsters_counters_and_timers():
    game = table("drift_mote").monster_turn()
    assert game.health == [9, 9, 9] and game.monster_turn().health == [7, 7, 7]
    game = table("rift_rat").monster_turn().play_while(lambda game: game.question != Op.TURN)
    assert game.health == [7, 7, 7] and next_round(game).health == [7, 7, 7]


def test_the_heuristic_prices_each_word():
    game = table()

    def worth(skill, shards=0):
        return skill_worth(game.state, game.content, 0, game.card(skill), shards)

    four = worth("jab", 3)
    assert [worth(s) for s in ("tachyon_ray", "starlance", "ember_dart", "flame_wave")] == [
        four
    ] * 4
    assert 0 < worth("twin_comets") < worth("jab", 1) < worth("null_pulse") < worth("smash")
    assert worth("jab", 1) < worth("unravel") < worth("smash")
    hits(game, "flame_wave", 1), hits(game, "twin_comets", 2)
    assert worth("flame_wave") == 0 and worth("twin_comets") > worth("smash")


@pytest.mark.parametrize(
    ("path", "script", "cause"),
    [
        ("skills.ember_dart.effect", ONE + "for_rounds(2, damage(x))", "write a number for x"),
        ("skills.ember_dart.effect", ONE + "after_rounds(1, stun)", "stun is over"),
        ("monsters.rift_rat.active", "for_rounds(2, heal(1))", "outlast its monster"),
        ("monsters.rift_rat.active", "target(all_monsters); roll(6, heal(1))", "target players"),
    ],
)
def test_what_could_not_work_is_refused(path, script, cause):
    with pytest.raises(mg.InputError, match=cause):
        Table(patch={path: script})
