"""The checks of the page's formulas, mostly on all outcomes of layers with a few random weights."""

from collections.abc import Callable

import numpy as np
import torch
from scipy import stats
from torch import nn

from dlbook.chapters.initialization import formulas
from dlbook.chapters.initialization.examples import relu_moment
from dlbook.experiments.initialization import last_pre_activation
from dlbook.experiments.signals import slope
from dlbook.notebook import Case, check, device, generator, independent, precision
from dlbook.scratch import functional as F
from dlbook.scratch import init

ENUMERATED = (
    "<<all outcomes of a small random layer || alle Realisierungen einer kleinen Zufallsschicht>>"
)
DRAWN = "<<weights drawn by PyTorch || von PyTorch gezogene Gewichte>>"


def tensor(values: np.ndarray) -> torch.Tensor:
    """The values on the book's device, in its precision."""
    return torch.tensor(values, device=device(), dtype=precision())


def unit_with_any_mean() -> dict[str, np.ndarray]:
    """All outcomes of three independent weights ``w`` and inputs ``a``, each (3, outcomes)."""
    return independent(w=[[-1, 2], [0.5, 3], [-4, 1]], a=[[0, 1, 3], [-2, 1, 2], [1, 2, 5]])


def mean() -> None:
    """Compare the formula with the mean of z over all outcomes of a unit with three inputs."""
    unit = unit_with_any_mean()
    z = (unit["w"] * unit["a"]).sum(0)
    case = Case(dict(**unit, n_in=3), z.mean())
    check(formulas.MEAN, case, kind="expectation", reference=ENUMERATED)


def square() -> None:
    """Compare the formula with the mean of z² over all outcomes of a unit with three inputs."""
    unit = unit_with_any_mean()
    z = (unit["w"] * unit["a"]).sum(0)
    case = Case(dict(**unit, n_in=3), np.mean(z**2))
    check(formulas.SQUARE, case, kind="expectation", reference=ENUMERATED)


def diagonal() -> None:
    """Compare the formula with the variance of z over all outcomes, for centered weights."""
    joint = independent(w=[[-1, -1, 2], [-3, 0, 3], [-0.5, 0.1, 0.4]], shared=[0, 1, 3])
    w, shared = joint["w"], joint["shared"]
    # The inputs depend on each other here, which the derivation allows.
    a = np.array([shared, shared**2, 2 - shared])
    case = Case(dict(w=w, a=a, n_in=3), (w * a).sum(0).var())
    check(formulas.DIAGONAL, case, kind="expectation", reference=ENUMERATED)


def variance_forward() -> None:
    """Compare the formula with all outcomes of a small unit, and with 4000 simulated ones."""
    weights, inputs = [-0.5, -0.5, 1], [0.0, 1, 3]
    joint = independent(w=[weights] * 3, a=[inputs] * 3)
    exact = Case(dict(n_in=3, w=weights, a=inputs), (joint["w"] * joint["a"]).sum(0).var())

    rng = generator(3)
    w, a = rng.normal(0, 0.5, (2, 4000, 1, 7)), rng.choice(inputs, (2, 4000, 7, 1))
    simulated = Case(
        dict(n_in=7, w=[-0.5, 0.5], a=inputs),
        samples=(tensor(w[0]) @ tensor(a[0])).ravel() ** 2,
        implementations={"NumPy": (w[1] @ a[1]).ravel() ** 2},
    )
    check(
        formulas.VARIANCE_FORWARD,
        [exact, simulated],
        kind="expectation",
        reference="<<all outcomes of a small layer, and a simulation in PyTorch || "
        "alle Realisierungen einer kleinen Schicht und eine Simulation in PyTorch>>",
    )


def drawn_weights(
    in_pytorch: Callable[[torch.Tensor], torch.Tensor],
    in_numpy: Callable[..., np.ndarray],
    **inputs: float,
) -> list[Case]:
    """The squared weights that both libraries draw for a narrowing and for a widening layer."""
    cases = []
    for n_in, n_out in [(400, 100), (30, 700)]:
        theirs = in_pytorch(torch.empty(n_out, n_in, device=device(), dtype=precision()))
        ours = in_numpy(np.empty((n_out, n_in)), rng=generator(4))
        case = Case(
            dict(n_in=n_in, n_out=n_out, **inputs),
            samples=theirs.ravel() ** 2,
            implementations={"NumPy": ours.ravel() ** 2},
        )
        cases.append(case)
    return cases


def lecun() -> None:
    """Compare LeCun's variance with the weights that PyTorch and our library draw."""
    cases = drawn_weights(
        lambda W: nn.init.kaiming_normal_(W, nonlinearity="linear"), init.lecun_normal_
    )
    check(formulas.LECUN, cases, kind="expectation", reference=DRAWN)


def glorot() -> None:
    """Compare Glorot's variance with the weights that PyTorch and our library draw."""
    cases = drawn_weights(nn.init.xavier_normal_, init.xavier_normal_)
    check(formulas.GLOROT, cases, kind="expectation", reference=DRAWN)


def he() -> None:
    """Compare He's variance with the weights that PyTorch and our library draw."""
    cases = drawn_weights(nn.init.kaiming_normal_, init.kaiming_normal_)
    check(formulas.HE, cases, kind="expectation", reference=DRAWN)


def leaky_he() -> None:
    """Compare the variance for leaky ReLU with the weights that PyTorch and our library draw."""
    kappa = 0.6
    cases = drawn_weights(
        lambda W: nn.init.kaiming_normal_(W, a=kappa),
        lambda W, rng: init.kaiming_normal_(W, a=kappa, rng=rng),
        kappa=kappa,
    )
    check(formulas.LEAKY_HE, cases, kind="expectation", reference=DRAWN)


def tanh_prime(z: np.ndarray) -> np.ndarray:
    """The derivative of tanh at each entry."""
    return slope(F.tanh, z)


def error_before(z: np.ndarray, W: np.ndarray, delta: np.ndarray) -> torch.Tensor:
    """The error signal at z, by autograd, if delta arrives behind tanh and the next layer."""

    def loss(z: torch.Tensor) -> torch.Tensor:
        # On CUDA, PyTorch warns if its first backward pass begins with a matrix product.
        return (tensor(delta) * torch.einsum("ij...,j...->i...", tensor(W), z.tanh())).sum()

    return torch.func.grad(loss)(tensor(z))


def error_sum() -> None:
    """Compare the formula with the error signal that autograd finds before a tanh layer."""
    z, W, delta = (generator(5).normal(size=shape) for shape in [(4,), (3, 4), (3,)])
    case = Case(
        dict(l=1, n_out=3, z={1: z}, w={2: W}, delta={2: delta}, phi_prime=tanh_prime),
        error_before(z, W, delta),
        over=dict(j=range(1, 5)),
    )
    check(formulas.ERROR_SUM, case, reference="<<PyTorch's autograd || Autograd von PyTorch>>")


def variance_backward() -> None:
    """Compare the formula with the variance of autograd's error signal over all outcomes."""
    z, w, delta = [-1, 0.3, 2], [-0.7, 0.7], [-1, -1, 2]
    joint = independent(z=[z] * 2, W=[[w] * 2] * 3, delta=[delta] * 3)
    case = Case(
        dict(l=1, n_in=2, n_out=3, w=w, z={1: z}, delta={2: delta}, phi_prime=tanh_prime),
        error_before(**joint)[0].var(correction=0),
    )
    check(
        formulas.VARIANCE_BACKWARD,
        case,
        kind="expectation",
        reference="<<autograd on all outcomes of a small layer || "
        "Autograd auf allen Realisierungen einer kleinen Schicht>>",
    )


def mirror() -> None:
    """Compare both sides of the identity on negative numbers, zero and positive numbers."""
    check(
        formulas.MIRROR,
        Case(dict(z=[-2.5, -0.3, 0, 0.7, 4])),
        kind="identity",
        reference="<<both sides on positive and negative numbers || "
        "beide Seiten für positive und negative Zahlen>>",
    )


def relu_second_moment() -> None:
    """Compare the formula with ReLU on five symmetric values, and on a normal distribution."""
    z = np.array([-3, -0.5, 0, 0.5, 3])
    discrete = Case(
        dict(z=z),
        tensor(z).relu().square().mean(),
        implementations={"NumPy": np.mean(F.relu(z).data ** 2)},
    )
    normal = Case(dict(z=[-1.7, 1.7]), relu_moment(2, std=1.7))
    check(
        formulas.RELU_SECOND_MOMENT,
        [discrete, normal],
        kind="expectation",
        reference="<<PyTorch's ReLU on all outcomes, and quadrature || "
        "ReLU von PyTorch auf allen Realisierungen und Quadratur>>",
    )


def relu_variance() -> None:
    """Compare the formula with the variance of ReLU(z) for a normal z, found by quadrature."""
    std = 1.7
    case = Case(dict(z=[-std, std]), relu_moment(2, std) - relu_moment(1, std) ** 2)
    check(formulas.RELU_VARIANCE, case, kind="expectation", reference="<<quadrature || Quadratur>>")


def uniform() -> None:
    """Compare the integral and its value with the variance of SciPy's uniform distribution."""
    check(
        formulas.UNIFORM,
        [Case(dict(r=r), stats.uniform(-r, 2 * r).var()) for r in (0.3, 1.7)],
        kind="expectation",
        reference="<<SciPy's uniform distribution || Gleichverteilung von SciPy>>",
    )


def pytorch_default() -> None:
    """Compare the formula with the weights of a newly built ``nn.Linear``."""
    layer = nn.Linear(400, 100, device=device(), dtype=precision())
    check(
        formulas.PYTORCH_DEFAULT,
        Case(dict(n_in=400), samples=layer.weight.ravel() ** 2),
        kind="expectation",
        reference="<<the weights of a new nn.Linear || die Gewichte eines neuen nn.Linear>>",
    )


def variance_depth() -> None:
    """Compare the formula with all outcomes of a linear network and of two ReLU networks."""
    z, w = [-1.5, 1.5], [-0.8, 0.8]
    cases = []
    for n, L, c in [(2, 3, 1), (2, 4, 0.5), (3, 2, 0.5)]:
        rows = n * (L - 2) + 1  # of the last layer, one unit is enough
        joint = independent(z=[z] * n, weights=[[w] * n] * rows)
        last = last_pre_activation(joint["z"], joint["weights"], relu=c < 1)
        cases.append(Case(dict(n=n, L=L, c=c, w=w, z={1: z}), last.var()))
    check(
        formulas.VARIANCE_DEPTH,
        cases,
        kind="expectation",
        reference="<<all outcomes of small linear and ReLU networks || "
        "alle Realisierungen kleiner linearer und ReLU-Netze>>",
    )
