"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab, mine
from dlbook.scratch import functional as F
from dlbook.scratch.nn import Parameter
from dlbook.scratch.optim import Adam

Shape = tuple[int, ...]
Layers = Sequence[tuple[Any, ...]]
Arrays = Sequence[np.ndarray]
Batches = Sequence[tuple[np.ndarray, np.ndarray]]
Trained = tuple[Arrays, list[float]]


def count_parameters(shape: Shape, layers: Layers) -> list[int]:
    """<<The parameters of each layer. || Die Parameterzahl jeder Schicht.>>"""
    channels, height, width = shape
    counts = []
    for kind, *settings in layers:
        if kind == "conv":
            filters, k, stride, padding = settings
            counts.append(filters * (k * k * channels + 1))
            channels = filters
            height = (height + 2 * padding - k) // stride + 1
            width = (width + 2 * padding - k) // stride + 1
        elif kind == "pool":
            (k,) = settings
            counts.append(0)
            height, width = height // k, width // k
        else:
            (units,) = settings
            counts.append(units * (channels * height * width + 1))
            channels, height, width = units, 1, 1
    return counts


def stacks(rng: np.random.Generator) -> Iterator[tuple[Shape, Layers]]:
    """Single layers, short stacks, windows that leave a rest, LeNet-5, and an oblong photo."""
    yield (1, 5, 5), [("conv", 2, 3, 1, 0)]
    yield (3, 5, 5), [("conv", 2, 3, 1, 0)]
    yield (1, 2, 2), [("dense", 3), ("dense", 2)]
    yield (1, 6, 6), [("conv", 2, 3, 1, 0), ("pool", 2), ("dense", 10)]
    yield (1, 4, 4), [("conv", 2, 3, 1, 1), ("dense", 10)]
    yield (2, 8, 8), [("conv", 4, 3, 2, 0), ("dense", 10)]
    yield (2, 5, 9), [("pool", 2), ("conv", 4, 1, 1, 0), ("dense", 10)]
    body: Layers = [("conv", 6, 5, 1, 2), ("pool", 2), ("conv", 16, 5, 1, 0), ("pool", 2)]
    yield (1, 28, 28), [*body, ("dense", 120), ("dense", 84), ("dense", 10)]
    yield (3, 224, 300), [("conv", 96, 11, 4, 2), ("pool", 3), ("dense", 4096)]


def windows(slip: str, m: float, k: int, stride: int, padding: int) -> float:
    """How often a window fits along an axis."""
    room = m + (1 if slip == "padded once" else 2) * padding - k
    return room / stride + 1 if slip == "fractions" else len(np.arange(0, room + 1, stride))


def by_weight_shapes(shape: Shape, layers: Layers, slip: str = "") -> list[float]:
    """List the shape of each layer's weights and count their entries, with at most one slip."""
    channels, *sides = (*shape[:2], shape[1]) if slip == "square" else shape
    counts: list[float] = []
    size: list[float] = [*sides]
    for kind, n, *window in layers:
        if kind == "pool":
            size = size if slip == "no shrinking" else [windows(slip, m, n, n, 0) for m in size]
            counts.append(0)
            continue
        depth = 1 if slip == "flat filters" and window else channels
        kernel = [window[0]] * 2 if window else size
        biases = {"no bias": 0, "bias per kernel": depth if window else 1}.get(slip, 1)
        count = n * (math.prod([depth, *kernel]) + biases)
        channels, size = n, [windows(slip, m, *window) for m in size] if window else []
        counts.append(count * (math.prod(size) if slip == "per position" else 1))
    return counts


COUNT_PARAMETERS = Lab(
    count_parameters,
    alternative=by_weight_shapes,
    cases=stacks,
    tolerance=0,  # among millions of weights, a relative error would hide the biases
    mistakes={
        "<<The biases are missing. || Die Bias-Werte fehlen.>>": (
            partial(by_weight_shapes, slip="no bias")
        ),
        "<<A filter has one bias, however many channels it reads. || "
        "Ein Filter hat einen einzigen Bias, gleich wie viele Kanäle er liest.>>": (
            partial(by_weight_shapes, slip="bias per kernel")
        ),
        "<<A filter has a kernel for each input channel. || "
        "Ein Filter hat für jeden Eingabekanal einen eigenen Kern.>>": (
            partial(by_weight_shapes, slip="flat filters")
        ),
        "<<You count a filter anew at each position. All positions share its parameters. || "
        "Sie zählen einen Filter an jeder Position neu. Alle teilen sich seine Parameter.>>": (
            partial(by_weight_shapes, slip="per position")
        ),
        "<<Pooling has no parameters, but it shrinks the maps that the next layer gets. || "
        "Pooling hat keine Parameter, verkleinert aber die Karten für die nächste Schicht.>>": (
            partial(by_weight_shapes, slip="no shrinking")
        ),
        "<<Padding is added on both sides. || Das Padding kommt auf beiden Seiten hinzu.>>": (
            partial(by_weight_shapes, slip="padded once")
        ),
        "<<A window that does not fit completely is dropped: round the sizes down. || "
        "Ein Fenster, das nicht ganz hineinpasst, entfällt: Runden Sie die Größen ab.>>": (
            partial(by_weight_shapes, slip="fractions")
        ),
        "<<Square images are right. Follow the height and the width separately. || "
        "Quadratische Bilder stimmen. Verfolgen Sie Höhe und Breite getrennt.>>": (
            partial(by_weight_shapes, slip="square")
        ),
    },
)


def train_cnn(params: Arrays, batches: Batches, lr: float) -> Trained:
    """<<The trained parameters, and the losses. || Die trainierten Parameter und die Verluste.>>"""
    params, losses = list(params), []
    mu = [np.zeros_like(p) for p in params]
    v = [np.zeros_like(p) for p in params]
    for t, (x, y) in enumerate(batches, start=1):
        w1, b1, w2, b2 = params
        z = mine("conv2d_forward")(x, w1, b1, 1, 0)
        a = np.maximum(z, 0)
        pooled = mine("max_pool_forward")(a, 2)
        flat = pooled.reshape(len(x), -1)
        loss, dlogits = mine("cross_entropy")(flat @ w2.T + b2, y)
        losses.append(loss)

        dflat, dw2, db2 = mine("dense_backward")(flat, w2, dlogits)
        da = mine("max_pool_backward")(a, 2, dflat.reshape(pooled.shape))
        _, dw1, db1 = mine("conv2d_backward")(x, w1, da * (z > 0))

        for i, g in enumerate([dw1, db1, dw2, db2]):
            params[i], mu[i], v[i] = mine("adam_step")(
                params[i], g, mu[i], v[i], t, lr, 0.9, 0.999, 1e-8
            )
    return params, losses


def trainings(rng: np.random.Generator) -> Iterator[tuple[Arrays, Batches, float]]:
    """One step, then several, as Adam's first shows only signs; last, oblong and uneven batches."""
    image = np.array([[[[1.0, 0, 2], [0, 3, 1], [2, 1, 0]]]])
    tiny = np.array([[[[1.0, 0], [-1, 1]]]]), np.zeros(1), np.array([[0.5], [-0.5]]), np.zeros(2)
    yield tiny, [(image, np.array([1]))], 0.1
    yield tiny, [(image, np.array([1])), (image / 2, np.array([0]))], 0.1
    for channels, height, width, k, sizes in [(1, 6, 6, 3, [2, 2]), (2, 5, 7, 2, [4, 1, 3])]:
        flat = 3 * (height - k + 1) * (width - k + 1) // 4
        shapes = (3, channels, k, k), (3,), (4, flat), (4,)
        w1, b1, w2, b2 = (rng.normal(0, 0.3, shape) for shape in shapes)
        images = [rng.normal(size=(size, channels, height, width)) for size in sizes]
        # Low biases switch whole windows off, so that the ReLU matters after the pooling.
        yield (w1, b1 - 0.7, w2, b2), [(x, rng.integers(4, size=len(x))) for x in images], 0.05


def by_library(params: Arrays, batches: Batches, lr: float, slip: str = "") -> Trained:
    """Train with the book's own autograd, and with at most one slip."""
    w1, b1, w2, b2 = tensors = [Parameter(np.array(p)) for p in params]
    learning = {"no biases": [w1, w2], "head only": [w2, b2]}.get(slip, tensors)
    adam = Adam(learning, lr)
    losses: list[float] = []
    for x, y in batches:
        z = F.conv2d(x, w1, b1)
        a = z if slip == "no relu" else F.relu(z)
        if slip == "no gate":
            a = z + (a - z).detach()
        logits = F.linear(F.max_pool2d(a, 2).flatten(1), w2, b2)
        loss = F.cross_entropy(F.softmax(logits, 1) if slip == "softmax" else logits, y)
        adam = Adam(learning, lr) if slip == "restart" else adam
        if slip == "t stays":
            adam.steps.clear()
        elif slip == "t from zero" and not losses:
            adam.steps = dict.fromkeys(tensors, -1)
        elif slip == "averages lost":
            adam.state.clear()
        adam.zero_grad()
        loss.backward()
        adam.step()
        losses.append(float(loss.data))
    return params if slip == "old parameters" else [p.data for p in tensors], losses


TRAIN_CNN = Lab(
    train_cnn,
    alternative=by_library,
    cases=trainings,
    parts=("params", "losses"),
    preamble="import numpy as np\n\nfrom dlbook.practice import mine",
    mistakes={
        "<<The ReLU is missing between convolution and pooling. || "
        "Zwischen Faltung und Pooling fehlt die ReLU.>>": partial(by_library, slip="no relu"),
        "<<Your forward pass has the ReLU, but your backward pass skips it. || "
        "Ihr Vorwärtsdurchlauf hat die ReLU, Ihr Rückwärtsdurchlauf überspringt sie.>>": (
            partial(by_library, slip="no gate")
        ),
        "<<cross_entropy takes logits. You apply the softmax twice. || "
        "cross_entropy erwartet Logits. Sie wenden die Softmax zweimal an.>>": (
            partial(by_library, slip="softmax")
        ),
        "<<Adam starts afresh at each batch. Its averages and t have to carry over. || "
        "Adam beginnt bei jedem Batch von vorn. Seine Mittelwerte und t müssen weiterlaufen.>>": (
            partial(by_library, slip="restart")
        ),
        "<<Your t stays at 1. It counts the batches. || "
        "Ihr t bleibt bei 1. Es zählt die Batches.>>": partial(by_library, slip="t stays"),
        "<<Your t starts at 0, where Adam's correction divides by zero. || "
        "Ihr t beginnt bei 0; dort teilt die Korrektur von Adam durch null.>>": (
            partial(by_library, slip="t from zero")
        ),
        "<<You throw away the mu and v that adam_step returns. The next step needs them. || "
        "Sie verwerfen mu und v aus adam_step. Der nächste Schritt braucht sie.>>": (
            partial(by_library, slip="averages lost")
        ),
        "<<Your biases never change. || Ihre Bias-Werte ändern sich nie.>>": (
            partial(by_library, slip="no biases")
        ),
        "<<Only the dense layer learns. The convolution needs its update too. || "
        "Nur die vollverbundene Schicht lernt. Auch die Faltung braucht ihr Update.>>": (
            partial(by_library, slip="head only")
        ),
        "<<Your losses are right, but you return the starting parameters. || "
        "Ihre Verluste stimmen, aber Sie geben die Startwerte der Parameter zurück.>>": (
            partial(by_library, slip="old parameters")
        ),
    },
)
