import json
import tracemalloc
import zipfile

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.network.files import save_model
from meeplegym.agents.network.model import Model
from meeplegym.api import set_up
from meeplegym.benchmarks.datasets import collect

from support.cli import run
from support.models import scores_of


class Lowest:
    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)


class Highest:
    def act(self, env):
        return np.flatnonzero(env.observe(env.agent_selection)["action_mask"])[-1]


def joined(dataset):
    shards = list(dataset)
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


@pytest.fixture
def model(duel, tmp_path):
    setup = set_up(duel)
    shape = setup.feature_count, len(setup.action_names)
    weights = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    made = Model(duel, setup.feature_names, setup.action_names, ((weights, weights[0]),))
    save_model(made, tmp_path / "model.safetensors")
    return made, tmp_path / "model.safetensors"


@pytest.mark.parametrize("observation", ["default", "full"])
@pytest.mark.parametrize("mix", ["compiled", "model", "objects"])
def test_the_rows_are_what_an_env_shows_in_the_games_of_simulate(
    duel, tmp_path, model, mix, observation
):
    agents = {
        "compiled": ["heuristic", "random"],
        "model": [model[1], Lowest()],
        "objects": [Highest(), "heuristic"],
    }[mix]
    given = {"games": 70, "seed": 3, "first_game": 5, "observation": observation}
    dataset = mg.collect(duel, agents, out=tmp_path / "data", **given)
    rows, results = joined(dataset), mg.simulate(duel, agents, **given)
    assert len(dataset.files) == 2 and zipfile.ZipFile(dataset.files[0]).testzip() is None
    assert np.array_equal(np.bincount(rows["game"] - 5), results.decisions)
    assert np.array_equal(rows["reward"], results.rewards[rows["game"] - 5])
    env = mg.make(duel, observation=observation)
    for game in (5, 40, 74):
        env.reset(seed=3, options={"game": game})
        for row in np.flatnonzero(rows["game"] == game):
            seen = env.observe(env.agent_selection)
            assert env.agent_selection == dataset.metadata["seats"][rows["seat"][row]]
            assert np.array_equal(seen["observation"], rows["observation"][row])
            assert np.array_equal(seen["action_mask"], rows["mask"][row])
            env.step(rows["action"][row])
        assert all(env.terminations.values())


@pytest.mark.parametrize("other", ["random", "heuristic", Highest()])
def test_a_move_has_its_probability_where_the_agent_has_one(duel, tmp_path, model, other):
    rows = joined(mg.collect(duel, [model[1], other], 10, out=tmp_path / "data"))
    odds = np.exp(scores_of(model[0], rows["observation"])) * rows["mask"]
    of_model = odds[np.arange(len(odds)), rows["action"]] / odds.sum(axis=1)
    of_other = 1 / rows["mask"].sum(axis=1) if other == "random" else np.nan
    expected = np.where(rows["seat"] == 0, of_model, of_other)
    np.testing.assert_allclose(rows["probability"], expected, rtol=1e-4)


def test_the_command_writes_the_same_bytes_on_any_threads_and_says_how(duel, tmp_path):
    dataset = mg.collect(duel, games=200, out=tmp_path / "one", threads=1)
    words = "collect", duel, "--games", 200, "--threads", 3, "--out", tmp_path / "three"
    printed = run(*words, "--json").json()
    assert printed == dataset.metadata == json.loads((tmp_path / "three/metadata.json").read_text())
    assert all(f.read_bytes() == (tmp_path / "three" / f.name).read_bytes() for f in dataset.files)
    assert (printed["agents"], printed["rules_revision"]) == (["heuristic"], 1)
    assert printed["decisions"] == mg.simulate(duel, games=200).decisions.sum()
    assert "not an empty folder" in run(*words).err


def test_memory_holds_one_round_of_games(duel, tmp_path, monkeypatch):
    def peak(games):
        tracemalloc.start()
        mg.collect(duel, Lowest(), games, out=tmp_path / str(games), threads=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    monkeypatch.setattr(collect, "_ROUND_GAMES", 256)
    peak(1)
    assert peak(4096) < 1.5 * peak(512)
