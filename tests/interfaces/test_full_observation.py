"""The full observation begins with the default one, and is the same through every interface."""

import pickle

import numpy as np
import pytest

import meeplegym as mg

from support import duel
from support.games import registered


def first_moves(env, count):
    env.reset(seed=3)
    for _ in range(count):
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
    return env


@pytest.mark.parametrize("game", mg.games())
def test_the_default_features_and_state_come_first(game):
    plain, full = (first_moves(mg.make(game, observation=o), 25) for o in ("default", "full"))
    count = len(plain.feature_names)
    assert full.feature_names[:count] == plain.feature_names
    for agent in plain.agents:
        seen = full.observe(agent)["observation"]
        assert np.array_equal(seen[:count], plain.observe(agent)["observation"])
        assert seen[count:].any() and full.observation_space(agent)["observation"].contains(seen)
    seats = plain.setup.game.max_seats
    fields, more = plain.state()[seats * count :], full.state()[seats * len(seen) :]
    assert len(more) > len(fields) and np.array_equal(more[: len(fields)], fields)


@pytest.mark.parametrize("game", mg.games())
def test_groups_tile_the_observation_and_name_its_features(game):
    env = mg.make(game, observation="full")
    names = []
    for name, group in env.feature_groups.items():
        assert group.slice.start == len(names) and len(group.axes) == len(group.shape)
        for cell in np.ndindex(group.shape):
            names.append(":".join([name, *map(tuple.__getitem__, group.labels, cell)]))
        assert group.slice.stop == len(names)
    assert tuple(names) == env.feature_names


@pytest.mark.parametrize("game", mg.games())
def test_a_batch_remembers_what_an_env_does(game):
    env, batch = mg.make(game, observation="full"), mg.make_batch(game, 2, observation="full")
    env.reset(seed=0)
    now = batch.reset()
    for _ in range(25):
        assert np.array_equal(now.observations[0], env.last()[0]["observation"])
        actions = now.masks.argmax(axis=1)
        env.step(actions[0])
        now = batch.step(actions)


def test_events_are_heard_newest_first_and_a_secret_only_by_its_audience():
    with registered(duel.GAME):
        env = mg.make("duel", observation="full")
        env.reset(seed=0)
        group, forms = env.feature_groups["heard"], duel.events.forms()
        last_card = env.log("player_1")[-1].removeprefix("player_1 draws ").removesuffix(".")
        card = duel.CARDS.words(env.setup.pack).index(last_card)
        own, other = (
            env.observe(agent)["observation"][group.slice].reshape(group.shape)[0]
            for agent in ("player_1", "player_0")
        )
    assert forms[round(own[0] * 256) - 1][0] == "{seat} draws {0}."
    assert own[1:] == pytest.approx([1 / 9, card / (card + 8), 0, 0, 0])
    assert forms[round(other[0] * 256) - 1][0] == "{seat} draws a card."
    assert other[1:] == pytest.approx([2 / 10, 0, 0, 0, 0])


def test_saves_and_pickles_keep_the_full_observation(tmp_path):
    env = first_moves(mg.make("boss_battle", observation="full"), 25)
    env.save(tmp_path / "game.json")
    for twin in (mg.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(env))):
        assert np.array_equal(twin.last()[0]["observation"], env.last()[0]["observation"])


def test_an_unknown_observation_is_told_the_known_ones():
    with pytest.raises(mg.InputError, match="default, full"):
        mg.make("boss_battle", observation="everything")
