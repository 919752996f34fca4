import numpy as np
import pytest

from meeplegym.envs.core.limits import MAX_SEATS
from meeplegym.training.rollout import SeatRollout
from meeplegym.training.sparse import packed


@pytest.fixture
def rollout():
    made = SeatRollout(1, 8, np.random.default_rng(0))
    made.start()
    return made


def decide(rollout, seat, value, progress=0.0):
    seen = packed([np.array([[value]], np.float32)])
    rows = rollout.add(np.array([seat]), np.array([progress]), seen, seen)
    rollout.estimates[rows] = value


def finish(rollout, *rewards):
    rollout.finish(np.array([0]), np.array([[*rewards] + [0] * (MAX_SEATS - len(rewards))]))


def test_each_seat_bootstraps_from_itself_and_gets_its_own_reward(rollout):
    for seat, value in ((0, 0.1), (1, 0.5), (0, 0.2), (1, 0.7)):
        decide(rollout, seat, value)
    finish(rollout, -1, 1)
    rollout.estimate_advantages(gamma=1, gae_lambda=0.5, shaping=0)
    assert rollout.returns == pytest.approx([(0.2 - 1) / 2, (0.7 + 1) / 2, -1, 1])


def test_a_seat_eliminated_in_an_earlier_rollout_still_gets_its_reward(rollout):
    for seat, value in ((2, 0.3), (0, 0.1), (0, 0.4)):
        decide(rollout, seat, value)
    rollout.estimate_advantages(gamma=1, gae_lambda=1, shaping=0)
    assert rollout.returns == pytest.approx([0.4])
    rollout.start()
    decide(rollout, 0, 0.6)
    finish(rollout, 1, -1, -1)
    rollout.estimate_advantages(gamma=1, gae_lambda=1, shaping=0)
    assert sorted(zip(rollout.values.round(1).tolist(), rollout.returns, strict=True)) == [
        (pytest.approx(0.3), pytest.approx(-1)),
        (pytest.approx(0.4), pytest.approx(1)),
        (pytest.approx(0.6), pytest.approx(1)),
    ]


def test_nothing_crosses_into_the_next_game_and_shaping_pays_for_progress(rollout):
    decide(rollout, 0, 0, progress=0.1)
    decide(rollout, 0, 0, progress=0.5)
    finish(rollout, -1)
    decide(rollout, 0, 0.9)
    rollout.estimate_advantages(gamma=1, gae_lambda=1, shaping=2)
    assert rollout.returns == pytest.approx([2 * 0.4 - 1, -1])


def test_an_open_decision_keeps_its_observation_and_actions_for_a_later_rollout(rollout):
    for seat, value in ((0, 0.25), (1, 0.5), (0, 0.75)):
        decide(rollout, seat, value)
    rollout.estimate_advantages(gamma=1, gae_lambda=1, shaping=0)
    rollout.start()
    decide(rollout, 0, 1)
    finish(rollout, 1, -1)
    rollout.estimate_advantages(gamma=1, gae_lambda=1, shaping=0)
    (batch,) = rollout.get(8)
    assert sorted(batch.old_values.tolist()) == [0.5, 0.75, 1]
    for rows in (batch.observations, batch.action_masks.legal):
        assert rows.toarray()[:, 0].tolist() == batch.old_values.tolist()
