"""The build redoes each printed calculation, and wants checked formulas where students memorize."""

import pytest

from dlbook.site.source.audit import problems, verdicts
from dlbook.site.source.page import Source

VALUES = dict(
    third=1 / 3, minus=-2, share=0.256, tiny=1.23e-7, A=[[1, 2], [3, 4]], v=[3, 4], n=61706
)


@pytest.mark.parametrize(
    ("right", "old", "new"),
    [
        (r"0.75 \cdot 0 + 0.25 \cdot 8 = 2", "0.25", "0.75"),
        (r"0.9 \cdot 0.2 + 0.1 \cdot (-1) = 0.08", "0.08", "0.09"),
        (r"\mu_2 = 1 - 0.999^2 = 0.001999", "^2", "^3"),
        (r"1/3 = 0.33", "0.33", "0.34"),
        (r"\sqrt{2} \cdot 2 = 1.414 \cdot 2 = 2.83", "1.414", "1.441"),
        (r"3 \cdot @{third:.2f} = 1", "= 1", "= 1.1"),
        (r"(@{minus})^2 = 4", "(@{minus})", "@{minus}"),
        (r"64/250 = @{share:.1%}", "64", "65"),
        (r"2 \cdot @{tiny:.1e} = 2.5 \cdot 10^{-7}", "-7", "-6"),
        (r"2^{10} \approx 1000", "1000", "2000"),
        (r"0.99^{100} \approx 1/e", "0.99", "0.98"),
        (r"\lfloor (28 + 2 - 3)/2 \rfloor + 1 = 14", "14", "15"),
        (r"\tfrac12 \ln 4 = \log_2 2 \cdot \ln 2", r"\ln 4", r"\ln 8"),
        (r"\eta/\sqrt{1+3^2} = 0.316\,\eta", "3^2", "3"),
        (r"@{A} @{v}^\top = (11, 25)^\top", "11", "15"),
        (r"\lVert @{v} \rVert = \max(2, 5)", "max", "min"),
        (r"60\,000 + 1{,}706 = @{n}", "706", "707"),
        (r"0.1 \cdot 15 < 2", "15", "20"),
        (r"a = 2 \cdot 3 = b c = 6, \quad d = 1", "= 6", "= 5"),
        (r"\begin{aligned} x &= 2 + 2 \\ &= 4 \\ y &= 5 \end{aligned}", "= 4", "= 5"),
    ],
)
def test_a_right_calculation_passes_and_a_slip_does_not(right, old, new):
    [first, *rest] = verdicts(f"${right}$", VALUES)
    assert first.status == "recomputed" and not any(found.faults for found in (first, *rest))
    assert next(verdicts(f"${right.replace(old, new)}$", VALUES)).faults


@pytest.mark.parametrize(
    "tex", ["2w = w + 1", "f(1) = 2", r"\operatorname{ReLU}(-z) = -z", r"1 + \dots = 2"]
)
def test_algebra_is_counted_as_unchecked(tex):
    assert [found[1:] for found in verdicts(f"${tex}$", {})] == [("unchecked", False, [])]


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("(a-summary)=\n## A\n$\\tau = 1/(1-\\alpha)$\n(b)=\n$a = b + c$", ["{formula}"]),
        (
            ":::{flashcard} a\n$a = b + c$\n+++\n$a = bc$ for $\\alpha = 0.9$, $z > 0$\n:::",
            ["{formula}"],
        ),
        (":::{definition} a\n$a = 2 b$ and $2 \\cdot 3 = 6$\n:::\n$a = 2 b$", ["{formula}"]),
        (
            ":::{pitfall} a\n$a = 2 b$, $1 + 1 = 3$\n+++\n{wrong}`a/b`\n:::",
            ["`pitfalls`", "belongs on"],
        ),
        ("```{calculation}\nx = @{v}\n2 + 2 = 5\ny = a + b\n```", ["is wrong", "use {equation}"]),
    ],
)
def test_a_strict_page_prints_only_checked_relations_where_they_are_memorized(
    tmp_path, text, causes
):
    (tmp_path / "page.md").write_text(text)
    found = dict.fromkeys(problems(Source(tmp_path / "page.md", strict=True), VALUES))
    assert len(found) == len(causes)
    assert all(cause in message for cause, (_, message) in zip(causes, found, strict=True))
