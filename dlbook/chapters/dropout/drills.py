"""The drills of the page ``dropout``."""

from itertools import product

import numpy as np
import torch

from dlbook.chapters.dropout.formulas import BACKWARD, COUNT, DROPOUT, RESIDUAL_VARIANCE
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch import functional as F

SCALING = {
    "no scaling": "<<The factor 1/(1 − p) is missing. || Der Faktor 1/(1 − p) fehlt.>>",
    "keep": "<<You divide by p, the share that drops. || Sie teilen durch p, den Ausfallanteil.>>",
}


def all_masks(count: int, p: float) -> tuple[np.ndarray, np.ndarray]:
    """Each mask of ``count`` entries, and its probability."""
    masks = np.array(list(product([0, 1], repeat=count)))
    return masks, np.where(masks, 1 - p, p).prod(axis=1)


def forward_backward(rng: np.random.Generator) -> Variant:
    """Three units: one of the first two drops, and the third stays but has the value zero."""
    p, step = [(0.2, 4), (0.25, 3), (0.6, 2), (0.75, 1), (0.8, 1)][rng.integers(5)]
    a = np.append(step * rng.choice(range(1, 6), 2, replace=False), 0)
    g = step * rng.choice([-3, -2, -1, 1, 2, 3], 3, replace=False)
    r = np.append(rng.permutation(2), 1)
    leaf = torch.tensor(a, dtype=torch.float64, requires_grad=True)
    a_tilde = leaf.masked_fill(torch.tensor(r == 0), 0) / (1 - p)
    [back] = torch.autograd.grad(a_tilde, leaf, torch.tensor(g))

    def output(pitfall: str = "") -> np.ndarray:
        return evaluated(DROPOUT, pitfall, a=a, r=r, p=p)

    def gradient(pitfall: str = "") -> np.ndarray:
        return evaluated(BACKWARD, pitfall, dloss_da_tilde=g, r=r, p=p)

    answers = {}
    for i in (0, 1):
        wrong = {text: output(name)[i] for name, text in SCALING.items()}
        wrong["<<This unit is dropped. || Dieses Neuron fällt aus.>>"] = a[i] / (1 - p)
        answers[f"out_{i + 1}"] = Answer(output()[i], a_tilde[i].item(), wrong=wrong)
    for i in (1, 2):
        wrong = {
            SCALING["no scaling"]: gradient("no scaling")[i],
            "<<The gradient is masked too. || Auch der Gradient wird maskiert.>>": (
                gradient("no mask")[i]
            ),
            "<<The mask keeps this unit, whatever its value. || "
            "Die Maske behält dieses Neuron, gleich welchen Wert es hat.>>": 0,
        }
        answers[f"back_{i + 1}"] = Answer(gradient()[i], back[i].item(), wrong=wrong)
    return Variant(dict(p=p, keep=1 - p, a=a, r=r, g=g), answers)


def too_narrow(rng: np.random.Generator) -> Variant:
    """Count the masks of a small layer, and the chances that all of a row or column drops."""
    p = float(rng.choice([0.2, 0.3, 0.4, 0.5, 0.6]))
    N, B = int(rng.choice([3, 4, 5])), int(rng.choice([2, 3]))
    (rows, row_chances), (columns, column_chances) = all_masks(N, p), all_masks(B, p)
    networks = Answer(
        evaluated(COUNT, N=N),
        len(rows),
        wrong={
            "<<The possibilities multiply; they do not add. || "
            "Die Möglichkeiten multiplizieren sich, sie addieren sich nicht.>>": 2 * N
        },
    )
    all_gone = Answer(
        p**N,
        row_chances[~rows.any(axis=1)].sum(),
        wrong={
            "<<That is the chance that all stay. || "
            "Das ist die Wahrscheinlichkeit, dass alle bleiben.>>": (1 - p) ** N
        },
    )
    seen = Answer(
        1 - p**B,
        column_chances[columns.any(axis=1)].sum(),
        wrong={
            "<<Each example has its own mask. || Jedes Beispiel hat seine eigene Maske.>>": 1 - p,
            "<<It need not stay for all examples: one is enough. || "
            "Es muss nicht bei allen Beispielen bleiben: Eines genügt.>>": (1 - p) ** B,
            "<<That is the chance of the opposite. || Das ist die Gegenwahrscheinlichkeit.>>": p**B,
        },
    )
    usual = 32
    values = dict(p=p, N=N, B=B, usual=usual, unseen=p**usual)
    return Variant(values, dict(networks=networks, all_gone=all_gone, seen=seen))


def four_masks(rng: np.random.Generator) -> Variant:
    """A unit with a positive and a negative weight, behind dropout with p = 0.5."""
    a, w, p = rng.integers(1, 5, 2), rng.choice([2, 3], 2), 0.5
    signed, (u, v) = w * [1, -1], w * a
    masks, chances = all_masks(2, p)
    z = F.dropout(np.tile(a, (4, 1)).astype(float), p, mask=masks).data @ signed
    mean = Answer(u - v, chances @ z, wrong={SCALING["no scaling"]: (u - v) / 2})
    variance = Answer(
        evaluated(RESIDUAL_VARIANCE, w=signed, x=a, p=p, d=2),
        z.var(),
        wrong={
            SCALING["no scaling"]: (masks * a @ signed).var(),
            "<<That is the mean square. Subtract the squared mean. || "
            "Das ist das mittlere Quadrat. Ziehen Sie den quadrierten Erwartungswert ab.>>": (
                np.mean(z**2)
            ),
            "<<The four masks are all outcomes, not a sample: divide by 4. || "
            "Die vier Masken sind alle Fälle, keine Stichprobe: Teilen Sie durch 4.>>": (
                z.var(ddof=1)
            ),
        },
    )
    full, both = max(0, u - v), max(0, 2 * (u - v))
    rectified = Answer(
        (2 * u + both) / 4,
        torch.tensor(z).relu().mean().item(),
        wrong={
            "<<That is the ReLU of the mean. Apply it to each mask's z first. || "
            "Das ist die ReLU des Mittels. Wenden Sie sie zuerst auf jedes einzelne z an.>>": full
        },
    )
    values = dict(p=p, a=a, w=w, z=z, full=full, both=both)
    return Variant(values, dict(mean=mean, variance=variance, rectified=rectified))
