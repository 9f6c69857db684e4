"""The checks of the page ``augmentation``."""

from collections.abc import Callable

import numpy as np
import torch

from dlbook.chapters.augmentation import formulas
from dlbook.experiments import invariance
from dlbook.experiments.warping import turn_average, warp
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.pytorch import augmentation
from dlbook.scratch.tensor import Tensor


def ramps() -> np.ndarray:
    """Two images (2, 1, 21, 21) in which each pixel holds its own coordinate, u or v."""
    return np.array(np.meshgrid(np.arange(21.0) - 10, 10 - np.arange(21.0)))[:, None]


def destination(moved: np.ndarray, u: float, v: float) -> np.ndarray:
    """Where a point went. Each moved pixel of the ramps holds the place that it came from."""
    middle = np.s_[..., 9:12, 9:12]
    sources = np.column_stack([*moved[middle].reshape(2, -1), np.ones(9)])
    return np.array([u, v, 1]) @ np.linalg.lstsq(sources, ramps()[middle].reshape(2, -1).T)[0]


def tiny_problem() -> tuple[Callable[[np.ndarray], np.ndarray], np.ndarray, np.ndarray]:
    """A random map from nine pixels to two outputs (2, 1), an image (3, 3), and three more."""
    rng = generator(4)
    mixing = rng.normal(size=(2, 9))

    def f(pixels: np.ndarray) -> np.ndarray:
        return np.tanh(mixing @ pixels.reshape(9, 1) / 3)

    return f, rng.normal(size=(3, 3)), rng.normal(size=(3, 3, 3))


def quarter_turns() -> list[np.ndarray]:
    """The matrices (9, 9) that turn a flattened image by 0, 90, 180 and 270 degrees."""
    places = np.arange(9).reshape(3, 3)
    return [np.eye(9)[np.rot90(places, k).ravel()] for k in range(4)]


def affine() -> None:
    """Compare the map with complex multiplication, and with where both libraries move a pixel."""
    images, cases = torch.tensor(ramps(), dtype=precision(), device=device()), []
    for degrees, c, b_u, b_v, u, v in [
        (25, 1.3, 0.7, -1.9, 2.0, -0.6),
        (-110, 0.8, -1.2, 0.4, 0.3, 1.7),
    ]:
        theta = np.radians(degrees)
        z = c * np.exp(1j * theta) * complex(u, v) + complex(b_u, b_v)
        ours = warp(ramps(), degrees, c, right=b_u, down=-b_v)
        theirs = augmentation.affine(images, degrees, c, right=b_u, down=-b_v).numpy(force=True)
        landed = {
            "NumPy": destination(ours, u, v),
            "PyTorch": destination(theirs, u, v).astype(theirs.dtype),
        }
        inputs = dict(theta=theta, c=c, b_u=b_u, b_v=b_v, u=u, v=v)
        cases.append(Case(inputs, [z.real, z.imag], implementations=landed))
    check(
        formulas.AFFINE,
        cases,
        reference="<<multiplication of complex numbers || Multiplikation komplexer Zahlen>>",
    )


def group_average() -> None:
    """Compare the average, at each turn of an image, with the one mean over ``torch.rot90``."""
    f, image, _ = tiny_problem()
    turns = quarter_turns()
    mean = np.mean([f(torch.rot90(torch.tensor(image), k).numpy()) for k in range(4)], axis=0)
    check(
        formulas.GROUP_AVERAGE,
        Case(
            dict(f=f, G=turns, size=4),
            [mean] * 4,
            through=lambda formula: [formula(x=turn @ image.reshape(9, 1)) for turn in turns],
            implementations={"NumPy": [turn_average(f, np.rot90(image, k)) for k in range(4)]},
        ),
        kind="definition",
        reference="<<all four turns of an image give the same mean over torch.rot90 || "
        "alle vier Drehungen eines Bilds ergeben dasselbe Mittel über torch.rot90>>",
    )


def consistency() -> None:
    """Compare the loss with PyTorch's squared error between outputs before and after a turn."""
    f, _, batch = tiny_problem()
    before = np.array([f(image)[:, 0] for image in batch])
    after = np.array([f(np.rot90(image, k))[:, 0] for k, image in enumerate(batch, 1)])
    outputs = torch.tensor(after, dtype=precision(), device=device())
    summed = torch.nn.functional.mse_loss(outputs, outputs.new_tensor(before), reduction="sum")
    check(
        formulas.CONSISTENCY,
        Case(
            dict(f=f, T=quarter_turns()[1:], x=batch.reshape(3, 9, 1), B=3),
            summed / 3,
            implementations={"NumPy": invariance.consistency(Tensor(before), Tensor(after))},
        ),
        reference="<<PyTorch's summed squared error, per example || "
        "summierter quadratischer Fehler von PyTorch, je Beispiel>>",
    )
