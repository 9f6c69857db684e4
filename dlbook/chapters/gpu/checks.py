"""The checks of the operations and the bytes of a training step."""

import torch

from dlbook.chapters.gpu import formulas
from dlbook.chapters.gpu.results import WIDTHS
from dlbook.experiments.gpu import counted_operations, training_bytes
from dlbook.notebook import Case, check
from dlbook.pytorch.networks.dense import mlp
from dlbook.pytorch.summary import count_parameters


def matmul_cost() -> None:
    """Compare a dense layer's operations, in inference and training, with what PyTorch counts."""
    cases = [
        Case(dict(B=B, n_in=n_in, n_out=n_out), counted_operations(B, n_in, n_out))
        for B, n_in, n_out in [(3, 5, 7), (128, 784, 256), (1, 4, 9)]
    ]
    check(
        formulas.MATMUL_COST,
        cases,
        kind="count",
        reference="<<PyTorch's operation counter || PyTorchs Operationszähler>>",
    )


def training_memory() -> None:
    """Compare the predicted memory with the bytes of the tensors that a step with Adam keeps."""
    cases = []
    for widths, B in (WIDTHS, 128), ((5, 7, 3), 6), ((4, 9, 2, 6, 3), 11):
        model = mlp(widths)
        inputs = dict(N_par=count_parameters(model), B=B, n=widths, L=len(widths) - 1)
        cases.append(Case(inputs, training_bytes(model, torch.ones(B, widths[0]))))
    check(
        formulas.TRAINING_MEMORY,
        cases,
        kind="count",
        reference="<<bytes of the real tensors of a step with Adam || "
        "Bytes der echten Tensoren eines Schritts mit Adam>>",
    )
