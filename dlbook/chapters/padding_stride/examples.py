"""Receptive fields layer by layer, as by hand."""

from math import prod

from dlbook.experiments.padding_stride import Layers, measured_field
from dlbook.notebook import insert, table


def spacings(layers: Layers) -> list[int]:
    """For each layer, how many pixels lie between two of its inputs."""
    return [prod(s for _, s in layers[:below]) for below in range(len(layers))]


def fields(layers: Layers) -> list[int]:
    """The measured receptive field after each layer."""
    return [measured_field(layers[:depth], 60) for depth in range(1, len(layers) + 1)]


def digit_network() -> None:
    """Follow the receptive field through two convolutions, each with its pooling."""
    layers = [(5, 1), (2, 2), (5, 1), (2, 2)]
    header = [
        "<<layer || Schicht>>",
        "$k$",
        "$s$",
        "<<spacing of its inputs || Abstand ihrer Eingaben>>",
        "<<field || Feld>> $r$",
    ]
    columns = zip(layers, spacings(layers), fields(layers), strict=True)
    rows = [
        [number, k, s, spacing, field]
        for number, ((k, s), spacing, field) in enumerate(columns, start=1)
    ]
    table("digits", header, rows)
    insert(digit_field=measured_field(layers, 28))
