"""Recorded graphs with their values and gradients, and the cost of other ways to differentiate."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dlbook.figures.curves import curves
from dlbook.figures.diagram import Point, arrow, box, grid, sheet, window
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, GRAY, ORANGE, RED
from dlbook.scratch.graph import Node, Step


def written(array: np.ndarray) -> str:
    """Write a number, or a vector or matrix with a line for each row."""
    rows = np.round(array, 2).reshape(len(array) if array.ndim else 1, -1) + 0.0
    return "\n".join("   ".join(f"{entry:g}" for entry in row) for row in rows).replace("-", "−")


def graph(nodes: Sequence[Node], places: Mapping[str, Point], height: float) -> tuple[Figure, Axes]:
    """Draw each node at the place of its name, with its value above it."""
    figure, axes = canvas(height=height)
    x, y = np.transpose(list(places.values()))
    sheet(axes, (x.min() - 0.5, x.max() + 0.5), (y.min() - 0.5, y.max() + 0.5))
    boxes = [box(axes, places[node.name], node.name) for node in nodes]
    for node, target in zip(nodes, boxes, strict=True):
        beside(axes, places[node.name], written(node.value), above=True)
        for parent in node.parents:
            arrow(axes, boxes[parent], target)
    return figure, axes


def beside(axes: Axes, at: Point, text: str, above: bool) -> None:
    """Write a value above a node, or a gradient below it."""
    offset, anchor, color = (13, "bottom", BLUE) if above else (-14, "top", RED)
    axes.annotate(
        text, at, (0, offset), textcoords="offset points", ha="center", va=anchor, color=color
    )


def gradients(axes: Axes, nodes: Sequence[Node], places: Mapping[str, Point]) -> None:
    """Write each gradient that is known so far below its node."""
    for node in nodes:
        if node.gradient is not None:
            beside(axes, places[node.name], written(node.gradient), above=False)


def backward_pass(
    nodes: Sequence[Node], steps: Sequence[Step], places: Mapping[str, Point]
) -> tuple[Figure, Callable[[int], None]]:
    """A graph, and a function that draws its gradients after a number of backward steps."""
    figure, axes = graph(nodes, places, height=3.0)

    def draw(number: int) -> None:
        if number:
            step = steps[number - 1]
            gradients(axes, step.nodes, places)
            active = step.nodes[step.active].name
            box(axes, places[active], active, RED)
        else:  # at the start, only the loss knows its gradient
            gradients(axes, nodes[-1:], places)

    return figure, draw


def finished_graph(nodes: Sequence[Node], places: Mapping[str, Point]) -> Figure:
    """Draw a graph with all its values and gradients."""
    figure, axes = graph(nodes, places, height=2.2)
    gradients(axes, nodes, places)
    return figure


def modes(jacobian: np.ndarray) -> Figure:
    """Frame the part of a Jacobian that one pass of each mode yields."""
    figure, (left, right) = canvas(2, height=2.3)
    rows, columns = jacobian.shape
    for axes in (left, right):
        sheet(axes, (-0.7, columns + 0.1), (rows + 0.1, -0.6), equal=True)
        grid(axes, jacobian, spec=".2f", fontsize=8.5)
        for row in range(rows):
            axes.text(-0.35, row + 0.5, f"$y_{row + 1}$", ha="center", va="center")
        for column in range(columns):
            axes.text(column + 0.5, -0.3, f"$x_{column + 1}$", ha="center", va="center")
    window(left, (1, 0), rows, 1)
    window(right, (0, 1), 1, columns)
    left.set_title("<<forward mode: a column per pass || vorwärts: eine Spalte pro Durchlauf>>")
    right.set_title("<<reverse mode: a row per pass || rückwärts: eine Zeile pro Durchlauf>>")
    return figure


def swell(depths: Sequence[int], symbolic: np.ndarray, recorded: np.ndarray) -> Figure:
    """Draw the size of a written-out derivative and of a recorded graph."""
    figure, axes = canvas(width=5.6, height=2.7)
    sizes = {
        "<<derivative, written out || Ableitung, ausgeschrieben>>": symbolic,
        "<<computational graph || Berechnungsgraph>>": recorded,
    }
    curves(axes, depths, sizes, yscale="log", xlabel="<<repetitions || Wiederholungen>>")
    axes.set(ylabel="<<symbols or nodes || Symbole bzw. Knoten>>")
    return figure


def step_sizes(
    steps: np.ndarray,
    errors: Mapping[str, tuple[np.ndarray, np.ndarray]],
    theory: Mapping[str, np.ndarray],
    exact: Mapping[str, float],
) -> Figure:
    """Draw the errors of both difference quotients, a panel per floating-point type."""
    figure, panels = canvas(len(errors), height=3.1, sharey=True)
    for axes, (name, (one_sided, central)) in zip(panels, errors.items(), strict=True):
        axes.loglog(steps, one_sided, "s", color=ORANGE, ms=3, label="<<one-sided || einseitig>>")
        axes.loglog(steps, central, "o", color=BLUE, ms=3, label="<<central || zentral>>")
        axes.loglog(steps, theory[name], color=BLUE, lw=1, label="<<theory || Theorie>>")
        axes.axhline(exact[name], color=GRAY, ls="--", lw=1, label="<<autodiff || Autodiff>>")
        axes.set(title=name, xlabel=r"<<step size || Schrittweite>> $\varepsilon$")
        axes.set(xticks=[1e-12, 1e-9, 1e-6, 1e-3, 1], ylim=(1e-18, 10))
    panels[0].set(ylabel="<<mean error || mittlerer Fehler>>")
    panels[0].legend(loc="lower right")
    return figure
