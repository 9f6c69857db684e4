import copy
import pickle

import numpy as np
import pytest
import torch

from dlbook.scratch import nn, optim
from dlbook.scratch.tensor import Tensor
from tests.scratch.oracle import assert_close


class TorchResidual(torch.nn.Module):
    def __init__(self, branch, shortcut):
        super().__init__()
        self.branch, self.shortcut = branch, shortcut

    def forward(self, x):
        return self.shortcut(x) + self.branch(x)


def torch_block(channels, filters, stride):
    n = torch.nn
    first = n.Conv2d(channels, filters, 3, stride, 1, bias=False), n.BatchNorm2d(filters)
    second = n.Conv2d(filters, filters, 3, 1, 1, bias=False), n.BatchNorm2d(filters)
    projection = n.Conv2d(channels, filters, 1, stride, bias=False), n.BatchNorm2d(filters)
    shortcut = n.Identity() if stride == 1 else n.Sequential(*projection)
    return n.Sequential(TorchResidual(n.Sequential(*first, n.ReLU(), *second), shortcut), n.ReLU())


def network(n, block, **rng):
    return n.Sequential(
        n.Conv2d(2, 4, (3, 2), 1, (2, 1), 2, 2, **rng),
        n.LeakyReLU(0.2),
        n.MaxPool2d(3, 1, 1),
        block(4, 4, 1, **rng),
        block(4, 6, 2, **rng),
        n.AvgPool2d(2),
        n.Flatten(),
        n.Linear(24, 7, **rng),
        n.BatchNorm1d(7, 0.1, 0.3),
        n.GELU(),
        n.LayerNorm(7),
        n.Tanh(),
        n.Linear(7, 5, False, **rng),
        n.Sigmoid(),
        n.Softmax(1),
        n.LogSoftmax(1),
    ).double()


@pytest.fixture
def ours():
    return network(nn, nn.residual_block, rng=np.random.default_rng(0))


def test_a_network_of_all_layers_trains_like_its_twin(ours):
    theirs, rng = network(torch.nn, torch_block), np.random.default_rng(1)
    theirs.load_state_dict({k: torch.from_numpy(v) for k, v in ours.state_dict().items()})
    assert [name for name, _ in ours.named_parameters()] == list(dict(theirs.named_parameters()))
    sides = [
        (model, n.CrossEntropyLoss(label_smoothing=0.1), o.SGD(model.parameters(), 0.5, 0.9), wrap)
        for model, n, o, wrap in [
            (ours, nn, optim, np.array),
            (theirs, torch.nn, torch.optim, torch.tensor),
        ]
    ]
    for _ in range(5):
        x, y = rng.normal(size=(6, 2, 8, 9)), rng.integers(5, size=6)
        for model, loss, optimizer, wrap in sides:
            optimizer.zero_grad()
            loss(model(wrap(x)), wrap(y)).backward()
            optimizer.step()
    assert list(ours.state_dict()) == list(theirs.state_dict())
    for name, array in ours.state_dict().items():
        assert_close(array, theirs.state_dict()[name])
    fresh = network(nn, nn.residual_block, rng=rng)
    fresh.load_state_dict(theirs.state_dict())
    assert_close(fresh.eval()(x).data, theirs.eval()(torch.tensor(x)))


def test_loading_is_all_or_nothing(ours):
    before = ours.state_dict()
    changed = {name: array + 1 for name, array in before.items()}
    for bad, cause in [
        (changed | {"12.weight": np.ones(3)}, "12.weight"),
        (changed | {"extra": np.ones(3)}, "extra"),
        ({name: changed[name] for name in list(changed)[1:]}, "0.weight"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ours.load_state_dict(bad)
        np.testing.assert_equal(ours.state_dict(), before)


def test_state_is_copied_in_both_directions():
    layer = nn.BatchNorm1d(1)
    state = layer.state_dict()
    for _ in range(2):
        layer([[1.0], [3.0]])
        assert state["running_mean"] == state["num_batches_tracked"] == 0
        layer.load_state_dict(state)


def test_models_can_be_copied_and_pickled(ours):
    x = np.random.default_rng(0).normal(size=(2, 2, 8, 9))
    for twin in copy.deepcopy(ours), pickle.loads(pickle.dumps(ours)):
        assert_close(twin(x).data, ours(x).data)
        assert not set(twin.parameters()) & set(ours.parameters())


def test_a_pickle_of_version_0_1_loads_and_trains():
    w = nn.Parameter.__new__(nn.Parameter)
    w.__setstate__(dict(data=np.array([2.0]), grad=np.array([4.0]), requires_grad=True, name=""))
    optim.SGD([w], lr=0.25).step()
    assert w.item() == 1


def test_layers_in_lists_are_found_and_switched():
    class Net(nn.Module):
        def __init__(self, rng):
            self.layers = [nn.Linear(2, 2, rng=rng), nn.Dropout(rng=rng)]
            self.blocks = {"deep": [(nn.BatchNorm1d(2), nn.ReLU())]}

    model = Net(np.random.default_rng(0)).eval()
    assert [name for name, _ in model.named_parameters()] == [
        "layers.0.weight",
        "layers.0.bias",
        "blocks.deep.0.0.weight",
        "blocks.deep.0.0.bias",
    ]
    assert not model.layers[1].training
    assert model.train().blocks["deep"][0][0].training


def test_sequential_slices_share_their_layers(ours):
    assert list(ours[1:3]) == [ours[1], ours[2]]
    assert ours[-1] is ours[len(ours) - 1]
    assert "7=Linear(in_features=24, out_features=7" in repr(ours)


def test_dropout_draws_a_new_mask_each_time():
    layer, x = nn.Dropout(rng=np.random.default_rng(0)), np.ones(100)
    assert (layer(x) != layer(x)).any()


def test_default_weights_have_pytorchs_variance():
    rng = np.random.default_rng(0)
    for layer, fan_in in (nn.Linear(400, 100, rng=rng), 400), (nn.Conv2d(20, 80, 5, rng=rng), 500):
        assert layer.weight.dtype == layer.bias.dtype == np.float32
        assert layer.weight.data.var() == pytest.approx(1 / (3 * fan_in), rel=0.03)
        assert 0.8 < np.abs(layer.bias.data).max() * fan_in**0.5 <= 1


def test_a_state_may_hold_a_tensor_that_is_no_buffer():
    layer = nn.Linear(1, 1, bias=False)
    layer.scale = Tensor(1.0)
    assert list(layer.state_dict()) == ["weight"]
    layer.load_state_dict({"weight": [[2.0]], "scale": 3.0})
    assert (layer.weight.item(), layer.scale.item()) == (2, 3)
