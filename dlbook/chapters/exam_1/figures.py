"""The figure that the first mock exam asks about. Its panels' letters give nothing away."""

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import spread
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, ORANGE


def loss_panels(losses: np.ndarray) -> Figure:
    """Training and validation loss of three runs (3, 2, epochs)."""
    figure, panels = canvas(3, sharey=True)
    epochs = np.arange(1, losses.shape[-1] + 1)
    for axes, letter, (training, validation) in zip(panels, "ABC", losses, strict=True):
        spread(axes, epochs, training, color=BLUE, label="<<training || Training>>")
        spread(
            axes, epochs, validation, color=ORANGE, ls="--", label="<<validation || Validierung>>"
        )
        axes.set(title=letter, xscale="log", xlabel="<<epoch || Epoche>>", ylim=(0, 6))
        axes.grid()
    panels[0].set_ylabel("<<mean squared error || mittlerer quadratischer Fehler>>")
    panels[0].legend(loc="upper right")
    return figure
