"""Judge all handwritten mathematics of a page: recomputed, a mere setting, or unchecked."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from dlbook.pairs import LANGUAGES
from dlbook.site.source.calculator import comparisons
from dlbook.site.source.mathematics import Chain, chains, is_plain, memorized
from dlbook.site.source.page import Source

Variants = Callable[[int], list[dict[str, Any]]]  # the sets of values that a line can show
ADVICE = {
    "formula": "students memorize this, so print it from a checked formula with {formula}`LABEL`",
    "wrong": "print a wrong formula from its check's `pitfalls`, with {wrong}`LABEL/NAME`",
    "displayed": "a {calculation} holds settings and numbers: use {equation} or {step}",
}


class Verdict(NamedTuple):
    """``status`` is "recomputed", "setting" or "unchecked"; ``whole`` if no side is left out."""

    chain: Chain
    status: str
    whole: bool
    faults: list[str]


def verdicts(text: str, variants: Variants) -> Iterator[Verdict]:
    """What the calculator makes of each relation in some Markdown."""
    for chain in chains(text):
        if chain.signs or chain.displayed:
            sets = variants(chain.line) if chain.signs else []
            sets = sets if "@{" in "".join(chain.sides) else sets[:1]
            found = [pair for values in sets for pair in comparisons(chain, values)]
            compared = {place for first, second, _ in found for place in (first, second)}
            whole = all(n in compared or is_plain(side) for n, side in enumerate(chain.sides))
            status = "recomputed" if found else "setting" if whole else "unchecked"
            yield Verdict(chain, status, whole, [fault for *_, fault in found if fault])


def problems(source: Source, variants: Variants) -> Iterator[tuple[int, str]]:
    """Each wrong calculation and, on a strict page, each relation that has to be a checked one."""
    roles = memorized(source)

    def first(line: int) -> list[dict[str, Any]]:
        return variants(line)[:1]  # German has the same formulas, so one variant will do

    for language in LANGUAGES:
        text = source.markdown(language)
        for chain, _, whole, faults in verdicts(text, variants if language == "en" else first):
            role = "displayed" if chain.displayed else roles.get(chain.line)
            if faults and role != "wrong":
                yield chain.line, f"this calculation is wrong: {faults[0]}"
            elif source.strict and role and not whole:
                yield chain.line, f"`{' … '.join(chain.sides)}` is unchecked: {ADVICE[role]}"
        for chain in chains(text) if language == "de" else ():
            if any(re.search(r"\d\{,\}\d", side) for side in chain.sides):
                yield chain.line, r"type 1.5 and 1\,500: the build sets the German decimal comma"
        for found in re.finditer(r"\{wrong\}`", text):
            if roles.get(line := text.count("\n", 0, found.start()) + 1) != "wrong":
                yield line, "{wrong} belongs on the wrong side of a pitfall"
