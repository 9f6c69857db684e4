import math
from copy import deepcopy

import numpy as np
import pytest
import torch
from torch.nn import functional as F

from dlbook.data.dataset import corrupt_labels, split
from dlbook.data.embedded import digits
from dlbook.pytorch.augmentation import Augment
from dlbook.pytorch.devices import seeded
from dlbook.pytorch.evaluation import evaluate, place, predict
from dlbook.pytorch.models import mlp
from dlbook.pytorch.schedules import one_cycle
from dlbook.pytorch.training import fit, shuffled

TRAIN, VALIDATION, _ = split(digits(), [257, 200], np.random.default_rng(0))


def network(**settings):
    with seeded(0):
        return mlp([64, 64, 10], **settings)


def sgd(model, lr=0.1):
    return torch.optim.SGD(model.parameters(), lr, momentum=0.9)


def test_the_loop_equals_one_written_out(device):
    model, twin = network(), network()
    optimizer, reference = sgd(model), sgd(twin)
    history = fit(
        model,
        TRAIN,
        optimizer,
        seed=3,
        steps=7,
        batch_size=64,
        device=device,
        schedule=lambda t, total: t / total,
        clip=0.3,
        penalty=lambda net, inputs: 0.01 * net[1].weight.square().sum(),
        augment=lambda inputs: 2 * inputs,
    )
    x, y, losses = *map(torch.from_numpy, TRAIN), []
    for t, rows in enumerate(torch.cat(list(shuffled(257, 64, 7, seed=3))), start=1):
        reference.param_groups[0]["lr"] = 0.1 * t / 7
        reference.zero_grad()
        loss = F.cross_entropy(twin(2 * x[rows]), y[rows])
        (loss + 0.01 * twin[1].weight.square().sum()).backward()
        torch.nn.utils.clip_grad_norm_(twin.parameters(), 0.3)
        reference.step()
        losses.append(loss.item())
    torch.testing.assert_close(model.cpu().state_dict(), twin.state_dict())
    assert history.step_loss == pytest.approx(losses, rel=1e-5)
    assert history.train_loss == pytest.approx([np.mean(losses[:4]), np.mean(losses[4:])], 1e-5)
    assert history.learning_rate == pytest.approx(np.arange(1, 8) / 70)
    assert optimizer.param_groups[0]["lr"] == 0.1


def test_each_epoch_has_its_own_order_without_repeats():
    first, second = (epoch.flatten().tolist() for epoch in shuffled(12, 4, 6, seed=0))
    assert sorted(first) == sorted(second) == list(range(12))
    assert first != second


def test_the_seed_alone_decides_and_the_global_generator_is_untouched():
    def losses(seed):
        model = network(dropout=0.3, batchnorm=True)
        return fit(model, TRAIN, sgd(model), seed=seed, epochs=2, augment=Augment(1)).step_loss

    first = losses(0)
    torch.rand(1)
    state = torch.get_rng_state()
    assert first == losses(0) != losses(1)
    assert torch.equal(state, torch.get_rng_state())


def test_early_stopping_restores_the_best_weights_and_buffers(device):
    model, noisy = network(batchnorm=True), corrupt_labels(TRAIN, 0.4, np.random.default_rng(0))
    history = fit(
        model,
        noisy,
        sgd(model),
        seed=0,
        epochs=200,
        device=device,
        validation=VALIDATION,
        patience=4,
        measure=lambda net: deepcopy(net.state_dict()),
    )
    best = np.argmin(history.validation_loss)
    assert history.best_epoch == best + 1 == len(history.train_loss) - 4
    torch.testing.assert_close(model.state_dict(), history.measured[best])
    expected = history.validation_loss[best], history.validation_error[best]
    assert evaluate(model, VALIDATION) == pytest.approx(expected)


def test_regression_on_float64_arrays_finds_the_line(device):
    x = np.linspace(-1, 1, 20)[:, None]
    model, data = mlp([1, 1]), (x, 3 * x - 1)
    fit(model, data, sgd(model), seed=0, epochs=200, device=device, loss=F.mse_loss)
    assert predict(model, np.array([[2.0]])).item() == pytest.approx(5, abs=1e-3)
    assert math.isnan(evaluate(model, data, F.mse_loss).error)


def test_evaluation_counts_every_example_and_restores_the_mode():
    model, (x, y) = network(dropout=0.5), digits()
    score = evaluate(model, (x, y))
    assert model.training
    outputs, labels = model.eval()(torch.from_numpy(x)), torch.from_numpy(y)
    error = (outputs.argmax(1) != labels).double().mean().item()
    assert score == pytest.approx((F.cross_entropy(outputs, labels).item(), error))


def test_a_diverged_model_gets_everything_wrong():
    model = network()
    history = fit(model, TRAIN, sgd(model, 1e30), seed=0, epochs=3, validation=VALIDATION)
    assert math.isnan(history.train_loss[-1])
    assert history.validation_error[-1] == 1


def test_the_bar_shows_only_on_request(capsys):
    model = network()
    fit(model, TRAIN, sgd(model), seed=0, epochs=1)
    assert capsys.readouterr() == ("", "")
    fit(model, TRAIN, sgd(model), seed=0, epochs=1, progress=True)
    assert "2/2" in capsys.readouterr().err


@pytest.mark.parametrize("total", [1, 2, 10, 1000])
def test_one_cycle_peaks_at_one_and_wastes_no_step(total):
    factors = [one_cycle(t, total) for t in range(1, total + 1)]
    assert 0 < min(factors) <= max(factors) == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (dict(epochs=None), "either epochs or steps"),
        (dict(steps=3), "either epochs or steps"),
        (dict(epochs=0), "epochs must be positive"),
        (dict(batch_size=-1), "batch_size"),
        (dict(patience=2), "validation"),
        (dict(device="cuda:99"), "not available"),
        (dict(data=(TRAIN.x, TRAIN.y[1:])), "257 inputs and 256 targets"),
        (dict(optimizer=sgd(network())), "optimizer"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    model = network()
    with pytest.raises(ValueError, match=cause):
        fit(model, **dict(data=TRAIN, optimizer=sgd(model), seed=0, epochs=1) | settings)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("name", ["data", "validation"])
@pytest.mark.parametrize("part", ["inputs", "targets"])
def test_a_value_that_is_not_finite_is_named_before_any_step(device, value, name, part):
    model, clean = mlp([3, 3]).to(device), dict(inputs=np.ones((9, 3)), targets=np.ones((9, 3)))
    spoiled, before = deepcopy(clean), deepcopy(model.state_dict())
    spoiled[part][[5, 7], 2] = value
    sets = dict.fromkeys(["data", "validation"], tuple(clean.values()))
    sets[name] = tuple(spoiled.values())
    with pytest.raises(ValueError, match=f"row 5 of the {part} of {name} holds {value}"):
        fit(model, optimizer=sgd(model), seed=0, epochs=1, loss=F.mse_loss, **sets)
    torch.testing.assert_close(model.state_dict(), before)


def test_large_finite_inputs_are_accepted():
    x = np.full((9, 3), 3e38, dtype=np.float32)
    np.testing.assert_array_equal(place(mlp([3, 3]), (x, x))[0], x)
