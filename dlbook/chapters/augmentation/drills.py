"""The drills of the page ``augmentation``."""

import numpy as np
import torch
from scipy.linalg import circulant

from dlbook.chapters.augmentation.formulas import AFFINE, CONSISTENCY, GROUP_AVERAGE
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant

TURNS = {
    "clockwise": "<<You turn clockwise. || Sie drehen im Uhrzeigersinn.>>",
    "shift first": "<<The shift comes last. || Die Verschiebung kommt zuletzt.>>",
}


def there_and_back(rng: np.random.Generator) -> Variant | None:
    """A quarter turn with a scale and a shift. The reference multiplies complex numbers."""
    c = float(rng.choice([0.5, 2]))
    u, v = 2 * rng.choice([-2, -1, 1, 2, 3], 2, replace=False)
    b_u, b_v = rng.choice([1, 2, 3], 2, replace=False)
    pixel, shift = rng.integers(-3, 6, 2), complex(b_u, b_v)
    inputs = dict(theta=np.pi / 2, c=c, u=u, v=v, b_u=b_u, b_v=b_v)
    landed, source = 1j * c * complex(u, v) + shift, (complex(*pixel) - shift) / (1j * c)
    back = np.array([pixel[1] - b_v, b_u - pixel[0]]) / c
    if not back.all() or source == complex(u, v):
        return None
    forth = evaluated(AFFINE, **inputs)
    slips = {text: evaluated(AFFINE, name, **inputs) for name, text in TURNS.items()}
    slips_back = {
        "<<That is where the pixel would go. Run the map backward. || "
        "Dorthin würde das Pixel wandern. Wenden Sie die Abbildung rückwärts an.>>": (
            evaluated(AFFINE, **inputs | dict(u=pixel[0], v=pixel[1]))
        ),
        "<<To undo the scaling, divide by c. || Rückwärts wird durch c geteilt.>>": back * c**2,
        "<<Backward, the turn is clockwise. || Rückwärts wird im Uhrzeigersinn gedreht.>>": -back,
    }
    answers = {
        f"{name}_{axis}": Answer(
            value[i], (point.real, point.imag)[i], wrong={text: x[i] for text, x in wrong.items()}
        )
        for name, value, point, wrong in [
            ("forth", forth, landed, slips),
            ("back", back, source, slips_back),
        ]
        for i, axis in enumerate("uv")
    }
    return Variant(dict(c=c, point=[u, v], shift=[b_u, b_v], pixel=pixel), answers)


def consistency(rng: np.random.Generator) -> Variant | None:
    """Two images and two classes. The probabilities waver, but no decision changes."""
    tenths = np.array([rng.choice(side, 2, replace=False) for side in (range(6, 10), range(1, 5))])
    if np.ptp(tenths[0]) == np.ptp(tenths[1]):
        return None
    before, after = (np.column_stack([first, 10 - first]) / 10 for first in tenths.T)
    distances = torch.pairwise_distance(torch.tensor(after), torch.tensor(before), eps=0) ** 2

    def loss(B: int, pitfall: str = "") -> float:
        T = [np.diag(ratios) for ratios in after / before]
        return evaluated(CONSISTENCY, pitfall, f=lambda x: x, T=T, x=before[..., None], B=B)

    unsquared = "<<The distance is squared. || Der Abstand wird quadriert.>>"
    halved = (
        "<<Add up over both classes, and average over the images only. || "
        "Addieren Sie über beide Klassen, und mitteln Sie nur über die Bilder.>>"
    )
    summed = "<<Average over the batch. || Mitteln Sie über den Batch.>>"
    first = Answer(
        loss(1), distances[0].item(), wrong={unsquared: loss(1, "unsquared"), halved: loss(1) / 2}
    )
    wrong = {unsquared: loss(2, "unsquared"), halved: loss(2) / 2, summed: loss(2, "summed")}
    whole = Answer(loss(2), distances.mean().item(), wrong=wrong)
    values = dict(before=before.ravel(), after=after.ravel(), second=distances[1].item())
    return Variant(values, dict(first=first, loss=whole))


def cyclic_shifts(rng: np.random.Generator) -> Variant | None:
    """A weighted sum of three entries, averaged over their cyclic shifts."""
    w, x = rng.choice(range(2, 8), 3, replace=False), rng.choice(range(7), 3, replace=False)
    if w.sum() % 3:
        return None
    G = [np.roll(np.eye(3), k, axis=0) for k in range(3)]
    inputs = dict(f=lambda x: w @ np.ravel(x), G=G, x=x[:, None])
    tied = circulant(w).mean(axis=1)
    undivided = "<<Divide by the number of shifts. || Teilen Sie durch die Zahl der Summanden.>>"
    mean = Answer(
        evaluated(GROUP_AVERAGE, **inputs),
        tied @ x,
        wrong={
            undivided: evaluated(GROUP_AVERAGE, "summed", **inputs),
            "<<That is f for the unshifted input alone. || "
            "Das ist f allein für die unverschobene Eingabe.>>": w @ x,
        },
    )
    weight = Answer(w.sum() / 3, tied[0], wrong={undivided: w.sum()})
    return Variant(dict(w=w, x=x, rolled=[w @ T @ x for T in G]), dict(mean=mean, weight=weight))
