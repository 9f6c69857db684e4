"""Modules that connect other modules: in a row, or around a skip connection."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np

from dlbook.scratch.nn.layers import BatchNorm2d, Conv2d
from dlbook.scratch.nn.module import Module
from dlbook.scratch.nn.weightless import Identity, ReLU
from dlbook.scratch.tensor import Tensor, TensorLike, as_tensor


class Numbered(Module):
    """What :class:`ModuleList` and :class:`Sequential` share: layers named 0, 1, 2 and so on."""

    def __init__(self, modules: Iterable[Module] = ()) -> None:
        for layer in modules:
            self.append(layer)

    def append(self, module: Module) -> Self:
        """Add a layer at the end."""
        if not isinstance(module, Module):
            raise TypeError(f"layers must be modules, but number {len(self)} is {module!r}")
        setattr(self, str(len(self)), module)
        return self

    def __iter__(self) -> Iterator[Module]:
        return iter([item for _, item in self._members() if isinstance(item, Module)])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class ModuleList(Numbered):
    """A list of layers, which the ``forward`` of another module calls as it likes.

    >>> len(ModuleList([Identity(), ReLU()]).append(ReLU()))
    3
    """

    def __getitem__(self, index: int | slice) -> Any:
        layers = list(self)
        return ModuleList(layers[index]) if isinstance(index, slice) else layers[index]


class Sequential(Numbered):
    """Layers applied one after another. It can be indexed, sliced and iterated.

    >>> Sequential(Identity(), ReLU())([-1.0, 2.0])
    Tensor([0., 2.])
    """

    def __init__(self, *layers: Module) -> None:
        super().__init__(layers)

    def forward(self, input: TensorLike) -> Tensor:
        x = as_tensor(input)
        for layer in self:
            x = layer(x)
        return x

    def __getitem__(self, index: int | slice) -> Any:
        layers = list(self)
        return Sequential(*layers[index]) if isinstance(index, slice) else layers[index]


class Residual(Module):
    """A branch whose output is added to its input (:eq:`residual-block`).

    Where the branch changes the shape, ``shortcut`` must change it in the same way.

    >>> Residual(ReLU())([-1.0, 2.0])
    Tensor([-1.,  4.])
    """

    def __init__(self, branch: Module, shortcut: Module | None = None) -> None:
        self.branch = branch
        self.shortcut = Identity() if shortcut is None else shortcut

    def forward(self, input: TensorLike) -> Tensor:
        skipped, change = self.shortcut(input), self.branch(input)
        if skipped.shape != change.shape:
            raise ValueError(f"branch gives {change.shape}, but shortcut gives {skipped.shape}")
        return skipped + change


def residual_block(
    in_channels: int, out_channels: int, stride: int = 1, *, rng: np.random.Generator | None = None
) -> Sequential:
    """Build ResNet's basic block: two normalized 3×3 convolutions, the skip connection, a ReLU.

    >>> residual_block(4, 8, stride=2, rng=np.random.default_rng(0))(np.ones((2, 4, 6, 6))).shape
    (2, 8, 3, 3)
    """
    rng = np.random.default_rng(rng)

    def normalized(channels: int, kernel: int, stride: int) -> tuple[Module, Module]:
        convolution = Conv2d(
            channels, out_channels, kernel, stride, kernel // 2, bias=False, rng=rng
        )
        return convolution, BatchNorm2d(out_channels)

    branch = Sequential(
        *normalized(in_channels, 3, stride), ReLU(), *normalized(out_channels, 3, 1)
    )
    same_shape = stride == 1 and in_channels == out_channels
    shortcut = None if same_shape else Sequential(*normalized(in_channels, 1, stride))
    return Sequential(Residual(branch, shortcut), ReLU())
