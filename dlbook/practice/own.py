"""The reader's own solutions, for the labs and experiments that build on them."""

import contextlib
import io
from typing import Any

from dlbook.practice.grader import PASSED, in_own_language
from dlbook.practice.lab import Function, find

SAVED: dict[str, str] = {}  # the code of the labs that she has passed in this browser


def mine(lab_id: str) -> Function:
    """Your solution of a lab once it has passed the grader, and until then the book's."""
    if lab_id in SAVED and lab_id not in PASSED:
        names: dict[str, Any] = {}
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(SAVED[lab_id], f"<{lab_id}>", "exec"), names)
        PASSED[lab_id] = names[lab_id]
    return PASSED.get(lab_id) or find(lab_id).solution


def whose(*lab_ids: str) -> None:
    """Print which of these labs :func:`mine` takes from you, and which from the book."""
    own = [name for name in lab_ids if name in SAVED or name in PASSED]
    others = [name for name in lab_ids if name not in own]
    for title, names in ("<<Yours || Von Ihnen>>", own), ("<<The book's || Aus dem Buch>>", others):
        if names:
            print(f"{in_own_language(title)}: {', '.join(names)}")
