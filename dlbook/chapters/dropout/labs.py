"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from dlbook.practice import Lab

Pair = tuple[np.ndarray, np.ndarray]
Forward = Callable[..., Pair]
CALLS = 100
NO_PAIR = "<<return two arrays: a_tilde, r || Geben Sie zwei Arrays zurück: a_tilde, r>>"
OVERWRITTEN = "<<you overwrite the input a || Sie überschreiben die Eingabe a>>"


def dropout_forward(a: np.ndarray, p: float, training: bool, rng: np.random.Generator) -> Pair:
    """<<The output a_tilde and the mask r. || Die Ausgabe a_tilde und die Maske r.>>"""
    if not training:
        return a, np.ones(a.shape, dtype=bool)
    r = rng.random(a.shape) >= p
    return r * a / (1 - p), r


def activations(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, float, bool]]:
    """Both phases, one axis, a zero that stays as nothing drops, and four axes."""
    yield np.array([[3.0, 6, 9], [12, 15, 18]]), 0.25, True
    yield np.array([[3.0, 6, 9], [12, 15, 18]]), 0.25, False
    yield np.array([2.0, -4, 6, 8]), 0.6, True
    yield np.array([[1.0, -2], [0, 4], [5, 6]]), 0.0, True
    yield rng.normal(size=(3, 4, 2, 5)).round(1), 0.4, True


def behavior(function: Callable[..., Any], a: np.ndarray, p: float, training: bool) -> Any:
    """What all right ways of drawing a mask have in common, over many calls.

    That is each entry's value where the mask is 1, its largest size where it is 0, the share of
    zeros, and whether the mask varies between calls and along each axis.
    """
    rng, given = np.random.default_rng(1), a.copy()
    results = [function(given, p, training, rng) for _ in range(CALLS)]
    if results[0] is None:
        return None
    if not isinstance(results[0], tuple | list) or len(results[0]) != 2:
        raise TypeError(NO_PAIR)
    if not np.array_equal(given, a):
        raise ValueError(OVERWRITTEN)
    outputs, masks = (np.array(part, dtype=float) for part in zip(*results, strict=True))
    if not outputs.shape == masks.shape == (CALLS, *a.shape):
        raise ValueError(f"a_tilde {outputs.shape[1:]}, r {masks.shape[1:]} ≠ a {a.shape}")
    varies = np.array([np.diff(masks, axis=axis).any() for axis in range(masks.ndim)])
    kept = np.where(masks == 1, outputs, 0)
    kept = np.take_along_axis(kept, abs(kept).argmax(axis=0)[None], axis=0)[0]
    share = float(np.mean(masks == 0))
    if varies.all():
        near = 6 * np.sqrt(p * (1 - p) / masks.size)
        share = next((rate for rate in (p, 1 - p) if abs(share - rate) <= near), share)
    elif varies.any():  # too few independent draws to measure anything else
        return np.nan, np.nan, np.nan, varies
    return kept, abs(outputs * (masks == 0)).max(), share, varies


def by_choice(a: np.ndarray, p: float, training: bool, rng: np.random.Generator) -> Pair:
    lost = p if training else 0
    r = rng.choice([0, 1], size=a.shape, p=[lost, 1 - lost])
    return np.where(r, a / (1 - lost), 0), r


def variant(
    draw: Callable[..., np.ndarray] = lambda a, p, rng: rng.random(a.shape) >= p,
    output: Callable[..., np.ndarray] = lambda a, r, p: r * a / (1 - p),
    inference: Callable[..., np.ndarray] = lambda a, p: a,
    mask: Callable[..., np.ndarray] = lambda a, r, p: r,
) -> Forward:
    """The forward pass with some of its parts replaced."""

    def forward(a: np.ndarray, p: float, training: bool, rng: np.random.Generator) -> Pair:
        if not training:
            return inference(a, p), np.ones(a.shape)
        r = np.broadcast_to(draw(a, p, rng), a.shape)
        return output(a, r, p), mask(a, r, p)

    return forward


DROPOUT_FORWARD = Lab(
    dropout_forward,
    alternative=by_choice,
    cases=activations,
    observe=behavior,
    parts=(
        "<<output where the mask is 1 || Ausgabe, wo die Maske 1 ist>>",
        "<<largest output where it is 0 || größte Ausgabe, wo sie 0 ist>>",
        "<<share of zeros || Anteil der Nullen>>",
        "<<varies by call and by axis || wechselt je Aufruf und je Achse>>",
    ),
    mistakes={
        "<<The survivors are not amplified, so the mean falls. || "
        "Die verbliebenen Aktivierungen werden nicht verstärkt, der Erwartungswert sinkt.>>": (
            variant(output=lambda a, r, p: r * a)
        ),
        "<<You divide by the share that is dropped, not the share that stays. || "
        "Sie teilen durch den Anteil, der ausfällt, statt durch den, der bleibt.>>": (
            variant(output=lambda a, r, p: r * a / p)
        ),
        "<<You keep an entry with probability p. It should drop with that probability. || "
        "Sie behalten einen Eintrag mit Wahrscheinlichkeit p. So oft soll er aber ausfallen.>>": (
            variant(draw=lambda a, p, rng: rng.random(a.shape) < p)
        ),
        "<<You drop in inference too. Look at the argument training. || "
        "Auch bei der Inferenz fallen Einträge aus. Beachten Sie das Argument training.>>": (
            lambda a, p, training, rng: dropout_forward(a, p, True, rng)
        ),
        "<<You scale in both phases. Inverted dropout does nothing in inference. || "
        "Sie skalieren in beiden Phasen. Invertiertes Dropout tut bei der Inferenz nichts.>>": (
            variant(inference=lambda a, p: (1 - p) * a)
        ),
        "<<This is the original form, which scales in inference. We want the inverted one. || "
        "Das ist die ursprüngliche Form, die bei der Inferenz skaliert. "
        "Gesucht ist die invertierte.>>": (
            variant(output=lambda a, r, p: r * a, inference=lambda a, p: (1 - p) * a)
        ),
        "<<Your mask includes the scale factor. Return it with 0 and 1 only. || "
        "Ihre Maske enthält den Skalierungsfaktor. Geben Sie sie nur mit 0 und 1 zurück.>>": (
            variant(mask=lambda a, r, p: r / (1 - p))
        ),
        "<<All examples share one mask. Each needs its own. || "
        "Alle Beispiele teilen sich eine Maske. Jedes braucht seine eigene.>>": (
            variant(draw=lambda a, p, rng: rng.random(a.shape[1:] or a.shape) >= p)
        ),
        "<<Each call gives the same mask. Draw from rng, not from a generator of your own. || "
        "Jeder Aufruf liefert dieselbe Maske. Ziehen Sie aus rng, ohne eigenen Generator.>>": (
            variant(draw=lambda a, p, rng: np.random.default_rng(0).random(a.shape) >= p)
        ),
    },
)


def dropout_backward(grad: np.ndarray, r: np.ndarray, p: float) -> np.ndarray:
    """<<The gradient of a, from that of a_tilde. || Der Gradient von a aus dem von a_tilde.>>"""
    return r * grad / (1 - p)


def masked_gradients(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """One example, a batch, four axes, no dropping, and a mask that drops all."""
    yield np.array([3.0, 6, -9]), np.array([True, False, True]), 0.25
    yield np.array([[1.0, -2, 3], [4, 5, -6]]), np.array([[0, 1, 1], [1, 0, 0]], dtype=bool), 0.8
    yield rng.normal(size=(2, 3, 2, 4)).round(1), rng.random((2, 3, 2, 4)) >= 0.4, 0.4
    yield np.array([1.0, -2]), np.array([True, True]), 0.0
    yield np.array([1.0, -2]), np.array([False, False]), 0.99


DROPOUT_BACKWARD = Lab(
    dropout_backward,
    alternative=lambda grad, r, p: np.where(r, grad * (1 - p) ** -1, 0),
    cases=masked_gradients,
    mistakes={
        "<<The factor of the forward pass is missing. It belongs to the derivative too. || "
        "Der Faktor aus dem Vorwärtsdurchlauf fehlt. Er gehört auch zur Ableitung.>>": (
            lambda grad, r, p: r * grad
        ),
        "<<Dropped units get a gradient, although they had no effect on the loss. || "
        "Ausgefallene Neuronen erhalten einen Gradienten, obwohl sie nichts bewirkt haben.>>": (
            lambda grad, r, p: grad / (1 - p)
        ),
        "<<You undo the amplification. The backward pass is a derivative, not an inverse. || "
        "Sie machen die Verstärkung rückgängig. Gesucht ist aber die Ableitung.>>": (
            lambda grad, r, p: r * grad * (1 - p)
        ),
        "<<You divide by the share that is dropped, not the share that stays. || "
        "Sie teilen durch den Anteil, der ausfällt, statt durch den, der bleibt.>>": (
            lambda grad, r, p: r * grad / p
        ),
        "<<You read the mask the wrong way round: True marks what was kept. || "
        "Sie lesen die Maske verkehrt herum: True steht für das, was geblieben ist.>>": (
            lambda grad, r, p: ~r * grad / (1 - p)
        ),
    },
)
