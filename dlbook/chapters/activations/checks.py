"""The activation functions and their derivatives against PyTorch's."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from scipy.optimize import brentq
from scipy.special import ndtr
from torch.nn import functional

from dlbook.chapters.activations import formulas, labs
from dlbook.experiments.signals import slope
from dlbook.notebook import Case, Estimate, check, check_lab, generator, tensor
from dlbook.scratch import functional as F

POINTS = np.array([-3, -0.6, 0, 0.4, 2.5])
AUTOGRAD = "<<PyTorch's autograd || Autograd von PyTorch>>"
Function = Callable[[torch.Tensor], torch.Tensor]


def values(function: Function) -> Callable[[np.ndarray], np.ndarray]:
    """A function of PyTorch, for NumPy's arrays."""
    return lambda z: function(tensor(z)).numpy(force=True)


def slopes(function: Function) -> Callable[[np.ndarray], torch.Tensor]:
    """The derivative of a function of PyTorch, by autograd."""

    def derivative(z: np.ndarray) -> torch.Tensor:
        leaf = tensor(z, requires_grad=True)
        return torch.autograd.grad(function(leaf).sum(), leaf)[0]

    return derivative


def tanh() -> None:
    """Compare each form of tanh, and ours, with PyTorch's."""
    inputs = dict(z=tensor(POINTS), tanh=values(torch.tanh), sigma=values(torch.sigmoid))
    case = Case(inputs, implementations={"NumPy": F.tanh(POINTS)})
    for formula in (formulas.TANH, formulas.TANH_AS_SIGMOID):
        check(formula, case, reference="<<PyTorch's tanh || tanh von PyTorch>>")


def slopes_at_zero() -> None:
    """Compare the slopes of tanh and the sigmoid with autograd's."""
    case = Case(dict(tanh_prime=slopes(torch.tanh), sigma_prime=slopes(torch.sigmoid)))
    check(formulas.TANH_SLOPE, case, reference=AUTOGRAD)
    check(formulas.SIGMOID_SLOPE, case, reference=AUTOGRAD)


def relu() -> None:
    """Compare the formula and our ReLU with PyTorch's."""
    inputs = dict(z=tensor(POINTS), ReLU=values(torch.relu))
    case = Case(inputs, implementations={"NumPy": F.relu(POINTS)})
    check(formulas.RELU, case, reference="<<PyTorch's ReLU || ReLU von PyTorch>>")


def relu_derivative() -> None:
    """Compare the slope of each branch, and our backward pass, with autograd."""
    far_left, left, kink, right, far_right = (
        Case(
            dict(z=z, ReLU_prime=slopes(torch.relu)), implementations={"NumPy": slope(F.relu, [z])}
        )
        for z in POINTS
    )
    check(formulas.ACTIVE_SLOPE, [right, far_right], outside=[left, kink], reference=AUTOGRAD)
    convention = "<<The kink has no derivative, and PyTorch takes 0. || "
    convention += "Im Knick gibt es keine Ableitung, und PyTorch nimmt 0.>>"
    check(
        formulas.INACTIVE_SLOPE,
        [far_left, left],
        outside=right,
        exempt={"given z < 0 -> z <= 0": convention},
        reference=AUTOGRAD,
    )


def leaky_relu() -> None:
    """Compare the formulas and our leaky ReLU with PyTorch's, for two leaks."""
    cases = []
    for kappa in (0.01, 0.3):
        phi = values(torch.nn.LeakyReLU(kappa))
        for z in POINTS:
            inputs = dict(phi=phi, z=tensor(z), kappa=kappa)
            cases.append(Case(inputs, implementations={"NumPy": F.leaky_relu([z], kappa)}))
    reference = "<<PyTorch's leaky ReLU || Leaky ReLU von PyTorch>>"
    exempt = {
        "z > 0 -> z >= 0": "<<Both branches are 0 at the kink. || Im Knick sind beide Äste 0.>>"
    }
    check(formulas.LEAKY_RELU, cases, exempt=exempt, reference=reference)
    check(formulas.LEAKY_FROM_RELUS, cases, reference=reference)


def leaky_relu_derivative() -> None:
    """Compare the formula and our backward pass with PyTorch's, for two leaks and at the kink."""
    cases = []
    for kappa in (0.01, 0.3):
        phi_prime = slopes(torch.nn.LeakyReLU(kappa))
        for z in POINTS:
            inputs = dict(phi_prime=phi_prime, z=tensor(z), kappa=kappa)
            ours = slope(partial(F.leaky_relu, negative_slope=kappa), [z])
            cases.append(Case(inputs, implementations={"NumPy": ours}))
    check(formulas.LEAKY_RELU_DERIVATIVE, cases, reference=AUTOGRAD)


def two_relus() -> None:
    """Add and subtract two of PyTorch's ReLUs, on both sides of zero."""
    case = Case(dict(z=tensor(POINTS), ReLU=values(torch.relu)))
    for formula in (formulas.IDENTITY_FROM_RELUS, formulas.ABSOLUTE_FROM_RELUS):
        check(formula, case, kind="identity", reference="<<PyTorch's ReLU || ReLU von PyTorch>>")


def gelu() -> None:
    """Compare the formulas, with SciPy's normal distribution, and our GELU with PyTorch's."""
    inputs = dict(z=tensor(POINTS), Phi=ndtr)
    inputs.update(GELU=values(functional.gelu), GELU_prime=slopes(functional.gelu))
    value = Case(inputs, implementations={"NumPy": F.gelu(POINTS)})
    derivative = Case(inputs, implementations={"NumPy": slope(F.gelu, POINTS)})
    check(formulas.GELU, value, reference="<<PyTorch's GELU || GELU von PyTorch>>")
    check(formulas.GELU_DERIVATIVE, derivative, reference=AUTOGRAD)


def zero_share() -> None:
    """Count how often a unit outputs zero if its weighted sum is standard normal."""
    sums = tensor(generator(0).normal(size=20_000))
    cases = [Case(dict(p_0=Estimate((sums + b).relu() == 0), b=b, Phi=ndtr)) for b in (-1, 0.4)]
    reference = "<<the zeros of a simulated unit || die Nullen eines simulierten Neurons>>"
    check(formulas.ZERO_SHARE, cases, kind="expectation", reference=reference)


def stepped(eta: float, w: float, b: float, g_w: float, g_b: float, x: float) -> float:
    """The unit's z after a step of PyTorch's SGD, in float64 and therefore on the CPU."""
    parameters = torch.tensor([w, b], dtype=torch.float64)
    parameters.grad = parameters.new_tensor([g_w, g_b])
    torch.optim.SGD([parameters], lr=eta).step()
    return (parameters[0] * x + parameters[1]).item()


def switching_rate(**unit: float) -> float:
    """Search for the learning rate after whose step the unit's z is zero."""
    return brentq(lambda eta: stepped(eta, **unit), 0, 2)


def after_step() -> None:
    """Let PyTorch's SGD take a unit's step, and search for the rate that switches it off."""
    unit = dict(w=1.7, b=0.4, g_w=5.0, g_b=2.3, x=3.0)
    case = Case(dict(unit, eta=0.15, z=stepped(0.15, **unit)))
    reference = "<<steps of PyTorch's SGD || Schritte mit SGD von PyTorch>>"
    check(formulas.AFTER_STEP, case, reference=reference)
    check(
        formulas.SWITCHING_RATE, Case(dict(unit, eta=switching_rate(**unit))), reference=reference
    )


def grader() -> None:
    """Hold the lab to autograd."""

    def backward(z: np.ndarray, grad: np.ndarray, kappa: float) -> torch.Tensor:
        leaf = tensor(z, requires_grad=True)
        return torch.autograd.grad(functional.leaky_relu(leaf, kappa), leaf, tensor(grad))[0]

    check_lab(labs.LEAKY_RELU_BACKWARD, backward)
