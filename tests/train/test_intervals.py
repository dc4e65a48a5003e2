from statistics import mean

import pytest

from underway.train.intervals import bootstrap, calibration_error


def test_the_interval_of_a_share_is_the_textbooks():
    figure = bootstrap([[1]] * 200 + [[0]] * 200, lambda items: sum(items) / len(items))
    assert (figure.value, figure.items) == (0.5, 400)
    assert (figure.low, figure.high) == pytest.approx((0.451, 0.549), abs=0.01)


def test_items_of_one_article_are_drawn_together():
    figure = bootstrap([[1] * 50, [0] * 50, []], mean, resamples=200)
    assert (figure.low, figure.high) == (0, 1)


def test_calibration_error_is_the_gap_between_scores_and_outcomes():
    honest = [(True, 0.75)] * 3 + [(False, 0.75)]
    assert calibration_error(honest) == 0
    assert calibration_error([*honest, *[(True, 1.0), (False, 1.0)] * 2]) == 0.25
    assert calibration_error([(True, 0.2), (False, 0.8)]) == pytest.approx(0.8)
