"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab


def output_size(m: int, k: int, stride: int, padding: int) -> int:
    """<<The number of windows along one axis. || Die Zahl der Fenster entlang einer Achse.>>"""
    return (m + 2 * padding - k) // stride + 1


def settings(_: np.random.Generator) -> Iterator[tuple[int, int, int, int]]:
    """Neither setting, each alone, remainders, a single window, gaps, and a photo."""
    yield from [(6, 3, 1, 0), (6, 3, 1, 1), (7, 3, 2, 0), (6, 3, 2, 0), (6, 3, 2, 1)]
    yield from [(3, 5, 2, 1), (12, 2, 3, 0), (13, 4, 4, 2), (227, 11, 4, 0), (224, 7, 2, 3)]


OUTPUT_SIZE = Lab(
    output_size,
    alternative=lambda m, k, stride, padding: len(range(-padding, m + padding - k + 1, stride)),
    cases=settings,
    mistakes={
        "<<You count the steps. There is one more window. || "
        "Sie zählen die Schritte. Fenster gibt es eines mehr.>>": (
            lambda m, k, s, p: output_size(m, k, s, p) - 1
        ),
        "<<You count the padding once, but it is added on both sides. || "
        "Sie zählen das Padding einmal, es kommt aber auf beiden Seiten hinzu.>>": (
            lambda m, k, s, p: (m + p - k) // s + 1
        ),
        "<<You do not round. Only whole steps count. || "
        "Sie runden nicht. Es zählen nur ganze Schritte.>>": (
            lambda m, k, s, p: (m + 2 * p - k) / s + 1
        ),
        "<<You round up, but a window that sticks out is dropped. || "
        "Sie runden auf, doch ein überstehendes Fenster entfällt.>>": (
            lambda m, k, s, p: np.ceil((m + 2 * p - k) / s) + 1
        ),
        "<<You divide the first window by the stride too. Add it afterward. || "
        "Sie teilen auch das erste Fenster durch den Stride. Addieren Sie es erst danach.>>": (
            lambda m, k, s, p: (m + 2 * p - k + 1) // s
        ),
    },
)


def receptive_field(kernels: list[int], strides: list[int]) -> int:
    """<<The field's width after the last layer. || Die Feldbreite nach der letzten Schicht.>>"""
    field = spacing = 1
    for k, s in zip(kernels, strides, strict=True):
        field += (k - 1) * spacing
        spacing *= s
    return field


def stacks(_: np.random.Generator) -> Iterator[tuple[list[int], list[int]]]:
    """One layer, two, a stride at either end, several strides, and kernels of size 1."""
    yield from [([3], [1]), ([3, 3], [1, 1]), ([3], [2]), ([3, 3], [2, 1]), ([5, 2], [1, 2])]
    yield from [([3, 3, 3], [2, 3, 1]), ([5, 2, 5, 2], [1, 2, 1, 2]), ([7, 1, 3, 4], [2, 2, 1, 3])]


def from_the_top(kernels: list[int], strides: list[int]) -> int:
    if not kernels:
        return 1
    return (from_the_top(kernels[1:], strides[1:]) - 1) * strides[0] + kernels[0]


RECEPTIVE_FIELD = Lab(
    receptive_field,
    alternative=from_the_top,
    cases=stacks,
    mistakes={
        "<<You ignore the strides. They move the inputs of later layers apart. || "
        "Sie übergehen die Strides. Diese rücken die Eingaben späterer Schichten auseinander.>>": (
            lambda k, s: receptive_field(k, [1] * len(s))
        ),
        "<<A layer's stride acts too early. It only affects the layers after it. || "
        "Der Stride einer Schicht wirkt zu früh. Er betrifft erst die Schichten danach.>>": (
            lambda k, s: receptive_field([1, *k], [*s, 1])
        ),
        "<<You use only the previous layer's stride. All earlier strides multiply. || "
        "Sie verwenden nur den Stride der vorigen Schicht. Alle früheren multiplizieren sich.>>": (
            lambda k, s: 1 + np.subtract(k, 1) @ [1, *s[:-1]]
        ),
        "<<You add k spacings per layer, but k units have one gap fewer between them. || "
        "Sie addieren k Abstände je Schicht, doch zwischen k Neuronen liegt einer weniger.>>": (
            lambda k, s: receptive_field([size + 1 for size in k], s)
        ),
        "<<Your field starts at 0, but a pixel sees itself. || "
        "Ihr Feld beginnt bei 0, doch ein Pixel sieht sich selbst.>>": (
            lambda k, s: receptive_field(k, s) - 1
        ),
        "<<You go through the layers in the wrong order. The first one reads the image. || "
        "Sie durchlaufen die Schichten in falscher Reihenfolge. Die erste liest das Bild.>>": (
            lambda k, s: receptive_field(k[::-1], s[::-1])
        ),
    },
)
