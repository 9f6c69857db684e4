"""Hold a lab's grader to the standard of a formula's check."""

import ast
import inspect
from typing import Any

import numpy as np

from dlbook.notebook.claims import reported
from dlbook.notebook.record import RECORD, CheckError
from dlbook.notebook.settings import bilingual
from dlbook.pairs import localized
from dlbook.practice.grader import cases, judge, outcomes
from dlbook.practice.lab import Function, Lab, find

FEWEST_MISTAKES = 4


def without_annotations(source: str) -> tuple[str, str]:
    """A function's head with its docstring, and its body, as a reader would type them."""
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    for argument in function.args.args:
        argument.annotation = None
    lines, documented = source.splitlines(), ast.get_docstring(function) is not None
    start = min(n for n, line in enumerate(lines, 1) if line.endswith(":"))
    end = (function.body[0].end_lineno or start) if documented else start
    head = [f"def {function.name}({ast.unparse(function.args)}):", *lines[start:end]]
    return "\n".join(head), "\n".join(lines[end:])


@reported()
def check_lab(lab: Lab, pytorch: Function) -> None:
    """Provide a lab for ``{lab}``, if its grader is sound.

    It has to accept both solutions and ``pytorch``, which takes the same NumPy arguments, and to
    reject each mistake under its own name.
    """
    head, body = without_annotations(inspect.getsource(lab.solution))
    start = f"{lab.preamble}\n\n\n{head}\n"
    names: dict[str, Any] = {}
    exec(localized(start + body, "en"), names)
    right = {
        "the shown solution": names[lab.id],
        "the alternative": lab.alternative,
        "PyTorch": pytorch,
    }
    for name, function in right.items():
        if not (found := judge(lab, function)):
            raise CheckError(f"lab {lab.id} rejects {name}: {localized(found.feedback, 'en')}")
    for text, wrong in lab.mistakes.items():
        if bilingual(text) not in (found := judge(lab, wrong)).feedback:
            told = localized(f"{text}\nbut says: {found.feedback}", "en")
            raise CheckError(f"lab {lab.id} does not name the mistake: {told}")
    rules = {
        f"it knows {FEWEST_MISTAKES} mistakes": len(lab.mistakes) >= FEWEST_MISTAKES,
        "its alternative is another function": (
            lab.alternative.__code__.co_code != lab.solution.__code__.co_code
        ),
        "its solution gives numbers in every case": all(
            is_finite(result) for result in outcomes(lab, lab.solution)
        ),
        "the grader finds it in a chapter's labs.py": find(lab.id) is lab,
    }
    if broken := [rule for rule, kept in rules.items() if not kept]:
        raise CheckError(f"lab {lab.id} is sound only if {' and '.join(broken)}")
    RECORD.labs[lab.id] = dict(
        starter=start + "    raise NotImplementedError",
        solution=start + body,
        cases=len(cases(lab)),
        mistakes=len(lab.mistakes),
    )


def is_finite(result: Any) -> bool:
    """Whether an outcome consists of numbers."""
    if isinstance(result, tuple):
        return all(map(is_finite, result))
    return isinstance(result, np.ndarray) and bool(np.isfinite(result).all())
