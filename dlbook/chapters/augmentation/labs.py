"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab


def shift_images(x: np.ndarray, down: int, right: int) -> np.ndarray:
    """<<Shift images (n, c, h, w); zeros move in. || Bilder verschieben; Nullen rücken nach.>>"""
    height, width = x.shape[2:]
    m = max(abs(down), abs(right))
    padded = np.pad(x, [(0, 0), (0, 0), (m, m), (m, m)])
    top, left = m - down, m - right
    return padded[:, :, top : top + height, left : left + width]


def shifts(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, int, int]]:
    """Each direction, no shift, a batch with channels, and shifts beyond the image."""
    image = np.arange(1.0, 13).reshape(1, 1, 3, 4)
    for down, right in [(1, 2), (0, 1), (-1, 0), (1, -2), (0, 0), (4, 1), (-1, -6)]:
        yield image, down, right
    yield rng.integers(1, 10, (2, 3, 5, 4)).astype(float), -2, 1


def by_matrices(x: np.ndarray, down: int, right: int) -> np.ndarray:
    return np.eye(x.shape[2], k=-down) @ x @ np.eye(x.shape[3], k=right)


def repeating_the_edge(x: np.ndarray, down: int, right: int) -> np.ndarray:
    rows, columns = np.arange(x.shape[2]) - down, np.arange(x.shape[3]) - right
    return x.take(rows, axis=2, mode="clip").take(columns, axis=3, mode="clip")


def with_negative_stops(x: np.ndarray, down: int, right: int) -> np.ndarray:
    shifted = np.zeros_like(x)
    shifted[:, :, down:, right:] = x[:, :, :-down, :-right]
    return shifted


def clearing_one_side(x: np.ndarray, down: int, right: int) -> np.ndarray:
    shifted = np.roll(x, (down, right), axis=(2, 3))
    shifted[:, :, :down] = shifted[:, :, :, :right] = 0
    return shifted


def with_plain_stops(x: np.ndarray, down: int, right: int) -> np.ndarray:
    shifted = np.zeros_like(x)
    shifted[:, :, down:, right:] = x[:, :, : x.shape[2] - down, : x.shape[3] - right]
    return shifted


SHIFT_IMAGES = Lab(
    shift_images,
    alternative=by_matrices,
    cases=shifts,
    mistakes={
        "<<What leaves the image comes back on the other side. Zeros should move in. || "
        "Was das Bild verlässt, kommt gegenüber wieder herein. Nachrücken sollen Nullen.>>": (
            lambda x, down, right: np.roll(x, (down, right), axis=(2, 3))
        ),
        "<<You shift the opposite way. Ask where each output pixel comes from. || "
        "Sie verschieben in die Gegenrichtung. Fragen Sie, woher jedes Ausgabepixel kommt.>>": (
            lambda x, down, right: shift_images(x, -down, -right)
        ),
        "<<You shift up instead of down. Rows count from the top. || "
        "Sie verschieben nach oben statt nach unten. Zeilen werden von oben gezählt.>>": (
            lambda x, down, right: shift_images(x, -down, right)
        ),
        "<<Rows and columns are swapped: the height comes before the width. || "
        "Zeilen und Spalten sind vertauscht: Die Höhe steht vor der Breite.>>": (
            lambda x, down, right: shift_images(x, right, down)
        ),
        "<<You repeat the pixels at the edge. Zeros should move in. || "
        "Sie wiederholen die Randpixel. Nachrücken sollen Nullen.>>": repeating_the_edge,
        "<<Your slices fit positive shifts only. The slice :-0 is empty. || "
        "Ihre Slices passen nur zu positiven Verschiebungen. Der Slice :-0 ist leer.>>": (
            with_negative_stops
        ),
        "<<Your slices do not fit negative shifts: a negative start counts from the end. || "
        "Ihre Slices passen nicht zu negativen Verschiebungen: "
        "Ein negativer Anfang zählt vom Ende her.>>": with_plain_stops,
        "<<After a negative shift, the zeros belong on the other side. || "
        "Nach einer negativen Verschiebung gehören die Nullen auf die andere Seite.>>": (
            clearing_one_side
        ),
    },
)
