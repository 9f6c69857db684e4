"""Chapters run on the cores that the process may use, and heed only the warnings that matter."""

import os
import subprocess
import sys
import warnings
from types import SimpleNamespace

import pytest

from dlbook.site.run.pool import jobs
from dlbook.site.run.worker import heed_warnings


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_one_allowed_core_gets_one_job():
    code = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    code += "from dlbook.site.run.pool import jobs; print(jobs(1))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"


def test_memory_bounds_the_jobs_unless_they_are_given(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 64)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=3.5 * 2**30))
    assert (jobs(1), jobs(32), jobs(128)) == (3, 2, 1)
    monkeypatch.setenv("DLBOOK_JOBS", "5")
    assert jobs(1) == 5


class LibraryNotice(UserWarning, DeprecationWarning):
    """As pyparsing defines its own."""


@pytest.mark.parametrize(
    ("platform", "warning", "stops"),
    [
        ("linux", LibraryNotice("'oneOf' deprecated"), False),
        ("linux", UserWarning("Glyph missing"), True),
        ("linux", RuntimeWarning("overflow encountered in matmul"), True),
        ("darwin", RuntimeWarning("overflow encountered in matmul"), False),
        ("darwin", RuntimeWarning("overflow encountered in exp"), True),
    ],
)
def test_which_warnings_stop_a_chapter(monkeypatch, platform, warning, stops):
    monkeypatch.setattr("sys.platform", platform)
    with warnings.catch_warnings():
        heed_warnings()
        try:
            warnings.warn(warning, stacklevel=1)
        except Warning:
            assert stops
        else:
            assert not stops
