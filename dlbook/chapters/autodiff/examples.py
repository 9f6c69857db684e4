"""Two graphs that the page follows by hand, and the numbers of the exercises."""

from collections.abc import Sequence

import numpy as np

from dlbook.chapters.autodiff import figures
from dlbook.chapters.autodiff.results import FLOAT_TYPES, roundoff
from dlbook.figures.diagram import Point
from dlbook.notebook import Slider, explorer, figure, insert
from dlbook.scratch import functional as F
from dlbook.scratch import gradcheck, graph
from dlbook.scratch.forward_mode import Dual
from dlbook.scratch.tensor import Tensor


def label(layout: Sequence[tuple[Tensor, str, Point]]) -> dict[str, Point]:
    """Give each tensor its name in a diagram, and return the place of each name."""
    for tensor, name, _ in layout:
        tensor.name = name
    return {name: place for _, name, place in layout}


def backward_pass(
    W: Tensor, x: Tensor, b: Tensor, u: Tensor, z: Tensor, y: Tensor, loss: Tensor
) -> None:
    """Step backward through the graph of the page's layer."""
    layout = [
        (W, r"$\boldsymbol{W}$", (0, 1)),
        (x, r"$\boldsymbol{x}$", (0, 0)),
        (u, r"$\boldsymbol{u} = \boldsymbol{W}\boldsymbol{x}$", (1, 1)),
        (b, r"$\boldsymbol{b}$", (1, 0)),
        (z, r"$\boldsymbol{z} = \boldsymbol{u} + \boldsymbol{b}$", (2, 0.5)),
        (y, r"$\boldsymbol{y} = \tanh\,\boldsymbol{z}$", (3, 0.5)),
        (loss, r"$\mathcal{L} = y_1 + y_2$", (4, 0.5)),
    ]
    places = label(layout)
    nodes, steps = graph.trace(loss), graph.backward_steps(loss)
    slider = Slider("<<backward step || Rückwärtsschritt>>", range(len(steps) + 1), len(steps))
    explorer("pass", *figures.backward_pass(nodes, steps, places), slider)
    gradient = {node.name: node.gradient for node in nodes}
    insert(y=y.data, dz=gradient[z.name], dW=gradient[W.name], dx=gradient[x.name])


def reuse(point: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
    """Return the gradient of (ab + a) ab, by summing shares and by central differences."""
    a, b = (Tensor(float(value), requires_grad=True) for value in point)
    h = a * b
    s = h + a
    loss = s * h
    layout = [
        (a, "$a$", (0, 1)),
        (b, "$b$", (0, 0)),
        (h, "$h = ab$", (1, 0)),
        (s, "$s = h + a$", (2, 1)),
        (loss, r"$\mathcal{L} = sh$", (3, 0)),
    ]
    places = label(layout)
    nodes = graph.trace(loss)
    figure("reuse", figures.finished_graph(nodes, places))
    gradient = {node.name: np.asarray(node.gradient) for node in nodes}
    da, db, dh = gradient[a.name], gradient[b.name], gradient[h.name]
    insert(a=a.data, b=b.data, h=h.data, s=s.data, dh=dh, da=da, db=db, through_h=dh * b.data)
    numeric = gradcheck.central_difference(lambda v: (v[0] * v[1] + v[0]) * v[0] * v[1], point)
    return np.array([da, db]), numeric


def tangents() -> None:
    """The graph of :func:`reuse` in forward mode: the derivatives of h, s and the loss by a."""
    a = Dual(3.0, tangent=1.0)
    h = a * 2.0
    s = h + a
    insert(tangents=[h.tangent, s.tangent, (s * h).tangent])


def accumulation_exercise() -> None:
    """The gradient after each of three backward passes, if nobody resets it."""
    w, piled = Tensor(3.0, requires_grad=True), []
    for _ in range(3):
        (w * w).backward()
        piled.append(np.array(w.grad))
    insert(w=w.data, piled=piled)


def kink_exercise() -> None:
    """What autodiff finds at 0 for the identity, written with two ReLUs."""
    x = Tensor(0.0, requires_grad=True)
    (F.relu(x) - F.relu(-x)).backward()
    insert(kink=x.grad)


def step_size_exercise() -> None:
    """The step that minimizes ε²/6 + r/ε, for each floating-point type."""
    insert(optimum={name: (3 * roundoff(name)) ** (1 / 3) for name in FLOAT_TYPES})
