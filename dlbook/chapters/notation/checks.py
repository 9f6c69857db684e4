"""The checks of the page's formulas, each against the PyTorch layer that it describes."""

from collections.abc import Callable

import numpy as np
from scipy.signal import convolve2d
from torch.nn import functional as F

from dlbook.chapters.notation import formulas
from dlbook.chapters.notation.examples import dense_layer, inputs, running_statistics, tensor
from dlbook.notebook import Case, check
from dlbook.scratch import functional as scratch
from dlbook.scratch import rules


def batch_layout() -> None:
    """Compare the formula with the outputs of ``nn.Linear`` and of our dense layer."""
    layer, A = dense_layer(), inputs().A
    W, b = layer.weight.numpy(force=True), layer.bias.numpy(force=True)
    # Only in this square corner can the transposed weights be evaluated, and so be refuted.
    case = Case(
        dict(A=A, W=W, b=b, n_in=3),
        layer(tensor(A)).numpy(force=True)[:3, :3],
        over=dict(i=range(1, 4), j=range(1, 4)),
        implementations={"NumPy": scratch.linear(A, W, b).data[:3, :3]},
    )
    check(formulas.BATCH_LAYOUT, case, reference="<<PyTorch's nn.Linear || nn.Linear in PyTorch>>")


def flipped_kernel() -> None:
    """Compare PyTorch's ``conv2d`` on the flipped kernel with SciPy's true convolution."""
    image, kernel = inputs().image, inputs().kernel

    def correlate(formula: Callable[[], np.ndarray]) -> np.ndarray:
        output = F.conv2d(tensor(image)[None, None], tensor(formula())[None, None])
        return output[0, 0].numpy(force=True)

    case = Case(
        dict(w=kernel, k=4),
        convolve2d(image, kernel, mode="valid"),
        over=dict(u=range(4), v=range(4)),
        through=correlate,
    )
    check(
        formulas.FLIPPED_KERNEL,
        case,
        kind="definition",
        tolerance=1e-5,
        reference="<<SciPy's convolve2d against PyTorch's conv2d || "
        "convolve2d von SciPy gegen conv2d in PyTorch>>",
    )


def running_mean() -> None:
    """Compare the formula with the running mean of ``nn.BatchNorm1d`` over five batches."""
    batches, momentum = inputs().batches, 0.3
    running, _ = running_statistics(batches, momentum)
    z_bar = batches.mean(axis=(1, 2))
    case = Case(
        dict(z_bar_run=running, z_bar=z_bar, momentum=momentum),
        over=dict(t=range(1, 6)),
        implementations={"NumPy": rules.ema(running[:-1], z_bar, decay=1 - momentum)},
    )
    check(
        formulas.RUNNING_MEAN,
        case,
        tolerance=1e-5,
        reference="<<PyTorch's nn.BatchNorm1d || nn.BatchNorm1d in PyTorch>>",
    )
