"""What release 4d2de7d showed, saved and trained. Nothing rewrites the files in `pinned/`.

For each game, `GAME.json.xz` holds set-ups with their names and spaces, and saves that were picked
to have many kinds of frame pending, each with the moves that took it to its end. `GAME.npz.xz`
holds what every seat saw at each save. `corrections.toml` lists where a corrected rule departs.
"""

import hashlib
import io
import json
import lzma
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import meeplegym as mg

PINNED = Path(__file__).with_name("pinned")
CORRECTIONS = tomllib.loads((PINNED / "corrections.toml").read_text("utf-8"))
GAMES = pytest.mark.parametrize(
    "game", ["andromedas_edge", "boss_battle", "endogenesis", "nemesis"]
)
DIGEST = "01e833a2d00f12d1962ebc9cf536d4f12172128f9e66884ddbca678630a954fc"


@cache
def stored(game):
    return json.loads(lzma.decompress((PINNED / f"{game}.json.xz").read_bytes()))


@cache
def arrays(game):
    return np.load(io.BytesIO(lzma.decompress((PINNED / f"{game}.npz.xz").read_bytes())))


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """A game's stored positions, each with its own copy of the loaded save."""
    path = tmp_path_factory.mktemp("pinned") / "save.json"

    @cache
    def load(text):
        path.write_text(text, "utf-8")
        return mg.load(path)

    return lambda game: [(at, load(at["save"]).clone()) for at in stored(game)["positions"]]


def box(space):
    low, high = np.unique(space.low).tolist(), np.unique(space.high).tolist()
    return {"shape": list(space.shape), "dtype": str(space.dtype), "low": low, "high": high}


def assert_same_spaces(env, setup):
    assert env.possible_agents == setup["agents"]
    assert list(env.feature_names) == setup["feature_names"]
    assert list(env.action_names) == setup["action_names"]
    for agent in env.possible_agents:
        spaces = {name: box(space) for name, space in env.observation_space(agent).items()}
        spaces |= {"state": box(env.state_space), "actions": env.action_space(agent).n}
        assert spaces == setup["spaces"]


def test_the_pinned_files_are_as_they_were_stored():
    files = sorted(path for path in PINNED.iterdir() if path.suffix in (".xz", ".zip", ".npz"))
    assert hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest() == DIGEST


@GAMES
@pytest.mark.parametrize("content", [None, "standard-1"])
def test_default_names_and_spaces_have_not_moved(game, content):
    for setup in stored(game)["setups"]:
        assert_same_spaces(mg.make(game, content=content, **setup["options"]), setup)


@GAMES
def test_every_seat_sees_in_a_save_what_it_saw(game, opened):
    for at, env in opened(game):
        name = at["name"]
        assert env.agent_selection == at["to_act"], name
        assert list(env.feature_names) == stored(game)["setups"][at["setup"]]["feature_names"]
        assert list(env.action_names) == stored(game)["setups"][at["setup"]]["action_names"]
        views = zip(
            *(arrays(game)[f"{name}.{of}"] for of in ("observations", "masks")), strict=True
        )
        for agent, (observation, mask) in zip(env.possible_agents, views, strict=True):
            seen = env.observe(agent)
            moved = np.flatnonzero(np.abs(seen["observation"] - observation) > 1e-6)
            assert [env.feature_names[index] for index in moved] == [], (name, agent)
            moved = np.flatnonzero(seen["action_mask"] != mask)
            assert [env.action_names[index] for index in moved] == [], (name, agent)


@GAMES
def test_the_state_vector_of_a_save_has_not_moved(game, opened):
    for at, env in opened(game):
        expected = arrays(game)[f"{at['name']}.state"]
        np.testing.assert_allclose(env.state(), expected, atol=1e-6, err_msg=at["name"])


def departure(at, env):
    """The number of stored moves after which the game goes another way, or None."""
    for made, (agent, choices, move) in enumerate(at["moves"]):
        mask, action = env.observe(agent)["action_mask"], env.action_names.index(move)
        if mask.sum() != choices or not mask[action]:
            return made
        env.step(action)
    ending = env.infos[env.agent_selection].get("end_reason"), env.rewards
    return None if ending == (at["end_reason"], at["rewards"]) else len(at["moves"])


@GAMES
def test_a_save_plays_on_as_it_did(game, opened):
    departures = {}
    for at, env in opened(game):
        if (made := departure(at, env)) is not None:
            departures[at["name"]] = made
        while not env.terminations[env.agent_selection]:
            legal = np.flatnonzero(env.observe(env.agent_selection)["action_mask"])
            env.step(legal[len(env.position.actions) % len(legal)])
    listed = CORRECTIONS.get(game, {})
    assert departures == {name: entry["after"] for name, entry in listed.items()}
    assert all(entry["why"] for entry in listed.values())


def test_a_stock_maskable_ppo_file_loads_and_chooses_as_it_did():
    sb3_contrib = pytest.importorskip("sb3_contrib")
    env = mg.make_single("boss_battle", seats=["boss_0"], opponents="random")
    model = sb3_contrib.MaskablePPO.load(PINNED / "maskable_ppo.zip", env, device="cpu")
    then = np.load(PINNED / "maskable_ppo.npz")
    chosen, _ = model.predict(then["observations"], action_masks=then["masks"], deterministic=True)
    assert chosen.tolist() == then["actions"].tolist()
    before = model.num_timesteps
    assert model.learn(1, reset_num_timesteps=False).num_timesteps > before
