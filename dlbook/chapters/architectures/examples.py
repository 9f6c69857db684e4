"""The solutions of the exercises."""

from math import prod

from dlbook.chapters.architectures.measurements import classics
from dlbook.experiments.architectures import stages
from dlbook.notebook import insert
from dlbook.pytorch.networks.stacked import vgg16


def larger_image_exercise() -> float:
    """Give VGG-16 an image of twice the side; return the factor on its convolutions' work."""
    vgg = classics()["vgg"]
    dense = vgg.only("dense").stages[0].parameters
    body = stages(lambda: vgg16()[:31], (3, 448, 448))
    shape = body[-1].shape
    insert(dense=[dense, dense / vgg.parameters], big=[shape[-1], 4096 * (prod(shape) + 1)])
    work = sum(stage.multiply_adds for stage in body)
    return work / vgg.only("convolution").multiply_adds


def break_even_exercise() -> None:
    """Find the width below which a reduction pays off."""
    insert(break_even=9 * 256 * 256 / (256 + 9 * 256))
