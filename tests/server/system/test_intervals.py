import pytest

from server.system.intervals import Rate, mean_of, paired_difference


@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (0, 0, 0, 1)],
)
def test_a_rate_has_wilsons_interval(count, of, low, high):
    rate = Rate.counted(count, of)
    assert (rate.low, rate.high) == (low, high)


@pytest.mark.parametrize(("values", "reach"), [([4, 6], 12.706), ([4, 4, 6, 6], 1.837), ([4, 6] * 10, 0.480)])
def test_a_mean_has_students_interval(values, reach):
    mean = mean_of(values)
    assert (mean.mean, mean.high - 5, 5 - mean.low) == pytest.approx((5, reach, reach), rel=0.01)


def test_pairs_that_all_agree_do_not_prove_that_there_is_no_difference():
    few, many = paired_difference(0, 0, 10), paired_difference(0, 0, 1000)
    assert few.low < many.low < 0 < many.high < few.high


def test_a_difference_shows_once_enough_pairs_differ_one_way():
    assert paired_difference(3, 1, 100).low < 0 < paired_difference(12, 2, 100).low
