import numpy as np
import pytest
from scipy.special import logit

from meeplegym.training import recording
from meeplegym.training.rollout import Games, Rollout


def games(decisions, *rewards):
    """A decision is a game, a seat, a value and a progress score. It sees its value."""
    game, seat, value, progress = np.array(decisions, np.float32).T
    integers = np.zeros((len(game), recording.INTEGERS), np.int32)
    integers[:, recording.GAME], integers[:, recording.SEAT] = game, seat
    integers[:, [recording.SEEN, recording.LEGAL]] = 1
    floats = np.column_stack([np.ones_like(game), logit(value.clip(0.01, 0.99)), value, progress])
    zeros = np.zeros(len(game), np.int32)
    return Games(integers, floats, zeros, value.copy(), zeros, np.array(rewards, np.int8))


def rollout(*parts, gae_lambda=1.0, shaping=0):
    made = Rollout(Games.joined(parts), 1, 1)
    made.estimate_advantages(1.0, gae_lambda, shaping)
    return made


def test_each_seat_bootstraps_from_itself_and_gets_its_own_reward():
    played = games([(0, 0, 0.1, 0), (0, 1, 0.5, 0), (0, 0, 0.2, 0), (0, 1, 0.7, 0)], (-1, 1))
    made = rollout(played, gae_lambda=0.5)
    assert made.returns == pytest.approx([(0.2 - 1) / 2, (0.7 + 1) / 2, -1, 1])


def test_nothing_crosses_into_another_game_and_shaping_pays_for_progress_but_is_no_win():
    first = games([(0, 0, 0, 0.1), (1, 0, 0.9, 0), (0, 0, 0.4, 0.5)], (-1,), (1,))
    made = rollout(first, games([(0, 0, 0.3, 0.9)], (0,)), shaping=2)
    assert made.returns == pytest.approx([2 * 0.4 - 1, 1, -1, 0])
    assert made.wins == pytest.approx([0.05 * 0.4, 1, 0, 0])


def test_team_spirit_adds_the_mean_reward_of_the_other_seats_but_is_no_win():
    decisions = [(0, 0, 0, 0), (0, 1, 0, 0), (0, 2, 0, 0), (1, 0, 0, 0)]
    made = Rollout(games(decisions, (1, 1, -1, 0), (-1, 0, 0, 0)), 1, 1)
    made.estimate_advantages(1.0, 1.0, 0, team_spirit=0.5)
    assert made.returns.tolist() == [1, 1, -0.5, -1]
    assert made.wins.tolist() == [1, 1, 0, 0]


def test_filtering_keeps_the_large_advantages_and_leaves_every_mean_as_it_was():
    luck = np.random.default_rng(0)
    values = luck.exponential(1, 40_000)
    made = rollout(games([(n, 0, x, 0) for n, x in enumerate(values)], *[(0,)] * len(values)))
    batches = list(made.minibatches(10_000, 0.25, luck))
    seen = np.concatenate([batch.observations.data for batch in batches])
    assert len(batches) == 4 and len(seen) == pytest.approx(10_000, rel=0.1)
    assert (seen > 5).sum() == (values > 5).sum() > 100
    weights = np.concatenate([batch.weights for batch in batches]) / 4
    assert (weights.sum(), weights @ seen) == pytest.approx((1, values.mean()), rel=0.04)
    assert sum(len(batch.weights) for batch in made.minibatches(10_000, 1, luck)) == len(values)
