import numpy as np
import pytest

import meeplegym as mg
from meeplegym.envs.endogenesis.vocabulary import Verb

from endogenesis.table import MONSTER, Table
from support.equivalents import equivalent_patch


def play(agents, games=1500, **options):
    return mg.simulate("endogenesis", agents=agents, games=games, seed=7, threads=1, **options)


def choice(game, spec="heuristic"):
    return game.setup.action_names[mg.load_agent(spec).action(game.position)]


@pytest.mark.parametrize("seat", range(3))
def test_it_beats_two_random_players(seat):
    agents = ["heuristic" if other == seat else "random" for other in range(3)]
    assert play(agents, 400).wins[:, seat].mean() >= 0.85


@pytest.mark.rule("EN-141")
def test_the_length_of_standard_games_and_the_classes_taken():
    run = play("heuristic")
    rounds = run.metrics["rounds"]
    assert ((rounds >= 8) & (rounds <= 20)).mean() > 0.9
    assert (np.asarray(run.end_reasons) == "round_limit").mean() < 0.02
    assert set(run.metrics["class"].ravel()) >= set(range(6))


@pytest.mark.rule("EN-141")
@pytest.mark.parametrize("players", [1, 2])
def test_chaos_royale_is_a_fair_fight(players):
    assert 0.25 <= play("heuristic", mode="chaos_royale", players=players).wins.mean() <= 0.6


def test_the_styles_differ():
    bold, wary = (play(f"heuristic:{style}", 500).metrics for style in ("aggressive", "cautious"))
    assert bold["player_kills"].mean() > 1.5 * wary["player_kills"].mean()
    assert wary["max_health"].mean() > bold["max_health"].mean() + 2


def test_it_takes_a_kill_but_hands_none_over():
    game = Table("legend").equip(0, "smash").equip(1, "smash")
    assert choice(game.turn()) == "use:basic_1"
    game.state.health[MONSTER] = game.state.max_health[MONSTER] = 9
    assert choice(game.turn()) == "skip"


def test_it_leaves_a_prism_that_would_lose_on_score():
    game = Table("legend").equip(0, "smash")
    game.players[0].prisms, game.players[1].prisms, game.players[1].shards = 1, 2, 20
    assert choice(game.turn()) == "skip"


SCRIPTS = (
    *("skills.effect", "skills.or_effect", "wonders.effect", "wonders.on_skill_used"),
    *("artifacts.on_discard", "monsters.active", "monsters.reaction", "monsters.death_cry"),
)


def decoy_for(script):
    hits = any(call.verb == Verb.DAMAGE for call in script.walk())
    return "[damage(20), stun]" if hits else "[heal(20)]"


@pytest.mark.parametrize("mode", ["standard", "tactical", "chaos_royale"])
@pytest.mark.parametrize("never", ["is_monster and prisms(target) > 0", "hand(you) > 20"])
def test_equivalent_scripts_give_the_very_same_games(mode, never):
    pack = mg.make("endogenesis").setup.pack
    patch = equivalent_patch(pack, SCRIPTS, never, len(mode), [Verb.TARGET], decoy_for)
    plain, rewritten = (play("heuristic", 150, mode=mode, patch=p) for p in (None, patch))
    for metric in ("rounds", "score", "monster_kills", "deaths"):
        assert np.array_equal(plain.metrics[metric], rewritten.metrics[metric])


def test_it_works_out_an_amount_in_the_position():
    game = Table("legend").equip(0, "counted").give(0, "cell", "cell", "cell")
    game.state.health[MONSTER] = 4  # 3 for the hand, and 1 for the face-up pyro skill
    assert choice(game.turn()) == "use:basic_1"
    game.players[0].hand.clear()
    assert choice(game.turn()) == "skip"


@pytest.mark.parametrize("seat", range(3))
def test_of_equal_victims_it_takes_the_next_clockwise(seat):
    game = Table().equip(seat, "smash")
    for other in range(3):
        game.state.health[other] = 2
    assert choice(game.turn(seat).play("use:basic_1")) == "opponent:1"
