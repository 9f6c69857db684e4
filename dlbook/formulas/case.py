"""A concrete instance of a formula: a measured quantity for each of its symbols."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from dlbook.formulas.evaluate import numeric

BATCHES = 50  # into which a simulation is split, to see how much it scatters


@dataclass
class Draws:
    """A random variable, given by independent draws along the last axis."""

    values: Any

    def __post_init__(self) -> None:
        self.coarse, self.values = single_precision(self.values), numeric(self.values)
        if (count := self.values.shape[-1]) < BATCHES:
            raise ValueError(f"a simulation needs {BATCHES} draws on the last axis, not {count}")
        squares = (self.values - self.values.mean(axis=-1, keepdims=True)) ** 2
        if np.any(squares.max(axis=-1) > 0.25 * squares.sum(axis=-1) + 1e-20):
            raise ValueError("heavy tails: one draw carries a quarter of the variance; draw more")

    def part(self, batch: int | None) -> Any:
        """The draws of one batch, or all."""
        count = self.values.shape[-1]
        if batch is None:
            return self.values
        return self.values[..., batch * count // BATCHES : (batch + 1) * count // BATCHES]


class Estimate(Draws):
    """A fixed quantity, such as a probability, that is the mean of these draws."""

    def part(self, batch: int | None) -> Any:
        return super().part(batch).mean(axis=-1)


@dataclass
class Case:
    """What the symbols of a formula stand for, those of its left side included.

    :param inputs: a number, array, dictionary, function or :class:`Draws` for each symbol
    :param implementations: what the package computes, by name: a dictionary of the inputs that
        it measures anew, or the value of the left side (a tuple with one per line)
    :param over: ranges of free indices; the values are stacked in this order
    :param inside: for a condition, changed inputs at which a real run meets it
    :param boundary: for a condition, changed inputs at which its sides are exactly equal, and
        whether a real run meets it there
    :param bound: for an approximation, the largest absolute error that theory allows
    """

    inputs: Mapping[str, Any]
    _: KW_ONLY
    implementations: Mapping[str, Any] = field(default_factory=dict)
    over: Mapping[str, Iterable[int]] = field(default_factory=dict)
    inside: Mapping[str, Any] | None = None
    boundary: tuple[Mapping[str, Any], bool] | None = None
    bound: Any = None


def leaves(value: Any) -> Iterable[Any]:
    """All that a nested value holds."""
    if not isinstance(value, Mapping | list | tuple):
        return [value]
    items = value.values() if isinstance(value, Mapping) else value
    return (leaf for item in items for leaf in leaves(item))


def single_precision(value: Any) -> bool:
    """Whether any number in a nested value has fewer digits than float64."""
    return any(
        leaf.coarse if isinstance(leaf, Draws) else "float32" in str(getattr(leaf, "dtype", ""))
        for leaf in leaves(value)
    )


def numbers(value: Any, batch: int | None = None) -> Any:
    """Inputs as float64, with one batch of their draws or all."""
    if isinstance(value, Mapping):
        return {key: numbers(item, batch) for key, item in value.items()}
    return value.part(batch) if isinstance(value, Draws) else numeric(value)
