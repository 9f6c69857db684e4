"""Judge a reader's function, and tell her what is wrong with it."""

import contextlib
import copy
import inspect
import io
import os
import traceback
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from dlbook.pairs import localized
from dlbook.practice.lab import Function, Lab, find

RIGHT = "<<Right: all {} test cases pass. || Richtig: Alle {} Testfälle stimmen.>>"
UNWRITTEN = "<<Your function returns nothing yet. || Ihre Funktion gibt noch nichts zurück.>>"
WRONG = "<<Not yet. || Noch nicht.>>"
SMALLEST = "<<The smallest input that fails: || Die kleinste Eingabe, bei der es nicht stimmt:>>"
EXPECTED, YOURS = "<<Expected || Erwartet>>", "<<Your result || Ihr Ergebnis>>"
SHAPE, LINE = "<<shape || Form>>", "<<line || Zeile>>"
PASSED: dict[str, Function] = {}  # her right solutions so far, for the labs that build on them


@dataclass(frozen=True, repr=False)
class Grade:
    """True if the function is right; prints as the feedback. ``line`` is where it crashed."""

    right: bool
    feedback: str
    line: int | None = None

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.feedback


@cache
def cases(lab: Lab) -> list[tuple[Any, ...]]:
    """The same cases everywhere."""
    return list(lab.cases(np.random.default_rng(0)))


def plain(result: Any) -> Any:
    """Nested tuples of arrays, whatever holds the numbers."""
    if isinstance(result, tuple):
        return tuple(map(plain, result))
    try:
        return np.array(result.tolist() if hasattr(result, "tolist") else result, dtype=float)
    except (TypeError, ValueError):
        return plain(tuple(result)) if isinstance(result, list) else result


def outcome(lab: Lab, function: Function, arguments: tuple[Any, ...]) -> Any:
    """What a function makes of a copy of one case: its result, or its error."""
    try:
        with np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()):
            # One by one, so that an array which a case passes twice may be changed in place.
            result = lab.observe(function, *map(copy.deepcopy, arguments))
        return None if result is None else plain(result)
    except Exception as error:
        return error


@cache
def outcomes(lab: Lab, function: Function) -> list[Any]:
    """What one of the book's own functions makes of each case."""
    return [outcome(lab, function, arguments) for arguments in cases(lab)]


def same(found: Any, wanted: Any, tolerance: float) -> bool:
    """Whether two outcomes have the same shapes and, up to rounding, the same numbers."""
    if isinstance(found, Exception | None) or isinstance(wanted, Exception | None):
        return type(found) is type(wanted)
    if isinstance(wanted, tuple):
        parts = found if isinstance(found, tuple) or np.ndim(found) else ()
        pairs = zip(parts, wanted, strict=False)
        return len(parts) == len(wanted) and all(same(*pair, tolerance) for pair in pairs)
    found = plain(list(found)) if isinstance(found, tuple) else found
    if not isinstance(found, np.ndarray | np.floating) or np.shape(found) != np.shape(wanted):
        return False
    floor = tolerance / 100 * np.max(abs(wanted), initial=1e-7, where=np.isfinite(wanted))
    return np.allclose(found, wanted, tolerance, floor, equal_nan=True)


def shown(value: Any, parts: tuple[str, ...] = ()) -> str:
    """A value in few lines, with its shape if it has axes."""
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, tuple) and any(isinstance(part, np.ndarray) for part in value):
        names = parts if len(parts) == len(value) else [f"[{n}]" for n in range(len(value))]
        return "".join(f"\n{name}: {shown(x)}" for name, x in zip(names, value, strict=True))
    if isinstance(value, np.ndarray):
        text = np.array2string(value, 60, precision=6, separator=", ", threshold=100)
        return f"\n{text}  # {SHAPE} {value.shape}" if value.ndim > 1 else text
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(…)"
    return inspect.getdoc(value) or "" if inspect.isfunction(value) else repr(value)


def last_line(error: BaseException, filename: str) -> int | None:
    """The innermost line of one file that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in frames[::-1] if frame.filename == filename), None)


def judge(lab: Lab, function: Function) -> Grade:
    """Grade a function, with feedback in both languages."""
    found = [outcome(lab, function, arguments) for arguments in cases(lab)]

    def matches(other: Function) -> list[bool]:
        pairs = zip(found, outcomes(lab, other), strict=True)
        return [same(ours, theirs, lab.tolerance) for ours, theirs in pairs]

    passed = matches(lab.solution)
    if all(passed):
        return Grade(True, RIGHT.replace("{}", str(len(passed))))
    if all(result is None or isinstance(result, NotImplementedError) for result in found):
        return Grade(False, UNWRITTEN)
    first = passed.index(False)
    result, line = found[first], None
    if isinstance(result, Exception) and inspect.isfunction(function):
        line = last_line(result, function.__code__.co_filename)
    # To crash in every case is no known mistake, even if that one crashes too.
    known = [] if all(isinstance(one, Exception) for one in found) else lab.mistakes.items()
    names = inspect.signature(lab.solution).parameters
    lines = [
        " ".join([WRONG, *[text for text, wrong in known if all(matches(wrong))][:1]]),
        f"\n{SMALLEST}",
        *(f"{name} = {shown(x)}" for name, x in zip(names, cases(lab)[first], strict=False)),
        f"\n{EXPECTED}: {shown(outcomes(lab, lab.solution)[first], lab.parts)}",
        f"{YOURS}: {shown(result, lab.parts)}" + (f" ({LINE} {line})" if line else ""),
    ]
    return Grade(False, "\n".join(lines), line)


def in_own_language(text: str) -> str:
    """A text in English, or in the language that the page or the notebook has chosen."""
    language = os.environ.get("DLBOOK_LANGUAGE", "en")
    return localized(text, language) if language else text  # the build keeps both


def grade(lab_id: str, function: Function) -> Grade:
    """Test your solution. The result is true if it is right, and prints as the feedback."""
    if not callable(function):
        raise TypeError(f"pass the function itself, as in grade({lab_id!r}, {lab_id})")
    found = judge(find(lab_id), function)
    if found:
        PASSED[lab_id] = function
    return Grade(found.right, in_own_language(found.feedback), found.line)
