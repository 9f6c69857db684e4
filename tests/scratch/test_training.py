import gc
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import torch

from dlbook.pytorch import history as torch_history
from dlbook.scratch import functional as F
from dlbook.scratch import nn, optim, training
from dlbook.scratch.early_stopping import EarlyStopping
from dlbook.scratch.tensor import Tensor


@pytest.mark.parametrize(
    ("count", "batch_size", "sizes"),
    [(8, 4, [4, 4]), (10, 4, [4, 4, 2]), (9, 4, [4, 5]), (3, 1, [1, 1, 1]), (1, 4, [1])],
)
def test_minibatches_hold_each_example_once_with_its_label(count, batch_size, sizes):
    x = np.arange(count)
    batches = list(training.minibatches(x, -x, batch_size=batch_size, rng=np.random.default_rng(0)))
    assert [len(inputs) for inputs, _ in batches] == sizes
    inputs, labels = np.concatenate(batches, axis=1)
    assert sorted(inputs) == list(x)
    assert list(labels) == list(-inputs)
    assert count < 8 or list(inputs) != list(x)


def test_fit_learns_xor_and_follows_the_schedule():
    rng, steps = np.random.default_rng(0), []
    x = rng.normal(size=(200, 2))
    data = x, (x[:, 0] * x[:, 1] > 0).astype(int)
    model = nn.Sequential(nn.Linear(2, 16, rng=rng), nn.ReLU(), nn.Linear(16, 2, rng=rng))

    def schedule(t):
        steps.append(t)
        return 0.05

    optimizer = optim.Adam(model.parameters(), lr=0)
    history = training.fit(
        model,
        F.cross_entropy,
        optimizer,
        data,
        epochs=20,
        rng=rng,
        batch_size=80,
        schedule=schedule,
    )
    assert steps == list(range(1, 61))
    assert training.accuracy(model, data) > 0.95
    first_epoch = np.average(history.step_loss[:3], weights=[80, 80, 40])
    assert history.train_loss[0] == pytest.approx(first_epoch)


def test_fit_stops_early_and_restores_weights_and_buffers():
    rng = np.random.default_rng(0)
    model = nn.Sequential(nn.Linear(20, 30, rng=rng), nn.BatchNorm1d(30), nn.Linear(30, 2, rng=rng))
    noise, validation = ((rng.normal(size=(n, 20)), rng.integers(2, size=n)) for n in (30, 200))
    optimizer, stopping = optim.Adam(model.parameters(), 0.01), EarlyStopping(patience=4)
    history = training.fit(
        model,
        F.cross_entropy,
        optimizer,
        noise,
        epochs=99,
        rng=rng,
        validation=validation,
        stopping=stopping,
    )
    assert len(history.validation_loss) == stopping.best_epoch + 4 < 99
    assert training.evaluate(model, F.cross_entropy, validation) == min(history.validation_loss)
    assert model.training


def test_early_stopping_keeps_the_best_of_a_pytorch_model_through_small_gains_and_nan():
    model, stopping, stops = torch.nn.BatchNorm1d(1), EarlyStopping(3, min_delta=0.1), []
    for epoch, loss in enumerate([1.0, 0.95, np.nan, 0.97], 1):
        model.running_mean.fill_(epoch)
        stops.append(stopping.update(model, loss))
    stopping.restore(model)
    assert stops == [False, False, False, True]
    assert model.running_mean.item() == stopping.best_epoch == 2


def test_the_stopping_of_the_pytorch_loop_counts_the_callers_epochs():
    model = torch.nn.BatchNorm1d(1)
    stopping, stops = torch_history.EarlyStopping(model, patience=10), []
    for epoch, loss in {5: 0.9, 10: 0.5, 15: 0.6, 20: 0.5}.items():
        model.running_mean.fill_(epoch)
        stops.append(stopping.should_stop(epoch, loss))
    assert stops == [False, False, False, True]
    assert stopping.restore() == model.running_mean.item() == 10


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("part", ["training", "validation"])
@pytest.mark.parametrize("side", ["inputs", "targets"])
def test_fit_names_the_row_that_is_not_finite_before_it_trains(bad, part, side):
    rng = np.random.default_rng(0)
    data = {name: rng.normal(size=(2, 9, 3)) for name in ("training", "validation")}
    data[part][int(side == "targets"), 7, 2] = bad
    model = nn.Linear(3, 3, rng=rng)
    before, arguments = model.state_dict(), (model, F.mse_loss, optim.SGD(model.parameters()))
    with pytest.raises(ValueError, match=f"{part} {side} .* row 7 holds {bad}"):
        training.fit(*arguments, data["training"], epochs=1, rng=rng, validation=data["validation"])
    np.testing.assert_equal(model.state_dict(), before)


def test_memory_stays_flat_over_a_thousand_steps():
    rng = np.random.default_rng(0)
    model = nn.Sequential(nn.Conv2d(1, 2, 2, rng=rng), nn.BatchNorm2d(2), nn.GlobalAvgPool2d())
    optimizer, usage = optim.Adam(model.parameters()), []
    x, y = rng.normal(size=(16, 1, 8, 8)), rng.integers(2, size=16)
    arrays_only = [tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)]
    gc.disable()  # a cycle would otherwise be collected, late and unnoticed
    tracemalloc.start()
    try:
        for steps in 10, 1000:
            for _ in range(steps):
                training.train_step(model, F.cross_entropy, optimizer, x, y)
            size = sum(
                t.size for t in tracemalloc.take_snapshot().filter_traces(arrays_only).traces
            )
            usage.append((size, sum(type(item) is Tensor for item in gc.get_objects())))
    finally:
        tracemalloc.stop()
        gc.enable()
    assert usage[0] == usage[1] > (0, 0)


def test_the_library_needs_numpy_alone():
    code = """
import pkgutil, sys
before = set(sys.modules)
import dlbook.scratch
for module in pkgutil.walk_packages(dlbook.scratch.__path__, "dlbook.scratch."):
    __import__(module.name)
loaded = {name for name in set(sys.modules) - before if hasattr(sys.modules[name], "__file__")}
print(*{name.split(".")[0] for name in loaded} - sys.stdlib_module_names)
"""
    assert set(subprocess.check_output([sys.executable, "-c", code]).split()) == {
        b"dlbook",
        b"numpy",
    }
