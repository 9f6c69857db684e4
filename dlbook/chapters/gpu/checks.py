"""The checks of the operations, the time and the bytes of a training step."""

from itertools import count

import torch

from dlbook.chapters.gpu import drills, formulas, labs, references
from dlbook.chapters.gpu.results import WIDTHS, operations_per_byte
from dlbook.experiments.gpu import counted_operations, training_bytes
from dlbook.notebook import Case, check, check_lab, drill, generator, tensor
from dlbook.pytorch.networks.dense import mlp
from dlbook.pytorch.summary import count_parameters

CLOCK = "<<a simulated device with a clock || ein simuliertes Gerät mit einer Uhr>>"
COUNTERS = (
    "<<PyTorch's operation counter and the bytes of the tensors || "
    "PyTorchs Operationszähler und die Bytes der Tensoren>>"
)


def batch_product() -> None:
    """Send a batch through PyTorch's dense layer without a bias."""
    X, W = generator(1).normal(size=(2, 3, 3))
    case = Case(dict(Z=torch.nn.functional.linear(tensor(X), tensor(W)), X=X, W=W))
    reference = "<<PyTorch's dense layer || die vollverbundene Schicht von PyTorch>>"
    check(formulas.BATCH_PRODUCT, case, reference=reference)


def matmul_cost() -> None:
    """Let PyTorch count a dense layer's operations, in inference and in training."""
    cases = []
    for B, n_in, n_out in (3, 5, 7), (128, 784, 256), (1, 4, 9):
        forward, step = counted_operations(B, n_in, n_out)
        cases.append(Case(dict(forward=forward, step=step, B=B, n_in=n_in, n_out=n_out)))
    check(
        formulas.MATMUL_COST,
        cases,
        kind="count",
        reference="<<PyTorch's operation counter || PyTorchs Operationszähler>>",
    )


def clocked(B: int, t_0: float, t_1: float) -> float:
    """Examples per second: each takes t₁, and whichever opens a batch first waits for t₀."""
    clock, examples = 0.0, range(5 * B)
    for example in examples:
        if example % B == 0:
            clock += t_0
        clock += t_1
    return len(examples) / clock


def throughput() -> None:
    """Clock a device at some batch sizes; at its best, it never waits."""
    t_0, t_1 = 3.0, 0.25
    best = clocked(1, 0, t_1)
    cases = []
    for B in 1, 5, 40:
        rate = clocked(B, t_0, t_1)
        cases.append(Case(dict(rate=rate, best=best, q=rate / best, B=B, t_0=t_0, t_1=t_1)))
    check(formulas.THROUGHPUT, cases, reference=CLOCK)
    check(formulas.BEST_THROUGHPUT, cases, reference=CLOCK)
    check(formulas.SHARE, cases, reference=CLOCK)
    check(formulas.BATCH_FOR_SHARE, cases, reference=CLOCK)
    bend = next(B for B in count(1) if clocked(B, t_0, t_1) >= best / 2)
    check(formulas.BEND, Case(dict(B=bend, t_0=t_0, t_1=t_1)), reference=CLOCK)


def overlapped_step() -> None:
    """The host issues steps without waiting, and the device starts each as soon as it can."""
    t_0, t_1, cases = 3.0, 0.25, []
    for B in 5, 40:
        issued, clock, finished = 0.0, 0.0, []
        for _ in range(5):
            issued += t_0
            clock = max(clock, issued) + B * t_1
            finished.append(clock)
        cases.append(Case(dict(t=finished[-1] - finished[-2], B=B, t_0=t_0, t_1=t_1)))
    check(formulas.OVERLAPPED_STEP, cases, reference=CLOCK)


def training_memory() -> None:
    """Add up the bytes of the tensors that a step with Adam keeps."""
    cases = []
    for widths, B in (WIDTHS, 128), ((5, 7, 3), 6), ((4, 9, 2, 6, 3), 11):
        model = mlp(widths)
        inputs = dict(N_par=count_parameters(model), B=B, n=widths, L=len(widths) - 1)
        cases.append(Case(dict(inputs, bytes=training_bytes(model, torch.ones(B, widths[0])))))
    check(
        formulas.TRAINING_MEMORY,
        cases,
        kind="count",
        reference="<<the bytes of the real tensors of a step with Adam || "
        "die Bytes der echten Tensoren eines Schritts mit Adam>>",
    )


def map_size() -> None:
    """Count the outputs of a convolution with 7 channels of 5×5 positions."""
    maps = torch.nn.Conv2d(3, 7, 3, padding="same")(torch.ones(3, 5, 5))
    reference = "<<the output of PyTorch's convolution || die Ausgabe der Faltung in PyTorch>>"
    case = Case(dict(n_l=maps.numel(), C=7, m=5))
    check(formulas.MAP_SIZE, case, kind="count", reference=reference)


def intensity() -> None:
    """Measure square layers; each limit misses by less than the next term of its series."""

    def layer(B: int, n: int, bound: float | None = None) -> Case:
        return Case(dict(I=operations_per_byte(B, n, n), B=B, n=n), bound=bound)

    check(formulas.INTENSITY, [layer(3, 7), layer(11, 5)], reference=COUNTERS)
    for formula, within in [
        (formulas.WIDE_LAYER, layer(B=3, n=300, bound=3**2 / 300)),
        (formulas.LARGE_BATCH, layer(B=300, n=7, bound=7**2 / (8 * 300))),
    ]:
        square = layer(B=7, n=7, bound=within.bound)
        check(formula, within, kind="approximation", outside=square, reference=COUNTERS)


def labs_and_drills() -> None:
    """Check the graders and all variants, and hand them to the page."""
    drill("gpu-work-epoch", drills.work_of_an_epoch)
    drill("gpu-largest-batch", drills.largest_batch)
    drill("gpu-lost-update", drills.lost_update)
    check_lab(labs.ACCUMULATED_GRADIENT, references.whole_gradient)
