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


def cross_entropy(z: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """<<The mean loss, and its gradient dz. || Der mittlere Verlust und sein Gradient dz.>>"""
    shifted = z - z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    rows = np.arange(len(y))
    dz = np.exp(log_p)
    dz[rows, y] -= 1
    return -log_p[rows, y].mean(), dz / len(y)


def labeled_logits(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """One example, batches, huge logits, and a true class whose probability rounds to zero."""
    yield np.array([[0.0, 0.0]]), np.array([1])
    yield np.array([[1.0, 2.0, 4.0], [0.0, -1.0, 3.0]]), np.array([2, 0])
    yield rng.normal(size=(5, 3)).round(1), np.array([1, 1, 0, 2, 1])
    yield rng.normal(size=(3, 3)).round(1), np.array([1, 2, 0])
    yield np.array([[1000.0, 1001.0], [-1000.0, -1002.0]]), np.array([0, 1])
    yield np.array([[0.0, 900.0]]), np.array([0])


def one_hot(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.eye(z.shape[1])[y]


def by_log_sum_exp(z: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    losses = np.logaddexp.reduce(z, axis=1) - (one_hot(z, y) * z).sum(axis=1)
    return losses.mean(), (softmax(z) - one_hot(z, y)) / len(z)


def from_probabilities(p: np.ndarray, y: np.ndarray, tiny: float = 0) -> tuple[float, np.ndarray]:
    return -np.log(p[range(len(y)), y] + tiny).mean(), (p - one_hot(p, y)) / len(y)


def scaled(z: np.ndarray, y: np.ndarray, of_loss: float, of_dz: float) -> tuple[float, np.ndarray]:
    loss, dz = cross_entropy(z, y)
    return of_loss * loss, of_dz * dz


CROSS_ENTROPY = Lab(
    cross_entropy,
    alternative=by_log_sum_exp,
    cases=labeled_logits,
    parts=("loss", "dz"),
    mistakes={
        "<<Your loss is a mean over the batch, but your gradient is that of the sum. || "
        "Ihr Verlust ist ein Mittel über den Batch, Ihr Gradient gehört aber zur Summe.>>": (
            lambda z, y: scaled(z, y, 1, len(y))
        ),
        "<<You add up the examples' losses instead of averaging them. || "
        "Sie addieren die Verluste der Beispiele, statt sie zu mitteln.>>": (
            lambda z, y: scaled(z, y, len(y), len(y))
        ),
        "<<You average the loss over the classes too. Only the examples count. || "
        "Sie mitteln den Verlust auch über die Klassen. Es zählen nur die Beispiele.>>": (
            lambda z, y: scaled(z, y, 1 / z.shape[1], 1)
        ),
        "<<Your loss is negative: the logarithm needs a minus sign. || "
        "Ihr Verlust ist negativ: Vor den Logarithmus gehört ein Minus.>>": (
            lambda z, y: scaled(z, y, -1, 1)
        ),
        "<<The gradient has the wrong sign. It is prediction minus target. || "
        "Der Gradient hat das falsche Vorzeichen. Er ist Vorhersage minus Zielwert.>>": (
            lambda z, y: scaled(z, y, 1, -1)
        ),
        "<<The exponential overflows. Shift each row by its largest logit. || "
        "Die Exponentialfunktion läuft über. Verschieben Sie jede Zeile um ihr größtes Logit.>>": (
            lambda z, y: from_probabilities(shares(np.exp(z)), y)
        ),
        "<<A tiny probability is rounded to 0 before you take its logarithm. "
        "Compute the loss from the logits. || "
        "Eine winzige Wahrscheinlichkeit wird zu 0 gerundet, bevor Sie logarithmieren. "
        "Berechnen Sie den Verlust aus den Logits.>>": (
            lambda z, y: from_probabilities(softmax(z), y)
        ),
        "<<A small constant in the logarithm caps the loss. Compute it from the logits. || "
        "Eine kleine Konstante im Logarithmus deckelt den Verlust. "
        "Berechnen Sie ihn aus den Logits.>>": (
            lambda z, y: from_probabilities(softmax(z), y, 1e-12)
        ),
    },
)
