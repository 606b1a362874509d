import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regcore.datasets import sample, wave


def test_the_noise_is_centred_gaussian_and_unrelated_to_x():
    x, y = sample(lambda x: 78 - 2 * x, 100_000, low=-1, high=3, noise=2)
    noise = y - (78 - 2 * x)
    assert (x.min(), x.max()) == pytest.approx((-1, 3), abs=0.001)
    assert (noise.mean(), noise.std()) == pytest.approx((0, 2), abs=0.03)
    assert np.mean(abs(noise) < 2) == pytest.approx(0.683, abs=0.01)
    assert abs(np.corrcoef(x, noise)[0, 1]) < 0.015


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(1, 50), st.integers(0, 2**32))
def test_one_seed_gives_one_sample_whatever_its_size_and_noise(rows, seed):
    x, y = sample(wave, rows, noise=1, seed=seed)
    more_x, more_y = sample(wave, rows + 7, noise=3, seed=seed)
    assert np.array_equal(x, more_x[:rows])
    assert more_y[:rows] - wave(x) == pytest.approx(3 * (y - wave(x)))
    assert not np.array_equal(x, sample(wave, rows, seed=seed + 1)[0])


@pytest.mark.parametrize("truth", [math.sin, lambda x: 1 if x > 3 else 0, lambda x: 5])
def test_the_truth_may_take_one_number_at_a_time(truth):
    x, y = sample(truth, noise=0)
    assert y.tolist() == [truth(one) for one in x]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"truth": 30}, "function of x"),
        ({"truth": lambda x: None}, "one number for each x"),
        ({"truth": np.log, "low": -1}, "no finite value"),
        ({"n_rows": 0}, "at least 1"),
        ({"n_rows": 10**12}, "past the limit"),
        ({"noise": -1}, "not negative"),
        ({"low": 7}, "must be the smaller"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        sample(**arguments)
