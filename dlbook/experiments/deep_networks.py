"""What depth can represent, and what trained layers do to their data."""

from collections.abc import Sequence

import numpy as np

from dlbook.experiments.toolbox import dense_network, spirals
from dlbook.scratch import functional as F
from dlbook.scratch import nn, optim
from dlbook.scratch.training import Loss, predict, train_step

TURNS, NOISE = 1.5, 0.3
TEST_POINTS = 1000


def tent(x: np.ndarray) -> np.ndarray:
    """Fold the interval [0, 1] onto itself with two ReLU units.

    >>> tent(np.array([0.0, 0.25, 0.5, 1.0]))
    array([0. , 0.5, 1. , 0. ])
    """
    return 2 * np.maximum(x, 0) - 4 * np.maximum(x - 0.5, 0)


def sawtooth_network(depth: int, rng: np.random.Generator) -> nn.Sequential:
    """Build the tent map, composed ``depth`` times, from hidden layers of two units."""
    model = dense_network([1, *[2] * depth, 1], nn.ReLU, rng)
    state = {f"{2 * depth}.weight": np.array([[2.0, -4.0]]), f"{2 * depth}.bias": np.zeros(1)}
    for layer in range(depth):
        state[f"{2 * layer}.weight"] = np.array([[2.0, -4.0] if layer else [1.0]] * 2)
        state[f"{2 * layer}.bias"] = np.array([0.0, -0.5])
    model.load_state_dict(state)
    return model


def count_pieces(model: nn.Module, cells: int = 1024) -> int:
    """Count the linear pieces of a function on [0, 1] that a grid of equal cells resolves."""
    values = predict(model, np.linspace(0, 1, cells + 1)[:, None], batch_size=cells + 1)
    bent = np.abs(np.diff(values[:, 0], 2)) > 1e-11
    # A kink inside a cell bends the curve at both of its ends, and counts once.
    return 1 + int(np.sum(bent & ~np.r_[False, bent[:-1]]))


def zigzag_network(width: int, rng: np.random.Generator) -> nn.Sequential:
    """Build one hidden layer in which every unit adds a kink of its own inside (0, 1)."""
    model = dense_network([1, width, 1], nn.ReLU, rng)
    kinks = np.arange(1, width + 1) / (width + 1)
    model.load_state_dict(model.state_dict() | {"0.weight": np.ones((width, 1)), "0.bias": -kinks})
    return model


def train(
    model: nn.Module, loss: Loss, x: np.ndarray, y: np.ndarray, steps: int, lr: float
) -> np.ndarray:
    """Run Adam on the whole data, and return the loss before each step."""
    optimizer = optim.Adam(model.parameters(), lr=lr)
    return np.array([train_step(model, loss, optimizer, x, y) for _ in range(steps)])


def two_spirals(n: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw the two interlocked spirals."""
    return spirals(n, 2, TURNS, NOISE, rng)


def spiral_features(x: np.ndarray) -> np.ndarray:
    """Unwind the spirals by hand, as only someone who knows their formula can."""
    phase = np.arctan2(x[..., 1], x[..., 0]) - np.pi * TURNS * np.hypot(x[..., 0], x[..., 1])
    return np.stack([np.cos(phase), np.sin(phase)], axis=-1)


def spiral_network(
    x: np.ndarray, y: np.ndarray, rng: np.random.Generator, width: int = 16, steps: int = 250
) -> nn.Sequential:
    """Train a classifier with three hidden layers of tanh units."""
    model = dense_network([2, width, width, width, 2], nn.Tanh, rng)
    train(model, F.cross_entropy, x, y, steps, lr=0.02)
    return model


def representations(model: nn.Sequential, x: np.ndarray) -> list[np.ndarray]:
    """Return the input and the activations of each hidden layer."""
    return [x, *(predict(model[:end], x) for end in range(2, len(list(model)), 2))]


def linear_scores(features: np.ndarray, labels: np.ndarray, fresh: np.ndarray) -> np.ndarray:
    """Fit an affine function to labels of ±1 by least squares, and apply it to fresh features."""
    design = np.column_stack([features, np.ones(len(features))])
    weights = np.linalg.lstsq(design, 2.0 * labels - 1)[0]
    return fresh @ weights[:-1] + weights[-1]


def linear_view(features: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Project to (n, 2): the scores, and the direction in which the rest varies most."""
    centered, along = features - features.mean(axis=0), scores - scores.mean()
    rest = centered - np.outer(along, along @ centered / (along @ along))
    return np.column_stack([scores, np.linalg.svd(rest, full_matrices=False)[0][:, 0]])


def errors_by_size(sizes: Sequence[int], rng: np.random.Generator) -> np.ndarray:
    """Return test errors (3, sizes): linear on raw inputs, on hand-made features, and a network."""
    fresh, truth = two_spirals(TEST_POINTS, rng)
    errors = []
    for size in sizes:
        x, y = two_spirals(size, rng)
        decisions = [
            linear_scores(x, y, fresh) > 0,
            linear_scores(spiral_features(x), y, spiral_features(fresh)) > 0,
            predict(spiral_network(x, y, rng), fresh).argmax(axis=1),
        ]
        errors.append([np.mean(decision != truth) for decision in decisions])
    return np.transpose(errors)
