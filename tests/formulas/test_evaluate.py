import numpy as np
import pytest

from dlbook.formulas.evaluate import evaluate


def series(term, **inputs):
    return evaluate(f"sum({term} for k in span(0, oo))", inputs)


@pytest.mark.parametrize("q", [0.0, 0.4, -0.9, 0.999, np.array([[0.5, 0.99]])])
def test_a_geometric_series_reaches_its_limit(q):
    assert series("q**k", q=q) == pytest.approx(1 / (1 - q), rel=1e-12)


def test_a_series_outlasts_a_run_of_zeros():
    assert series("indicator(k == 999) + indicator(k == 1998)") == 2


@pytest.mark.parametrize("q", [1.0, -1.0, 2.0, np.array([0.5, 1.0])])
def test_a_diverging_series_has_no_value(q):
    assert not np.isfinite(series("q**k", q=np.asarray(q))).all()
