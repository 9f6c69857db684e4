"""A small CNN from the inside, and against its rivals on shifted digits."""

from collections.abc import Mapping, Sequence

import numpy as np

from dlbook.chapters.pooling import figures
from dlbook.data.dataset import Dataset, split
from dlbook.data.embedded import mnist5k
from dlbook.experiments.pooling import global_cnn, shift_errors, small_cnn, small_mlp, stages, tuned
from dlbook.notebook import figure, generator, insert, seed
from dlbook.scratch import nn

LABELS = {"mlp": "MLP", "cnn": "CNN", "global": "<<CNN, global pooling || CNN, globales Pooling>>"}


def trained_networks(images: int, runs: int) -> tuple[dict[str, list[nn.Sequential]], Dataset]:
    """Train each kind of network on several seeds; return the networks and the test set."""
    train, validation, test, _ = split(mnist5k(), [images, 500, 1000], generator(1))
    builders = {"mlp": small_mlp, "cnn": small_cnn, "global": global_cnn}
    seeds = [seed(number) for number in range(2, 2 + runs)]
    models = {key: tuned(build, train, validation, 0.01, seeds) for key, build in builders.items()}
    insert(sizes=[sum(p.numel() for p in first.parameters()) for first, *_ in models.values()])
    insert(n_train=len(train.x), n_test=len(test.x))
    # A head's weights have a column for each number that it reads.
    hidden, pooled = (models[key][0][-1].weight.shape[1] for key in ("mlp", "global"))
    insert(hidden=hidden, pooled=pooled)
    return models, test


def inside(cnn: nn.Sequential, test: Dataset, digit: int) -> None:
    """Follow a digit through the CNN, stage by stage."""
    image = test.x[test.y == digit][0]
    layers = stages(cnn, image)
    figure("pipeline", figures.pipeline([("input", image, 0), *layers]))
    *maps, flat, _ = (output for _, output, _ in layers)
    kernels = cnn[0].weight.data[:, 0]
    rows = {
        "<<the 8 kernels of the first layer, 5×5 || die 8 Kerne der ersten Schicht, 5×5>>": kernels,
        "<<their maps after ReLU, 24×24 || ihre Karten nach der ReLU, 24×24>>": maps[1],
        "<<after pooling, 12×12 || nach dem Pooling, 12×12>>": maps[2],
        "<<the 16 maps after the second block, 4×4 || "
        "die 16 Karten nach dem zweiten Block, 4×4>>": maps[5],
    }
    figure("inside", figures.inside(rows))
    insert(
        counts=[count for *_, count in layers if count],
        flat=flat.size,
        sides=[output.shape[-1] for output in maps],
    )


def under_shifts(
    models: Mapping[str, Sequence[nn.Sequential]], test: Dataset, most: int
) -> dict[str, np.ndarray]:
    """Each kind's median test error on digits that are moved by 0 to ``most`` pixels."""
    shifts = range(most + 1)
    errors = {key: shift_errors(networks, test, shifts) for key, networks in models.items()}
    figure("shifts", figures.under_shifts(shifts, {LABELS[key]: errors[key] for key in errors}))
    median = {key: np.median(runs, axis=0) for key, runs in errors.items()}
    insert(mlp_error=median["mlp"], cnn_error=median["cnn"], global_error=median["global"])
    return median
