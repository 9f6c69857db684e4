"""The backward rules against algebra and PyTorch, and the difference quotient against Taylor."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import torch
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from dlbook.chapters.autodiff import formulas
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import gradcheck
from dlbook.scratch.tensor import Tensor

Number = TypeVar("Number", float, Polynomial, Tensor, torch.Tensor)


def leaf(values: ArrayLike) -> torch.Tensor:
    """Copy values to the book's device, as a tensor that receives a gradient."""
    return torch.tensor(values, device=device(), dtype=precision(), requires_grad=True)


def chain_rule() -> None:
    """Compare the sum over three uses of u, and both engines, with a polynomial's derivative."""

    def uses(u: Number) -> list[Number]:
        return [u * u, 3 * u + 1, u * u * u]

    def loss(v: Sequence[Number]) -> Number:
        return v[0] * v[1] + v[2] * v[2]

    polynomials = uses(Polynomial([0, 1]))
    cases = []
    for u in (1.3, -0.7):
        ours, theirs, v = Tensor(u, requires_grad=True), leaf(u), leaf(uses(u))
        loss(uses(ours)).backward()
        loss(uses(theirs)).backward()
        loss(v.unbind()).backward()
        dv_du = [polynomial.deriv()(u) for polynomial in polynomials]
        inputs = dict(dloss_du=loss(polynomials).deriv()(u), dloss_dv=v.grad, dv_du=dv_du, m=3)
        cases.append(Case(inputs, implementations={"NumPy": ours.grad, "PyTorch": theirs.grad}))
    check(
        formulas.CHAIN_RULE,
        cases,
        kind="identity",
        reference="<<the derivative of a polynomial that was multiplied out || "
        "die Ableitung eines ausmultiplizierten Polynoms>>",
    )


def matmul_backward() -> None:
    """Compare the formula and our backward pass with PyTorch's, for both factors of a product."""
    rng, cases = generator(0), []
    for rows, inner, columns in [(2, 3, 4), (3, 3, 3)]:
        W, X = rng.normal(size=(rows, inner)), rng.normal(size=(inner, columns))
        dloss_dZ = rng.normal(size=(rows, columns))
        our_W, our_X = Tensor(W, requires_grad=True), Tensor(X, requires_grad=True)
        their_W, their_X = leaf(W), leaf(X)
        (our_W @ our_X).backward(dloss_dZ)
        (their_W @ their_X).backward(leaf(dloss_dZ))
        expected, ours = (their_W.grad, their_X.grad), (our_W.grad, our_X.grad)
        inputs = dict(W=W, X=X, dloss_dZ=dloss_dZ)
        cases.append(Case(inputs, expected, implementations={"NumPy": ours}))
    reference = "<<PyTorch's autograd || Autograd von PyTorch>>"
    check(formulas.MATMUL_BACKWARD, cases, reference=reference)


def central_difference() -> None:
    """Compare the quotient of exp with its exact derivative, within Taylor's remainder."""
    cases = []
    for x in (-0.8, 1.3):
        for step in (0.3, 0.1, 0.01):
            inputs = dict(f=np.exp, x=x, eps=step)
            remainder = np.exp(x + step) * step**2 / 6
            ours = gradcheck.central_difference(np.exp, x, step)
            cases.append(Case(inputs, np.exp(x), bound=remainder, implementations={"NumPy": ours}))
    check(
        formulas.CENTRAL_DIFFERENCE,
        cases,
        kind="approximation",
        reference="<<the exact derivative of exp, within Taylor's remainder || "
        "die exakte Ableitung von exp, im Rahmen des Taylor-Restglieds>>",
    )
