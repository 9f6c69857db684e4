"""The base of all layers: it finds their parameters, switches their mode and saves their state."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from dlbook.scratch import advice
from dlbook.scratch.arguments import require_shape
from dlbook.scratch.tensor import Tensor, TensorLike, as_tensor


class Parameter(Tensor):
    """A tensor that a module learns.

    >>> Parameter([1.0]).requires_grad
    True
    """

    def __init__(self, array: TensorLike, requires_grad: bool = True, name: str = "") -> None:
        super().__init__(array, requires_grad, name)
        if isinstance(array, Tensor) and array.dtype == self.dtype:
            self.data = array.data  # as in PyTorch, both name the same memory
            self.viewing(array)


@advice.on_class(advice.MODULE)
class Module:
    """A layer or a network. Subclasses set attributes and define ``forward``.

    Attributes that are modules, or lists of them, are its children. A :class:`Parameter` is
    learned. A *buffer* (:meth:`register_buffer`) is saved with the parameters, but not learned.
    Any other tensor is neither.

    >>> class Scale(Module):
    ...     def __init__(self):
    ...         self.factor = Parameter(2.0)
    ...     def forward(self, x):
    ...         return self.factor * x
    >>> Scale()(3.0), Scale().state_dict()
    (Tensor(6., requires_grad=True), {'factor': array(2.)})
    """

    training = True
    buffer_names: tuple[str, ...] = ()

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(vars(self).get(name), Parameter) and not isinstance(value, Parameter | None):
            raise TypeError(
                f"{name} would no longer be learned. Under no_grad(), write {name} -= ... or "
                f"{name}[...] = ...; or assign an nn.Parameter"
            )
        super().__setattr__(name, value)

    def register_buffer(self, name: str, tensor: "TensorLike | None") -> None:
        """Set an attribute that is saved but not learned, such as a running average."""
        self.buffer_names = (*self.buffer_names, name)
        setattr(self, name, None if tensor is None else as_tensor(tensor))

    def __call__(self, *inputs: Any, **options: Any) -> Tensor:
        return self.forward(*inputs, **options)

    def forward(self, *inputs: Any, **options: Any) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define forward()")

    def _members(self) -> Iterator[tuple[str, Any]]:
        for name, value in vars(self).items():
            yield from _unpack(name, value)

    def _tensors(self, prefix: str = "") -> Iterator[tuple[str, Tensor, bool]]:
        """Yield each tensor with its dotted name, and whether it is a parameter or a buffer."""
        members = list(self._members())
        tensors = [(name, item) for name, item in members if isinstance(item, Tensor)]
        for name, tensor in sorted(tensors, key=lambda named: named[0] in self.buffer_names):
            yield prefix + name, tensor, isinstance(tensor, Parameter) or name in self.buffer_names
        for name, child in members:
            if isinstance(child, Module):
                yield from child._tensors(f"{prefix}{name}.")

    def _state(self) -> dict[str, Tensor]:
        return {name: tensor for name, tensor, saved in self._tensors() if saved}

    def children(self) -> list["Module"]:
        """List the modules directly inside this one, each once."""
        return list(dict.fromkeys(item for _, item in self._members() if isinstance(item, Module)))

    def modules(self) -> list["Module"]:
        """List this module and all modules inside it, each once."""
        inside = [module for child in self.children() for module in child.modules()]
        return list(dict.fromkeys([self, *inside]))

    def named_parameters(self) -> list[tuple[str, Tensor]]:
        """List the parameters with their dotted names, a shared one only once."""
        names: dict[Tensor, str] = {}
        for name, tensor, saved in self._tensors():
            if isinstance(tensor, Parameter):
                names.setdefault(tensor, name)
            elif tensor.requires_grad and tensor.operation == "input" and not saved:
                raise TypeError(
                    f"{name} requires a gradient, but would not be learned. Write "
                    f"nn.Parameter({name}) to learn it, or {name}.detach() to only keep it"
                )
        return [(name, tensor) for tensor, name in names.items()]

    def parameters(self) -> list[Tensor]:
        """List the tensors that an optimizer should update."""
        return [parameter for _, parameter in self.named_parameters()]

    def zero_grad(self) -> None:
        """Forget all gradients."""
        for parameter in self.parameters():
            parameter.grad = None

    def train(self, mode: bool = True) -> Self:
        """Switch dropout and batch normalization to training, everywhere in this module."""
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        """Switch to evaluation."""
        return self.train(False)

    def to(self, dtype: DTypeLike) -> Self:
        """Convert all floating-point parameters and buffers."""
        if str(dtype).startswith(("cpu", "cuda", "mps")):
            raise TypeError(f"dtype cannot be {dtype}: {advice.ON_THE_CPU}")
        if np.dtype(dtype).kind != "f":
            raise TypeError(f"dtype must be a floating-point type, got {np.dtype(dtype)}")
        for tensor in self._state().values():
            if tensor.dtype.kind == "f" and tensor.dtype != dtype:
                tensor.data = tensor.data.astype(dtype)
                tensor.grad = None if tensor.grad is None else tensor.grad.astype(dtype)
        return self

    def double(self) -> Self:
        """Convert to float64."""
        return self.to(np.float64)

    def float(self) -> Self:
        """Convert to float32, the type that layers start with."""
        return self.to(np.float32)

    def state_dict(self) -> dict[str, np.ndarray]:
        """Copy all parameters and buffers, under the names that PyTorch gives them."""
        return {name: tensor.data.copy() for name, tensor in self._state().items()}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Copy in the state of a module from here or from PyTorch: all of it, or nothing.

        It must hold every parameter and buffer, and may hold the module's other tensors.
        """
        tensors = {name: t for name, t, saved in self._tensors() if saved or name in state_dict}
        if tensors.keys() != set(state_dict):
            missing = [name for name in tensors if name not in state_dict]
            unexpected = [name for name in state_dict if name not in tensors]
            raise ValueError(f"state_dict lacks {missing} and has unexpected {unexpected}")
        arrays = {name: np.asarray(state_dict[name]).astype(t.dtype) for name, t in tensors.items()}
        for name, tensor in tensors.items():
            require_shape(tensor.shape, **{name: arrays[name]})
        for name, tensor in tensors.items():
            tensor.overwrite(arrays[name])

    def __repr__(self) -> str:
        parts = [
            f"{name}={member.shape if isinstance(member, Tensor) else member!r}"
            for name, member in vars(self).items()
            if name not in ("training", "rng", "buffer_names")
        ]
        if self.children():
            lines = "\n".join(parts).replace("\n", "\n  ")
            return f"{type(self).__name__}(\n  {lines}\n)"
        return f"{type(self).__name__}({', '.join(parts)})"


def _unpack(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Open lists, tuples and dictionaries, so that no layer inside them goes untrained."""
    if isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unpack(f"{name}.{key}", item)
    else:
        yield name, value
