"""Signals through thirty random layers, and gradient descent at a cliff."""

from typing import NamedTuple

import numpy as np

from dlbook.chapters.exploding_vanishing import figures
from dlbook.experiments.exploding_vanishing import cliff_loss, descend_cliff
from dlbook.experiments.signals import Activation, identity, second_moments, slope
from dlbook.notebook import figure, insert, seed
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor

DEPTH, WIDTH, SCALES = 30, 64, (0.5, 1, 2, 4)


class Signals(NamedTuple):
    """The sizes of pre-activations and of error signals, each (scales, seeds, layers)."""

    z: np.ndarray
    delta: np.ndarray


def signals(phi: Activation) -> Signals:
    """Measure five untrained networks at each scale of the weights."""
    variances = [scale**2 / WIDTH for scale in SCALES]
    seeds = [seed(run) for run in range(5)]
    return Signals(*np.sqrt(second_moments(phi, variances, depth=DEPTH, width=WIDTH, seeds=seeds)))


def three_networks() -> tuple[Signals, Signals, Signals]:
    """Return the signals of linear, tanh and sigmoid networks."""
    linear, tanh, sigmoid = signals(identity), signals(F.tanh), signals(F.sigmoid)
    insert(arriving=np.median(sigmoid.delta[SCALES.index(1), :, 0]))
    return linear, tanh, sigmoid


def through_depth(linear: Signals, tanh: Signals, sigmoid: Signals) -> np.ndarray:
    """Show the signals. Returns linear ones over their prediction (2, scales, seeds, layers)."""
    scales, layers = np.array(SCALES)[:, None], np.arange(1, DEPTH + 1)
    predicted = np.array([scales**layers, scales ** (DEPTH - layers)])
    networks = {"linear": linear, "tanh": tanh, "<<sigmoid || Sigmoid>>": sigmoid}
    sizes = {title: np.array(network) for title, network in networks.items()}
    figure("depth", figures.through_depth(sizes, SCALES, predicted))
    insert(tanh_growth=np.median(tanh.delta[SCALES.index(4), :, 0]))
    return sizes["linear"] / predicted[:, :, None]


def cliff() -> tuple[np.ndarray, np.ndarray]:
    """Return the weight's path from the cliff's wall, without and with clipping."""
    depth = 10
    plain, clipped = (
        descend_cliff(1.13, depth=depth, lr=0.005, steps=30, max_norm=c) for c in (None, 4)
    )
    paths = {
        "<<without clipping || ohne Clipping>>": plain,
        "<<clipped at || mit Clipping bei>> $c = 4$": clipped,
    }
    figure("cliff", figures.cliff(lambda w: cliff_loss(Tensor(w), depth).data, paths))
    insert(thrown=plain[1], cliff_slopes=abs(slope(lambda w: cliff_loss(w, depth), plain[:2])))
    return plain, clipped
