"""Convolutions by hand, with numbers that change."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from torch.nn import Conv2d, Linear

from dlbook.chapters.convolution import references
from dlbook.chapters.convolution.formulas import BACKWARD, CONVOLUTION, PARAMETERS, SIZE
from dlbook.experiments.convolution import zero_extended
from dlbook.notebook.drills import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.summary import count_parameters

FLIPPED = "<<You turned the kernel by 180°. || Sie haben den Kern um 180° gedreht.>>"
NO_BIAS = "<<The bias is missing. || Der Bias fehlt.>>"
BIAS_PER_PRODUCT = (
    "<<The bias counts once, not for each product. || Der Bias zählt einmal, nicht je Produkt.>>"
)
NO_RELU = "<<ReLU sets the negative entries to 0. || Die ReLU setzt negative Einträge auf 0.>>"
NO_CHANNELS = (
    "<<A filter has a kernel for each input channel. || "
    "Ein Filter hat für jeden Eingabekanal einen Kern.>>"
)
BIAS_PER_KERNEL = (
    "<<There is one bias per filter, not per kernel. || "
    "Es gibt einen Bias je Filter, nicht je Kern.>>"
)
NO_BIASES = "<<The biases are missing. || Die Bias-Werte fehlen.>>"
SHRUNK_BY_K = (
    "<<A layer shortens the side by k − 1, not by k. || "
    "Eine Schicht verkürzt die Seite um k − 1, nicht um k.>>"
)
SWAPPED = "<<Row and column are swapped. || Zeile und Spalte sind vertauscht.>>"
AVERAGED = "<<The terms are added, not averaged. || Die Beiträge werden addiert, nicht gemittelt.>>"
UNTURNED = (
    "<<You pair the weights with the wrong windows. To slide the kernel over δ, turn it. || "
    "Sie ordnen die Gewichte den falschen Fenstern zu. Über δ wird der gedrehte Kern geschoben.>>"
)


def feature_map(rng: np.random.Generator) -> Variant | None:
    """A 3×3 kernel with a bias on a 4×4 image, where the ReLU keeps some outputs."""
    x, w = rng.integers(0, 4, (4, 4)), rng.choice([-1, -1, 0, 0, 0, 0, 1, 1, 2], (3, 3))
    b = rng.choice([-3, -2, -1, 1, 2])
    products = sliding_window_view(x, (3, 3)) * w
    z = products.sum(axis=(2, 3)) + b
    if not z.min() < 0 < z.max() or np.count_nonzero(w) < 4:
        return None
    theirs = references.forward(x[None, None], w[None, None], np.array([b]))[0, 0]
    answers = {}
    for i, j in np.ndindex(2, 2):
        inputs = dict(x=x, w=w, b=b, k=3, i=i, j=j)
        wrong = {
            NO_BIAS: z[i, j] - b,
            FLIPPED: evaluated(CONVOLUTION, "flipped", **inputs),
            BIAS_PER_PRODUCT: evaluated(CONVOLUTION, "a bias per product", **inputs),
        }
        answers[f"z{i}{j}"] = Answer(evaluated(CONVOLUTION, **inputs), theirs[i, j], wrong=wrong)
    answers["active"] = Answer(z[z > 0].sum(), theirs.clip(0).sum(), wrong={NO_RELU: z.sum()})
    rows = products.sum(axis=-1).reshape(4, 3)
    return Variant(dict(x=x, w=w, b=b, products=products[0, 0], rows=rows, a=z.clip(0)), answers)


def parameters(C_in: int, C_out: int, k: int) -> Answer:
    """The parameter count of one layer."""
    inputs = dict(C_in=C_in, C_out=C_out, k=k)
    count = evaluated(PARAMETERS, **inputs)
    wrong = {
        NO_CHANNELS: evaluated(PARAMETERS, "no input channels", **inputs),
        BIAS_PER_KERNEL: evaluated(PARAMETERS, "a bias per kernel", **inputs),
        NO_BIASES: count - C_out,
    }
    return Answer(count, count_parameters(Conv2d(C_in, C_out, k)), wrong=wrong)


def shapes_and_parameters(rng: np.random.Generator) -> Variant:
    """Two layers on a color image. The first map's side is round, to keep the products easy."""
    k1, k2, middle, f1, f2 = (
        int(rng.choice(options)) for options in ([3, 5], [3, 5], [10, 20], [4, 5, 8], [10, 16, 20])
    )
    m, units = middle + k1 - 1, f1 * middle**2
    first = references.forward(np.zeros((1, 3, m, m)), np.zeros((f1, 3, k1, k1)), np.zeros(f1))
    second = references.forward(first, np.zeros((f2, f1, k2, k2)), np.zeros(f2))
    local, dense = (first.size * count_parameters(Linear(3 * side**2, 1)) for side in (k1, m))
    answers = dict(
        side=Answer(
            evaluated(SIZE, m=middle, k=k2), second.shape[-1], wrong={SHRUNK_BY_K: m - k1 - k2}
        ),
        first=parameters(3, f1, k1),
        second=parameters(f1, f2, k2),
        local=Answer(units * (3 * k1**2 + 1), local, wrong={NO_BIASES: units * 3 * k1**2}),
        dense=Answer(units * (3 * m**2 + 1), dense, wrong={NO_BIASES: units * 3 * m**2}),
    )
    return Variant(dict(m=m, k1=k1, k2=k2, f1=f1, f2=f2, middle=middle, units=units), answers)


def backward(rng: np.random.Generator) -> Variant:
    """A 2×2 kernel on a 3×3 image: one weight, the bias, a pixel at the edge and the center."""
    x, w = rng.integers(0, 6, (3, 3)), rng.permutation([1, 2, 3, 4]).reshape(2, 2)
    delta = rng.choice([-2, -1, 0, 1, 2, 3], (2, 2), replace=False)
    dx, dw, db = map(np.squeeze, references.backward(*(a[None, None] for a in (x, w, delta))))

    def weight(u: int, v: int) -> float:
        return evaluated(CONVOLUTION, x=x, w=delta, b=0, k=2, i=u, j=v)

    def pixel(p: int, q: int) -> Answer:
        inputs = dict(delta=zero_extended(delta, 1), k=2, p=p, q=q)
        wrong = {UNTURNED: evaluated(BACKWARD, w=np.flip(w), **inputs)}
        return Answer(evaluated(BACKWARD, w=w, **inputs), dx[p, q], wrong=wrong)

    answers = dict(
        weight=Answer(weight(0, 1), dw[0, 1], wrong={SWAPPED: weight(1, 0)}),
        bias=Answer(delta.sum(), db, wrong={AVERAGED: delta.mean()}),
        edge=pixel(0, 1),
        center=pixel(1, 1),
    )
    products = (delta * x[:2, 1:]).ravel()
    values = dict(x=x, w=w, delta=delta, d=delta.ravel(), products=products, dx=dx, dw=dw)
    return Variant(values, answers)
