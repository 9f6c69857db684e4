"""Pooling by hand, with numbers that change."""

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import nn
from torch.nn.functional import avg_pool2d

from dlbook.chapters.pooling import references
from dlbook.chapters.pooling.formulas import MAX_POOLING, MEAN_GRADIENT, MEAN_POOLING
from dlbook.notebook.drills import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.summary import count_parameters

STRIDE_ONE = (
    "<<With stride 2, the windows start at rows and columns 0 and 2. || "
    "Bei Stride 2 beginnen die Fenster in den Zeilen und Spalten 0 und 2.>>"
)
MAGNITUDE = (
    "<<The maximum is the largest number, not the one farthest from 0. || "
    "Das Maximum ist die größte Zahl, nicht die betragsgrößte.>>"
)
DIVIDED_BY_K = "<<A window has k² entries, not k. || Ein Fenster hat k² Einträge, nicht k.>>"
SWAPPED = "<<Row and column are swapped. || Zeile und Spalte sind vertauscht.>>"
TIMES_VALUE = (
    "<<The winner's local derivative is 1, not its value. || "
    "Die lokale Ableitung des Siegers ist 1, nicht sein Wert.>>"
)
NOT_THE_WINNER = "<<Only the winner gets the signal. || Nur der Sieger erhält das Signal.>>"
NOT_SHARED = (
    "<<The entries of a window share the signal. || "
    "Die Einträge eines Fensters teilen sich das Signal.>>"
)
ONE_WINDOW = (
    "<<This entry wins several windows and collects the signal of each. || "
    "Dieser Eintrag gewinnt mehrere Fenster und sammelt das Signal von jedem ein.>>"
)
ONE_MAP = "<<The head reads all maps, not one. || Der Kopf liest alle Karten, nicht nur eine.>>"
NOT_POOLED = "<<The second pooling is missing. || Das zweite Pooling fehlt.>>"
NO_BIASES = "<<The biases are missing. || Die Bias-Werte fehlen.>>"

# The window that tiles a map, and the window and stride that overlap on it.
K, LARGE, STEP = 2, 3, 1
WINDOWS = dict(k=K, large=LARGE, step=STEP)


def distinct_entries(rng: np.random.Generator) -> np.ndarray:
    """A 4×4 map without ties."""
    return rng.choice(range(-9, 10), (4, 4), replace=False)


def forward(rng: np.random.Generator) -> Variant:
    """One output of max pooling, of mean pooling, and of max pooling with overlap."""
    a, (i, j) = distinct_entries(rng), divmod(int(rng.integers(1, 4)), 2)
    window = a[K * i : K * i + K, K * j : K * j + K].ravel()
    maxima, overlaps = (references.forward(a[None], k, s)[0] for k, s in [(K, K), (LARGE, STEP)])
    means = references.forward(a[None], K, pool=avg_pool2d)[0]
    inputs = dict(a=a, i=i, j=j, k=K, s=K)
    answers = dict(
        largest=Answer(
            evaluated(MAX_POOLING, **inputs),
            maxima[i, j],
            wrong={
                MAGNITUDE: max(window, key=abs),
                STRIDE_ONE: evaluated(MAX_POOLING, **inputs | dict(s=1)),
                SWAPPED: maxima[j, i],
            },
        ),
        mean=Answer(
            evaluated(MEAN_POOLING, **inputs),
            means[i, j],
            wrong={
                DIVIDED_BY_K: evaluated(MEAN_POOLING, "divided by k", **inputs),
                STRIDE_ONE: evaluated(MEAN_POOLING, **inputs | dict(s=1)),
                SWAPPED: means[j, i],
            },
        ),
        overlap=Answer(
            evaluated(MAX_POOLING, **inputs | dict(k=LARGE, s=STEP)),
            overlaps[i, j],
            wrong={SWAPPED: overlaps[j, i]},
        ),
    )
    wide = a[i : i + LARGE, j : j + LARGE]
    maps = dict(maxima=maxima, means=means, overlaps=overlaps, wide=wide)
    return Variant(dict(a=a, i=i, j=j, window=window) | maps | WINDOWS, answers)


def backward(rng: np.random.Generator) -> Variant | None:
    """The largest entry, if it lies in two overlapping windows, and a loser beside it."""
    a, delta = distinct_entries(rng), rng.choice([-8, -4, -2, 2, 4, 6, 12], (2, 2), replace=False)
    won = sliding_window_view(a, (LARGE, LARGE)).max(axis=(2, 3)) == a.max()
    if won.sum() != 2:
        return None
    p, q = divmod(int(a.argmax()), 4)
    beside, signal, collected = q ^ 1, delta[p // K, q // K], delta[won]
    maxima, overlaps = (
        references.backward(a[None], k, delta[None], s)[0] for k, s in [(K, K), (LARGE, STEP)]
    )
    means = references.backward(a[None], K, delta[None], pool=avg_pool2d)[0]
    answers = dict(
        winner=Answer(signal, maxima[p, q], wrong={TIMES_VALUE: signal * a[p, q]}),
        loser=Answer(0, maxima[p, beside], wrong={NOT_THE_WINNER: signal}),
        share=Answer(
            signal * evaluated(MEAN_GRADIENT, k=K),
            means[p, q],
            wrong={NOT_SHARED: signal, DIVIDED_BY_K: signal / K},
        ),
        overlap=Answer(collected.sum(), overlaps[p, q], wrong={ONE_WINDOW: signal}),
    )
    values = dict(a=a, delta=delta, p=p, q=q, beside=beside, signal=signal, collected=collected)
    return Variant(values | WINDOWS | dict(maxima=maxima, means=means, overlaps=overlaps), answers)


def network(rng: np.random.Generator) -> Variant:
    """Two blocks and a head, built from the last map so that no pooling drops a row."""
    last, k, f1, f2 = (
        int(rng.choice(options)) for options in ([3, 4, 5, 6], [3, 5], [4, 5, 8, 10], [12, 16, 20])
    )
    k2, stride, classes = 3, 1, 10
    sides = [4 * last + 4, 2 * last + 2, 2 * last, last]
    m, flat = sides[0] + k - 1, f2 * last**2
    counts = [f1 * (3 * k**2 + 1), f2 * (f1 * k2**2 + 1), classes * (flat + 1)]
    blocks = nn.Sequential(
        *(nn.Conv2d(3, f1, k, stride), nn.ReLU(), nn.MaxPool2d(K)),
        *(nn.Conv2d(f1, f2, k2, stride), nn.ReLU(), nn.MaxPool2d(K)),
    )
    maps = blocks(torch.zeros(3, m, m))
    head, small_head = (
        count_parameters(nn.Linear(read.numel(), classes)) for read in (maps, maps.amax(dim=(1, 2)))
    )
    body = counts[0] + counts[1]
    answers = dict(
        flat=Answer(flat, maps.numel(), wrong={ONE_MAP: last**2, NOT_POOLED: 4 * flat}),
        body=Answer(body, count_parameters(blocks), wrong={NO_BIASES: body - f1 - f2}),
        head=Answer(counts[2], head, wrong={NO_BIASES: classes * flat}),
        small_head=Answer(classes * (f2 + 1), small_head, wrong={NO_BIASES: classes * f2}),
    )
    settings = dict(m=m, k=k, k2=k2, f1=f1, f2=f2, stride=stride, pool=K, classes=classes)
    return Variant(settings | dict(sides=sides, counts=counts), answers)
