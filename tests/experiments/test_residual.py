"""A plain network can be made deeper without changing what it computes."""

import pytest
import torch

from dlbook.experiments.residual import deepened
from dlbook.pytorch.devices import seeded
from dlbook.pytorch.networks.residual import small_resnet


@pytest.mark.parametrize("depth", [8, 20])
def test_a_deepened_network_computes_the_same(depth):
    with seeded(0):
        shallow, x = small_resnet(depth, residual=False).eval(), torch.randn(3, 1, 8, 8)
    deep = small_resnet(depth + 12, residual=False).eval()
    deep.load_state_dict(deepened(shallow, extra=2).state_dict())
    torch.testing.assert_close(deep(x), shallow(x))
