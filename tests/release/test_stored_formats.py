"""Files of each format, as first released. They are never rewritten: later code must open them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg
from meeplegym import balance
from meeplegym.agents.network.files import load_model
from meeplegym.training.checkpoint import read_checkpoint
from meeplegym.training.run import Run

from support.cli import run
from support.models import scores_of

STORED = Path(__file__).with_name("format_1")
WITH_MODELS = pytest.mark.parametrize(
    "stored", [STORED.with_name(f"format_{n}") for n in (1, 2, 3)]
)
pytestmark = pytest.mark.filterwarnings("ignore::meeplegym.agents.network.neural.UnmatchedNames")


@pytest.mark.parametrize("pack", ["pack", "pack.xlsx"])
def test_a_pack_and_a_patch_open(pack):
    stored = {"content": STORED / pack, "patch": STORED / "patch.toml"}
    cards = {card.id: card for card in mg.make("boss_battle", **stored).setup.pack.rows["cards"]}
    assert (cards["old_spark"].name, cards["old_spark"].speed) == ("Old Spark", 6)
    assert mg.simulate("boss_battle", games=20, engine="checked", **stored).games == 20


def assert_holds(now, stored, path="state"):
    """Every stored value is still there. A record may have gained fields, and an array places."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(now[name], value, f"{path}.{name}")
    elif isinstance(stored, list):
        for place, value in enumerate(stored):
            assert_holds(now[place], value, f"{path}.{place}")
        assert not any(now[len(stored) :]), path
    else:
        assert now == stored, path


@pytest.mark.parametrize("game", mg.games())
def test_a_saved_game_opens_whole_and_plays_to_its_end(game, tmp_path):
    path = STORED / f"{game}.json"
    env, agent = mg.load(path), mg.load_agent("heuristic")
    env.save(tmp_path / "again.json")
    before, after = (json.loads(p.read_text("utf-8")) for p in (path, tmp_path / "again.json"))
    assert all(after[key] == before[key] for key in ("actions", "log", "seed", "game_number"))
    assert_holds(after["state"], before["state"])
    while not env.terminations[env.agent_selection]:
        env.step(agent.act(env))
    assert env.infos[env.agent_selection]["end_reason"]


def scores_on_ones(model, stored):
    """With the stored model's features and actions, and the cards of its run's own pack."""
    folder = stored / "training"
    own = load_model(folder / "model.safetensors")
    if model.reader:
        model = model.folded(read_checkpoint(folder / "checkpoint.safetensors")[0].setup(folder))
    return scores_of(model.mapped(own.features, own.actions), np.ones(len(own.features)))


@WITH_MODELS
def test_a_model_opens_and_plays(stored):
    model = load_model(stored / "training" / "model.safetensors")
    expected = json.loads((stored / "scores.json").read_text())
    scores = scores_on_ones(model, stored)
    assert scores[: len(expected)] == pytest.approx(expected, abs=1e-4)
    assert mg.simulate("boss_battle", stored / "training", games=5).games == 5


@WITH_MODELS
def test_a_training_run_resumes(stored, tmp_path):
    shutil.copytree(stored / "training", tmp_path / "run")
    ran = run(
        "train", "boss_battle", "--out", tmp_path / "run", "--resume", "--steps", 512, "--json"
    )
    assert ran.json()["steps"] == 512


@WITH_MODELS
def test_a_checkpoint_brings_its_whole_network_and_optimiser(stored):
    learner = Run.resume("boss_battle", stored / "training").learner
    model = load_model(stored / "training" / "model.safetensors")
    resumed = scores_on_ones(learner.model(), stored)
    assert resumed == pytest.approx(scores_on_ones(model, stored), abs=1e-4)
    assert len(learner.optimizer.state) == len(list(learner.policy.parameters()))


def test_a_stored_model_can_be_trained_on(tmp_path):
    model = STORED / "training" / "model.safetensors"
    hidden = load_model(model).about["recipe"]["hidden"]
    small = "--steps", 256, "--tune", f"hidden={hidden}", "--tune", "lanes=16", "--json"
    ran = run("train", "boss_battle", "--out", tmp_path, "--start-from", model, *small)
    assert ran.json()["earlier"][0]["recipe"]["hidden"] == hidden


def test_the_shipped_model_can_be_trained_on_a_pack_with_a_new_card(tmp_path):
    small = "--steps", 256, "--tune", "lanes=16", "--tune", "horizon=4", "--recipe", "baseline:2"
    pack = "--content", STORED / "pack"
    run("train", "boss_battle", "--out", tmp_path, "--start-from", "ppo", *pack, *small)
    model = load_model(tmp_path / "model.safetensors")
    assert "card:old_spark" in model.actions and model.about["steps"] >= 256


def test_an_experiment_folder_opens(tmp_path):
    shutil.copytree(STORED / "experiment", tmp_path / "experiment")
    stored = json.loads((STORED / "experiment" / "results.json").read_text("utf-8"))
    study = balance.load(tmp_path / "experiment")
    assert study.tables == stored["tables"] and len(study.findings) == len(stored["findings"])
