"""`MODEL+search`: the policy proposes, playouts and the critic decide, and no secret has a say."""

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.network.files import save_model
from meeplegym.agents.network.neural import Guiding, Neural

from support.models import random_model


@pytest.mark.parametrize("critic", [None, 8])
def test_search_improves_on_its_model(duel, tmp_path, critic):
    path = tmp_path / "m.safetensors"
    save_model(random_model(duel, (16,), critic=critic), path)
    alone, searching = (
        mg.simulate(duel, [spec, "heuristic"], 150, seed=1).wins[:, 0].mean()
        for spec in (f"{path}:greedy", f"{path}+search:10")
    )
    assert searching > alone + 0.1


@pytest.mark.parametrize("game", mg.games())
def test_the_choice_is_the_same_in_worlds_that_the_seat_cannot_tell_apart(game):
    env, policy = mg.make(game), mg.load_agent("ppo:greedy")
    search, departures = mg.load_agent("ppo+search:8"), 0
    env.reset(seed=2)
    for step in range(1000):
        if departures and step >= 100:
            break
        if env.terminations[env.agent_selection]:
            env.reset()
        before, action = bytes(env.position.data), search.act(env)
        assert action == search.act(env.resampled(5)) and env.position.data == before
        departures += action != policy.act(env)
        env.step(action)
    assert departures


def test_search_advises_a_batch_as_it_acts_alone(duel):
    agent = Guiding(random_model(duel, (16,), critic=8), 4)
    batch, env = mg.make_batch(duel, 5), mg.make(duel)
    batch.reset()
    for game, advice in enumerate(agent.advise(batch)):
        env.reset(seed=0, options={"game": game})
        assert agent.act(env) == advice
    assert np.array_equal(agent.value(batch), Neural(agent.model).value(batch))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("heuristic+search", "follows ppo or the path"),
        ("ppo:greedy+search", "follows ppo or the path"),
        ("ppo+search+search", "follows ppo or the path"),
        ("mine.py:Agent+search", "follows ppo or the path"),
        ("ppo+search:0", "from 1 to"),
        ("ppo+search:", "from 1 to"),
        ("missing.safetensors+search", "no model file"),
    ],
)
def test_a_wrong_spec_is_told_the_right_ones(spec, cause):
    with pytest.raises(mg.InputError, match=cause):
        mg.load_agent(spec)
