"""The mistakes that small autodiff engines are known for, one test for each kind."""

import math

import numpy as np
import pytest

from dlbook.scratch import functional as F
from dlbook.scratch import nn, optim
from dlbook.scratch.tensor import Tensor, cat
from tests.scratch.oracle import assert_close


@pytest.fixture(params=[np.float32, np.float64])
def leaf(request):
    return lambda values: Tensor(np.array(values, request.param), requires_grad=True)


def assert_gradient(tensor, expected):
    assert isinstance(tensor.grad, np.ndarray)
    np.testing.assert_array_equal(tensor.grad, np.array(expected, tensor.dtype), strict=True)


def test_deep_graphs(leaf):
    x = y = unused = leaf(0)
    for _ in range(5000):
        y, unused = y + 1, unused * 1
    y.backward()
    del unused  # dropping a deep graph must not recurse either
    assert y.item() == 5000
    assert_gradient(x, 1)


def test_reused_nodes(leaf):
    x = leaf(2)
    h = 3 * x
    (h * h + h).backward()
    assert_gradient(x, 39)


def test_reuse_does_not_walk_every_path(leaf):
    x = y = leaf(1)
    for _ in range(100):
        y = y + y
    y.backward()
    assert_gradient(x, 2.0**100)


def test_a_second_backward_accumulates_or_raises(leaf):
    x = leaf(2)
    h = 3 * x
    y = h * h
    y.backward(retain_graph=True)
    y.backward()
    assert_gradient(x, 72)
    for output in y, h + x:
        with pytest.raises(RuntimeError, match="retain_graph"):
            output.backward()
        assert_gradient(x, 72)


def test_an_update_between_the_passes_is_refused_before_any_gradient_changes(leaf):
    x = leaf(3)
    y = x * x
    x.backward()
    optim.SGD([x], lr=1).step()
    with pytest.raises(RuntimeError, match="changed in place"):
        y.backward()
    assert_gradient(x, 1)


def test_a_change_in_place_keeps_the_values_that_a_derivative_needs(leaf):
    x = leaf(0)
    h = x.exp()
    h += 1
    h *= h
    h.backward()
    assert_gradient(x, 4)


def test_an_index_that_changes_before_the_backward_pass(leaf):
    x, index = leaf([1, 2]), Tensor([0])
    picked = x[index]
    index += 1
    picked.backward()
    assert_gradient(x, [1, 0])


def test_broadcasting(leaf):
    a, b = leaf([[1], [2]]), leaf([10, 20, 30])
    (a * b).sum().backward()
    assert_gradient(a, [[60], [60]])
    assert_gradient(b, [3, 3, 3])


@pytest.mark.parametrize("kind", [list, np.array, Tensor])
def test_repeated_indices(leaf, kind):
    x = leaf([1, 2, 3])
    x[kind([2, 0, 2, 2])].sum().backward()
    assert_gradient(x, [1, 0, 3])


def test_ties(leaf):
    pooled, reduced = leaf([[[[1, 5, 5]]]]), leaf([1, 5, 5])
    F.max_pool2d(pooled, (1, 3)).sum().backward()
    reduced.max().backward()
    assert_gradient(pooled, [[[[0, 1, 0]]]])
    assert_gradient(reduced, [0, 0.5, 0.5])


@pytest.mark.filterwarnings("error")
def test_large_logits(leaf):
    assert F.softmax(leaf([[1000, 1000], [-1000, -1000]]), 1).data.tolist() == [[0.5, 0.5]] * 2
    for logits, gradient in ([1e9, 1e9], [-0.5, 0.5]), ([0, 0, -np.inf], [-0.5, 0.5, 0]):
        z = leaf([logits])
        loss = F.cross_entropy(z, [0])
        loss.backward()
        assert_close(loss.data, np.array(math.log(2), z.dtype), 1e-7)
        assert_gradient(z, [gradient])
    z = leaf([-1000, 1000])
    loss = F.binary_cross_entropy_with_logits(z, [1, 0]) + F.sigmoid(z).sum() + F.tanh(z).sum()
    loss.backward()
    assert loss.item() == 1001
    assert_gradient(z, [-0.5, 0.5])


@pytest.mark.parametrize(
    "other",
    [
        2,
        2.0,
        np.float64(2),
        np.int64(2),
        np.array(2.0),
        np.array([2, 3]),
        Tensor([2, 3]),
        Tensor(2.0),
    ],
)
def test_float32_stays_float32(other):
    x = Tensor(np.ones(2, np.float32), requires_grad=True)
    results = [x + other, other - x, other * x, x / other, x**other, other**x, x.mean()]
    results += [x.max(), cat([x, [1, 2]]), F.leaky_relu(x, np.float64(0.1))]
    results += [F.dropout(x, np.float64(0.5), mask=[1, 0]), F.layer_norm(x, 2, eps=np.float64(1))]
    assert {result.dtype for result in results} == {np.dtype(np.float32)}
    sum(result.sum() for result in results).backward()
    optimizer = optim.Adam([x], lr=np.float64(0.1), betas=np.array([0.5, 0.5]))
    optimizer.step()
    assert x.dtype == x.grad.dtype == np.float32


def test_a_float32_scalar_does_not_narrow_a_float64_input():
    x = Tensor(0.1, requires_grad=True)
    assert_close((x * np.float32(3)).data, np.array(0.1 * 3), 0)


def test_integer_inputs_compute_as_real_numbers():
    pixels = np.array([[[[200, 100], [250, 50]]]], np.uint8)
    kernel = np.ones((1, 1, 2, 2), np.uint8)
    assert F.avg_pool2d(pixels, 2).item() == 150
    assert F.max_pool2d(pixels, 3, padding=1).item() == 250
    assert F.conv2d(pixels, kernel, [0.5]).item() == 600.5
    assert F.linear(pixels.ravel(), kernel.reshape(1, 4), [0.5]).item() == 600.5
    assert F.softmax(np.array([0, 200], np.uint8)).data[0] < 1e-30
    assert F.mse_loss(pixels, pixels + 5).item() == 25
    assert F.sigmoid(np.uint8(200)).item() == 1


def test_an_array_on_the_left(leaf):
    x = leaf([1, 2])
    y = np.array([3, 4]) * x + np.array([[1, 0], [1, 0]]) @ x
    assert isinstance(y, Tensor)
    y.sum().backward()
    assert_gradient(x, [5, 4])


def test_batch_norm_on_one_value(leaf):
    x = leaf([[1, 2]])
    layer = nn.BatchNorm1d(2, eps=0, dtype=x.dtype)
    with pytest.raises(ValueError, match="more than one value per channel"):
        layer(x)
    assert layer.num_batches_tracked.item() == 0
    assert_close(layer.eval()(x).data, x.data)


def test_stride_with_a_remainder(leaf):
    x, w = leaf([[[[1, 2, 3, 4, 5, 6]]]]), leaf([[[[1, 2, 3]]]])
    F.conv2d(x, w, stride=2).sum().backward()
    assert_gradient(x, [[[[1, 2, 4, 2, 3, 0]]]])
    assert_gradient(w, [[[[4, 6, 8]]]])


def test_padded_max_pooling(leaf):
    x = leaf([[[[-1, -2], [-3, -4]]]])
    y = F.max_pool2d(x, 2, padding=1)
    y.sum().backward()
    assert_close(y.data, x.data)
    assert_gradient(x, np.ones(x.shape))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("exponent", "slope"), [(2, 0), (0, 0), (1, 1)])
def test_powers_at_zero(leaf, exponent, slope):
    x, n = leaf(0), leaf(exponent)
    (x**exponent + x**n).backward()
    assert_gradient(x, 2 * slope)
    assert_gradient(n, 0)


def test_a_shared_parameter_is_updated_once(leaf):
    layer = nn.Linear(1, 1, bias=False, rng=np.random.default_rng(0))
    layer.weight = w = nn.Parameter(leaf([[3]]))
    model = nn.Sequential(layer, layer)
    assert len(model.parameters()) == 1
    model([[1]]).sum().backward()
    optim.SGD([w, w], lr=0.25).step()
    assert w.item() == 1.5


def test_adamw_decays_before_it_steps(leaf):
    w = leaf(1)
    w.backward()
    optim.AdamW([w], lr=0.1, weight_decay=0.5).step()
    assert_close(w.data, np.array(0.85, w.dtype), 1e-6)
