import numpy as np
import pytest
from scipy import stats

from meeplegym.balance.estimates import Sample, Verdict, cell_means, judge, mean_of, share_of
from meeplegym.benchmarks.intervals import Estimate


@pytest.mark.parametrize("hits", [0, 1, 37, 200])
def test_a_plain_rate_gets_the_exact_binomial_interval(hits):
    exact = stats.binomtest(hits, 200).proportion_ci()
    found = share_of(hits, 200).share()
    assert (found.low, found.high) == pytest.approx((exact.low, exact.high))


def test_a_paired_change_agrees_with_the_paired_t_test():
    random = np.random.default_rng(0)
    before = random.normal(50, 10, 5000)
    after = before + random.normal(1, 2, 5000)
    exact = stats.ttest_rel(after, before).confidence_interval()
    found = Sample(before).change_to(Sample(after)).interval()
    assert (found.low, found.high) == pytest.approx((exact.low, exact.high), abs=1e-4)


def test_seats_that_share_a_result_count_as_one_game():
    wins = np.random.default_rng(0).integers(0, 2, 1000).astype(float)
    games = np.repeat(np.arange(1000), 3)
    by_seat = cell_means(games, np.zeros(3000, int), np.repeat(wins, 3))[0]
    assert by_seat.games == 1000
    assert by_seat.error == pytest.approx(stats.sem(wins))
    ratio = Sample(3 * wins, np.full(1000, 3)).reading.share()
    exact = stats.binomtest(int(wins.sum()), 1000).proportion_ci()
    assert (ratio.low, ratio.high) == pytest.approx((exact.low, exact.high), abs=1e-4)


def test_a_few_games_that_agree_prove_nothing():
    assert judge(mean_of(np.zeros(20)).interval(), 0.03) is Verdict.UNSURE
    assert judge(mean_of(np.zeros(2000)).interval(), 0.03) is Verdict.LEVEL


@pytest.mark.parametrize(("games", "rate"), [(30, 0.1), (200, 0.01), (200, 0.5)])
def test_intervals_of_rare_changes_cover_the_truth(games, rate):
    changed = np.random.default_rng(1).random((2000, games)) < rate
    intervals = [mean_of(row).interval() for row in changed]
    assert np.mean([found.low <= rate <= found.high for found in intervals]) >= 0.935


@pytest.mark.parametrize(
    ("value", "low", "high", "verdict"),
    [
        (0.05, 0.01, 0.09, Verdict.HIGH),
        (-0.05, -0.09, -0.01, Verdict.LOW),
        (0.01, 0.005, 0.015, Verdict.LEVEL),
        (0.0, -0.1, 0.1, Verdict.UNSURE),
        (0.02, 0.001, 0.039, Verdict.UNSURE),
        (0.08, -0.01, 0.17, Verdict.UNSURE),
    ],
)
def test_verdicts(value, low, high, verdict):
    assert judge(Estimate(value, low, high, 100), 0.03) is verdict
