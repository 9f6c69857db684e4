"""A function that the reader writes herself, with what it takes to judge it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

Function = Callable[..., Any]
CHAPTERS = Path(__file__).parents[1] / "chapters"


def call(function: Function, *arguments: Any) -> Any:
    """What most labs compare: the function's result."""
    return function(*arguments)


@dataclass(frozen=True, eq=False)
class Lab:
    """A lab, under the name of its ``solution``.

    :param solution: is shown to the reader, so it uses nothing but ``preamble``
    :param alternative: a second right solution, written differently
    :param cases: draws tuples of arguments from a generator, the smallest first
    :param mistakes: wrong solutions, each under what the reader is told in both languages
    :param observe: ``observe(function, *arguments)`` gives what is compared, such as the mean and
        the variance of a random result
    :param parts: what the feedback calls the entries of a tuple, instead of [0], [1], ...
    :param tolerance: the relative error that counts as rounding
    """

    solution: Function
    alternative: Function
    cases: Callable[[np.random.Generator], Iterable[tuple[Any, ...]]]
    mistakes: Mapping[str, Function]
    observe: Function = call
    parts: tuple[str, ...] = ()
    tolerance: float = 1e-5
    preamble: str = "import numpy as np"

    @property
    def id(self) -> str:
        return self.solution.__name__


@cache
def find(lab_id: str) -> Lab:
    """The lab of this id. Only the chapter that has it is imported."""
    known = []
    for path in sorted(CHAPTERS.glob("*/labs.py")):
        ids = re.findall(r"= Lab\(\s*(?:solution=)?(\w+)", path.read_text("utf-8"))
        if lab_id in ids:
            members = vars(import_module(f"dlbook.chapters.{path.parent.name}.labs")).values()
            return next(lab for lab in members if isinstance(lab, Lab) and lab.id == lab_id)
        known += ids
    raise ValueError(f"no lab is called {lab_id!r}; choose from {', '.join(sorted(known))}")
