import numpy as np
import pytest

import meeplegym as mg

GAMES = pytest.mark.parametrize("game", mg.games())


@GAMES
def test_each_level_trusts_the_models_favourite_more_than_the_one_below(game):
    batch, ppo = mg.make_batch(game, 32), mg.load_agent("ppo")
    batch.reset()
    for _ in range(20):
        batch.step(ppo.advise(batch))
    favourites = np.arange(32), ppo.probabilities(batch).argmax(axis=1)
    chances = [mg.load_agent(f"level:{n}").probabilities(batch) for n in range(1, 6)]
    assert (np.diff([each[favourites].mean() for each in chances]) > 0).all()
    assert np.allclose(np.sum(chances, axis=2), 1, atol=1e-5)


def test_the_top_level_is_the_model_with_search():
    env = mg.make("boss_battle")
    env.reset(seed=0)
    for _ in range(10):
        action = mg.load_agent("level:5").act(env)
        assert action == mg.load_agent("ppo+search").act(env)
        env.step(action)


@pytest.mark.parametrize("spec", ["level:0", "level:6", "level:", "level:one"])
def test_another_level_is_refused(spec):
    with pytest.raises(mg.InputError, match="from 1 to 5"):
        mg.load_agent(spec)


def test_a_game_without_a_model_has_no_levels(duel):
    with pytest.raises(mg.InputError, match="no ppo model ships"):
        mg.simulate(duel, "level:1", 1)
