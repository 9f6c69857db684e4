"""A calculation by hand, with numbers that change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Answer:
    """A number that the reader has to find.

    :param value: as the worked solution computes it
    :param reference: from an independent source, such as PyTorch
    :param decimals: to how many places she rounds; without it, the answer is exact
    :param wrong: what a typical mistake gives, under what she is told in both languages
    """

    value: Any
    reference: Any
    decimals: int | None = None
    wrong: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Variant:
    """One set of numbers. The task and its solution insert ``values`` and ``answers`` by name."""

    values: Mapping[str, Any]
    answers: Mapping[str, Answer]
