import gc
import operator
import threading
import weakref

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from dlbook.scratch.tensor import Tensor, cat, no_grad, stack
from tests.scratch.oracle import assert_close, assert_matches, rngs, seeded, shapes

BINARY = [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow]


@pytest.mark.parametrize("operation", BINARY)
@seeded
@given(hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=4, max_side=3), rngs)
def test_arithmetic_broadcasts(operation, both, rng):
    assert_matches(operation, operation, *(rng.uniform(0.5, 2, s) for s in both.input_shapes))


@pytest.mark.parametrize("operation", BINARY)
def test_a_number_on_either_side(operation):
    for function in (lambda x: operation(x, 3), lambda x: operation(1.5, x)):
        assert_matches(function, function, np.array([0.5, 2.0]))


@seeded
@given(hnp.mutually_broadcastable_shapes(signature=np.matmul.signature, max_side=3), rngs)
def test_matmul_of_vectors_matrices_and_stacks(both, rng):
    assert_matches(operator.matmul, operator.matmul, *(rng.normal(size=s) for s in both[0]))


@pytest.mark.parametrize("name", ["exp", "log", "sqrt", "sin", "cos", "tanh", "abs", "__neg__"])
@pytest.mark.parametrize("shape", [(), (3, 4)])
def test_elementwise(name, shape):
    x = np.random.default_rng(0).uniform(0.1 if name in ("log", "sqrt") else -2, 2, shape)
    assert_matches(operator.methodcaller(name), operator.methodcaller(name), x)


@pytest.mark.parametrize("name", ["sum", "mean", "amax"])
@seeded
@given(shapes, st.booleans(), st.data(), rngs)
def test_reductions(name, shape, keepdim, data, rng):
    dim = data.draw(
        hnp.valid_tuple_axes(len(shape), min_size=1) | st.integers(-len(shape), len(shape) - 1)
    )
    x = rng.integers(3, size=shape).astype(float)  # few values, so that maxima tie
    for reduce in operator.methodcaller(name, dim, keepdim), operator.methodcaller(name):
        assert_matches(reduce, reduce, x)
    numpy_style = getattr(Tensor(x), name)(axis=dim, keepdims=keepdim)
    assert_close(numpy_style.data, getattr(np, name)(x, axis=dim, keepdims=keepdim))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x[1],
        lambda x: x[1, 2, 3],
        lambda x: x[..., None, 1::2],
        lambda x: x[:, [2, 0, 2]],
        lambda x: x[[0, 0, 1], [1, 1, 2]],
        lambda x: x[x > 0],
        lambda x: x.reshape(4, -1),
        lambda x: x.reshape((6, 4)),
        lambda x: x.flatten(1),
        lambda x: x.permute(2, 0, -2),
        lambda x: x.permute((1, 2, 0)).reshape(-1),
        lambda x: x.transpose(0, -1),
        lambda x: x[0].T,
    ],
)
def test_rearranging(function):
    assert_matches(function, function, np.random.default_rng(0).normal(size=(2, 3, 4)))


@seeded
@given(shapes, st.data(), rngs)
def test_cat_and_stack(shape, data, rng):
    dim = data.draw(st.integers(-len(shape), len(shape) - 1))
    a, b = rng.normal(size=(2, *shape))
    longer = np.concatenate([b, 2 * b], dim)
    assert_matches(
        lambda a, b: cat([a, b, a], dim), lambda a, b: torch.cat([a, b, a], dim), a, longer
    )
    assert_matches(lambda *x: stack(x, dim), lambda *x: torch.stack(x, dim), a, b)


def test_no_grad_ends_with_its_block_and_stays_in_its_thread():
    x, elsewhere = Tensor(1.0, requires_grad=True), []
    with pytest.raises(KeyError), no_grad():
        assert (x * 2).parents == ()
        thread = threading.Thread(target=lambda: elsewhere.append(x * 2))
        thread.start()
        thread.join()
        raise KeyError
    assert elsewhere[0].requires_grad
    assert (x * 2).requires_grad


def test_only_inputs_and_retained_nodes_get_a_gradient():
    x, constant = Tensor(2.0, requires_grad=True), Tensor(3.0)
    kept = x * constant
    kept.retain_grad()
    dropped = kept * kept
    (dropped + x.detach()).backward()
    assert (x.grad, kept.grad, dropped.grad, constant.grad) == (36, 12, None, None)


def test_gradients_share_no_memory():
    a, b, c = (Tensor(np.ones(2), requires_grad=True) for _ in range(3))
    start = np.ones(2)
    (a + b + c.reshape(2)).backward(start)
    a.grad *= 2
    b.grad *= 3
    c.grad *= 4
    assert [array[0] for array in (start, a.grad, b.grad, c.grad)] == [1, 2, 3, 4]


def test_backward_frees_the_graph_without_the_garbage_collector():
    hidden = Tensor(np.ones(3), requires_grad=True).exp()
    loss, values = (hidden * hidden).sum(), weakref.ref(hidden.data)
    del hidden
    gc.disable()
    try:
        assert values() is not None
        loss.backward()
        assert values() is None
    finally:
        gc.enable()


def test_comparisons_are_elementwise():
    x = Tensor([1.0, 2.0])
    for compare in operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne:
        np.testing.assert_array_equal(compare(x, 2).data, compare(x.data, 2), strict=True)
        assert compare(np.full(2, 2), x).tolist() == compare(2, x.data).tolist()


def test_numpys_functions_keep_their_meaning():
    x = Tensor([[1.0, 3.0]], requires_grad=True)
    assert (np.std(x), np.size(x), np.mean(x > 2), np.max(x, 1)) == (1, 2, 0.5, [3])
    assert np.array([4, 5])[x.argmax(1)].tolist() == [5]
    assert np.array([[4, 5]])[x > 2].tolist() == [5]


@pytest.mark.parametrize("name", ["max", "min"])
@seeded
@given(shapes, st.booleans(), st.data(), rngs)
def test_extremes_along_an_axis(name, shape, keepdim, data, rng):
    select = operator.methodcaller(name, data.draw(st.integers(-len(shape), 0)), keepdim)
    x = rng.integers(3, size=shape).astype(float)  # few values, so that they tie
    assert_matches(lambda x: select(x).values, lambda x: select(x).values, x)
    assert_close(select(Tensor(x)).indices.data, select(torch.tensor(x)).indices)


@pytest.mark.parametrize("dim", [None, 0, -1, (0, 2)])
@pytest.mark.parametrize("unbiased", [True, False])
def test_std(dim, unbiased):
    deviation = operator.methodcaller("std", dim=dim, unbiased=unbiased, keepdim=unbiased)
    assert_matches(deviation, deviation, np.random.default_rng(0).normal(size=(2, 3, 4)))
