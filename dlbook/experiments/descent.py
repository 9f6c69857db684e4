"""Follow an update rule on a small loss or on given gradients, in NumPy and in PyTorch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.rules import Rule, State

Gradient: TypeAlias = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Quadratic:
    """The loss ``sum(h * w**2) / 2`` of weights (..., d), with a curvature ``h`` per weight.

    >>> float(NARROW(np.array([2.0, 1.0]))), NARROW.gradient(np.array([2.0, 1.0])).tolist()
    (27.0, [2.0, 50.0])
    """

    curvatures: tuple[float, ...]

    def __call__(self, w: np.ndarray) -> np.ndarray:
        return (self.gradient(w) * w).sum(axis=-1) / 2

    def gradient(self, w: np.ndarray) -> np.ndarray:
        """The gradient (..., d) at ``w``."""
        return np.asarray(self.curvatures) * w


NARROW = Quadratic((1.0, 50.0))  # a ravine along the first weight
START = (-10.0, 1.0)


class Trajectory(NamedTuple):
    """Weights (steps + 1, ...) from the start on; gradients and states (steps, ...) from step 1."""

    weights: np.ndarray
    gradients: np.ndarray
    states: dict[str, np.ndarray]

    @property
    def updates(self) -> np.ndarray:
        """What each step added to the weights, (steps, ...)."""
        return np.diff(self.weights, axis=0)


Run = Trajectory  # a released name


def descend(
    rule: Rule,
    gradient: Gradient,
    start: ArrayLike,
    steps: int,
    schedule: Callable[[int], Any] | None = None,
    **settings: Any,
) -> Trajectory:
    """Apply a rule for some steps; ``schedule(t)`` takes the place of the setting ``lr``.

    The start and the settings may be arrays, so one call can make many runs side by side.

    >>> from dlbook.scratch.rules import sgd
    >>> descend(sgd, lambda w: w, start=8.0, steps=3, lr=0.5).weights.tolist()
    [8.0, 4.0, 2.0, 1.0]
    """
    w = np.asarray(start, dtype=float)
    state: State = {}
    weights, gradients, states = [w], [], []
    for t in range(1, steps + 1):
        g = gradient(w)
        rate = {"lr": schedule(t)} if schedule else {}
        w, state = rule(w, g, state, t, **settings, **rate)
        weights.append(w)
        gradients.append(g)
        states.append(state)
    return _collected(weights, gradients, states)


def replay(rule: Rule, gradients: ArrayLike, start: ArrayLike = 0.0, **settings: Any) -> Trajectory:
    """Feed a rule the given gradients (steps, ...), whatever the weights do.

    >>> from dlbook.scratch.rules import momentum
    >>> replay(momentum, [4.0, 0.0], lr=1.0, alpha=0.5).states["mu"].tolist()
    [2.0, 1.0]
    """
    return descend(rule, *_played(gradients, start), **settings)


def torch_descend(
    optimizer: Callable[..., Any],
    gradient: Gradient,
    start: ArrayLike,
    steps: int,
    *,
    device: Any = "cpu",
    dtype: Any = None,
    **settings: Any,
) -> Trajectory:
    """The same as :func:`descend` for a class of ``torch.optim``, in float64 unless told otherwise.

    The states carry PyTorch's names, such as ``momentum_buffer``, and all arrays keep ``dtype``.
    """
    import torch  # here, so that the NumPy runs need not wait for it

    def array(tensor: Any) -> np.ndarray:
        return torch.as_tensor(tensor).numpy(force=True).copy()

    w = torch.tensor(np.asarray(start), dtype=dtype or torch.float64, device=device)
    stepper = optimizer([w], **settings)
    weights, gradients, states = [array(w)], [], []
    for _ in range(steps):
        w.grad = w.new_tensor(gradient(weights[-1]))
        gradients.append(array(w.grad))
        stepper.step()
        weights.append(array(w))
        states.append({name: array(value) for name, value in stepper.state[w].items()})
    return _collected(weights, gradients, states)


def torch_replay(
    optimizer: Callable[..., Any], gradients: ArrayLike, start: ArrayLike = 0.0, **settings: Any
) -> Trajectory:
    """The same as :func:`replay`, with the settings of :func:`torch_descend`."""
    return torch_descend(optimizer, *_played(gradients, start), **settings)


def noisy(gradient: Gradient, sigma: ArrayLike, rng: np.random.Generator) -> Gradient:
    """Add fresh normal noise of standard deviation ``sigma`` to each entry of every gradient."""
    return lambda w: gradient(w) + np.asarray(sigma) * rng.standard_normal(np.shape(w))


def _played(gradients: ArrayLike, start: ArrayLike) -> tuple[Gradient, np.ndarray, int]:
    sequence = np.asarray(gradients, dtype=float)
    remaining = iter(sequence)
    return lambda _: next(remaining), np.add(np.zeros(sequence.shape[1:]), start), len(sequence)


def _collected(weights: list[Any], gradients: list[Any], states: list[State]) -> Trajectory:
    def stacked(items: list[Any]) -> np.ndarray:
        return np.stack(np.broadcast_arrays(*items))  # array settings widen the later steps

    by_name = {name: stacked([state[name] for state in states]) for name in states[0]}
    return Trajectory(stacked(weights), stacked(gradients), by_name)
