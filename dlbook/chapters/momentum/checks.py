"""The formulas of momentum, against PyTorch's SGD and against runs that diverge."""

from functools import cache, partial

import numpy as np
import torch
from scipy.integrate import quad

from dlbook.chapters.momentum import formulas, labs
from dlbook.chapters.momentum.results import ravine_limits
from dlbook.chapters.momentum.tuning import slowest_factor, tuned_momentum, tuned_rate
from dlbook.experiments.descent import (
    NARROW,
    Trajectory,
    descend,
    replay,
    torch_descend,
    torch_replay,
)
from dlbook.experiments.momentum import largest_rate
from dlbook.notebook import (
    Case,
    check,
    check_lab,
    device,
    generator,
    independent,
    precision,
    tensor,
)
from dlbook.scratch import rules

BISECTION = (
    "<<a bisection between converging and diverging runs || "
    "eine Bisektion zwischen konvergenten und divergenten Läufen>>"
)
DAMPED = (
    "<<torch.optim.SGD with dampening, after one zero gradient || "
    "torch.optim.SGD mit dampening, nach einem Nullgradienten>>"
)
SUMMED = "<<torch.optim.SGD with momentum || torch.optim.SGD mit momentum>>"
FITTED = (
    "<<PyTorch's buffer, and the rate that turns it into our steps || "
    "PyTorchs Puffer und die Lernrate, die aus ihm unsere Schritte macht>>"
)
LONG_RUN = "<<a long run with momentum || ein langer Lauf mit Momentum>>"
SEARCH = (
    "<<a numerical search for the fastest settings || "
    "eine numerische Suche nach den schnellsten Einstellungen>>"
)
SEARCH_ERROR = 1e-5  # a search stops just beside its minimum
ETA, ALPHA = 0.45, 0.7


@cache
def gradients() -> np.ndarray:
    """Eight random gradients of three weights."""
    return generator(1).normal(size=(8, 3))


@cache
def our_run() -> Trajectory:
    """The book's momentum on these gradients."""
    return replay(rules.momentum, gradients(), 0.3, lr=ETA, alpha=ALPHA)


def torch_sgd(g: np.ndarray, start: float = 0.0, **settings: float) -> Trajectory:
    """PyTorch's SGD on the gradients ``g``, on the book's device."""
    return torch_replay(torch.optim.SGD, g, start, device=device(), dtype=precision(), **settings)


@cache
def damped_run() -> tuple[np.ndarray, np.ndarray]:
    """The weights and averages (9, 3) of PyTorch's SGD with dampening, from step 0 on."""
    # A leading zero gradient absorbs the first step, which PyTorch does not dampen.
    g = np.vstack([np.zeros(3), gradients()])
    run = torch_sgd(g, 0.3, lr=ETA, momentum=ALPHA, dampening=ALPHA)
    return run.weights[1:], run.states["momentum_buffer"]


def ravine() -> None:
    """Integrate the gradient that all runs follow, from the minimum to a point."""
    w = np.array([-3.0, 0.7])
    loss, _ = quad(lambda share: NARROW.gradient(share * w) @ w, 0, 1)
    check(
        formulas.RAVINE,
        Case(dict(loss=loss, w=w), implementations={"NumPy": NARROW(w)}),
        kind="definition",
        reference="<<the integral of the gradient that the experiments follow || "
        "das Integral des Gradienten, dem die Experimente folgen>>",
    )


def batch_gradient() -> None:
    """Compare autograd on PyTorch's loss of a batch with autograd on its single examples."""
    x, y = tensor(gradients()), tensor(np.arange(8.0))

    def gradient(examples: list[int], w: np.ndarray) -> np.ndarray:
        rows, weights = np.array(examples) - 1, tensor(w, requires_grad=True)
        loss = torch.nn.functional.mse_loss(x[rows] @ weights, y[rows])
        return torch.autograd.grad(loss, weights)[0].numpy(force=True)

    w, batches = generator(2).normal(size=(4, 3)), [[2, 5, 7], [3, 4, 8], [2, 6, 8]]
    g = [gradient(batch, w[step]) for step, batch in enumerate(batches)]
    singles = [partial(gradient, [i]) for i in range(1, 9)]
    check(
        formulas.BATCH_GRADIENT,
        Case(
            dict(g=tensor(np.array(g)), gradient=singles, w=w, batch=batches, B=3),
            over=dict(t=[2, 3]),
        ),
        reference="<<autograd on the loss of a whole batch || "
        "Autograd auf dem Verlust eines ganzen Batches>>",
    )


def batch_variance() -> None:
    """List every batch of three draws from the gradients of four examples."""
    singles = np.array([-2.0, 0.5, 1.0, 4.0])
    g = independent(batch=[singles] * 3)["batch"].mean(axis=0)
    check(
        formulas.BATCH_VARIANCE,
        Case(dict(g=g, s=singles.std(), B=3)),
        kind="expectation",
        reference="<<all 64 possible batches of three out of four examples || "
        "alle 64 möglichen Dreierbatches aus vier Beispielen>>",
    )


def descent_path() -> None:
    """Compare the recursion and its closed form with PyTorch's SGD on a parabola."""
    run = torch_descend(
        torch.optim.SGD, lambda w: 3 * w, 1.7, 6, lr=0.2, device=device(), dtype=precision()
    )
    check(
        formulas.DESCENT_PATH,
        Case(dict(w=run.weights, eta=0.2, h=3), over=dict(t=range(1, 7))),
        reference="<<a run of torch.optim.SGD || ein Lauf von torch.optim.SGD>>",
    )


def converges(rule: rules.Rule, h: float, **settings: rules.Array) -> bool:
    """Whether a run on a parabola arrives at the minimum."""
    return abs(descend(rule, lambda w: h * w, 1.0, 300, **settings).weights[-1]) < 1e-3


@cache
def descent_limits() -> list[Case]:
    """The rates at which descent begins to diverge on three parabolas, and a run on the edge."""
    curvatures = np.array([50.0, 0.7, 3.0])
    on_edge = dict(eta=0.5, h=4), converges(rules.sgd, h=4, lr=0.5)
    return [
        Case(dict(eta=eta, h=h), inside=dict(eta=0.9 * eta), boundary=on_edge)
        for eta, h in zip(largest_rate(rules.sgd, curvatures), curvatures, strict=True)
    ]


def contraction() -> None:
    """Compare the bound on the factor with the rates at which descent diverges."""
    check(formulas.CONTRACTION, descent_limits(), kind="condition", reference=BISECTION)


def descent_stability() -> None:
    """Compare the bound with the rates at which descent diverges."""
    check(formulas.DESCENT_STABILITY, descent_limits(), kind="condition", reference=BISECTION)


def condition_number() -> None:
    """Compare the ratio of a Hessian's extreme eigenvalues with NumPy's condition number."""
    hessian = gradients().T @ gradients()
    h_min, _, h_max = np.linalg.eigvalsh(hessian)
    case = Case(dict(c=np.linalg.cond(hessian), h_min=h_min, h_max=h_max))
    reference = "<<NumPy's linalg.cond || linalg.cond von NumPy>>"
    check(formulas.CONDITION_NUMBER, case, kind="definition", reference=reference)


def average() -> None:
    """Compare the average of the gradients with the buffer of PyTorch's dampened SGD."""
    _, mu = damped_run()
    case = Case(
        dict(mu=mu, g=gradients(), alpha=ALPHA),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": our_run().states["mu"]},
    )
    check(formulas.AVERAGE, case, reference=DAMPED)


def update() -> None:
    """Compare the update with the weights of PyTorch's dampened SGD."""
    w, mu = damped_run()
    case = Case(
        dict(w=w, mu=mu, eta=ETA),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": our_run().weights[1:]},
    )
    check(formulas.UPDATE, case, reference=DAMPED)


def move() -> None:
    """Compare each step of PyTorch's dampened SGD with its average."""
    w, mu = damped_run()
    check(
        formulas.MOVE, Case(dict(w=w, mu=mu, eta=ETA), over=dict(t=range(1, 9))), reference=DAMPED
    )


def velocity() -> None:
    """Compare each step of PyTorch's dampened SGD with what the step before predicts."""
    w, _ = damped_run()
    case = Case(dict(w=w, g=gradients(), eta=ETA, alpha=ALPHA), over=dict(t=range(2, 9)))
    check(formulas.VELOCITY, case, kind="identity", reference=DAMPED)


def coasting() -> None:
    """Let PyTorch's SGD meet a zero gradient in step 3, and none in step 4."""
    g = np.array([2.0, -0.5, 0.0, 1.0])
    w = torch_sgd(g, lr=ETA, momentum=ALPHA).weights
    flat, sloped = (Case(dict(w=w, g=g, alpha=ALPHA, t=t)) for t in (3, 4))
    check(formulas.COASTING, flat, outside=sloped, reference=SUMMED)


@cache
def summed_run() -> Case:
    """Eight steps of PyTorch's SGD with momentum, with its buffer from step 0 on."""
    run = torch_sgd(gradients(), lr=ETA, momentum=ALPHA)
    b = np.insert(run.states["momentum_buffer"], 0, 0, axis=0)
    inputs = dict(w=run.weights, b=b, g=gradients(), eta_torch=ETA, alpha=ALPHA)
    return Case(inputs, over=dict(t=range(1, 9)))


def buffer() -> None:
    """Compare the decaying sum with PyTorch's buffer."""
    check(formulas.BUFFER, summed_run(), reference=SUMMED)


def buffer_update() -> None:
    """Compare the step along the buffer with PyTorch's weights."""
    check(formulas.BUFFER_UPDATE, summed_run(), reference=SUMMED)


def fitted_case() -> Case:
    """PyTorch's buffer beside our average, and the rate that fits the buffer to our steps."""
    ours = our_run()
    b = torch_sgd(gradients(), lr=1.0, momentum=ALPHA).states["momentum_buffer"]
    eta_torch = -(ours.updates * b).sum() / (b**2).sum()
    inputs = dict(b=b, mu=ours.states["mu"], eta_torch=eta_torch, eta=ETA, alpha=ALPHA)
    return Case(inputs, over=dict(t=range(1, 9)))


def conversion() -> None:
    """Compare the conversion with PyTorch's buffer and the fitted rate."""
    check(formulas.CONVERSION, fitted_case(), reference=FITTED)


def torch_rate() -> None:
    """Compare the converted rate with the fitted one."""
    check(formulas.TORCH_RATE, fitted_case(), reference=FITTED)


def nesterov() -> None:
    """Compare the step that looks ahead with the weights of PyTorch's Nesterov momentum."""
    g = gradients()
    settings = dict(lr=0.135, momentum=ALPHA, nesterov=True)  # the rate is η (1 - α)
    w = torch_sgd(g, **settings).weights
    check(
        formulas.NESTEROV,
        Case(
            dict(w=w, mu=damped_run()[1], g=g, eta=ETA, alpha=ALPHA),
            over=dict(t=range(1, 9)),
            implementations={"NumPy": replay(rules.sgd, g, **settings).weights[1:]},
        ),
        reference="<<torch.optim.SGD with nesterov=True || torch.optim.SGD mit nesterov=True>>",
    )


def recursion() -> None:
    """Predict each weight of a run on a parabola from the two before it."""
    w = descend(rules.momentum, lambda w: 3 * w, 1.7, 30, lr=ETA, alpha=ALPHA).weights
    case = Case(dict(w=w, eta=ETA, alpha=ALPHA, h=3), over=dict(t=range(2, 31)))
    check(formulas.RECURSION, case, reference=LONG_RUN)


def characteristic() -> None:
    """Measure the factor per step late in a run that creeps, and in one that zigzags."""
    cases = []
    for eta in 0.05, 1.2:
        w = descend(rules.momentum, lambda w: 3 * w, 1.0, 80, lr=eta, alpha=0.3).weights
        cases.append(Case(dict(r=w[-1] / w[-2], eta=eta, alpha=0.3, h=3)))
    check(formulas.CHARACTERISTIC, cases, reference=LONG_RUN)


def root_magnitude() -> None:
    """Fit a recursion to an oscillating run, and take the magnitudes of its two roots."""
    w = descend(rules.momentum, lambda w: 3 * w, 1.7, 30, lr=ETA, alpha=ALPHA).weights
    factors = np.linalg.lstsq(np.c_[w[1:-1], w[:-2]], w[2:])[0]
    cases = [Case(dict(rho=abs(root), alpha=ALPHA)) for root in np.roots([1, *-factors])]
    check(formulas.ROOT_MAGNITUDE, cases, reference=LONG_RUN)


def edge() -> None:
    """Insert the rates at which momentum begins to diverge, for eleven decay rates."""
    decays, limits = ravine_limits()
    case = Case(dict(eta=limits, h=50, alpha=decays))
    check(formulas.EDGE, case, tolerance=1e-3, reference=BISECTION)


def stability() -> None:
    """Compare the bound with the rates at which momentum diverges, for eleven decay rates."""
    decays, limits = ravine_limits()
    on_edge = dict(eta=1.5, h=4, alpha=0.5), converges(rules.momentum, h=4, lr=1.5, alpha=0.5)
    cases = [
        Case(dict(eta=eta, h=50, alpha=alpha), inside=dict(eta=0.9 * eta), boundary=on_edge)
        for eta, alpha in zip(limits, decays, strict=True)
    ]
    check(formulas.STABILITY, cases, kind="condition", reference=BISECTION)


def summed_stability() -> None:
    """Compare the bound with the rate at which summed momentum diverges."""
    limit = largest_rate(rules.sgd, 3.0, momentum=ALPHA)
    case = Case(
        dict(eta_torch=limit, h=3, alpha=ALPHA),
        inside=dict(eta_torch=0.9 * limit),
        boundary=(dict(eta_torch=1, alpha=0.5), converges(rules.sgd, h=3, lr=1, momentum=0.5)),
    )
    check(formulas.SUMMED_STABILITY, case, kind="condition", reference=BISECTION)


def plateau() -> None:
    """Give a ball at rest the same gradient in every step."""
    mu = replay(rules.momentum, np.full(30, 1.5), alpha=ALPHA).states["mu"]
    case = Case(dict(mu=mu, g=1.5, alpha=ALPHA), over=dict(t=range(2, 31)))
    check(formulas.PLATEAU, case, reference=LONG_RUN)


def zigzag() -> Case:
    """The average after 201 gradients that alternate between 1.5 and -1.5."""
    mu = replay(rules.momentum, 1.5 * (-1.0) ** np.arange(201), alpha=ALPHA).states["mu"]
    return Case(dict(A=mu[-1], g=1.5, alpha=ALPHA))


def zigzag_balance() -> None:
    """Insert the amplitude at which the average has settled."""
    check(formulas.ZIGZAG_BALANCE, zigzag(), reference=LONG_RUN)


def zigzag_amplitude() -> None:
    """Compare the closed form with the amplitude at which the average has settled."""
    check(formulas.ZIGZAG_AMPLITUDE, zigzag(), reference=LONG_RUN)


def distance() -> None:
    """Push the ball once, and measure how far it rolls after that step."""
    run = replay(rules.momentum, np.r_[5.0, np.zeros(200)], lr=ETA, alpha=ALPHA)
    inputs = dict(d=run.weights[1] - run.weights[-1], mu=run.states["mu"][0], eta=ETA, alpha=ALPHA)
    check(formulas.DISTANCE, Case(inputs), reference=LONG_RUN)


def best_descent() -> None:
    """Search for the rate at which the slower of two directions converges fastest."""
    case = Case(tuned_rate(h_min=1.5, h_max=40, alpha=0))
    check(formulas.BEST_DESCENT, case, tolerance=SEARCH_ERROR, reference=SEARCH)


def narrow_factor() -> None:
    """Compare the approximation with the best factor in a wide ravine and two narrow ones."""
    wide, *narrow = (
        Case(tuned_rate(h_min=1, h_max=c, alpha=0), bound=2 / (c * max(c, 10))) for c in (3, 10, 50)
    )
    check(formulas.NARROW_FACTOR, narrow, outside=wide, kind="approximation", reference=SEARCH)


def discriminant() -> None:
    """At the best settings, the extreme curvatures lie on the bound, and others within it."""
    best = tuned_momentum(h_min=1.5, h_max=40)
    reached = np.isclose(slowest_factor(eta=1, alpha=0.25, curvatures=3), np.sqrt(0.25))
    on_edge = dict(eta=1, alpha=0.25, h=3), bool(reached)
    cases = [Case(dict(best, h=h), inside=dict(h=10), boundary=on_edge) for h in (1.5, 40)]
    check(formulas.DISCRIMINANT, cases, kind="condition", reference=SEARCH)


def extremes() -> None:
    """Insert the rate and the decay rate at which the slower direction converges fastest."""
    case = Case(tuned_momentum(h_min=1.5, h_max=40))
    check(formulas.EXTREMES, case, tolerance=SEARCH_ERROR, reference=SEARCH)


def best_momentum() -> None:
    """Search for the rate and the decay rate at which the slower direction converges fastest."""
    case = Case(tuned_momentum(h_min=1.5, h_max=40))
    check(formulas.BEST_MOMENTUM, case, tolerance=SEARCH_ERROR, reference=SEARCH)


def update_rules() -> None:
    """Check momentum in its averaged, its summed and Nesterov's form."""
    average()
    update()
    move()
    velocity()
    coasting()
    buffer()
    buffer_update()
    conversion()
    torch_rate()
    nesterov()


def limits() -> None:
    """Check the rates at which momentum diverges, and the longest step on a plateau."""
    recursion()
    characteristic()
    root_magnitude()
    edge()
    stability()
    summed_stability()
    plateau()


def solutions() -> None:
    """Check the formulas of the exercises' solutions."""
    zigzag_balance()
    zigzag_amplitude()
    distance()
    best_descent()
    narrow_factor()
    discriminant()
    extremes()
    best_momentum()


def lab() -> None:
    """Hold the lab's grader to PyTorch's SGD with dampening."""

    def pytorch(
        w: np.ndarray, g: np.ndarray, mu: np.ndarray, lr: float, alpha: float
    ) -> tuple[np.ndarray, np.ndarray]:
        # PyTorch takes its first gradient whole, which loads the old average into its buffer.
        run = torch_replay(torch.optim.SGD, [mu, g], lr=lr, momentum=alpha, dampening=alpha)
        return w + run.updates[1], run.states["momentum_buffer"][1]

    check_lab(labs.MOMENTUM_STEP, pytorch)
