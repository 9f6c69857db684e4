"""The measure behind the claim on the best central difference is steady, and can fail."""

import pytest

from dlbook.chapters.autodiff.results import FLOAT_TYPES, tanh_errors
from dlbook.notebook import generator


@pytest.mark.parametrize("float_type", FLOAT_TYPES)
def test_central_differences_have_half_the_estimated_error_on_every_seed(float_type):
    # The estimate takes the largest rounding error, and the typical one is smaller.
    for run in range(200):
        errors = tanh_errors(float_type, generator(run))
        assert errors.error_over_theory() == pytest.approx(0.5, abs=0.15)
        assert 1 / 3 < errors.step_over_theory() < 3


@pytest.mark.parametrize("float_type", FLOAT_TYPES)
def test_one_sided_differences_do_not_fit_the_estimate(float_type):
    errors = tanh_errors(float_type, generator())
    wrong = errors._replace(central=errors.one_sided)
    assert wrong.error_over_theory() > 10
    assert wrong.step_over_theory() < 1 / 10
