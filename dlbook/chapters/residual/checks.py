"""The residual block, its gradient and its variance, compared with real networks."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from dlbook.chapters.residual import formulas
from dlbook.experiments.residual import skip_variances
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.pytorch.networks.residual import Block
from dlbook.scratch import nn as ours
from dlbook.scratch.tensor import Tensor

DEPTH, WIDTH, HIDDEN = 3, 6, 9


class Network(NamedTuple):
    """Blocks with the branch W ReLU(V x) in both libraries, and inputs (DEPTH + 1, 8, WIDTH)."""

    weights: list[tuple[np.ndarray, np.ndarray]]
    numpy_blocks: list[ours.Residual]
    torch_blocks: list[Block]
    x: np.ndarray


@cache
def random_network() -> Network:
    """Draw the weights (V, W) of each block, and give them to both libraries."""
    rng = generator(1)
    inner = rng.normal(size=(DEPTH, HIDDEN, WIDTH))
    outer = rng.normal(size=(DEPTH, WIDTH, HIDDEN)) / 3
    weights = list(zip(inner, outer, strict=True))
    numpy_blocks, torch_blocks = [], []
    for V, W in weights:
        numpy_branch = ours.Sequential(
            ours.Linear(WIDTH, HIDDEN, bias=False, rng=rng),
            ours.ReLU(),
            ours.Linear(HIDDEN, WIDTH, bias=False, rng=rng),
        ).double()
        numpy_branch.load_state_dict({"0.weight": V, "2.weight": W})
        numpy_blocks.append(ours.Residual(numpy_branch))
        torch_branch = nn.Sequential(
            nn.Linear(WIDTH, HIDDEN, bias=False), nn.ReLU(), nn.Linear(HIDDEN, WIDTH, bias=False)
        ).to(device(), precision())
        torch_branch.load_state_dict({"0.weight": torch.tensor(V), "2.weight": torch.tensor(W)})
        torch_blocks.append(Block(torch_branch, nn.Identity()))
    return Network(weights, numpy_blocks, torch_blocks, rng.normal(size=(DEPTH + 1, 8, WIDTH)))


def relu(z: np.ndarray) -> np.ndarray:
    return np.maximum(z, 0)


def residual_block() -> None:
    """Compare the formula and both libraries' blocks with a wider network without skips."""
    weights, numpy_blocks, torch_blocks, x = random_network()
    eye = np.eye(WIDTH)

    def branch(V: np.ndarray, W: np.ndarray, x: np.ndarray) -> np.ndarray:
        return W @ relu(V @ x)

    wide, numpy_sums, torch_outputs = [], [], []
    for block, (V, W) in enumerate(weights):
        # The extra units carry the input along, as ReLU(x) - ReLU(-x).
        hidden = relu(x[block] @ np.vstack([V, eye, -eye]).T)
        wide.append((hidden @ np.hstack([W, eye, -eye]).T).T)
        numpy_sums.append(numpy_blocks[block](x[block]).data.T)
        batch = torch.tensor(x[block], device=device(), dtype=precision())
        torch_outputs.append(torch_blocks[block](batch).T)

    inputs = dict(x=x.mT, F=[partial(branch, V, W) for V, W in weights])  # examples as columns
    blocks = dict(l=range(1, DEPTH + 1))
    with_relu = Case(
        inputs | dict(phi=relu),
        [relu(z) for z in wide],
        over=blocks,
        implementations={
            "NumPy": [ours.ReLU()(z).data for z in numpy_sums],
            "PyTorch": torch.stack(torch_outputs),
        },
    )
    without_relu = Case(
        inputs | dict(phi=lambda z: z), wide, over=blocks, implementations={"NumPy": numpy_sums}
    )
    check(
        formulas.RESIDUAL_BLOCK,
        [with_relu, without_relu],
        reference="<<a wider plain network that carries its input along || "
        "ein breiteres schlichtes Netz, das seine Eingabe mitführt>>",
    )


def residual_gradient() -> None:
    """Compare the product of Jacobians and our autograd with PyTorch's, through three blocks."""
    network, cases = random_network(), []
    for example in network.x[0]:  # several, because one input can switch off all units of a branch
        path = [torch.tensor(example, device=device(), dtype=precision(), requires_grad=True)]
        jacobians = []
        for block in network.torch_blocks:
            jacobians.append(torch.autograd.functional.jacobian(block.branch, path[-1]))
            path.append(path[-1] + block.branch(path[-1]))
        gradients = torch.autograd.grad((path[-1] ** 2).sum(), path)

        source = Tensor(example, requires_grad=True)
        (ours.Sequential(*network.numpy_blocks)(source) ** 2).sum().backward()

        inputs = dict(I=np.eye(WIDTH), J=jacobians, L=DEPTH, dloss_dx=list(gradients))
        cases.append(Case(inputs, gradients[0], implementations={"NumPy": source.grad}))
    check(
        formulas.RESIDUAL_GRADIENT,
        cases,
        reference="<<PyTorch's autograd through three blocks || "
        "PyTorchs Autograd durch drei Blöcke>>",
    )


def residual_variance(rng: np.random.Generator) -> None:
    """Compare the formula with the mean square of the outputs of 1,000 random networks."""
    outcomes, cases = [-1.5, 1.5], []
    for c, depth in [(0.4, 3), (1.5, 2)]:
        squares = skip_variances(rng.choice(outcomes, (1000, 1, 24)), depth, c, rng)
        cases.append(Case(dict(x={0: outcomes}, c=c, L=depth), samples=squares[:, -1]))
    check(
        formulas.RESIDUAL_VARIANCE,
        cases,
        kind="expectation",
        reference="<<simulation of random residual networks || "
        "Simulation zufälliger Residualnetze>>",
    )
