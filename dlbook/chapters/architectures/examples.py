"""The solutions of the exercises."""

from math import prod

from dlbook.chapters.architectures.measurements import classics, full_googlenet, weights_of
from dlbook.experiments.architectures import measured_stack, stages
from dlbook.notebook import insert
from dlbook.pytorch.networks.inception import Inception
from dlbook.pytorch.networks.stacked import vgg16
from dlbook.pytorch.summary import count_parameters


def single_layers_exercise() -> None:
    """Count for AlexNet's first convolution and for VGG-16's first dense layer."""
    first, vgg = classics()["alex"].stages[1], classics()["vgg"]
    dense = vgg.only("dense").stages[0]
    insert(
        first=[first.parameters, first.multiply_adds],
        dense=[dense.parameters, dense.parameters / vgg.parameters],
    )


def larger_image_exercise() -> float:
    """Give VGG-16 an image of twice the side; return the factor on its convolutions' work."""
    body = stages(lambda: vgg16()[:31], (3, 448, 448))
    shape = body[-1].shape
    insert(big=[shape[-1], 4096 * (prod(shape) + 1)])
    work = sum(stage.multiply_adds for stage in body)
    return work / classics()["vgg"].only("convolution").multiply_adds


def inception_exercise() -> None:
    """Count the parameters and output channels of GoogLeNet's second module."""
    module = full_googlenet().layers["inception3b"]
    insert(
        branch_sizes=[count_parameters(branch) for branch in module.children()],
        module_size=count_parameters(module),
        module_out=stages(module, (256, 28, 28), Inception)[-1].shape[0],
    )


def saving_exercises() -> None:
    """Replace an 11×11 kernel by 3×3 layers, and find the width at which a reduction pays off."""
    depth = next(L for L in range(1, 9) if measured_stack(L, kernel=3, channels=1)[0] == 11)
    insert(
        layers_for_11=depth,
        eleven=[weights_of(*[(64, 64, 3)] * depth), weights_of((64, 64, 11))],
        break_even=9 * 256 * 256 / (256 + 9 * 256),
    )
