"""The docs' examples work, and the book promises the same everywhere."""

import re

import pytest

from tests.site.checkout import ROOT, Checkout


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_the_minimal_chapter_builds(tmp_path):
    tiny = Checkout(tmp_path)
    chapter = re.search(r"````markdown\n(.*?)````", text("CONTRIBUTING.md"), re.DOTALL)[1]
    (tiny.folder / "book/halving.md").write_text(chapter, "utf-8")
    tiny.edit("book/index.md", "training/plain", "training/plain\nhalving")
    tiny.edit("book/index.md", "(home)=", "---\nstrict: true\n---\n(home)=")
    tiny.build()
    assert "12/2^3 = {1{,}5}" in tiny.page("de/halving.html")


def test_the_readmes_example_prints_its_comments(capsys):
    code = re.search(r"```python\n(.*?)```", text("README.md"), re.DOTALL)[1]
    exec(code, {})
    printed = capsys.readouterr().out
    assert [comment in printed for comment in re.findall("# (.*)", code)] == [True, True]


@pytest.mark.parametrize("page", ["book/index.md", "book/appendix/verification.md"])
def test_the_promise_has_the_same_words_everywhere(page):
    assert re.search(r"The build stops if.*?not a proof\.", text("README.md"), re.DOTALL)[
        0
    ] in text(page)
