"""A concrete instance of a formula, and how far the formula is from its reference there."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from dlbook.formulas.evaluate import evaluate, numeric
from dlbook.formulas.formula import sides

STANDARD_ERRORS = 5.0
FLOAT32_TOLERANCE = 1e-4
SMALLEST_SCALE = 1e-5  # rounding noise around a true zero is no relative error
FEWEST_SAMPLES = 50


class Gap(NamedTuple):
    """A distance from the reference, with the largest one that still counts as agreement."""

    error: float
    tolerance: float
    unit: str

    @property
    def ratio(self) -> float:
        """Above 1 for a disagreement."""
        return self.error / self.tolerance if self.tolerance else np.inf if self.error else 0.0

    @property
    def refutes(self) -> bool:
        """Whether chance is ruled out: a simulation needs twice the tolerance for that."""
        return self.ratio > (2 if self.unit == "standard errors" else 1)


@dataclass
class Case:
    """Inputs for a formula, and what an independent source says about its value there.

    :param inputs: a number, array, dictionary or function for each symbol
    :param expected: the reference value (a tuple with one per line, for several lines). Without
        it and ``samples``, the left side is the reference and its symbols are among the inputs.
    :param samples: independent draws along the first axis, whose mean is the reference
    :param implementations: what the package computes, by name (draws, beside ``samples``)
    :param over: ranges of free indices; the values are stacked in this order
    :param inside: for a condition, changed inputs at which a real run meets it
    :param bound: for an approximation, the largest absolute error that theory allows
    :param through: derives a consequence from the formula, which it gets as a function of
        changed inputs; ``expected`` is then the reference for that consequence
    """

    inputs: Mapping[str, Any]
    expected: Any = None
    samples: Any = None
    implementations: Mapping[str, Any] = field(default_factory=dict)
    over: Mapping[str, Iterable[int]] = field(default_factory=dict)
    inside: Mapping[str, Any] | None = None
    bound: Any = None
    through: Callable[[Callable[..., Any]], Any] | None = None

    @cached_property
    def numbers(self) -> dict[str, Any]:
        return numeric(self.inputs)

    @property
    def has_reference(self) -> bool:
        return self.expected is not None or self.samples is not None


def single_precision(value: Any) -> bool:
    """Whether any number in a nested value has fewer digits than float64."""
    if isinstance(value, Mapping | list | tuple):
        return any(map(single_precision, value.values() if isinstance(value, Mapping) else value))
    return str(getattr(value, "dtype", "")).endswith("float32")


def flat(value: Any) -> np.ndarray:
    """A value without its axes of length one; a ragged list as one vector."""
    value = numeric(value)
    if isinstance(value, list):
        return np.concatenate([flat(item).ravel() for item in value])
    return np.squeeze(value)


def difference(value: Any, reference: Any) -> np.ndarray:
    """The absolute difference of two values of one shape; infinite where either is NaN."""
    value, reference = flat(value), flat(reference)
    if value.shape != reference.shape and value.ndim:
        raise ValueError(f"a value has shape {value.shape}, its reference {reference.shape}")
    with np.errstate(all="ignore"):
        return np.nan_to_num(abs(value - reference), nan=np.inf, posinf=np.inf)


def sampling_gap(value: Any, samples: Any) -> Gap:
    """How many standard errors lie between a value and the mean of samples."""
    samples = numeric(samples)
    count, mean = len(samples), samples.mean(axis=0)
    if count < FEWEST_SAMPLES:
        raise ValueError(f"a simulation needs {FEWEST_SAMPLES} samples, not {count}")
    squares = (samples - mean) ** 2
    if np.any(squares.max(axis=0) > 0.25 * squares.sum(axis=0) + 1e-20):
        raise ValueError("heavy tails: one sample carries a quarter of the variance; draw more")
    error = np.sqrt(squares.sum(axis=0) / (count - 1) / count) + 1e-12 * (abs(mean) + 1e-12)
    return Gap(
        float(np.max(difference(value, mean) / flat(error))), STANDARD_ERRORS, "standard errors"
    )


class Comparison:
    """Holds one case's reference fixed and measures formulas and implementations against it."""

    def __init__(
        self, case: Case, relations: list[ast.Compare], zero_based: str, kind: str, tolerance: float
    ) -> None:
        self.case, self.zero_based, self.kind = case, zero_based, kind
        coarse = kind != "count" and single_precision([case.inputs, case.expected])
        self.tolerance = max(tolerance, FLOAT32_TOLERANCE) if coarse else tolerance
        self.left_too = kind in ("identity", "condition") or not case.has_reference
        self.lines = 1 if case.through else len(relations)
        if case.has_reference:
            self.references = self.per_line(
                case.samples if case.expected is None else case.expected
            )
        else:
            self.references = [line[0] for line in self.values(relations)]

    def per_line(self, value: Any) -> list[Any]:
        if self.lines > 1 and not (isinstance(value, tuple) and len(value) == self.lines):
            raise ValueError(f"a formula of {self.lines} lines needs a tuple of as many values")
        return list(value) if self.lines > 1 else [value]

    def values(self, relations: list[ast.Compare], **changed: Any) -> list[list[Any]]:
        """The value of each evaluated side of each line, stacked over the free indices."""
        over, inputs = self.case.over, self.case.numbers | numeric(changed)
        texts = [[ast.unparse(side) for side in sides(relation)] for relation in relations]
        points = []
        for indices in product(*over.values()):
            known, lines = inputs | dict(zip(over, indices, strict=True)), []
            for left, *others in texts:
                terms = [left, *others] if self.left_too else others
                lines.append([evaluate(term, known, self.zero_based) for term in terms])
                if left.isidentifier() and left not in inputs:
                    known[left] = lines[-1][-1]
            points.append(lines)
        return [
            [self.stacked(side) for side in zip(*line, strict=True)]
            for line in zip(*points, strict=True)
        ]

    def stacked(self, points: tuple[Any, ...]) -> Any:
        value = numeric(points)
        if isinstance(value, list):
            return value
        return value.reshape([*(len(list(r)) for r in self.case.over.values()), *value.shape[1:]])

    def gap(self, value: Any, reference: Any) -> Gap:
        if self.case.samples is not None:
            return sampling_gap(value, reference)
        distance = difference(value, reference)
        if self.kind == "approximation":
            return Gap(float(np.max(distance / flat(self.case.bound))), 1.0, "error bounds")
        if self.kind == "count":
            return Gap(float(distance.max()), 0.0, "absolute")
        scale = np.max(abs(flat(reference))) + SMALLEST_SCALE
        error = np.nan_to_num(float(distance.max()) / float(scale), nan=np.inf, posinf=np.inf)
        return Gap(float(error), self.tolerance, "relative")

    def gaps(self, relations: list[ast.Compare]) -> Iterator[Gap]:
        """Compare each side of a formula, or of a mutant, with the reference."""
        if self.case.through:
            for side in range(len(relations[-1].comparators)):
                consequence = self.case.through(partial(self.side, relations, side))
                yield self.gap(consequence, self.references[0])
            return
        for line, reference in zip(self.values(relations), self.references, strict=True):
            yield from (self.gap(value, reference) for value in line)
        if self.case.inside is not None:
            inputs = self.case.numbers | numeric(self.case.inside)
            if not all(evaluate(ast.unparse(line), inputs, self.zero_based) for line in relations):
                yield Gap(np.inf, self.tolerance, "relative")

    def side(self, relations: list[ast.Compare], side: int, /, **changed: Any) -> Any:
        return self.values(relations, **changed)[-1][side][()]

    def implementation_gaps(self, result: Any, relations: list[ast.Compare]) -> Iterator[Gap]:
        """Compare what an implementation computed; its draws have to fit the formula."""
        if self.case.samples is not None:
            for line, draws in zip(self.values(relations), self.per_line(result), strict=True):
                yield sampling_gap(line[-1], draws)
            return
        for value, reference in zip(self.per_line(result), self.references, strict=True):
            if flat(value).shape != flat(reference).shape:
                raise ValueError(f"shape {flat(value).shape}, not {flat(reference).shape}")
            gap = self.gap(value, reference)
            if gap.unit == "relative" and single_precision(value):
                gap = gap._replace(tolerance=max(gap.tolerance, FLOAT32_TOLERANCE))
            yield gap
