"""What the page calls to run a reader's code."""

import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from dlbook.practice import own, plot
from dlbook.practice.grader import PASSED, grade, in_own_language, last_line
from dlbook.practice.statements import run_statements

FILE = "<your code>"
NO_FUNCTION = "<<Define the function {} || Definieren Sie die Funktion {}>>."
NOT_HERE = (
    "<<In the page there are only NumPy and the parts of dlbook that need nothing else. || "
    "Auf der Seite gibt es nur NumPy und die Teile von dlbook, die nichts weiter brauchen.>>"
)
NO_INPUT = (
    "<<input() does not work in the page. Write the value into the code. || "
    "input() gibt es auf der Seite nicht. Schreiben Sie den Wert in den Code.>>"
)


def refuse_input(prompt: object = "") -> NoReturn:
    """Stands for ``input``, since the worker cannot wait for the keyboard."""
    raise RuntimeError(in_own_language(NO_INPUT))


def run(
    code: str, lab_id: str, saved: dict[str, str], language: str, draw: Callable[[Any], None]
) -> dict[str, Any]:
    """Run some code afresh and grade its lab, if any. Returns ``right``, ``message``, ``line``."""
    os.environ["DLBOOK_LANGUAGE"] = language
    for known in (PASSED, own.SAVED):
        known.clear()
    own.SAVED.update({name: text for name, text in saved.items() if name != lab_id})
    plot.draw = lambda s: draw(s | {"series": [[n, a.tolist()] for n, a in s["series"].items()]})
    code = code.removeprefix("\ufeff").replace("\u00a0", " ")  # both come with pasted code
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
    names: dict[str, Any] = {"__name__": "__main__", "input": refuse_input}
    try:
        with warnings.catch_warnings():  # so that each run warns anew
            run_statements(code, FILE, names)
        if not lab_id:
            return dict(right=None, message="")
        if not callable(names.get(lab_id)):
            return dict(right=False, message=in_own_language(NO_FUNCTION).format(lab_id))
        found = grade(lab_id, names[lab_id])
        return dict(right=found.right, message=found.feedback, line=found.line)
    except BaseException as error:
        mine = isinstance(error, SyntaxError) and error.filename == FILE
        line = error.lineno if isinstance(error, SyntaxError) and mine else last_line(error, FILE)
        message = traceback.format_exception_only(error)[-1].strip()
        message += f"\n{in_own_language(NOT_HERE)}" * isinstance(error, ModuleNotFoundError)
        place = f"<<Line || Zeile>> {line}: " if line else ""
        return dict(right=False, message=in_own_language(place) + message, line=line)
    finally:
        sys.stdout.flush()
