"""Nothing lands on the wrong device, and the loop does not wait for the device at each step."""

import pytest
import torch
from torch.overrides import TorchFunctionMode

from dlbook.data.embedded import mnist5k
from dlbook.experiments.recipes import RECIPES
from dlbook.pytorch.acceleration import fused_adamw, set_rates
from dlbook.pytorch.augmentation import Augment
from dlbook.pytorch.devices import present_devices, require_device, seeded
from dlbook.pytorch.models import lenet5_bn, mlp
from dlbook.pytorch.optim import RuleOptimizer
from dlbook.pytorch.schedules import one_cycle
from dlbook.pytorch.training import fit
from dlbook.pytorch.weights import save_weights
from dlbook.scratch import rules

DATA = mnist5k().take(slice(64))
AUGMENT = Augment(shift=2, rotate=10, scale=0.1, flip=True)


class Watch(TorchFunctionMode):
    """Note the device of each tensor that is made, and count reads of a tensor's values."""

    def __init__(self):
        super().__init__()
        self.devices, self.reads = set(), 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        self.reads += function.__name__ in {"item", "tolist", "cpu", "__float__", "__bool__"}
        if isinstance(result, torch.Tensor):
            self.devices.add(result.device.type)
        return result


@pytest.mark.parametrize("name", ["gpu", "", "cuda:99", "cpu:x", "meta", "cuda", "mps"])
def test_an_absent_device_is_an_error(name):
    if name in present_devices():
        assert require_device(name).type == name
    else:
        with pytest.raises(ValueError, match="not available; this machine has: cpu"):
            require_device(name)


@pytest.mark.parametrize("name", RECIPES)
def test_a_step_on_the_meta_device_makes_no_tensor_elsewhere(name):
    model, x = RECIPES[name].build().to("meta"), torch.empty(4, 1, 28, 28, device="meta")
    optimizer = RuleOptimizer(model.parameters(), rules.adam, 0.1)
    with Watch() as watch:
        model(AUGMENT(x)).sum().backward()
        optimizer.step()
    assert watch.devices == {"meta"}


def test_the_loop_never_relies_on_the_default_device(device):
    def losses(default):
        with seeded(0):
            model = mlp([784, 8, 10], batchnorm=True).to(device)
        optimizer = fused_adamw(model, 0.01)
        settings = dict(seed=0, epochs=2, augment=AUGMENT, validation=DATA, patience=1, clip=1)
        with torch.device(default):
            return fit(model, DATA, optimizer, **settings).validation_loss

    assert losses("meta") == pytest.approx(losses("cpu"), rel=1e-4)


def test_more_steps_need_no_more_reads_from_the_device(device):
    def reads(batch_size):
        model = lenet5_bn().to(device)
        optimizer = fused_adamw(model, 0.01)
        settings = dict(seed=0, epochs=1, augment=AUGMENT, validation=DATA, clip=1)
        with Watch() as watch:
            fit(model, DATA, optimizer, batch_size=batch_size, schedule=one_cycle, **settings)
        return watch.reads

    assert reads(4) == reads(16) > 0


def test_a_rate_that_is_a_tensor_is_changed_in_place():
    rate = torch.tensor(0.5)
    set_rates(torch.optim.AdamW(mlp([1, 1]).parameters(), rate), [0.5], factor=0.5)
    assert rate == 0.25


def test_saved_weights_load_on_the_cpu(device, tmp_path):
    model = lenet5_bn().to(device)
    save_weights(model, tmp_path / "weights.pt")
    state = torch.load(tmp_path / "weights.pt", weights_only=True)
    torch.testing.assert_close(state, model.cpu().state_dict())


def test_a_failed_save_keeps_the_old_weights(tmp_path, monkeypatch):
    def full_disk(state, file):
        file.write(b"half")
        raise OSError("No space left on device")

    path = tmp_path / "weights.pt"
    path.write_bytes(b"old")
    monkeypatch.setattr(torch, "save", full_disk)
    with pytest.raises(OSError, match="No space"):
        save_weights(mlp([1, 1]), path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"
