import numpy as np
import pytest

import meeplegym as mg

from endogenesis.table import MONSTER, Table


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
