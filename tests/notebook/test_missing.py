"""NaN and emptiness stop a cell, unless it says that it means them."""

import pytest

from dlbook.notebook.record import RECORD, CheckError
from dlbook.site.run.worker import run_cell

SETUP = """import numpy as np
from dlbook.figures.style import canvas
from dlbook.notebook import Slider, allow_missing, claim, explorer, figure, insert, table
empty, gap, TEXT = np.array([]), np.array([1, np.nan]), "<<a || b>>"
drawing, axes = canvas()
"""


def run(code):
    RECORD.values.clear()
    run_cell(SETUP + code, "page.md", 1, {})


@pytest.mark.parametrize(
    "code",
    [
        "insert(x=np.nan)",
        "insert(x=np.inf)",
        "insert(x={'a': [gap]})",
        "insert(x=empty)",
        "table('t', ['a'], [])",
        "table('t', ['a'], [[np.nan]])",
        "figure('f', drawing)",
        "axes.plot(gap); figure('f', drawing)",
        "axes.plot([1, 2]); axes.plot(empty); figure('f', drawing)",
        "axes.scatter([1, 2], gap); figure('f', drawing)",
        "axes.bar([1, 2], gap); figure('f', drawing)",
        "axes.imshow([gap]); figure('f', drawing)",
        "explorer('f', drawing, lambda i: axes.plot([gap[i]]), Slider('i', [0, 1], 0))",
        "claim(np.all(empty > 0), TEXT)",
        "claim(all(x > 0 for x in empty), TEXT)",
        "claim(np.allclose(empty, 1), TEXT)",
        "claim(not gap[1] > 0, TEXT)",
        "fine = (gap != 2).all(); claim(fine, TEXT)",
    ],
)
def test_a_missing_value_needs_to_be_meant(code):
    with pytest.raises(CheckError, match="allow_missing"):
        run(code)
    run(f"with allow_missing(): {code}")


@pytest.mark.parametrize(
    "truth", ["False", "[True, False]", "[]", "[True, []]", "0.3", "np.nan", "None"]
)
def test_a_claim_needs_to_be_true_throughout(truth):
    with pytest.raises(CheckError):
        run(f"claim({truth}, TEXT)")
