"""What only a CUDA device can show: graphs, mixed precision, and when the host waits."""

import warnings

import numpy as np
import pytest
import torch

from dlbook.data.embedded import mnist5k
from dlbook.pytorch.acceleration import GraphedStep, accelerate, fused_adamw
from dlbook.pytorch.augmentation import Augment
from dlbook.pytorch.devices import seeded
from dlbook.pytorch.models import lenet5_bn, mlp
from dlbook.pytorch.schedules import one_cycle
from dlbook.pytorch.training import fit

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
DATA = mnist5k().take(slice(64))
AUGMENT = Augment(shift=2, rotate=10, scale=0.1)


@pytest.mark.parametrize("batchnorm", [False, True])
def test_a_graph_trains_as_ordinary_steps_do(batchnorm):
    runs = {}
    for graphed in (True, False):
        with seeded(0):
            model = mlp([784, 32, 10], torch.nn.Tanh, batchnorm=batchnorm).cuda()
        optimizer = (
            fused_adamw(model, 0.01) if graphed else torch.optim.Adam(model.parameters(), 0.01)
        )
        assert isinstance(accelerate(print, optimizer), GraphedStep) == graphed
        settings = dict(epochs=4, batch_size=16, schedule=one_cycle, validation=DATA, clip=1)
        history = fit(model, DATA, optimizer, seed=0, **settings)
        runs[graphed] = history.step_loss + history.validation_loss
    np.testing.assert_allclose(runs[True], runs[False], rtol=1e-3)


@pytest.mark.parametrize(("dropout", "augment"), [(0.5, None), (0, AUGMENT), (0, None)])
def test_each_replay_draws_new_random_numbers(dropout, augment):
    def losses(seed):  # weights and images stay the same, so only chance can move the loss
        with seeded(0):
            model = torch.nn.Sequential(torch.nn.Dropout(dropout), mlp([784, 10])).cuda()
        copies, optimizer = DATA.take([0] * 16), fused_adamw(model, 0.0)
        return fit(model, copies, optimizer, seed=seed, steps=10, augment=augment).step_loss

    assert losses(1) == losses(1)
    assert len({*losses(1), *losses(2)}) == (20 if dropout or augment else 1)


@pytest.mark.parametrize("mixed", [True, False])
def test_mixed_precision_narrows_the_products_and_not_the_weights(mixed):
    model, formats = lenet5_bn().cuda(), set()
    model.register_forward_hook(lambda _, inputs, output: formats.add(output.dtype))
    history = fit(model, DATA, fused_adamw(model, 0.01), seed=0, steps=20, mixed_precision=mixed)
    native = torch.cuda.is_bf16_supported(including_emulation=False)
    assert formats == {torch.bfloat16 if mixed and native else torch.float32}
    assert {weight.dtype for weight in model.parameters()} == {torch.float32}
    assert history.step_loss[-1] < history.step_loss[GraphedStep.WARMUP] / 2  # replays learn


def test_a_seed_repeats_a_run_in_float32():
    def losses():
        with seeded(0):
            model = lenet5_bn().cuda()
        return fit(model, mnist5k(), fused_adamw(model, 0.01), seed=0, steps=50).step_loss

    assert losses() == losses()
    assert not torch.backends.cudnn.deterministic


def test_more_steps_make_the_host_wait_no_more_often():
    def waits(batch_size):
        model = lenet5_bn().cuda()
        settings = dict(seed=0, epochs=1, augment=AUGMENT, clip=1, schedule=one_cycle)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                fit(model, DATA, fused_adamw(model, 0.01), batch_size=batch_size, **settings)
            finally:
                torch.cuda.set_sync_debug_mode("default")
        return sum("called a synchronizing" in str(warning.message) for warning in caught)

    assert waits(2) == waits(8) > 0
