"""The equations on stacked layers against real networks."""

from collections.abc import Mapping

import numpy as np

from dlbook.chapters.deep_networks import formulas
from dlbook.experiments.deep_networks import count_pieces
from dlbook.experiments.toolbox import dense_network
from dlbook.notebook import Case, check
from dlbook.pytorch.networks.dense import mlp
from dlbook.pytorch.summary import count_parameters
from dlbook.scratch import nn


def affine_composition(rng: np.random.Generator) -> None:
    """Compare both sides with the output of two layers that have no activation between them."""
    cases = []
    for widths in ([3, 4, 2], [3, 3, 3]):
        model = dense_network(widths, nn.Identity, rng)
        W1, b1, W2, b2 = (w.data for w in model.parameters())
        x = rng.normal(size=3)
        cases.append(Case(dict(W={1: W1, 2: W2}, b={1: b1, 2: b2}, x=x), model(x)))
    check(
        formulas.AFFINE_COMPOSITION,
        cases,
        kind="identity",
        reference="<<two dense layers, applied in turn || "
        "zwei nacheinander angewendete vollverbundene Schichten>>",
    )


def parameter_count(rng: np.random.Generator) -> None:
    """Compare the formula and the size of our networks with the size of PyTorch's."""
    cases = []
    for widths in ([3, 7], [2, 5, 1], [4, 9, 6, 3], [784, 256, 128, 10]):
        theirs = count_parameters(mlp(widths))
        ours = sum(w.numel() for w in dense_network(widths, nn.ReLU, rng).parameters())
        inputs = dict(n=widths, L=len(widths) - 1)
        cases.append(Case(inputs, theirs, implementations={"NumPy": ours}))
    reference = "<<the parameters of PyTorch models || die Parameter von PyTorch-Modellen>>"
    check(formulas.PARAMETER_COUNT, cases, kind="count", reference=reference)


def sawtooth_pieces(networks: Mapping[int, nn.Module]) -> None:
    """Compare the formula with the linear pieces counted on a sawtooth network of each depth."""
    counted = np.array([count_pieces(model) for model in networks.values()])
    check(
        formulas.SAWTOOTH_PIECES,
        Case({}, counted, over=dict(L=list(networks))),
        kind="count",
        reference="<<the kinks of real ReLU networks, counted || "
        "die gezählten Knicke echter ReLU-Netze>>",
    )
