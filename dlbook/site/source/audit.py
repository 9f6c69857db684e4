"""Judge all handwritten mathematics of a page: recomputed, a mere setting, or unchecked."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dlbook.notebook.language import LANGUAGES
from dlbook.site.source.calculator import comparisons
from dlbook.site.source.mathematics import Chain, chains, is_plain, memorized
from dlbook.site.source.page import Source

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


def verdicts(text: str, values: dict[str, Any]) -> Iterator[Verdict]:
    """What the calculator makes of each relation in some Markdown."""
    for chain in chains(text):
        if chain.signs or chain.displayed:
            found = list(comparisons(chain, values)) if chain.signs else []
            compared = {place for first, second, _ in found for place in (first, second)}
            whole = all(n in compared or is_plain(side) for n, side in enumerate(chain.sides))
            status = "recomputed" if found else "setting" if whole else "unchecked"
            yield Verdict(chain, status, whole, [fault for *_, fault in found if fault])


def problems(source: Source, values: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Each wrong calculation and, on a strict page, each relation that has to be a checked one."""
    roles = memorized(source)
    for language in LANGUAGES:
        text = source.markdown(language)
        for chain, _, whole, faults in verdicts(text, values):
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
