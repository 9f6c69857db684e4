"""Pictures of kernels at work."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from dlbook.figures.curves import curves
from dlbook.figures.diagram import arrow, grid, window
from dlbook.figures.grids import note, page, titled
from dlbook.figures.style import canvas
from dlbook.notebook.palette import COLORS, FAINT, GRAY, INK

LABELS = "<<image || Bild>>", "<<kernel || Kern>>", "<<feature map || Merkmalskarte>>"


def sliding(
    image: np.ndarray, kernel: np.ndarray, output: np.ndarray
) -> tuple[Figure, Callable[[int], None]]:
    """A 6×6 image under a 3×3 kernel, and a function that draws the window at one position."""
    figure, axes = page(21.4, 7.4)
    titled(axes, image, (0, 1.1), LABELS[0])
    titled(axes, kernel, (7.5, 2.6), LABELS[1])
    titled(axes, output, (17, 2.1), LABELS[2])
    note(axes, (13.5, 2.1), "<<products || Produkte>>")
    for x, sign in ((6.75, "⊙"), (11.25, "="), (16, "→")):
        note(axes, (x, 4.1), sign, fontsize=14)

    def draw(position: int) -> None:
        i, j = divmod(position - 1, output.shape[1])
        window(axes, (j, 1.1 + i), 3, 3)
        grid(axes, image[i : i + 3, j : j + 3] * kernel, (12, 2.6))
        note(axes, (13.5, 6.3), f"<<sum || Summe>> $z_{{{i},{j}}} = {output[i, j]:g}$")
        window(axes, (17 + j, 2.1 + i), 1, 1)

    return figure, draw


def detectors(image: np.ndarray, results: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> Figure:
    """A 6×6 image, and two named 3×3 kernels with their maps; the strongest response is framed."""
    figure, axes = page(18.4, 10.6, width=6.2)
    titled(axes, image, (0, 2.7), LABELS[0])
    for row, (name, (kernel, output)) in enumerate(results.items()):
        top, color = 1.1 + 5.2 * row, COLORS[3 - row]
        titled(axes, kernel, (8.5, top + 0.5), name)
        titled(axes, output, (14, top), LABELS[2])
        arrow(axes, (6.3, 5.2 + row), (8.2, top + 2))
        arrow(axes, (11.8, top + 2), (13.7, top + 2))
        i, j = divmod(int(output.argmax()), output.shape[1])
        window(axes, (j, 2.7 + i), 3, 3, color)
        window(axes, (14 + j, top + i), 1, 1, color)
    return figure


def tied_weights(matrix: np.ndarray) -> Figure:
    """The matrix of a 2×2 kernel whose entries are 1 to 4, with a color for each weight."""
    figure, axes = canvas(width=5.8, height=3.5)
    tints = to_rgba_array([FAINT, *COLORS[:4]], alpha=0.45)
    axes.pcolormesh(tints[matrix.astype(int)], edgecolors=GRAY, linewidth=0.3)
    for i, j in np.argwhere(matrix):
        note(axes, (j + 0.5, i + 0.55), f"{matrix[i, j]:g}")
    for axis, count in zip((axes.yaxis, axes.xaxis), matrix.shape, strict=True):
        side = round(count**0.5)
        labels = [f"{i}, {j}" for i, j in np.ndindex(side, side)]
        axis.set_ticks(np.arange(count) + 0.5, labels, fontsize=7.5)
    axes.set(
        ylim=(len(matrix), 0),
        xlabel="<<input pixel (row, column) || Eingabepixel (Zeile, Spalte)>>",
        ylabel="<<output (row, column) || Ausgabe (Zeile, Spalte)>>",
    )
    return figure


def channel_sum(x: np.ndarray, w: np.ndarray, parts: np.ndarray, bias: int) -> Figure:
    """One filter (2, 2, 2) on an input (2, 3, 3): a partial map per channel, then their sum."""
    figure, axes = page(17.4, 8.6, width=6.2)
    for c in range(len(x)):
        top = 1.1 + 4.2 * c
        titled(axes, x[c], (0, top), f"<<channel || Kanal>> {c}")
        titled(axes, w[c], (5, top + 0.5), f"{LABELS[1]} {c}")
        titled(axes, parts[c], (9, top + 0.5), "<<partial sums || Teilsummen>>")
        arrow(axes, (3.3, top + 1.5), (4.7, top + 1.5))
        arrow(axes, (7.3, top + 1.5), (8.7, top + 1.5))
        arrow(axes, (11.3, top + 1.5), (14, 4.3 + 0.8 * c))
        window(axes, (0, top), 2, 2)
        window(axes, (9, top + 0.5), 1, 1)
    note(axes, (12.2, 4.7), f"+ <<bias || Bias>> {bias}")
    titled(axes, parts.sum(axis=0) + bias, (14.3, 3.7), LABELS[2])
    window(axes, (14.3, 3.7), 1, 1)
    return figure


def data_needed(
    counts: list[int],
    errors: Mapping[str, tuple[np.ndarray, np.ndarray]],
    theory: np.ndarray,
    pixels: int,
) -> Figure:
    """A panel per target, with the dense and convolutional errors (seeds, counts) and theory."""
    figure, panels = canvas(len(errors), sharey=True)
    for axes, (title, (dense, convolution)) in zip(panels, errors.items(), strict=True):
        axes.plot(counts, theory, "o", color=INK, ms=3, zorder=3, label=f"$1-n/{pixels}$")
        layers = {"<<dense || vollverbunden>>": dense, "<<convolution || Faltung>>": convolution}
        curves(
            axes, counts, layers, title=title, xlabel="<<training images || Trainingsbilder>> $n$"
        )
    panels[0].set(ylabel="<<relative test error || relativer Testfehler>>", ylim=(-0.05, 1.3))
    panels[1].get_legend().remove()
    return figure
