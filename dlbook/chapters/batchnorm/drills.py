"""BatchNorm by hand: both modes, what it counts, and the backward pass."""

import numpy as np
import torch

from dlbook.chapters.batchnorm import formulas, references
from dlbook.notebook import drill, evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch.rules import Array, ema

NEGLIGIBLE = 1e-30  # PyTorch refuses ε = 0
UNBIASED = (
    "<<For normalizing, the sum of squares is divided by B, not by B - 1. || "
    "Beim Normalisieren wird die Quadratsumme durch B geteilt, nicht durch B - 1.>>"
)
BIASED = (
    "<<The running variance takes the factor B/(B - 1). || "
    "Die laufende Varianz erhält den Faktor B/(B - 1).>>"
)
SWAPPED = "<<α is the share of the old value. || α ist der Anteil des alten Werts.>>"
STARTS_AT_ONE = "<<The running variance starts at 1. || Die laufende Varianz startet bei 1.>>"
SAME_MODE = (
    "<<Inference uses the running statistics, not those of the batch. || "
    "Die Inferenz verwendet die laufenden Statistiken, nicht die des Batches.>>"
)
PER_POSITION = (
    "<<All positions of a channel share their statistics, scale and shift. || "
    "Alle Positionen eines Kanals teilen sich Statistiken, Skalierung und Verschiebung.>>"
)
TWO_EACH = "<<Each channel has two of them. || Jeder Kanal hat zwei davon.>>"
ONE_IMAGE = "<<The mean also runs over the images. || Der Mittelwert läuft auch über die Bilder.>>"
ROUTES = {
    "constant-statistics": "<<Mean and variance depend on the inputs too. || "
    "Auch Mittelwert und Varianz hängen von den Eingaben ab.>>",
    "constant-variance": "<<The route through the variance is missing. || "
    "Der Weg über die Varianz fehlt.>>",
}


def two_modes(rng: np.random.Generator) -> Variant:
    """A first batch of two pairs, whose larger value then passes in inference."""
    low, deviation = rng.integers(1, 5), rng.integers(2, 5)
    gamma, beta = rng.integers(2, 5), rng.integers(1, 4)
    alpha = 0.9
    mean, high, variance = low + deviation, low + 2 * deviation, deviation**2
    layer = torch.nn.BatchNorm1d(1, eps=NEGLIGIBLE, momentum=1 - alpha, dtype=torch.float64)
    torch.nn.init.constant_(layer.weight, float(gamma))
    torch.nn.init.constant_(layer.bias, float(beta))
    batch = torch.tensor([[low], [low], [high], [high]], dtype=torch.float64)
    trained, inferred = layer(batch)[-1].item(), layer.eval()(batch)[-1].item()
    their_mean, their_variance = (layer.get_buffer(f"running_{n}").item() for n in ("mean", "var"))

    def output(center: Array, spread: Array) -> float:
        statistics = dict(z_bar_run=center, sigma_run=spread**0.5, eps=0)
        return evaluated(formulas.INFERENCE, z=high, gamma=gamma, beta_BN=beta, **statistics)

    unbiased = 4 / 3 * variance
    run_mean, run_variance = ema(0, mean, alpha), ema(1, unbiased, alpha)
    wrong_variances = {
        BIASED: ema(1, variance, alpha),
        SWAPPED: ema(1, unbiased, 1 - alpha),
        STARTS_AT_ONE: ema(0, unbiased, alpha),
    }
    answers = dict(
        y=Answer(output(mean, variance), trained, wrong={UNBIASED: output(mean, unbiased)}),
        run_mean=Answer(run_mean, their_mean, wrong={SWAPPED: ema(0, mean, 1 - alpha)}),
        run_variance=Answer(run_variance, their_variance, 3, wrong_variances),
        inferred=Answer(output(run_mean, run_variance), inferred, 1, {SAME_MODE: trained}),
    )
    values = dict(low=low, high=high, mean=mean, deviation=deviation, gamma=gamma, beta=beta)
    return Variant(dict(values, alpha=alpha), answers)


def counting(rng: np.random.Generator) -> Variant | None:
    """What a layer for images learns and stores, and the values behind each mean."""
    images, channels = rng.choice([10, 20, 32, 50]), int(rng.choice([3, 8, 16, 24]))
    height, width = rng.choice([4, 5, 8, 10], 2, replace=False)
    if images == height * width:  # two different mistakes would give the same number
        return None
    layer, area = torch.nn.BatchNorm2d(channels, momentum=1.0, dtype=torch.float64), height * width
    batch = torch.zeros(images, channels, height, width, dtype=torch.float64)
    batch[0, 0, 0, 0] = 1  # so that the first mean is one over the number of its values
    layer(batch)
    means, variances = layer.get_buffer("running_mean"), layer.get_buffer("running_var")
    learned = sum(parameter.numel() for parameter in layer.parameters())
    wrong = {TWO_EACH: channels, PER_POSITION: 2 * channels * area}
    answers = dict(
        learned=Answer(2 * channels, learned, wrong=wrong),
        stored=Answer(2 * channels, len(means) + len(variances), wrong=wrong),
        averaged=Answer(
            images * area, 1 / means[0].item(), wrong={PER_POSITION: images, ONE_IMAGE: area}
        ),
    )
    return Variant(dict(images=images, channels=channels, height=height, width=width), answers)


def backward_pass(rng: np.random.Generator) -> Variant:
    """The gradient of the first output, for four inputs whose standard deviation is 5."""
    mean, gamma = rng.integers(8, 13), rng.choice([2.0, 5.0, 10.0])
    z, d = mean + rng.permutation([-7.0, -1.0, 1.0, 7.0]), np.eye(4)[0]
    z_hat = (z - mean) / 5
    theirs = references.backward(d[:, None], z[:, None], np.array([gamma]), NEGLIGIBLE)[0].ravel()
    answers = {}
    for i in range(1, 5):
        inputs = dict(gamma=gamma, sigma_B=5, eps=0, d=d, B=4, z_hat=z_hat, i=i)
        wrong = {
            text: evaluated(formulas.BACKWARD, slip, **inputs) for slip, text in ROUTES.items()
        }
        answers[f"dz_{i}"] = Answer(
            evaluated(formulas.BACKWARD, **inputs), theirs[i - 1], wrong=wrong
        )
    return Variant(dict(z=z, mean=mean, gamma=gamma, hat=z_hat, share=z_hat[0] / 4), answers)


def provide() -> None:
    """Draw the variants of the page's drills."""
    drill("batchnorm-one-batch-two-modes", two_modes)
    drill("batchnorm-counting", counting)
    drill("batchnorm-one-backward-pass", backward_pass)
