"""`simulate(start=...)`"""

import numpy as np
import pytest

import meeplegym as mg

from support.cli import run


@pytest.fixture
def env(duel):
    env, agent = mg.make(duel, patch={"settings.hand_size": 4}), mg.load_agent("random")
    env.reset(seed=1)
    for _ in range(4):
        env.step(agent.act(env))
    return env


def same(a, b):
    return all(map(np.array_equal, a.outcomes, b.outcomes))


def test_a_game_depends_on_its_number_and_on_nothing_that_the_seat_cannot_know(duel, env, tmp_path):
    before = env.state()
    whole = mg.simulate(duel, "random", 1200, start=env, threads=2)
    assert 0.1 < whole.wins[:, 0].mean() < 0.9 and np.array_equal(env.state(), before)
    part = mg.simulate(duel, "random", 100, start=env, first_game=1100, threads=1)
    assert np.array_equal(part.decisions, whole.decisions[1100:])
    assert same(whole, mg.simulate(duel, "random", 1200, start=env.resampled(9)))
    assert not same(whole, mg.simulate(duel, "random", 1200, start=env, seed=1))
    env.save(tmp_path / "save.json")
    assert same(whole, mg.simulate(duel, "random", 1200, start=tmp_path / "save.json"))
    words = "--agents", "random", "--games", 1200, "--start", tmp_path / "save.json", "--json"
    assert run("simulate", duel, *words).json()["decisions"] == whole.decisions.sum()


def test_every_game_starts_at_the_position_for_each_kind_of_agent(duel, env):
    seen, firsts = env.observe(env.agent_selection)["observation"], []

    class Batched:
        def act_batch(self, observations, masks, context):
            mine = context.seats == env.possible_agents.index(env.agent_selection)
            firsts.extend(observations[context.first & mine])
            return masks.argmax(axis=1)

    class ByEnv:
        def act(self, env):
            return env.observe(env.agent_selection)["action_mask"].argmax()

    batched = mg.simulate(duel, Batched(), 600, start=env)
    assert np.array_equal(firsts, [seen] * 600)
    assert np.array_equal(
        mg.simulate(duel, ByEnv(), 20, start=env).decisions, batched.decisions[:20]
    )


def test_a_position_that_does_not_fit_is_refused(duel, env):
    for game, options, cause in (
        ("boss_battle", {}, "the position is of duel"),
        (duel, {"patch": {"settings.hand_size": 2}}, "other cards"),
        (duel, {"automated": ["player_1"]}, "other options"),
    ):
        with pytest.raises(mg.InputError, match=cause):
            mg.simulate(game, start=env, **options)
