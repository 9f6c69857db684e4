"""How far the sides of a formula, or of a mutant, are from each other in one case."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from dlbook.formulas.case import BATCHES, Case, Draws, leaves, numbers, single_precision
from dlbook.formulas.evaluate import evaluate, numeric
from dlbook.formulas.formula import Formula, parse, sides

STANDARD_ERRORS = 5.0
FLOAT32_TOLERANCE = 1e-4
SMALLEST_SCALE = 1e-5  # rounding noise around a true zero is no relative error
TIE = 1e-12  # a relative difference that only rounding makes
source_of = lru_cache(maxsize=64)(ast.unparse)  # each batch of a simulation asks again


class Gap(NamedTuple):
    """A distance from the reference, with the largest one that still counts as agreement."""

    error: float
    tolerance: float
    unit: str
    simulated: bool = False

    @property
    def ratio(self) -> float:
        """Above 1 for a disagreement."""
        return self.error / self.tolerance if self.tolerance else np.inf if self.error else 0.0

    @property
    def refutes(self) -> bool:
        """Whether chance is ruled out: a simulation needs twice the tolerance for that."""
        return self.ratio > (2 if self.simulated else 1)


def flat(value: Any) -> np.ndarray:
    """A value without its axes of length one; a ragged list as one vector."""
    value = numeric(value)
    if isinstance(value, list):
        return np.concatenate([flat(item).ravel() for item in value])
    return np.squeeze(value)


def difference(value: Any, reference: Any) -> np.ndarray:
    """The difference of two values of one shape, or of a value and a number."""
    value, reference = flat(value), flat(reference)
    if value.shape != reference.shape and value.ndim and reference.ndim:
        raise ValueError(f"a value has shape {value.shape}, its reference {reference.shape}")
    with np.errstate(all="ignore"):
        return value - reference


def largest(distance: Any, unit: Any) -> float:
    """The largest distance in some unit; infinite if any is NaN."""
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.max(abs(distance) / unit), nan=np.inf, posinf=np.inf))


def scale(reference: Any) -> float:
    """What a relative error is relative to."""
    return float(np.max(abs(flat(reference)))) + SMALLEST_SCALE


class Comparison:
    """Evaluates every side of a formula in one case, and measures the others against the left."""

    def __init__(self, formula: Formula, case: Case, kind: str, tolerance: float) -> None:
        self.formula, self.case, self.kind = formula, case, kind
        coarse = kind != "count" and single_precision(case.inputs)
        self.tolerance = max(tolerance, FLOAT32_TOLERANCE) if coarse else tolerance
        self.inputs = numbers(case.inputs)
        simulated = any(isinstance(leaf, Draws) for leaf in leaves(case.inputs))
        self.batches = [numbers(case.inputs, batch) for batch in range(BATCHES) if simulated]

    def value(self, term: ast.expr, inputs: Mapping[str, Any]) -> Any:
        """One term, stacked over the free indices."""
        over, text = self.case.over, source_of(term)
        points = [{**inputs, **dict(zip(over, at, strict=True))} for at in product(*over.values())]
        notation = self.formula.zero_based, self.formula.bold
        value = numeric([evaluate(text, point, *notation) for point in points])
        if isinstance(value, list):
            return value
        return value.reshape([*(len(list(r)) for r in over.values()), *value.shape[1:]])

    def holds(self, condition: ast.expr, changed: Mapping[str, Any] | None = None) -> np.ndarray:
        """Where a condition is met."""
        truth = flat(self.value(condition, self.inputs | numbers(changed or {})))
        if not np.isin(truth, (0, 1)).all():
            raise ValueError(f"`{ast.unparse(condition)}` is no condition")
        return truth == 1

    def standard_error(self, side: ast.expr, left: ast.expr) -> np.ndarray:
        """Of the difference of two sides, from how it scatters between the batches."""
        found = [difference(self.value(side, b), self.value(left, b)) for b in self.batches]
        with np.errstate(all="ignore"):
            return np.std(found, axis=0, ddof=1) / np.sqrt(BATCHES)

    def gap(self, value: Any, reference: Any, noise: Any = None, bound: Any = None) -> Gap:
        distance, simulated = difference(value, reference), noise is not None
        if bound is not None:
            allowed = flat(bound) + (STANDARD_ERRORS * noise if simulated else 0)
            return Gap(largest(distance, allowed), 1.0, "error bounds", simulated)
        if simulated:
            noise = noise + self.tolerance * scale(reference) / STANDARD_ERRORS
            return Gap(largest(distance, noise), STANDARD_ERRORS, "standard errors", simulated)
        if self.kind == "count":
            return Gap(largest(distance, 1), 0.0, "absolute")
        return Gap(largest(distance, scale(reference)), self.tolerance, "relative")

    def gaps(self, relations: list[ast.Compare]) -> Iterator[Gap]:
        """Compare the sides of a formula or a mutant. Only the side after ≈ may use the bound."""
        for relation in relations:
            left, *others = sides(relation)
            reference = self.value(left, self.inputs)
            for side in others:
                value = self.value(side, self.inputs)
                noise = self.standard_error(side, left) if self.batches else None
                last = side is relations[-1].comparators[-1]
                yield self.gap(value, reference, noise, self.case.bound if last else None)
            if self.kind == "condition" and not self.describes_runs(relation):
                yield Gap(np.inf, self.tolerance, "relative")

    def describes_runs(self, relation: ast.Compare) -> bool:
        """Whether an inequality holds inside, and on its boundary exactly if a run says so."""
        if not self.holds(relation, self.case.inside).all():
            return False
        if self.case.boundary is None:
            return True
        changed, observed = self.case.boundary
        left, right = (self.value(side, self.inputs | numbers(changed)) for side in sides(relation))
        tied = largest(difference(left, right), scale(left)) <= TIE
        return tied and isinstance(relation.ops[0], ast.LtE | ast.GtE) == bool(observed)

    def implementation_gaps(self, result: Any) -> Iterator[Gap]:
        """Compare what the package has computed."""
        relations = parse(self.formula.source)
        if isinstance(result, Mapping):
            if unknown := result.keys() - self.case.inputs.keys():
                raise ValueError(f"the case has no input {', '.join(unknown)}")
            case = replace(self.case, inputs={**self.case.inputs, **result})
            yield from Comparison(self.formula, case, self.kind, self.tolerance).gaps(relations)
            return
        if self.batches:
            raise ValueError("in a simulation, give the inputs that it draws, as a dictionary")
        for value, line in zip(result if relations[1:] else [result], relations, strict=True):
            reference = self.value(line.left, self.inputs)
            if flat(value).shape != flat(reference).shape:
                raise ValueError(f"shape {flat(value).shape}, not {flat(reference).shape}")
            gap = self.gap(value, reference, bound=self.case.bound)
            if gap.unit == "relative" and single_precision(value):
                gap = gap._replace(tolerance=max(gap.tolerance, FLOAT32_TOLERANCE))
            yield gap
