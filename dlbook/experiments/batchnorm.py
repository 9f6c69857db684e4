"""What batch normalization does to signals, to gradients and to predictions."""

import numpy as np

from dlbook.data.dataset import Dataset
from dlbook.scratch import functional as F
from dlbook.scratch import nn, optim
from dlbook.scratch.functional.normalization import normalize_over
from dlbook.scratch.scores import mistakes
from dlbook.scratch.tensor import Tensor
from dlbook.scratch.training import fit


def signals(
    depth: int,
    rng: np.random.Generator,
    *,
    batchnorm: bool,
    skip: bool = False,
    scale: float = 1.0,
    width: int = 128,
) -> tuple[np.ndarray, np.ndarray]:
    """Pass a normal batch through a fresh ReLU network with ``scale`` times He's weights.

    Returns, for each layer (depth,), the root mean square of what enters its ReLU, and the norm of
    the gradient at its input relative to that at the last layer's input.
    """
    z = Tensor(rng.standard_normal((128, width), dtype=np.float32), requires_grad=True)
    inputs, sizes = [], []
    for _ in range(depth):
        z.retain_grad()
        inputs.append(z)
        y = normalize_over(z, axes=(0,))[0] if batchnorm else z
        sizes.append(np.sqrt(np.mean(y.data.astype(float) ** 2)))
        weight = rng.standard_normal((width, width), dtype=np.float32) * scale * (2 / width) ** 0.5
        branch = F.linear(F.relu(y), weight)
        z = z + branch if skip else branch
    z.backward(rng.standard_normal(z.shape, dtype=np.float32))
    norms = np.array([np.linalg.norm(np.asarray(z.grad, dtype=float)) for z in inputs])
    return np.array(sizes), norms / norms[-1]


def jitter(value: float, batch_size: int, rng: np.random.Generator, batches: int = 2000) -> float:
    """The standard deviation of a normalized value whose batch mates are standard normal."""
    z = rng.standard_normal((batch_size, batches))
    z[0] = value
    return float(normalize_over(Tensor(z), axes=(0,))[0].data[0].std())


def trained_classifier(data: Dataset, rng: np.random.Generator, epochs: int = 8) -> nn.Sequential:
    """A network with one normalized hidden layer, trained on rows of 64 pixels."""
    model = nn.Sequential(
        nn.Linear(64, 32, bias=False, rng=rng),
        nn.BatchNorm1d(32),
        nn.ReLU(),
        nn.Linear(32, 10, rng=rng),
    )
    fit(model, F.cross_entropy, optim.SGD(model.parameters(), lr=0.2), data, epochs=epochs, rng=rng)
    return model


def error_in_batches(model: nn.Module, data: Dataset, batch_size: int, training: bool) -> float:
    """The error rate when consecutive batches pass in this mode; the model keeps its state."""
    state = model.state_dict()
    model.train(training)
    batches = np.arange(len(data.y) // batch_size * batch_size).reshape(-1, batch_size)
    wrong = [mistakes(model(data.x[rows]).data, data.y[rows]) for rows in batches]
    model.load_state_dict(state)
    return float(np.mean(wrong))
