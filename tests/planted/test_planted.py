"""Mistakes planted in the real book, one at a time. Each has to stop it, for the stated cause.

A mistake in the TOML files here has a ``kind``, a ``page``, the ``file`` in which ``old`` becomes
``new``, and a ``cause`` from the message. ``make test`` plants those with ``sample = true``.
"""

import shutil
import tomllib
from pathlib import Path

import pytest

from tests.site.checkout import ROOT, Checkout

MISTAKES = [
    mistake
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for mistake in tomllib.loads(path.read_text("utf-8"))["mistake"]
]
KINDS = "left-side right-side given product symbols strictness step memorized pitfall calculation"
KINDS += " languages missing code count"


def case(mistake):
    marks = () if mistake.get("sample") else pytest.mark.slow
    return pytest.param(mistake, id=f"{mistake['page']}-{mistake['kind']}", marks=marks)


@pytest.mark.parametrize("mistake", [case(mistake) for mistake in MISTAKES])
def test_a_planted_mistake_stops_the_book(tmp_path, mistake):
    copy = Checkout(tmp_path)
    shutil.rmtree(copy.folder / "book")
    shutil.copytree(ROOT / "book", copy.folder / "book")
    copy.edit(mistake["file"], mistake["old"], mistake["new"])
    output = copy.run("dlbook", "verify", "--only", mistake["page"], succeeds=False)
    assert mistake["cause"] in output


def test_the_corpus_fits_the_book_and_covers_every_kind_and_part():
    stale = [m for m in MISTAKES if m["old"] not in (ROOT / m["file"]).read_text("utf-8")]
    assert stale == []
    assert {mistake["kind"] for mistake in MISTAKES} == set(KINDS.split())
    parts = {next(ROOT.glob(f"book/*/{mistake['page']}.md")).parent for mistake in MISTAKES}
    assert parts == {path.parent for path in ROOT.glob("book/*/*.md")}
