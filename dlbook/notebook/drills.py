"""Draw the variants of a drill, and check each against its reference."""

import ast
import math
import zlib
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from dlbook.formulas.comparison import flat
from dlbook.formulas.evaluate import evaluate, numeric
from dlbook.formulas.formula import Formula, parse
from dlbook.notebook.claims import reported
from dlbook.notebook.display import plain
from dlbook.notebook.missing import require_present
from dlbook.notebook.record import RECORD, CheckError
from dlbook.notebook.settings import bilingual, generator
from dlbook.practice.drill import Answer, Variant

VARIANTS, MOST_DRAWS = 20, 2000
MOST_DECIMALS = 6  # of an exact answer
AGREEMENT = 1e-6


def evaluated(formula: Formula, pitfall: str = "", /, **inputs: Any) -> Any:
    """The last side of a formula, or of one of its pitfalls, on a variant's numbers."""
    side = parse(formula.pitfalls[pitfall] if pitfall else formula.source)[-1].comparators[-1]
    return flat(evaluate(ast.unparse(side), numeric(inputs), formula.zero_based, formula.bold))[()]


def checked(answer: Answer, subject: str) -> dict[str, Any]:
    """An answer for the page, with those wrong ones that the reader's rounding tells from it."""
    value, reference = (float(flat(number)) for number in (answer.value, answer.reference))
    if not math.isclose(value, reference, rel_tol=AGREEMENT, abs_tol=1e-9):
        raise CheckError(f"{subject} is {value}, but its reference gives {reference}")
    if answer.decimals is None:
        if not math.isclose(value, round(value, MOST_DECIMALS), rel_tol=1e-12, abs_tol=1e-12):
            raise CheckError(f"{subject} is {value}, which nobody can type: give it `decimals`")
        value, margin = round(value, MOST_DECIMALS), 10.0**-MOST_DECIMALS
    else:
        margin = 10.0**-answer.decimals
    wrong = {bilingual(text): float(flat(number)) for text, number in answer.wrong.items()}
    apart = {text: x for text, x in wrong.items() if math.isfinite(x) and abs(x - value) > margin}
    return dict(value=value, decimals=answer.decimals, wrong=apart)


@reported()
def drill(name: str, draw: Callable[[np.random.Generator], Variant | None]) -> None:
    """Provide the variants for the ``{drill}`` of this id. ``draw`` may skip unhandy numbers."""
    rng, variants, named = generator(zlib.crc32(name.encode())), {}, set()
    for _ in range(MOST_DRAWS):
        if (variant := draw(rng)) is None:
            continue
        values = plain(variant.values)
        subject = f"drill {name} with {values}"
        require_present(values, subject)
        answers = {key: checked(a, f"{subject}: {key}") for key, a in variant.answers.items()}
        whole = {k: int(x) if (x := a["value"]).is_integer() else x for k, a in answers.items()}
        variants[repr(values)] = dict(values=values | whole, answers=answers)
        named |= {text for answer in variant.answers.values() for text in answer.wrong}
        if len(variants) == VARIANTS:
            break
    results = [variant["answers"].values() for variant in variants.values()]
    seen = Counter(text for result in results for answer in result for text in answer["wrong"])
    rules = {
        f"{VARIANTS} different variants": len(variants) == VARIANTS,
        "at least five different results": (
            len({tuple(answer["value"] for answer in result) for result in results}) >= 5
        ),
        "the same answers and rounding in all variants": (
            len(
                {
                    tuple((k, a["decimals"]) for k, a in v["answers"].items())
                    for v in variants.values()
                }
            )
            == 1
        ),
        "a typical wrong answer": bool(named),
        f"wrong answers that differ from the right one: {named - seen.keys()}": named
        <= seen.keys(),
    }
    if broken := [rule for rule, kept in rules.items() if not kept]:
        raise CheckError(f"drill {name} needs {'; '.join(broken)}")
    RECORD.drills[name] = list(variants.values())
