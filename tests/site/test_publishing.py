"""A site holds what it shows and nothing else, and the build harms no file of others."""

import re
import shutil
import zipfile

import pytest

from tests.site.checkout import CHAPTER


def wheel(site):
    [path] = site.glob("en/*.whl")
    return path


def everything(site):
    with zipfile.ZipFile(wheel(site)) as archive:
        packed = [archive.read(name) for name in archive.namelist()]
    return b"".join([*packed, *(path.read_bytes() for path in site.rglob("*.*") if path.is_file())])


def test_nothing_unshown_is_published(tiny):
    secret = "The answer to task " + "seven"
    shutil.copytree(tiny.folder / "book", tiny.folder / "course")
    for name in (
        "book/exam.md",
        "course/_drafts/exam.md",
        "course/exam.txt",
        "dlbook/chapters/exam_3/results.py",
        "dlbook/notes.txt",
    ):
        (tiny.folder / name).parent.mkdir(exist_ok=True)
        (tiny.folder / name).write_text(f"(exam)=\n# <<{secret} || {secret}>>")
    tiny.edit(
        "course/training/average.md", 'figure("line"', 'figure("unshown", drawing)\nfigure("line"'
    )
    tiny.build("--book", "course")
    assert secret.encode() not in everything(tiny.site)
    assert not list(tiny.site.rglob("unshown*"))
    assert "dlbook/book/training/average.md" in zipfile.ZipFile(wheel(tiny.site)).namelist()

    # A page that no table of contents lists fails the build, before anything is published.
    assert "toctree" in tiny.run("dlbook", "build", succeeds=False)
    assert secret.encode() not in everything(tiny.site)


def test_a_removed_chapter_leaves_nothing_behind(tiny):
    tiny.build()
    (tiny.site / "en/training/notes.txt").write_text("mine")
    (tiny.folder / CHAPTER).unlink()
    tiny.edit("book/index.md", "training/average\n", "")
    tiny.edit("book/training/plain.md", "{eq}`average-step` and {ref}`average-rule`", "above")
    tiny.edit("book/training/plain.md", "{eq}`average-step` und {ref}`average-rule`", "oben")
    tiny.build()
    assert not [*tiny.site.rglob("average*"), *tiny.site.rglob("*.apkg")]
    assert b"It takes one step" not in everything(tiny.site)
    assert (tiny.site / "en/training/notes.txt").read_text() == "mine"
    assert (tiny.site / ".nojekyll").exists()


@pytest.mark.parametrize("name", ["index.html", "de/plain.ipynb"])
def test_a_file_of_the_user_is_never_overwritten(tiny, name):
    mine = tiny.folder / "mine/html" / name
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert str(mine) in tiny.run("dlbook", "build", "--out", "mine", succeeds=False)
    assert [path.read_text() for path in tiny.folder.glob("mine/html/**/*.*")] == ["mine"]


def test_a_notebook_that_the_reader_worked_in_is_kept(tiny):
    tiny.build()
    shutil.rmtree(tiny.folder / "_build/cache")
    (tiny.site / "en/average.ipynb").write_text("my work")
    tiny.edit(CHAPTER, "It takes one step.", "It takes a step.")
    assert "average.ipynb" in tiny.run("dlbook", "build", succeeds=False)
    assert tiny.page("en/average.ipynb") == "my work"


def test_a_folder_built_by_the_first_release_is_taken_over(tiny):
    old = ["html/index.html", "html/en/gone.html", "html/en/dlbook-0.1.0-py3-none-any.whl"]
    mine = ["CNAME", "en/notes.html", "en/mine.ipynb"]
    for name in [
        *old,
        *(f"html/{n}" for n in mine),
        "cache/html-en/gone.doctree",
        "cache/html.stamp",
    ]:
        (tiny.folder / "_build" / name).parent.mkdir(parents=True, exist_ok=True)
        (tiny.folder / "_build" / name).write_text("old")
    tiny.build()
    assert "+h" in wheel(tiny.site).name and not (tiny.site / "en/gone.html").exists()
    assert [tiny.page(name) for name in mine] == ["old"] * 3


def test_the_wheels_version_follows_its_content(tiny):
    names = []
    for old, new in [("It takes", "It takes"), ("It takes", "It makes"), ("It makes", "It takes")]:
        tiny.edit(CHAPTER, old, new)
        tiny.build()
        names.append(wheel(tiny.site).name)
        for page in ("de/training/plain.html", "en/search.html", "en/plain.ipynb"):
            assert re.findall(r"dlbook-[^/]*?\.whl", tiny.page(page)) == names[-1:]
    assert names[0] == names[2] != names[1]
