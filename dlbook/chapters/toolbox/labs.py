"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab


def softmax(z: np.ndarray) -> np.ndarray:
    """<<Probabilities along the last axis. || Wahrscheinlichkeiten entlang der letzten Achse.>>"""
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def logits(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    """One example, a batch, three axes, and rows so far apart that each needs its own shift."""
    yield (np.array([1.0, 2.0, 4.0]),)
    yield (np.array([[1.0, 2.0, 4.0], [0.0, -1.0, 3.0]]),)
    yield (np.array([1000.0, 1001.0]),)
    yield (np.array([[1000.0, 1001.0, 998.0], [-1000.0, -1002.0, -999.0]]),)
    yield (np.array([-900.0, 0.0, 900.0]),)
    yield (rng.normal(size=(2, 3, 4)).round(1),)


def shares(e: np.ndarray) -> np.ndarray:
    return e / e.sum(axis=-1, keepdims=True)


SOFTMAX = Lab(
    softmax,
    alternative=lambda z: np.exp(z - np.logaddexp.reduce(z, axis=-1)[..., None]),
    cases=logits,
    mistakes={
        "<<The exponential overflows. Subtract the largest logit first. || "
        "Die Exponentialfunktion läuft über. Ziehen Sie zuerst das größte Logit ab.>>": (
            lambda z: shares(np.exp(z))
        ),
        "<<You subtract one maximum from all rows. Each row needs its own. || "
        "Sie ziehen von allen Zeilen dasselbe Maximum ab. Jede Zeile braucht ihr eigenes.>>": (
            lambda z: shares(np.exp(z - z.max()))
        ),
        "<<You normalize the whole array. Each row has to add up to one. || "
        "Sie normieren das ganze Array. Jede Zeile muss für sich die Summe eins haben.>>": (
            lambda z: softmax(z.ravel()).reshape(z.shape)
        ),
        "<<You normalize along the first axis, not the last. || "
        "Sie normieren entlang der ersten Achse statt der letzten.>>": lambda z: softmax(z.T).T,
        "<<The exponential is missing. || Die Exponentialfunktion fehlt.>>": shares,
    },
)
