import pytest

from dlbook.site.source.page import BookError, Source
from dlbook.site.source.parity import problems


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("%en\nOne.\n", 1, "no German one"),
        ("%de\nEins.\n", 1, "no English one"),
        ("%en\n- a\n- b\n%de\n- a\n", 1, "2 in English, 1 in German"),
        ("%en\n{eq}`a`\n%de\n{eq}`b`\n", 1, "{eq}a, {eq}b"),
        ("%en\n@{a:.1f}\n%de\n@{a:.2f}\n", 1, "@{a:.1f}"),
        ("%en\n{cite:p}`a,b`\n%de\n{cite:t}`a`\n", 1, "{cite}b"),
        ("%en\nOne.\n%de\nEins.\n$$x$$\nForgotten marker here.\n", 6, "one language only"),
        ("(a)=\n# Only English\n", 2, "one language only"),
        ("(a)=\n# <<Title || >>\n", 2, "a pair is"),
        ("# <<Title || Titel>>\n", 1, "put a label"),
        ("%en\nIn 50\n% of runs.\n%de\nIn 50.\n", 3, "would vanish"),
        ("%en\n- % of runs\n%de\n- Anteil\n", 2, "would vanish"),
        ("$50%$\n", 1, "would vanish"),
        ("%en\n10 steps\n%de\n100 Schritte\n", 1, "has 10 100"),
        ("%en\nthree steps\n%de\nvier Schritte\n", 1, "has 3 4"),
        ("%en\n1,000 steps\n%de\n1,000 Schritte\n", 1, "has 1 1000"),
        ("%en\n$a + b$\n%de\n$a - b$\n", 1, "has $a+b$ $a-b$"),
        ("<<2 layers || 3 Schichten>>\n", 1, "has 2 3"),
        ("%en\nOne.\n%de except 5\nEins.\n", 3, "needs no exception"),
        ("---\nstrict: true\n---\n{math}`x`\n", 4, "unchecked"),
        ("---\nstrict: true\n---\n$$x$$\n", 4, "unchecked"),
    ],
)
def test_a_difference_is_found_at_its_line(tmp_path, text, line, cause):
    (tmp_path / "page.md").write_text(text)
    [(found, message)] = problems(Source(tmp_path / "page.md"))
    assert found == line and cause in message


@pytest.mark.parametrize(
    "text",
    [
        "%en\n12,500.5 and $(1, -2)$\n%de\n12.500,5 und $(1; {-2})$\n",
        "%en\nten steps\n%de\n10 Schritte\n",
        "%en\nthe best grade\n%de except 1\ndie Note 1,0\n",
    ],
)
def test_the_same_numbers_may_be_written_differently(tmp_path, text):
    (tmp_path / "page.md").write_text(text)
    assert not list(problems(Source(tmp_path / "page.md")))


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\n```{code-cell}\n1", "2: this"), (b"\xe4", "UTF-8")]
)
def test_an_unreadable_file_is_named(tmp_path, content, cause):
    (tmp_path / "page.md").write_bytes(content)
    with pytest.raises(BookError, match=f"page.md:.*{cause}"):
        list(problems(Source(tmp_path / "page.md")))
