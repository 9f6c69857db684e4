"""Output is never stale, only affected chapters run again, and nothing is lost."""

import os
import shutil
import signal
import time
from urllib.request import ProxyHandler, build_opener

from tests.site.checkout import CHAPTER, Checkout

BOTH = {"average", "plain"}


def test_only_what_an_edit_affects_runs_again(tiny):
    assert tiny.build() == BOTH
    assert tiny.build() == set()

    tiny.edit(CHAPTER, "It takes one step.", "It takes a single step.")
    os.utime(tiny.folder / CHAPTER, (0, 0))  # as after restoring a backup
    assert tiny.build() == set()
    assert "a single step" in tiny.page() and "a single step" in tiny.page("en/average.ipynb")

    tiny.edit("dlbook/scratch/rules.py", "Undo the pull", "Remove the pull")
    assert tiny.build() == {"average"}
    assert "Remove the pull" in tiny.page()

    tiny.edit(CHAPTER, "It takes a single", "\n\nIt takes a single")
    tiny.edit(CHAPTER, "<<The rule ||", "<<The law ||")
    tiny.edit(CHAPTER, "positve", "positive")
    assert tiny.build() == set()
    assert "The law" in tiny.page("en/training/plain.html")
    assert "are positive" in tiny.page("en/cards.html")

    assert tiny.build("--seed-shift", "1") == BOTH


def test_a_page_can_lose_its_last_cell(tiny):
    tiny.build()
    tiny.edit("book/training/plain.md", "```{code-cell}\nprint(6 * 7)\n```\n", "")
    assert tiny.build() == set()
    assert "plain.ipynb" not in tiny.page("en/training/plain.html")


def test_languages_that_agreed_are_compared_again_after_an_edit(tiny):
    tiny.build()
    tiny.edit(CHAPTER, "\nEr macht einen Schritt.\n", "")
    assert "2 in English, 1 in German" in tiny.run("dlbook", "build", succeeds=False)


def test_the_build_restores_its_own_files_and_keeps_all_others(tiny):
    mine = [tiny.site / "en/notes.txt", tiny.site / "CNAME", tiny.folder / "_build/cache/x/y.txt"]
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    tiny.build()
    shutil.rmtree(tiny.site / "de")
    assert tiny.build() == set()
    assert "Schritt" in tiny.page("de/training/average.html")
    assert (tiny.site / "de/_figures/average/line.svg").exists()
    assert [path.read_text() for path in mine] == ["mine"] * 3


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_killed_build_recovers(tiny):
    cache = tiny.folder / "_build/cache"
    for moment in ("runs/plain/key.json", "html-en/doctrees/unfinished"):
        process = tiny.start("dlbook", "build")
        wait_for((cache / moment).exists)
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    assert tiny.build() == set()
    assert "moves to 4.9" in tiny.page()


def test_crlf_a_bom_and_an_odd_path_give_the_same_pages(tiny, tmp_path):
    odd = Checkout(tmp_path / "Übung für [Jörg] & Co")
    for path in (odd.folder / "book").rglob("*.md"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    tiny.build(), odd.build()
    names = [path.relative_to(tiny.site) for path in tiny.site.rglob("[!.]*.*")]
    compared = [name for name in names if name.suffix in (".html", ".ipynb", ".svg", ".json")]
    assert len(compared) > 15
    for name in compared:
        assert odd.page(name) == tiny.page(name), name


def test_values_stay_text_and_figures_speak_the_language(tiny):
    tiny.build()
    assert "&lt;b&gt;&amp;amp;" in tiny.page() and "<b>" not in tiny.page()
    assert "Mittel 5.0" in tiny.page("de/training/average.html")
    assert tiny.page("en/_figures/average/line.svg") != tiny.page("de/_figures/average/line.svg")


def test_serve_shows_an_edit(tiny):
    process = tiny.start("dlbook", "serve", "--port", "0")
    try:
        addresses = (line.split()[1] for line in process.stdout if line.startswith("Serving"))
        next(addresses)
        tiny.edit(CHAPTER, "It takes one step.", "It takes a leap.")
        page = build_opener(ProxyHandler({})).open(next(addresses) + "en/training/average.html")
        assert b"a leap" in page.read()
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def test_verify_needs_neither_sphinx_nor_jupyter(tiny):
    for name in ("sphinx", "docutils", "myst_nb", "nbformat", "IPython"):
        (tiny.folder / f"{name}.py").write_text("raise ImportError")
    assert "1 checks and 1 claims hold on cpu" in tiny.run("dlbook", "verify")
    assert not (tiny.folder / "_build").exists()
