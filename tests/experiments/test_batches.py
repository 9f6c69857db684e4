"""Axes before the last two are a batch. In a cube, no mismatch of shapes reveals a mix-up."""

import numpy as np
import pytest
import torch

from dlbook.experiments.deep_networks import spiral_features
from dlbook.experiments.inductive_biases import attention, graph_convolution
from dlbook.experiments.shrinkage import squared_error
from dlbook.experiments.signals import forward
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor


@pytest.mark.parametrize(
    "shapes",
    [[(3, 3, 3)] * 3, [(2, 4, 5, 3), (2, 4, 6, 3), (2, 4, 6, 7)], [(2, 3), (5, 3), (5, 4)]],
)
def test_attention_and_its_gradients_equal_pytorchs(shapes):
    rng = np.random.default_rng(0)
    arrays = [rng.normal(size=shape) for shape in shapes]
    ours = [Tensor(array, requires_grad=True) for array in arrays]
    theirs = [torch.tensor(array, requires_grad=True) for array in arrays]
    expected = torch.nn.functional.scaled_dot_product_attention(*theirs)
    np.testing.assert_allclose(attention(*arrays).data, expected.detach())
    attention(*ours).sum().backward()
    expected.sum().backward()
    for mine, reference in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(mine.grad, reference.grad)


@pytest.mark.parametrize(
    "function",
    [
        lambda X, A, W: graph_convolution(X, abs(A), W).data,
        lambda x, first, second: forward([first, second], x, F.tanh)[-1],
        lambda x, y, _: squared_error(x, y[..., 0], [1.0, 2.0]),
        lambda x, *_: spiral_features(x),
    ],
)
def test_a_batch_gives_what_its_members_give(function):
    arrays = np.random.default_rng(0).normal(size=(3, 2, 2, 2))
    one_by_one = [function(*member) for member in zip(*arrays, strict=True)]
    np.testing.assert_allclose(function(*arrays), one_by_one)
