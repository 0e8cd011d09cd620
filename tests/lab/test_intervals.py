"""The lab's intervals and tests agree with SciPy's, and are right as often as they claim."""

import numpy as np
import pytest
from scipy import stats
from tilewright._lab.statistics.intervals import estimate, games_to_settle, holm, win_rate


def estimated(values, **more):
    return estimate(len(values), int(values.sum()), int((values * values).sum()), 1, **more)


def test_an_estimate_from_sums_is_the_t_test_of_the_values():
    values = np.random.default_rng(1).integers(-20, 25, 50)
    found, expected = estimated(values), stats.ttest_1samp(values, 0)
    assert (found.low, found.high, found.p) == pytest.approx((*expected.confidence_interval(), expected.pvalue))


@pytest.mark.parametrize("chances", [(0.01, 0.96, 0.03), (0.2, 0.5, 0.3)], ids=["rare", "common"])
def test_intervals_of_rates_cover_the_truth(chances):
    runs = np.random.default_rng(1).choice([-1, 0, 1], (2000, 60), p=chances)
    found = [estimated(run, of_rates=True) for run in runs]
    assert 0.94 <= np.mean([own.low <= chances[2] - chances[0] <= own.high for own in found]) < 1


def test_among_many_metrics_noise_is_seldom_called_a_change():
    runs = np.random.default_rng(1).integers(-10, 11, (500, 14, 40))
    ps = [[estimated(values).p for values in run] for run in runs]
    assert np.mean([min(own) < 0.05 for own in ps]) > 0.4 and np.mean([min(holm(own)) < 0.05 for own in ps]) < 0.075
    assert holm([0.04, 0.01, 0.3]) == pytest.approx([0.08, 0.03, 0.3])


def test_the_games_named_settle_a_difference_four_times_in_five():
    values = np.arange(-9, 12)
    games = games_to_settle(estimated(np.tile(values, 50)), 10)
    runs = np.random.default_rng(1).choice(values, (1000, games))
    assert np.mean([estimated(run).p < 0.005 for run in runs]) == pytest.approx(0.8, abs=0.04)


def test_a_win_rate_of_one_player_a_game_has_wilsons_interval():
    expected = stats.binomtest(7, 30).proportion_ci(method="wilson")
    assert win_rate((30, 7, 30, 7, 7), 1) == pytest.approx((7 / 30, *expected))
