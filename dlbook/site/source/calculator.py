"""Redo each calculation that a page prints, with the numbers as the reader sees them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from dlbook.notebook.language import python_format
from dlbook.site.source.arithmetic import Term, Unreadable
from dlbook.site.source.mathematics import Chain
from dlbook.site.source.page import VALUE
from dlbook.site.source.units import SCALES, UNIT
from dlbook.site.source.values import looked_up

ROUGHLY = 0.02  # what ≈ allows between two expressions, where no last digit says more
FLOAT_ERROR, FLOAT32_ERROR = 1e-9, 1e-6
SIGNS = {"<": (-1,), r"\le": (-1, 0), ">": (1,), r"\ge": (1, 0), r"\gg": (1,), r"\ll": (-1,)}


def as_printed(value: Any, spec: str) -> str:
    """An inserted value in TeX, each number marked with how much its rounding has changed it."""
    if isinstance(value, list) and value and isinstance(value[0], list):
        rows = (" & ".join(as_printed(entry, spec) for entry in row) for row in value)
        return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"
    if isinstance(value, list):
        return f"({', '.join(as_printed(entry, spec) for entry in value)})"
    if isinstance(value, str) or not np.isfinite(value):
        return "?"
    text = format(value, python_format(value, spec))
    digits, _, power = text.rstrip("%").partition("e")
    unit = 0.01 if text.endswith("%") else 10.0 ** int(power or 0)
    noise = 0 if isinstance(value, int) else FLOAT32_ERROR * abs(value / unit)
    marked = f"{digits}±{abs(float(digits) - value / unit) + noise:.17g};"
    if text.endswith("%"):
        return marked + r"\%"
    if power:
        return f"({marked} 10^{{{power}}})" if digits == "1" else rf"{marked} \cdot 10^{{{power}}}"
    return marked


def term(side: str, values: dict[str, Any]) -> Term:
    """A side with its values in place. Their braces are invisible, so they bind nothing."""

    def inserted(placeholder: re.Match[str]) -> str:
        text = as_printed(looked_up(placeholder, values), placeholder[3] or "")
        return f"{{{text}}}" if side[: placeholder.start()].endswith("^") else f" {text} "

    if re.fullmatch(r"10\^(\d|\{-?\d+\})", side):  # rounded like 1000, as in 2¹⁰ ≈ 10³
        side = rf"1 \cdot {side}"
    return Term(VALUE.sub(inserted, side))


def roundings(side: Term, rough: bool) -> Iterator[float]:
    """How far each number of a side may be from the one that it stands for.

    A typed number is exact, unless it is the result, or has three digits and is no 0.125 or 0.999.
    The base of a high power is exact too: half a digit of 1.01¹⁰⁰ would excuse any result.
    """
    for place, number in enumerate(side.numbers):
        digits, _, mark = number.partition("±")
        whole, _, decimals = re.sub(r"\{,\}|\\,", "", digits).partition(".")
        long = len((whole + decimals).lstrip("0")) > 2 and not re.fullmatch(
            r"9+|\d*[27]5", decimals
        )
        long = long and not re.search(rf"{re.escape(number)}\)?\^(?!2|\{{2\}})", side.tex)
        result = (place == 0 and is_result(side)) or is_typed_array(side)
        if mark:
            yield float(mark[:-1])
        elif decimals:
            yield 0.5 * 10.0 ** -len(decimals) * (result or long)
        else:
            yield 0.5 * 10.0 ** (len(whole) - len(whole.rstrip("0") or "0")) * (result and rough)


def is_result(side: Term) -> bool:
    """Whether a side is one number, perhaps with a power of ten, a percent sign or a letter."""
    rest = re.sub(r"±.*?;|\\(cdot|times) *10\^(\d|\{.*?\})|\{,\}|\\[,%$ ]|~", "", side.tex)
    return bool(re.fullmatch(r"\s*[-+]?\s*[\d.]+\s*(\\?[a-zA-Z]+(\^\d)?)?\s*", UNIT.sub("", rest)))


def is_typed_array(side: Term) -> bool:
    """Whether a side is one vector or matrix of plain numbers."""
    entries = r"\s*\{?-?[\d.]+\}?\s*(([,;&]|\\\\)(\\?\s|\\,)*\{?-?[\d.]+\}?\s*)+"
    array = rf"(\(|\\begin\{{.matrix\}}){entries}(\)|\\end\{{.matrix\}})(\^\{{?\\top\}}?)?"
    return bool(re.fullmatch(array, side.tex))


def estimate(side: Term, letters: dict[str, float], rough: bool) -> tuple[Any, Any]:
    """A side's value, and how much of it the rounding of its numbers leaves open."""
    value = side.value(0, letters)
    slack = FLOAT_ERROR * abs(value) + 1e-300
    for shift in np.diag(list(roundings(side, rough))):
        if shift.any():
            slack = slack + np.fmax(*(abs(side.value(s, letters) - value) for s in (shift, -shift)))
    return value, slack


def agree(left: Term, right: Term, signs: set[str]) -> bool:
    """Whether two sides stand in the relation that the signs between them claim."""
    letters = {letter: 1.37 + place for place, letter in enumerate(sorted(left.letters))}
    other = {letter: value**2 for letter, value in letters.items()}
    if left.letters != right.letters or (letters and not (is_result(left) or is_result(right))):
        raise Unreadable(left.tex)
    rough, order = r"\approx" in signs, signs - {"=", r"\approx"}
    (a, a_slack), (b, b_slack) = estimate(left, letters, rough), estimate(right, letters, rough)
    if a.shape != b.shape and a.ndim and b.ndim:
        return False
    # Letters have to be a common factor, as in 2η/4 = 0.5η. All else is algebra.
    if letters and (order or not np.allclose(a * right.value(0, other), b * left.value(0, other))):
        raise Unreadable(left.tex)
    slack = a_slack + b_slack + FLOAT_ERROR * 1e-3 * (not np.any(a) or not np.any(b))
    if rough and not (is_result(left) or is_result(right)):
        slack = slack + ROUGHLY * abs(b)
    if not order:
        return bool(np.all(abs(a - b) <= slack))
    if len(order) > 1 or not order <= SIGNS.keys():
        raise Unreadable(left.tex)
    found = np.where(abs(a - b) <= FLOAT_ERROR * abs(b), 0, np.sign(a - b))
    return bool(np.isin(found, SIGNS[order.pop()]).all())


def agree_in_units(left: Term, right: Term, signs: set[str]) -> bool:
    """A side without a unit may count in the other's: both 2 · 3 and 6 · 10⁶ are 6 MB."""
    if bool(left.units) != bool(right.units):
        bare_left, bare_right = (Term(UNIT.sub("", side.tex)) for side in (left, right))
        if agree(bare_left, bare_right, signs):
            return True
    elif left.units != right.units and not left.units | right.units <= SCALES.keys():
        raise Unreadable(left.tex)
    return agree(left, right, signs)


def comparisons(chain: Chain, values: dict[str, Any]) -> Iterator[tuple[int, int, str]]:
    """The places of each two sides that can be compared, with the fault if they do not agree."""
    terms = {}
    for place, side in enumerate(chain.sides):
        with suppress(ValueError):  # unreadable, or an unknown value, which rendering reports
            terms[place] = term(side, values)
    for (first, left), (second, right) in combinations(terms.items(), 2):
        with suppress(Unreadable), np.errstate(all="ignore"):
            fault = ""
            if not agree_in_units(left, right, set(chain.signs[first:second])):
                ones = dict.fromkeys(left.letters, 1.0)
                a, b = (np.array2string(side.value(0, ones), precision=6) for side in (left, right))
                fault = f"`{chain.sides[first]}` gives {a}, but `{chain.sides[second]}` gives {b}"
            yield first, second, fault
