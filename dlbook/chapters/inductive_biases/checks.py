"""The checks of a recurrent, a graph and an attention layer."""

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention

from dlbook.chapters.inductive_biases import formulas
from dlbook.experiments import inductive_biases as layers
from dlbook.notebook import Case, check, device, independent, precision


def rnn_step(
    x: np.ndarray, U: np.ndarray, W: np.ndarray, b: np.ndarray, theirs: np.ndarray
) -> None:
    """Compare each state with ``theirs`` (6, 3), which PyTorch's nn.RNN computes from x (6, 2)."""
    start = np.zeros(3)
    states = dict(enumerate([start, *theirs]))
    inputs = dict(enumerate([x[-1], *x]))  # step 0 is for the mutants, which look one step back
    ours = np.array([h.data for h in layers.rnn(x, start, U, W, b)])
    case = Case(
        dict(h=states, x=inputs, U=U, W=W, b=b),
        theirs,
        over=dict(t=range(1, 7)),
        implementations={"NumPy": ours},
    )
    check(formulas.RNN_STEP, case, reference="<<PyTorch's nn.RNN || nn.RNN von PyTorch>>")


def graph_convolution(
    X: np.ndarray, A: np.ndarray, W: np.ndarray, messages: torch.Tensor, target: torch.Tensor
) -> None:
    """Compare each node's output with the ``messages`` (links, 4) whose ``target`` it is."""
    summed = messages.new_zeros(6, 4).index_add(0, target, messages)
    degree = target.bincount().to(precision())
    graph = dict(A_tilde=A + np.eye(6), d=degree, x=X, N=6, phi=lambda z: np.maximum(z, 0))
    cases = [
        Case(
            dict(graph, W=sign * W),
            (sign * summed).relu(),
            over=dict(i=range(1, 7)),
            implementations={"NumPy": layers.graph_convolution(X, A, sign * W)},
        )
        for sign in (1, -1)  # so that each sum gets past the ReLU once
    ]
    undirected = "<<The edges have no direction. || Die Kanten sind ungerichtet.>>"
    check(
        formulas.GRAPH_CONVOLUTION,
        cases,
        reference="<<messages along a list of edges, in PyTorch || "
        "Nachrichten entlang einer Kantenliste, in PyTorch>>",
        exempt={"A_tilde[i, j] -> A_tilde[j, i]": undirected},
    )


def attention(rng: np.random.Generator) -> None:
    """Compare attention with PyTorch's, on matrices of unequal shapes and on square ones."""
    cases = []
    for shapes in [(2, 3), (5, 3), (5, 4)], [(3, 3)] * 3:
        Q, K, V = (rng.normal(size=shape) for shape in shapes)
        q, k, v = (torch.tensor(M[None], device=device(), dtype=precision()) for M in (Q, K, V))
        ours, theirs = layers.attention(Q, K, V), scaled_dot_product_attention(q, k, v)
        cases.append(Case(dict(Q=Q, K=K, V=V, d=3), theirs, implementations={"NumPy": ours}))
    check(
        formulas.ATTENTION,
        cases,
        reference="<<PyTorch's scaled_dot_product_attention || "
        "scaled_dot_product_attention von PyTorch>>",
    )


def attention_variance() -> None:
    """Compare d with a score's variance over all outcomes of entries with mean 0, variance 1."""
    cases = []
    for d in 2, 3:
        outcomes = independent(q=[[-1, 1]] * d, k=[[-2, 0.5, 0.5, 0.5, 0.5]] * d)
        scores = np.sum(outcomes["q"] * outcomes["k"], axis=0)
        cases.append(Case(dict(d=d), scores.var()))
    check(
        formulas.ATTENTION_VARIANCE,
        cases,
        kind="expectation",
        reference="<<all outcomes of discrete entries, enumerated || "
        "alle Ausgänge diskreter Einträge, aufgezählt>>",
    )
