"""What batch normalization computes, over which axes, and what it does to training."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import curves, spread
from dlbook.figures.diagram import arrow, box, grid, sheet, window
from dlbook.figures.style import canvas
from dlbook.figures.sweeps import over_rates
from dlbook.notebook.palette import BLUE, COLORS, GRAY, GREEN, INK, ORANGE

WITHOUT, WITH = "<<without BatchNorm || ohne BatchNorm>>", "<<with BatchNorm || mit BatchNorm>>"
LAYER, BATCH_SIZE = "<<layer || Schicht>> $l$", "<<batch size || Batchgröße>> $B$"
THEORY = "<<theory || Theorie>>"


def drift(sizes: Mapping[str, Mapping[float, np.ndarray]]) -> Figure:
    """A panel for each kind of network, with its signal sizes (seeds, layers) by weight scale."""
    figure, panels = canvas(2, height=2.7, sharey=True)
    for axes, (title, runs) in zip(panels, sizes.items(), strict=True):
        layers = np.arange(1, next(iter(runs.values())).shape[1] + 1)
        labeled = {f"{scale:g} × He": values for scale, values in runs.items()}
        curves(axes, layers, labeled, xlabel=LAYER, yscale="log", title=title, xticks=layers[::3])
    panels[0].set(ylabel="<<size of the signal || Größe des Signals>>")
    return figure


def stages(values: Sequence[np.ndarray]) -> Figure:
    """Histograms of a unit before normalization, after it, and after scale and shift."""
    figure, panels = canvas(3, height=2.2, sharex=True)
    for axes, z, name, color in zip(panels, values, ("z", r"\hat{z}", "y"), COLORS, strict=False):
        axes.stairs(*np.histogram(z, bins=30), fill=True, color=color)
        axes.axvline(z.mean(), color=INK, linewidth=0.8)
        axes.set(xlabel=f"${name}$", yticks=[])
    panels[0].set(ylabel="<<frequency || Häufigkeit>>")
    return figure


def layer() -> Figure:
    """The parts of a normalized layer, with the two sources of its statistics."""
    figure, axes = canvas(height=2.3)
    sheet(axes, (0, 10), (-1.4, 1.4))
    parts = [
        box(axes, (1.0, 0), "<<dense layer || Gewichte>>\n$z = Wa$", GRAY),
        box(axes, (3.6, 0), "<<normalize || normalisieren>>\n$\\hat{z}$"),
        box(axes, (6.5, 0), "<<scale, shift || skalieren, verschieben>>\n$y$"),
        box(axes, (9.1, 0), "<<activation || Aktivierung>>\n$\\varphi(y)$", GRAY),
    ]
    for left, right in pairwise(parts):
        arrow(axes, left, right)
    training = "<<training: this batch || Training: dieser Batch>>"
    inference = "<<inference: running statistics || Inferenz: laufende Statistiken>>"
    learned = r"<<learned || gelernt>>: $\gamma$, $\beta_\mathrm{BN}$"
    arrow(axes, box(axes, (3.6, 1.1), training, ORANGE), parts[1])
    arrow(axes, box(axes, (3.6, -1.1), inference, ORANGE), parts[1])
    arrow(axes, box(axes, (6.5, 1.1), learned, GREEN), parts[2])
    return figure


def groups(values: np.ndarray) -> Figure:
    """Frame the entries of a batch (3, 8) that share their statistics, in three normalizations."""
    figure, panels = canvas(3, height=1.6)
    units = "<<units || Neuronen>>"
    channels = "<<2 channels × 4 pixels || 2 Kanäle × 4 Pixel>>"
    kinds = [("BatchNorm1d", units, 3, 1), ("BatchNorm2d", channels, 3, 4)]
    for axes, (title, across, *size) in zip(
        panels, [*kinds, ("LayerNorm", units, 1, 8)], strict=True
    ):
        sheet(axes, (-1, 8.2), (4, -0.2), equal=True)
        grid(axes, values, fontsize=8)
        window(axes, (0, 0), size[0], size[1])
        axes.text(4, 3.7, across, ha="center", va="center")
        axes.text(-0.6, 1.5, "<<examples || Beispiele>>", ha="center", va="center", rotation=90)
        axes.set_title(title)
    return figure


def modes(sizes: np.ndarray, errors: Mapping[str, np.ndarray]) -> Figure:
    """Test errors (seeds, sizes) under several ways to evaluate."""
    figure, axes = canvas(height=2.7)
    percent = {label: 100 * error for label, error in errors.items()}
    ylabel = "<<test error || Testfehler>> (%)"
    curves(axes, sizes, percent, xlabel=BATCH_SIZE, ylabel=ylabel, xscale="log", ylim=(0, 100))
    axes.set_xticks(sizes, map(str, sizes))
    axes.minorticks_off()
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def robustness(rates: np.ndarray, losses: Mapping[float, Mapping[str, np.ndarray]]) -> Figure:
    """Losses (rates, seeds) with and without BatchNorm, in a panel for each weight scale."""
    figure, panels = canvas(len(losses), height=3.0, sharey=True)
    for axes, (scale, runs) in zip(panels, losses.items(), strict=True):
        over_rates(axes, rates, runs, title=f"{scale:g} × He")
        axes.get_legend().remove()
        axes.label_outer()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def small_batches(
    sizes: np.ndarray, jitter: np.ndarray, trained: np.ndarray, errors: Mapping[str, np.ndarray]
) -> Figure:
    """The noise on a normalized value, and errors (seeds, trained) after training."""
    figure, (left, right) = canvas(2)
    left.plot(sizes, np.sqrt(1.5 / sizes), color=GRAY, label=r"$\sqrt{3/(2B)}$")
    left.plot(sizes, jitter, "o", color=ORANGE, label="<<measured || gemessen>>")
    left.set(ylabel=r"<<noise on || Rauschen auf>> $\hat{z}$", ylim=(0, None))
    left.legend()
    percent = {label: 100 * error for label, error in errors.items()}
    curves(right, trained, percent, ylabel="<<test error || Testfehler>> (%)", ylim=(0, None))
    for axes, ticks in (left, sizes), (right, trained):
        axes.set(xlabel=BATCH_SIZE, xscale="log")
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
    return figure


def explosion(norms: Mapping[str, np.ndarray], factor: float) -> Figure:
    """Gradient norms (seeds, layers) of three networks, and growth by ``factor`` per layer."""
    figure, axes = canvas(width=5.6)
    layers = np.arange(1, norms[WITH].shape[1] + 1)
    for (label, runs), color in zip(norms.items(), (BLUE, ORANGE, GREEN), strict=True):
        spread(axes, layers, runs, color=color, label=label)
    axes.plot(layers, factor ** (layers[-1] - layers), ":", color=INK, label=THEORY)
    ylabel = "<<relative gradient norm || relative Gradientennorm>>"
    axes.set(xlabel=LAYER, ylabel=ylabel, yscale="log")
    axes.legend()
    return figure
