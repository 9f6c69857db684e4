"""Optimizers with the interface of ``torch.optim``, around the rules of :mod:`.rules`."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from dlbook.scratch import advice, rules
from dlbook.scratch.arguments import require_non_negative, require_range
from dlbook.scratch.tensor import Tensor

Settings: TypeAlias = dict[str, Any]
Params: TypeAlias = Iterable[Tensor] | Iterable[Settings]


@advice.on_class(advice.OPTIMIZER)
class Optimizer:
    """Apply an update rule to each parameter, in place, and keep its state between steps.

    ``l2`` adds the gradient of an L2 penalty before the rule sees it (:eq:`weight-decay-update`).
    ``params`` lists tensors, or groups such as ``{"params": [w], "lr": 0.1}`` with settings of
    their own. A schedule changes ``param_groups``, or sets the attribute ``lr`` for all groups.

    >>> w = Tensor(1.0, requires_grad=True)
    >>> optimizer = Optimizer([w], rules.sgd, lr=0.25)
    >>> (w * w).backward()
    >>> optimizer.step()
    >>> w.item(), optimizer.param_groups[0]["lr"]
    (0.5, 0.25)
    """

    def __init__(
        self, params: Params, rule: rules.Rule, lr: float, l2: float = 0.0, **settings: Any
    ) -> None:
        self.rule, self.defaults = rule, dict(lr=lr, l2=l2, **settings)
        self.param_groups = [self.defaults | group for group in _groups(params)]
        if not self.params:
            raise ValueError("params is empty")
        if len(set(self.params)) < len(self.params):
            raise ValueError("params holds a tensor in more than one group")
        for group in self.param_groups:
            self._checked(group)
        self.state: dict[Tensor, rules.State] = {w: {} for w in self.params}
        self.steps = dict.fromkeys(self.params, 0)

    @property
    def params(self) -> list[Tensor]:
        """The parameters of all groups."""
        return [w for group in self.param_groups for w in group["params"]]

    @property
    def lr(self) -> float:
        if len({float(group["lr"]) for group in self.param_groups}) > 1:
            raise ValueError("the groups differ in lr; write param_groups[0]['lr']")
        return self.param_groups[0]["lr"]

    @lr.setter
    def lr(self, lr: float) -> None:
        for group in self.param_groups:
            group["lr"] = lr

    def step(self) -> None:
        """Update each parameter that has a gradient."""
        for group in self.param_groups:
            l2, settings = self._checked(group)
            for w in group["params"]:
                if w.grad is None:
                    continue
                g = w.grad + l2 * w.data if l2 else w.grad
                t = self.steps[w] = self.steps.get(w, 0) + 1
                updated, self.state[w] = self.rule(w.data, g, self.state.get(w, {}), t, **settings)
                w.overwrite(updated)

    def zero_grad(self) -> None:
        """Forget the gradients, which would otherwise add up over backward passes."""
        for group in self.param_groups:
            for w in group["params"]:
                w.grad = None

    def _checked(self, group: Settings) -> tuple[float, Settings]:
        """Return a group's L2 strength and the settings of its rule. Both may change any time."""
        if unknown := group.keys() - self.defaults.keys() - {"params"}:
            raise ValueError(f"a group may set {list(self.defaults)}, but not {sorted(unknown)}")
        settings = {name: group.get(name, value) for name, value in self.defaults.items()}
        lr, l2 = float(settings.pop("lr")), settings.pop("l2")
        weight_decay, settings = self._for_rule(**settings)
        require_non_negative(lr=lr, l2=l2, weight_decay=weight_decay)
        return l2 + weight_decay, settings | {"lr": lr}

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        """Check PyTorch's settings, and turn them into an L2 strength and those of the rule."""
        return 0.0, settings


def distinct(params: Iterable[Tensor]) -> list[Tensor]:
    """List each parameter once, so that a shared one is not updated twice.

    >>> w = Tensor(1.0, requires_grad=True)
    >>> len(distinct([w, w]))
    1
    """
    if isinstance(params, Tensor):
        raise TypeError("params must be a list of tensors, not one tensor")
    listed = list(params)
    if not all(isinstance(w, Tensor) and w.operation == "input" for w in listed):
        raise TypeError("params must hold tensors that are inputs, not results of an operation")
    return list(dict.fromkeys(listed))


class SGD(Optimizer):
    """Stochastic gradient descent, with PyTorch's summed momentum (:func:`.rules.sgd`).

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> SGD([w], lr=0.1).step()
    >>> round(w.item(), 6)
    0.9
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        momentum: float = 0.0,
        dampening: float = 0.0,
        weight_decay: float = 0.0,
        nesterov: bool = False,
    ) -> None:
        settings: Settings = dict(momentum=momentum, dampening=dampening, nesterov=nesterov)
        super().__init__(params, rules.sgd, lr, weight_decay=weight_decay, **settings)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        momentum, dampening = settings["momentum"], settings["dampening"]
        require_range(0, 1, momentum=momentum, dampening=dampening)
        if settings["nesterov"] and (momentum == 0 or dampening != 0):
            raise ValueError("nesterov needs momentum and no dampening")
        return settings.pop("weight_decay"), settings


class Momentum(Optimizer):
    """The lecture's momentum, which averages the gradients (:func:`.rules.momentum`).

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> Momentum([w], lr=0.1).step()
    >>> round(w.item(), 6)
    0.99
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        alpha: float = 0.9,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(params, rules.momentum, lr, alpha=alpha, weight_decay=weight_decay)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        require_range(0, 1, closed=False, alpha=settings["alpha"])
        return settings.pop("weight_decay"), settings


class Adagrad(Optimizer):
    """AdaGrad, whose steps only ever shrink (:func:`.rules.adagrad`).

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> Adagrad([w], lr=0.1).step()
    >>> round(w.item(), 6)
    0.9
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-2,
        *,
        weight_decay: float = 0.0,
        eps: float = 1e-10,
    ) -> None:
        super().__init__(params, rules.adagrad, lr, eps=eps, weight_decay=weight_decay)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        require_non_negative(eps=settings["eps"])
        return settings.pop("weight_decay"), settings


class RMSprop(Optimizer):
    """RMSprop (:func:`.rules.rmsprop`). As in PyTorch, ``alpha`` is the book's β.

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> RMSprop([w], lr=0.01).step()
    >>> round(w.item(), 6)
    0.9
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(params, rules.rmsprop, lr, alpha=alpha, eps=eps, weight_decay=weight_decay)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        require_range(0, 1, closed=False, alpha=settings["alpha"])
        require_non_negative(eps=settings["eps"])
        return settings["weight_decay"], dict(beta=settings["alpha"], eps=settings["eps"])


class Adam(Optimizer):
    """Adam (:func:`.rules.adam`). ``betas`` are the book's (α, β); ``weight_decay`` is L2.

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> Adam([w], lr=0.1).step()
    >>> round(w.item(), 6)
    0.9
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        *,
        bias_correction: bool = True,
    ) -> None:
        settings: Settings = dict(betas=betas, eps=eps, bias_correction=bias_correction)
        super().__init__(params, rules.adam, lr, weight_decay=weight_decay, **settings)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        return settings.pop("weight_decay"), _adam_settings(**settings)


class AdamW(Optimizer):
    """Adam with a weight decay that bypasses the moments (:func:`.rules.adamw`).

    >>> w = Tensor(1.0, requires_grad=True)
    >>> w.backward()
    >>> AdamW([w], lr=0.1, weight_decay=0.5).step()
    >>> round(w.item(), 6)
    0.85
    """

    def __init__(
        self,
        params: Params,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        *,
        bias_correction: bool = True,
    ) -> None:
        settings: Settings = dict(betas=betas, eps=eps, bias_correction=bias_correction)
        super().__init__(params, rules.adamw, lr, weight_decay=weight_decay, **settings)

    def _for_rule(self, **settings: Any) -> tuple[float, Settings]:
        require_non_negative(weight_decay=settings["weight_decay"])
        return 0.0, _adam_settings(**settings)


def _adam_settings(betas: tuple[float, float], eps: float, **others: Any) -> Settings:
    alpha, beta = betas
    require_range(0, 1, closed=False, **{"betas[0]": alpha, "betas[1]": beta})
    require_non_negative(eps=eps)
    return dict(alpha=alpha, beta=beta, eps=eps, **others)


def _groups(params: Params) -> list[Settings]:
    listed: Any = params if isinstance(params, Tensor) else list(params)
    if isinstance(listed, Tensor) or not all(isinstance(item, dict) for item in listed):
        return [{"params": distinct(listed)}]
    groups = [dict(group) for group in listed]
    for group in groups:
        members = group["params"]
        group["params"] = distinct([members] if isinstance(members, Tensor) else members)
    return groups


advice.on_module(globals(), advice.OPTIM)
