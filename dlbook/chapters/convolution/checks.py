"""The formulas of the convolutional layer, compared with PyTorch."""

from itertools import product

import numpy as np
import torch

from dlbook.chapters.convolution import formulas
from dlbook.experiments.convolution import DIAGONAL, dense_matrix, fitting_errors, zero_extended
from dlbook.notebook import Case, Draws, check, generator, tensor
from dlbook.pytorch.summary import count_parameters
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor

CONV2D = "<<PyTorch's conv2d || conv2d von PyTorch>>"


def convolved(image: np.ndarray, kernel: np.ndarray, bias: float = 0.0) -> np.ndarray:
    """PyTorch's convolution of one image with one kernel."""
    z = torch.conv2d(tensor(image[None]), tensor(kernel[None, None]), tensor([bias]))
    return z[0].numpy(force=True)


def dense() -> None:
    """Compare the double sum with a dense layer on the flattened image."""
    rng = generator(0)
    x, W, b = (rng.normal(size=shape) for shape in [(3, 3), (2, 2, 3, 3), (2, 2)])
    z = torch.nn.functional.linear(tensor(x.ravel()), tensor(W.reshape(4, 9)), tensor(b.ravel()))
    case = Case(dict(z=z.reshape(2, 2), W=W, x=x, b=b, m=3), over=dict(i=range(2), j=range(2)))
    reference = "<<PyTorch's dense layer || die vollverbundene Schicht von PyTorch>>"
    check(formulas.DENSE, case, reference=reference)


def convolution() -> None:
    """Compare the formula and both NumPy convolutions with PyTorch's, on one channel."""
    rng = generator(0)
    x, w, b = rng.normal(size=(1, 1, 5, 6)), rng.normal(size=(1, 1, 3, 3)), np.array([0.7])
    z = torch.conv2d(tensor(x), tensor(w), tensor(b))
    case = Case(
        dict(z=z[0, 0], x=x[0, 0], w=w[0, 0], b=b[0], k=3),
        over=dict(i=range(3), j=range(4)),
        implementations={"conv2d_loops": F.conv2d_loops(x, w, b), "conv2d": F.conv2d(x, w, b)},
    )
    check(formulas.CONVOLUTION, case, reference=CONV2D)


def size() -> None:
    """Count the rows of real feature maps."""
    cases = [
        Case(dict(m_out=len(convolved(np.ones((m, m)), np.ones((k, k)))), m=m, k=k))
        for m, k in [(6, 3), (9, 2), (5, 5)]
    ]
    check(formulas.SIZE, cases, kind="count", reference=CONV2D)


def shifted() -> None:
    """Convolve two crops of one scene, in the second of which all lies lower and to the right."""
    rng = generator(0)
    scene, w, d, e = rng.normal(size=(7, 9)), rng.normal(size=(3, 3)), 1, 2
    x, moved = scene[d:, e:], scene[:-d, :-e]
    z, z_prime = convolved(x, w, 0.7), convolved(moved, w, 0.7)
    maps = dict(x=zero_extended(x, 4), z=zero_extended(z, 4), z_prime=z_prime)
    inputs = maps | dict(w=w, b=0.7, k=3, d=d, e=e)
    check(
        formulas.SHIFTED,
        Case(inputs, over=dict(i=range(d, 4), j=range(e, 5))),
        outside=[Case(inputs | dict(i=d - 1, j=e)), Case(inputs | dict(i=d, j=e - 1))],
        reference=CONV2D,
    )


def equivariance() -> None:
    """Compare shifting and then convolving with convolving and then shifting."""
    rng = generator(0)
    image, kernel = np.pad(rng.normal(size=(3, 4)), [(2, 3), (2, 4)]), rng.normal(size=(3, 3))
    inputs = dict(
        x=image,
        conv=lambda x: convolved(x, kernel),
        shift=lambda x: np.roll(x, (1, 2), axis=(0, 1)),
    )
    check(
        formulas.EQUIVARIANCE,
        Case(inputs),
        kind="identity",
        reference="<<PyTorch's conv2d on an image with an empty margin || "
        "conv2d von PyTorch auf einem Bild mit leerem Rand>>",
    )


def channels() -> None:
    """Compare the formula and both NumPy convolutions with PyTorch's: 4 channels, 2 filters."""
    rng = generator(0)
    x, w, b = rng.normal(size=(1, 4, 4, 5)), rng.normal(size=(2, 4, 3, 3)), np.array([0.7, -1.3])
    z = torch.conv2d(tensor(x), tensor(w), tensor(b))
    case = Case(
        dict(z=z[0], x=x[0], w=w, b=b, k=3, C_in=4),
        over=dict(f=range(2), i=range(2), j=range(3)),
        implementations={"conv2d_loops": F.conv2d_loops(x, w, b), "conv2d": F.conv2d(x, w, b)},
    )
    check(formulas.CHANNELS, case, reference=CONV2D)


def pointwise() -> None:
    """Compare a dense layer on each pixel's channels with a 1×1 convolution."""
    rng = generator(0)
    x, w, b = (rng.normal(size=shape) for shape in [(4, 3, 3), (2, 4), (2,)])
    z = torch.conv2d(tensor(x), tensor(w[:, :, None, None]), tensor(b))
    case = Case(dict(z=z, x=x, w=w, b=b, C_in=4), over=dict(f=range(2), i=range(3), j=range(3)))
    check(formulas.POINTWISE, case, reference=CONV2D)


def parameters() -> None:
    """Compare the formula with the number of parameters of real layers."""
    cases = []
    for c_in, c_out, k in product((1, 3, 6), (2, 16), (1, 3, 5)):
        count = count_parameters(torch.nn.Conv2d(c_in, c_out, k))
        cases.append(Case(dict(N_par=count, C_in=c_in, C_out=c_out, k=k)))
    check(
        formulas.PARAMETERS,
        cases,
        kind="count",
        reference="<<the parameters of nn.Conv2d || die Parameter von nn.Conv2d>>",
    )


def backward() -> None:
    """Compare the three gradients and our autograd's with PyTorch's, at every pixel."""
    rng = generator(1)
    x, w, b = rng.normal(size=(1, 1, 5, 5)), rng.normal(size=(1, 1, 3, 3)), np.array([0.4])
    delta = rng.normal(size=(1, 1, 3, 3))

    theirs = [tensor(array, requires_grad=True) for array in (x, w, b)]
    torch.conv2d(theirs[0], theirs[1], theirs[2]).backward(tensor(delta))
    ours = [Tensor(array, requires_grad=True) for array in (x, w, b)]
    F.conv2d(ours[0], ours[1], ours[2]).backward(delta)

    def gradients(leaves: list) -> dict:
        dx, dw, db = (leaf.grad for leaf in leaves)
        return dict(dloss_dx=dx[0, 0], dloss_dw=dw[0, 0], dloss_db=db[0])

    inputs = dict(x=zero_extended(x[0, 0], 2), delta=zero_extended(delta[0, 0], 4), w=w[0, 0])
    cases = [
        Case(
            inputs | gradients(theirs) | dict(m=5, k=3, u=u, v=v, p=p),
            over=dict(q=range(5)),
            implementations={"conv2d": gradients(ours)},
        )
        for u, v, p in [(2, 1, 1), (0, 2, 0), (1, 0, 2), (0, 0, 3), (2, 2, 4)]
    ]
    check(
        formulas.BACKWARD,
        cases,
        reference="<<PyTorch's autograd || Autograd von PyTorch>>",
        exempt={
            "delta[i, j] -> delta[j, i]": "<<The sum of a square map equals that of its transpose."
            " || Eine quadratische Karte hat dieselbe Summe wie ihre Transponierte.>>"
        },
    )


def remaining_error() -> None:
    """Fit a dense layer to n images of noise, a hundred times for each n."""
    rng, rule = generator(3), dense_matrix(DIAGONAL, 6)

    def fits(n: int) -> Case:
        shares, _ = fitting_errors(rule, [n] * 100, rng)
        return Case(dict(rho=Draws(shares), n=n))

    check(
        formulas.REMAINING_ERROR,
        [fits(36), fits(12)],
        kind="expectation",
        outside=fits(37),
        reference="<<least-squares fits to random images || "
        "Kleinste-Quadrate-Anpassungen an zufällige Bilder>>",
    )


def composed() -> None:
    """Convolve twice, and read the joint kernel from the gradient of the first output."""
    rng, cases, kernels = generator(0), [], []
    for k, k_prime in [(3, 4), (5, 2)]:
        x, w, w_prime = (tensor(rng.normal(size=n), requires_grad=True) for n in (12, k, k_prime))
        z = torch.conv1d(torch.conv1d(x[None], w[None, None]), w_prime[None, None])[0]
        (gradient,) = torch.autograd.grad(z[0], x)
        kernel = gradient[gradient != 0]
        extended = zero_extended(w[None].numpy(force=True), 6)[0]
        inputs = dict(z=z, x=x, w=w, w_prime=w_prime, k=k, k_prime=k_prime)
        inputs |= dict(w_tilde=kernel, k_tilde=len(kernel))
        cases.append(Case(inputs, over=dict(i=range(2))))
        kernels.append(Case(inputs | dict(w=extended), over=dict(t=range(len(kernel)))))
    reference = "<<PyTorch's conv1d, applied twice || conv1d von PyTorch, zweimal angewandt>>"
    check(formulas.COMPOSED, cases, reference=reference)
    check(formulas.COMPOSED_KERNEL, kernels, reference=reference)
    check(formulas.COMPOSED_LENGTH, cases, kind="count", reference=reference)
