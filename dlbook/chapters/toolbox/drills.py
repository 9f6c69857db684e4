"""Losses, gradients and updates by hand. The references need float64, so they stay on the CPU."""

import numpy as np
import torch
from torch.nn import functional

from dlbook.chapters.toolbox import formulas
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant

REVERSED = (
    "<<That is target minus prediction: the sign is reversed. || "
    "Das ist Zielwert minus Vorhersage: Das Vorzeichen ist vertauscht.>>"
)
NO_EXPONENTIAL = "<<The exponentials are missing. || Die Exponentialfunktion fehlt.>>"
DECIMAL_LOG = "<<Use the natural logarithm. || Verwenden Sie den natürlichen Logarithmus.>>"
NO_MINUS = "<<The logarithm lacks its minus sign. || Vor dem Logarithmus fehlt das Minus.>>"
WRONG_TARGET = (
    "<<Only the true class has the target 1. || Nur die wahre Klasse hat den Zielwert 1.>>"
)
UPHILL = (
    "<<Your step goes uphill. Check the sign of the error signal and of the update. || "
    "Ihr Schritt geht bergauf. Prüfen Sie das Vorzeichen des Fehlersignals und des Updates.>>"
)
NO_INPUT = (
    "<<A weight's gradient also contains its input. || "
    "Zum Gradienten eines Gewichts gehört auch seine Eingabe.>>"
)
OLD_LOSS = "<<That is the loss before the step. || Das ist der Verlust vor dem Schritt.>>"
NO_RELU = (
    "<<ReLU sets a negative pre-activation to zero. || "
    "ReLU setzt eine negative Voraktivierung auf null.>>"
)
NO_TWO = "<<The square contributes a factor 2. || Das Quadrat steuert den Faktor 2 bei.>>"
NO_WEIGHT = (
    "<<On its way back, the error signal is multiplied by the output weight. || "
    "Auf dem Rückweg wird das Fehlersignal mit dem Ausgabegewicht multipliziert.>>"
)
NO_SLOPE = (
    "<<This unit is inactive, so its slope blocks the error signal. || "
    "Dieses Neuron ist inaktiv; seine Steigung sperrt das Fehlersignal.>>"
)


def from_logits(rng: np.random.Generator) -> Variant | None:
    """The cross-entropy of three logits, and its gradient for the true class c and another, k."""
    z = rng.choice(np.arange(-2.0, 4.0), 3, replace=False)
    c, k = rng.permutation(3)[:2]
    y, powers = np.eye(3)[c], np.exp(z)
    p = powers / powers.sum()
    if p.min() < 0.02:
        return None
    logits = torch.tensor(z, requires_grad=True)
    theirs = functional.cross_entropy(logits, torch.tensor(c))
    (dz,) = torch.autograd.grad(theirs, logits)

    def slope(unit: int, pitfall: str = "") -> float:
        return evaluated(formulas.CROSS_ENTROPY_GRADIENT, pitfall, p=p, y=y, k=unit + 1)

    plain = evaluated(formulas.SOFTMAX, "no exponential", z=z, k=c + 1, K=3)
    loss = evaluated(formulas.LOSS_OF_LOGITS, z=z, c=c + 1, K=3)
    answers = dict(
        p_c=Answer(p[c], logits.softmax(0)[c], 3, {NO_EXPONENTIAL: plain}),
        loss=Answer(loss, theirs, 2, {DECIMAL_LOG: -np.log10(p[c]), NO_MINUS: -loss}),
        dz_c=Answer(slope(c), dz[c], 3, {REVERSED: slope(c, "reversed")}),
        dz_k=Answer(slope(k), dz[k], 3, {REVERSED: slope(k, "reversed"), WRONG_TARGET: p[k] - 1}),
    )
    values = dict(z=z, K=len(z), c=c + 1, k=k + 1, total=powers.sum(), z_c=z[c], z_k=z[k])
    return Variant(values, answers)


def logistic_step(rng: np.random.Generator) -> Variant:
    """One step for a single unit. The bias makes its logit zero, so that p is one half."""
    x, w = rng.choice([-2.0, -1.0, 2.0, 3.0], 2, replace=False), rng.choice([-1, -0.5, 0.5, 1], 2)
    b, y, eta = -w @ x, float(rng.integers(2)), rng.choice([0.1, 0.2, 0.4])
    delta = evaluated(formulas.BINARY_GRADIENT, p=0.5, y=y)
    old, inputs = np.r_[w, b], np.r_[x, 1]

    def stepped(g: np.ndarray, pitfall: str = "") -> np.ndarray:
        return evaluated(formulas.GRADIENT_DESCENT, pitfall, w=[old], g=[g, g], eta=eta, t=2)

    new, uphill = stepped(delta * inputs), stepped(delta * inputs, "uphill")
    blind = stepped(np.full(3, delta))
    z = new @ inputs
    theirs = torch.tensor(old, requires_grad=True)

    def their_loss() -> torch.Tensor:
        logit = theirs @ torch.tensor(inputs)
        return functional.binary_cross_entropy_with_logits(logit, torch.tensor(y).double())

    their_loss().backward()
    torch.optim.SGD([theirs], lr=eta).step()
    answers = {
        name: Answer(new[i], theirs[i], wrong={UPHILL: uphill[i], NO_INPUT: blind[i]})
        for i, name in enumerate(["w_1", "w_2", "new_b"])
    }
    loss = evaluated(formulas.BINARY_LOSS_OF_LOGIT, z=z, y=y)
    answers["loss"] = Answer(loss, their_loss(), 2, {OLD_LOSS: np.log(2)})
    return Variant(dict(x=x, w=w, b=b, y=y, eta=eta, delta=delta, z=z), answers)


def backward_pass(rng: np.random.Generator) -> Variant | None:
    """Both passes through two ReLU units, of which exactly one is active."""
    x, W2 = (rng.choice([-2.0, -1.0, 2.0, 3.0], 2, replace=False) for _ in range(2))
    W1, y = rng.integers(-2, 3, (2, 2)).astype(float), float(rng.integers(-3, 6))
    z = W1 @ x
    a = np.maximum(z, 0)
    y_hat = W2 @ a
    if z.prod() >= 0 or not 0 < abs(y_hat - y) <= 3:
        return None
    delta = evaluated(formulas.SQUARED_ERROR_GRADIENT, y_hat=y_hat, y=y)
    halved = evaluated(formulas.SQUARED_ERROR_GRADIENT, "halved", y_hat=y_hat, y=y)
    slopes = (z > 0).astype(float)
    hidden = delta * W2 * slopes

    weights = torch.tensor(W1, requires_grad=True)
    output = torch.tensor(W2) @ (weights @ torch.tensor(x)).relu()
    loss = functional.mse_loss(output, torch.tensor(y).double())
    d_output, dW = torch.autograd.grad(loss, [output, weights])

    def gradient(i: int, j: int) -> Answer:
        wrong = {
            NO_SLOPE: delta * W2[i] * x[j],
            NO_WEIGHT: delta * slopes[i] * x[j],
            NO_INPUT: hidden[i],
        }
        return Answer(hidden[i] * x[j], dW[i, j], wrong=wrong)

    answers = dict(
        y_hat=Answer(y_hat, output, wrong={NO_RELU: W2 @ z}),
        delta=Answer(delta, d_output, wrong={NO_TWO: halved, REVERSED: -delta}),
        dW_12=gradient(0, 1),
        dW_21=gradient(1, 0),
    )
    values = dict(x=x, column=x[:, None], y=y, W1=W1, W2=W2, z=z[:, None], a=a)
    return Variant(values | dict(slopes=slopes, hidden=hidden), answers)
