"""The products of both passes, two derivatives and clipping, each against PyTorch."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike

from dlbook.chapters.exploding_vanishing import formulas
from dlbook.experiments.exploding_vanishing import path_weights
from dlbook.experiments.signals import backward, forward, identity, normal_weights, slope
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import functional as F
from dlbook.scratch.clipping import clip_by_norm

AUTOGRAD = "<<PyTorch's autograd || Autograd von PyTorch>>"


class Network(NamedTuple):
    """Both passes of one example, by layer: in PyTorch with column vectors, and our own δ."""

    W: dict[int, torch.Tensor]
    z: dict[int, torch.Tensor]
    a: dict[int, torch.Tensor]
    delta: dict[int, torch.Tensor]
    our_delta: dict[int, np.ndarray]


def leaf(values: ArrayLike) -> torch.Tensor:
    """Copy values to the book's device, as a tensor that receives a gradient."""
    return torch.tensor(values, device=device(), dtype=precision(), requires_grad=True)


@cache
def tanh_network() -> Network:
    """Run four random tanh layers forward, and their squared distance from 1 backward."""
    rng = generator(1)
    weights = [0.6 * matrix for matrix in normal_weights([2, 3, 4, 4, 2], rng)]
    x = rng.normal(size=(1, 2))
    W = {layer: leaf(matrix) for layer, matrix in enumerate(weights, 1)}
    a, z = {0: leaf(x.T)}, {}
    for layer in W:
        z[layer] = W[layer] @ a[layer - 1]
        z[layer].retain_grad()
        a[layer] = z[layer].tanh()
    (z[4] - 1).square().sum().backward()
    delta = {layer: column.grad for layer, column in z.items() if column.grad is not None}
    our_z = forward(weights, x, F.tanh)
    our_delta = backward(weights, our_z, 2 * (our_z[-1] - 1), F.tanh)
    return Network(W, z, a, delta, dict(enumerate(our_delta, 1)))


def path_gain() -> None:
    """Compare the power and our forward pass with PyTorch's product of the weight matrices."""
    x = np.array([[0.7, 2.0, -1.0]])
    cases = []
    for w, depth in [(0.5, 5), (1.5, 5), (-1.2, 8)]:
        weights = path_weights(w, depth)
        expected = torch.linalg.multi_dot([leaf(x), *(leaf(W.T) for W in weights)])[0, 0]
        ours = forward(weights, x, identity)[-1][0, 0]
        cases.append(Case(dict(w=w, L=depth, x=0.7), expected, implementations={"NumPy": ours}))
    check(
        formulas.PATH_GAIN,
        cases,
        reference="<<the product of the weight matrices in PyTorch || "
        "das Produkt der Gewichtsmatrizen in PyTorch>>",
    )


def backprop_delta() -> None:
    """Compare one backward step, and our backward pass, with PyTorch's gradient of each z."""
    W, z, a, delta, ours = tanh_network()
    inputs = dict(W=W, z=z, a=a, delta=delta, phi_prime=partial(slope, F.tanh))
    cases = [
        Case(dict(inputs, l=layer), delta[layer], implementations={"NumPy": ours[layer]})
        for layer in (2, 1, 3)
    ]
    check(formulas.BACKPROP_DELTA, cases, reference=AUTOGRAD)


def weight_gradient() -> None:
    """Compare the outer product with PyTorch's gradient of each weight matrix."""
    W, z, a, delta, _ = tanh_network()
    inputs = dict(W=W, z=z, a=a, delta=delta, phi_prime=partial(slope, F.tanh))
    cases = [Case(dict(inputs, l=layer), W[layer].grad) for layer in (3, 1, 2, 4)]
    check(formulas.WEIGHT_GRADIENT, cases, reference=AUTOGRAD)


def error_product() -> None:
    """Compare the product over all later layers with PyTorch's gradient of an early z."""
    W, z, a, delta, _ = tanh_network()
    vectors = {layer: column.ravel() for layer, column in z.items()}
    inputs = dict(W=W, z=vectors, a=a, delta=delta, phi_prime=partial(slope, F.tanh), L=4)
    cases = [Case(dict(inputs, l=layer), delta[layer]) for layer in (2, 1)]
    check(formulas.ERROR_PRODUCT, cases, reference=AUTOGRAD)


def tanh_derivative() -> None:
    """Compare the formula and our backward pass with PyTorch's slope of tanh."""
    z = np.array([-3, -0.7, 0, 0.4, 2])
    theirs = leaf(z)
    theirs.tanh().sum().backward()
    case = Case(dict(z=z), theirs.grad, implementations={"NumPy": slope(F.tanh, z)})
    check(formulas.TANH_DERIVATIVE, case, reference=AUTOGRAD)


def sigmoid_derivative() -> None:
    """Compare the formula and our backward pass with PyTorch's slope of the sigmoid."""
    z = np.array([-3, -0.7, 0, 0.4, 2])
    theirs = leaf(z)
    theirs.sigmoid().sum().backward()
    inputs = dict(z=z, sigma=lambda z: F.sigmoid(z).data)
    case = Case(inputs, theirs.grad, implementations={"NumPy": slope(F.sigmoid, z)})
    check(formulas.SIGMOID_DERIVATIVE, case, reference=AUTOGRAD)


def clipping() -> None:
    """Compare the formula and our clipping with PyTorch's, for a long gradient and a short one."""
    c, cases = 2.5, []
    for g in np.array([[30.0, -40.0, 120.0], [0.3, 0.4, -1.0]]):
        w = leaf(np.zeros(3))
        w.grad = leaf(g).detach()
        torch.nn.utils.clip_grad_norm_(w, c)
        (ours,) = clip_by_norm([g], c)
        cases.append(Case(dict(g=g, c=c), w.grad, implementations={"NumPy": ours}))
    check(
        formulas.CLIPPING,
        cases,
        tolerance=1e-6,  # PyTorch adds 1e-6 to the norm before it divides.
        reference="<<PyTorch's clip_grad_norm_ || clip_grad_norm_ von PyTorch>>",
    )
