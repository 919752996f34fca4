"""A batch that outgrows the cache streams its observations, which must change no value."""

import copy

import numpy as np
import pytest

import meeplegym as mg
from meeplegym.agents.scripted import Random


@pytest.mark.parametrize("game", mg.games())
@pytest.mark.parametrize(("lanes", "threads"), [(400, 1), (405, 1), (405, 2)])
def test_streamed_views_are_those_of_single_games(game, lanes, threads):
    batch = mg.make_batch(game, num_envs=lanes, threads=threads, copy=False, engine="fast")
    now = batch.reset()
    for _ in range(40):
        now.observations[:], now.masks[:] = 7, 1
        now = batch.step(batch.lanes.advise(Random()))
    for lane in range(lanes):
        position = batch.lanes.position(lane)
        values, mask = position.observe(position.seat)
        assert now.observations[lane].tobytes() == values.tobytes()
        assert np.array_equal(now.masks[lane], mask)


def test_a_copied_batch_plays_on_alike():
    batch = mg.make_batch("boss_battle", num_envs=400, threads=1, copy=False, engine="fast")
    actions = batch.reset().masks.argmax(axis=1)
    twin = copy.deepcopy(batch)
    assert np.array_equal(batch.step(actions).observations, twin.step(actions).observations)


@pytest.mark.parametrize("game", mg.games())
def test_a_batch_s_progress_is_that_of_each_seat_alone(game):
    batch = mg.make_batch(game, num_envs=4, threads=1, engine="fast")
    setup, now = batch.setup, batch.reset()
    for _ in range(150):
        now = batch.step(batch.lanes.advise(Random()))
    for lane, scores in enumerate(now.progress):
        state = batch.lanes.position(lane).state
        alone = [setup.game.rules.progress(state, setup.content, s) for s in setup.agent_seats]
        assert np.array_equal(scores, np.clip(alone, -1, 1).astype(np.float32))
