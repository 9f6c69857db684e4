"""Each equation of the four steps against PyTorch's own operator."""

import numpy as np
import torch
from numpy.typing import ArrayLike

from dlbook.chapters.toolbox import formulas
from dlbook.notebook import Case, check, device, precision
from dlbook.scratch import functional as F
from dlbook.scratch import rules
from dlbook.scratch.tensor import Tensor


def leaf(values: ArrayLike) -> torch.Tensor:
    """Copy values to the book's device, as a tensor that receives a gradient."""
    return torch.tensor(values, device=device(), dtype=precision(), requires_grad=True)


def dense_layer(rng: np.random.Generator) -> None:
    """Compare the formula and our layer with PyTorch's linear layer, followed by tanh."""
    cases = []
    for n_in, n_out in [(3, 2), (4, 4)]:
        a, W, b = rng.normal(size=n_in), rng.normal(size=(n_out, n_in)), rng.normal(size=n_out)
        theirs = torch.nn.functional.linear(leaf(a), leaf(W), leaf(b))
        ours = F.linear(a, W, b)
        # Layer 1 has other values, so that a wrong layer index gives a wrong result.
        layers = dict(W={1: -W, 2: W}, b={1: -b, 2: b}, a={1: a}, z={1: 0 * b, 2: ours.data})
        inputs = dict(layers, l=2, phi=np.tanh)
        expected = theirs, theirs.tanh()
        cases.append(Case(inputs, expected, implementations={"NumPy": (ours, ours.tanh())}))
    reference = "<<PyTorch's linear layer || lineare Schicht von PyTorch>>"
    check(formulas.DENSE_LAYER, cases, reference=reference)


def squared_loss(rng: np.random.Generator) -> None:
    """Compare the formula and our loss with PyTorch's, on five random predictions."""
    y_hat, y = rng.normal(size=(2, 5))
    expected = torch.nn.functional.mse_loss(leaf(y_hat), leaf(y))
    ours = F.mse_loss(y_hat, y)
    check(
        formulas.SQUARED_LOSS,
        Case(dict(y_hat=y_hat, y=y, n=5), expected, implementations={"NumPy": ours}),
        reference="<<PyTorch's mse_loss || mse_loss von PyTorch>>",
    )


def sigmoid() -> None:
    """Compare the formula and our sigmoid with PyTorch's."""
    z = np.array([1.5, -0.7, 0.4, 2.2])
    check(
        formulas.SIGMOID,
        Case(dict(z=z), leaf(z).sigmoid(), implementations={"NumPy": F.sigmoid(z)}),
        reference="<<PyTorch's sigmoid || sigmoid von PyTorch>>",
    )


def softmax() -> None:
    """Compare the formula and our softmax with PyTorch's, for each of four classes."""
    z = np.array([1.5, -0.7, 0.4, 2.2])
    expected, ours = leaf(z).softmax(0), F.softmax(z)
    check(
        formulas.SOFTMAX,
        Case(dict(z=z, K=4), expected, over=dict(k=range(1, 5)), implementations={"NumPy": ours}),
        reference="<<PyTorch's softmax || softmax von PyTorch>>",
    )


def cross_entropy() -> None:
    """Compare the formula and our loss with PyTorch's, with each class as the true one."""
    z = np.array([1.5, -0.7, 0.4, 2.2])
    cases = []
    for label, y in enumerate(np.eye(4)):
        expected = torch.nn.functional.cross_entropy(leaf(z), torch.tensor(label, device=device()))
        inputs = dict(p=F.softmax(z).data, y=y, K=4, c=label + 1)
        cases.append(Case(inputs, expected, implementations={"NumPy": F.cross_entropy(z, label)}))
    reference = "<<PyTorch's cross_entropy || cross_entropy von PyTorch>>"
    check(formulas.CROSS_ENTROPY, cases, reference=reference)


def cross_entropy_gradient() -> None:
    """Compare the formula and our backward pass with PyTorch's, for each label and logit."""
    z = np.array([1.5, -0.7, 0.4, 2.2])
    cases = []
    for label, y in enumerate(np.eye(4)):
        theirs, ours = leaf(z), Tensor(z, requires_grad=True)
        loss = torch.nn.functional.cross_entropy(theirs, torch.tensor(label, device=device()))
        (expected,) = torch.autograd.grad(loss, theirs)
        F.cross_entropy(ours, label).backward()
        for k, slope in enumerate(np.asarray(ours.grad)):
            inputs = dict(p=F.softmax(z).data, y=y, k=k + 1)
            cases.append(Case(inputs, expected[k], implementations={"NumPy": slope}))
    reference = "<<PyTorch's autograd || Autograd von PyTorch>>"
    check(formulas.CROSS_ENTROPY_GRADIENT, cases, reference=reference)


def gradient_descent(rng: np.random.Generator) -> None:
    """Compare the formula and our rule with the second step of PyTorch's SGD."""
    start, g = np.array([1.5, -0.7, 0.4, 2.2]), rng.normal(size=(2, 4))
    w, path = leaf(start), {0: start}
    optimizer = torch.optim.SGD([w], lr=0.3)
    for t in (1, 2):
        w.grad = leaf(g[t - 1]).detach()
        optimizer.step()
        path[t] = w.numpy(force=True).copy()
    ours, _ = rules.sgd(path[1], g[1], {}, 2, lr=0.3)
    check(
        formulas.GRADIENT_DESCENT,
        Case(dict(w=path, g=g, eta=0.3, t=2), w, implementations={"NumPy": ours}),
        reference="<<PyTorch's SGD || SGD von PyTorch>>",
    )
