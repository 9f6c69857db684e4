import re

import pytest
from pypdf import PdfReader

from tests.site.checkout import CHAPTER, ROOT


def pages(path):
    return [re.sub(r"\s+", " ", page.extract_text()) for page in PdfReader(path).pages]


def test_the_pdf_has_page_numbers_and_solutions_at_the_back(tiny, chromium):
    tiny.build("--pdf")
    text = pages(tiny.site / "de/dlbook-de.pdf")
    assert re.search(r"Mittelwerte 3", text[1]) and "rückt auf 4,9" in text[2]
    assert "Mittel 5.0" in text[-1] and "Mittel 5.0" not in "".join(text[:-1])
    assert f"Lösung auf Seite {len(text)}" in "".join(text)
    assert r"\alpha" not in "".join(text)
    assert not PdfReader(tiny.site / "de/dlbook-de.pdf").pages[2].images  # the figure is vectors

    tiny.build()
    assert "dlbook-en.pdf" in tiny.page()
    tiny.edit(CHAPTER, "It takes one step.", "The PDF is stale now.")
    tiny.build()
    assert "dlbook-en.pdf" not in tiny.page("en/index.html")
    assert not list(tiny.site.rglob("*.pdf"))


def test_a_missing_browser_is_named_at_once(tiny, monkeypatch):
    monkeypatch.setenv("DLBOOK_CHROMIUM", "no-such-browser")
    assert "needs Chromium" in tiny.run("dlbook", "build", "--pdf", succeeds=False)
    assert not tiny.site.exists()


@pytest.mark.slow
def test_the_whole_book_prints(site, chromium, tiny):
    tiny.folder = ROOT
    tiny.build("--pdf")
    for language in ("en", "de"):
        text = "".join(pages(site / language / f"dlbook-{language}.pdf"))
        assert "25.1" in text and r"\(" not in text and "undefined" not in text
