import hashlib
import json

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.benchmarks.evaluation import line_ups, protocol
from meeplegym.benchmarks.evaluation.line_ups import PROTOCOL
from meeplegym.envs.registry import BUILT_IN, find_game
from meeplegym.envs.runtime.setup import Setup

from support.cli import run

VERSIONS = {1: "cec68bcde34b578d"}
SEATS = Setup(find_game("boss_battle")).agents


def test_a_changed_protocol_is_a_new_version(duel):
    defined = PROTOCOL, [pack.hash for pack in line_ups.held_out(find_game(duel))]
    digest = hashlib.sha256(json.dumps(defined, sort_keys=True).encode()).hexdigest()[:16]
    assert digest == VERSIONS[PROTOCOL["version"]]


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_line_up_has_the_spaces_of_the_default(game):
    usual = Setup(find_game(game)).full
    for line_up in line_ups.line_ups(usual.game):
        setup = Setup(usual.game, **line_up.options).full
        assert (setup.feature_names, setup.action_names) == (
            usual.feature_names,
            usual.action_names,
        )
        assert line_up.side


def test_new_ids_change_every_cards_name_and_no_game():
    (cell,) = (each for each in line_ups.line_ups(find_game("endogenesis")) if each.new_ids)
    assert not set(cell.setup.cards.names) & set(Setup(cell.game).cards.names)
    usual, new = (mg.simulate("endogenesis", games=50, content=x) for x in (None, cell.setup.pack))
    assert np.array_equal(usual.decisions, new.decisions)


def test_a_cell_is_what_simulate_gives_on_the_protocols_deals():
    card = mg.score("automa", "boss_battle", games=60)
    boss = next(cell for cell in card.cells if cell.title == "boss")
    deals = {"seed": PROTOCOL["seed"], "first_game": PROTOCOL["first_game"] + (1 << 32)}
    own, par = (
        mg.simulate(
            "boss_battle", [a if s == "boss_0" else "heuristic" for s in SEATS], 60, **deals
        )
        .wins[:, SEATS.index("boss_0")]
        .mean()
        for a in ("automa", "heuristic")
    )
    assert (boss.wins.value, boss.gain.value) == pytest.approx((own, own - par))
    counted = [cell for cell in card.cells if cell.counted]
    assert len(counted) == len(card.cells) - 1
    assert card.mean.value == pytest.approx(np.mean([cell.wins.value for cell in counted]))
    assert card.gain.high < 0 and card.mean.low < card.mean.value < card.mean.high


def test_the_held_out_cell_plays_the_protocols_variants(duel):
    card, seed = mg.score("random", duel, games=160), PROTOCOL["seed"]
    number = [cell.title for cell in card.cells].index("held-out variants")
    first, wins = PROTOCOL["first_game"] + (number << 32), 0
    for patch in mg.variants(duel, 8, seed=seed):
        for seat, agents in enumerate((["random", "heuristic"], ["heuristic", "random"])):
            played = mg.simulate(duel, agents, 10, seed=seed, first_game=first, patch=patch)
            first, wins = first + 10, wins + played.wins[:, seat].sum()
    assert card.cells[number].wins.value == wins / 160


def test_the_means_interval_covers_the_truth():
    luck, rates = np.random.default_rng(0), np.array([[0.05], [0.5], [0.9]])
    means = [protocol._mean(list(luck.random((3, 200)) < rates)) for _ in range(1000)]
    assert 0.93 < np.mean([mean.low < rates.mean() < mean.high for mean in means]) < 0.98


def test_the_command_prints_and_stores_what_python_returns(duel, tmp_path):
    card = mg.score("heuristic", duel)
    assert run("score", duel, "--agent", "heuristic", "--out", tmp_path).out == f"{card}\n"
    assert json.loads((tmp_path / "results.json").read_text()) == card.data
    assert card.data["standard"] and card.gain.value == 0
    assert f"protocol 1: duel, rules revision 1, pack {card.data['pack_hash']}" in card.citation
    assert "not standard" in str(mg.score("heuristic", duel, games=10))


def test_a_tournament_in_python_is_the_commands_and_names_its_objects(duel):
    printed = run("tournament", duel, "--agents", "random,heuristic", "--games", 20, "--json")
    assert printed.json() == mg.tournament(duel, ["random", "heuristic"], 20).data
    two = [mg.load_agent("random", seed) for seed in (1, 2)]
    assert set(mg.tournament(duel, two, 5).ratings) == {"Random", "Random 2"}
    named = mg.evaluate(duel, {"new": two[0], "old": two[1]}, "random", 5, baseline=two[1])
    assert [(score.agent, bool(score.gain)) for score in named] == [("old", False), ("new", True)]
