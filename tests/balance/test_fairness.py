"""Fairness checks on made-up results, in which the true win rates are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from meeplegym.balance.estimates import Reading, share_of
from meeplegym.balance.measures import find_measure
from meeplegym.balance.reports.checks import FAMILY_RISK, Check, judged
from meeplegym.balance.reports.fairness import fairness_checks
from meeplegym.benchmarks.simulation.results import Results
from meeplegym.envs.core.axes import Axis
from meeplegym.envs.core.game import Seating
from meeplegym.envs.core.metrics import Metrics
from meeplegym.envs.interfaces.lanes import new_outcomes
from meeplegym.envs.runtime.setup import Setup

from support.duel import GAME, SEATS

metrics = Metrics()
metrics.add("rounds", "Rounds.")
CLAN = metrics.add("clan", "Clan.", per_seat=True, categories=Axis("clan", "abcd"), drawn=True)
MAP = metrics.add("map", "Map.", categories=Axis("map", ("bog", "hill")), drawn=True)
RIVALS = Setup(replace(GAME, metrics=metrics))
SIDES = Setup(replace(GAME, metrics=metrics, seating=lambda _: Seating(SEATS, alike=False)))


def made_up(chance, games=20_000, seed=0, setup=RIVALS, clans=None):
    """`chance` is the first seat's, from the two clans and the map."""
    random, out = np.random.default_rng(seed), new_outcomes(setup, games, metrics=True)
    first, second = clans(random, games) if clans else random.integers(0, 4, (2, games))
    place = random.integers(0, 2, games)
    out.metrics[:, [CLAN.column, CLAN.column + 1, MAP.column]] = np.c_[first, second, place]
    out.rewards[:, 0] = np.where(random.random(games) < chance(first, second, place), 1, -1)
    out.rewards[:, 1] = -out.rewards[:, 0]
    return Results(setup, 0, 0, out)


def wrong(results, margin=0.03):
    return {one.check.id: one for one in judged(fairness_checks(results), margin) if one.wrong}


def test_a_strong_clan_is_found_and_is_no_matchup():
    results = made_up(lambda one, two, _: 0.5 + 0.1 * (one == 2) - 0.1 * (two == 2))
    found = wrong(results, margin=0.04)
    assert list(found) == ["wins.clan.c"]
    # It gains 10 points against the three quarters of rivals that are of other clans.
    assert found["wins.clan.c"].gap.low < 0.075 < found["wins.clan.c"].gap.high
    assert find_measure(RIVALS, "wins.clan.c").sample(results).value == pytest.approx(0.575, 0.02)


def test_a_lopsided_matchup_is_found_between_even_clans():
    def chance(one, two, _):
        return 0.5 + 0.15 * ((one + 1) % 4 == two) - 0.15 * ((two + 1) % 4 == one)

    found = wrong(made_up(chance))
    assert (
        found["wins.clan.a.against.clan.b"].finding().headline == "a does unusually well against b"
    )
    assert len(found) == 8
    assert all(".against." in id_ for id_ in found)


def test_a_good_seat_does_not_flatter_the_clan_that_sits_there():
    def clans(random, games):
        return random.choice(4, games, p=[0.7, 0.1, 0.1, 0.1]), random.integers(1, 4, games)

    assert set(wrong(made_up(lambda *_: 0.7, clans=clans))) == {"wins.player_0", "wins.player_1"}


def test_what_the_table_draws_can_favour_a_side():
    found = wrong(made_up(lambda one, two, place: 0.4 + 0.2 * place, setup=SIDES))
    assert set(found) == {"wins.map.bog", "wins.map.hill"}
    assert found["wins.map.bog"].finding().headline == "bog makes the game harder for player 0"


def test_a_fair_game_raises_no_more_alarms_than_stated():
    runs = 300
    alarms = sum(bool(wrong(made_up(lambda *_: 0.5, 400, seed), 1e-9)) for seed in range(runs))
    assert alarms <= stats.binom.ppf(0.99, runs, FAMILY_RISK)


def test_few_games_are_not_called_balanced():
    def words(games):
        return {one.word for one in judged(fairness_checks(made_up(lambda *_: 0.5, games)), 0.03)}

    assert words(100) == {"not enough games"}
    assert words(200_000) == {"balanced"}


def test_no_forecast_or_range_leaves_what_a_win_rate_can_be():
    def chance(one, two, _):
        return np.select(
            [one == two, (one == 0) | (two == 3), (two == 0) | (one == 3)], [0.5, 1, 0], 0.5
        )

    rows = [one.row(200) for one in judged(fairness_checks(made_up(chance, 200)), 0.03)]
    ends = [row["expected"] + gap for row in rows for gap in (0, row["gap_low"], row["gap_high"])]
    assert min(ends) >= -1e-9 and max(ends) <= 1 + 1e-9


def test_no_wins_in_48_games_is_too_few_where_22_percent_are_due():
    check = Check("id", "Topic", "", "", 0.0, "an average of", Reading(-0.22, 0.003, 48, 1 / 48))
    assert judged([check] * 200, 0.03)[0].word == "looks wrong"


def test_as_many_games_as_are_asked_for_settle_a_question():
    def seat(games, rate):
        gap = share_of(round(rate * games), games).shifted(-0.5)
        return judged([Check("id", "Seats", "", "", rate, "an even share of", gap)], 0.03)[0]

    for rate, word in ((0.51, "balanced"), (0.54, "looks wrong")):
        needed = seat(200, rate).games_needed(200)
        assert seat(needed, rate).word == word
        assert seat(needed // 2, rate).word == "not enough games"
