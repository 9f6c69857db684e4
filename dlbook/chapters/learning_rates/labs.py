"""The schedules that the reader writes, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab


def step_decay(t: int, lr: float, step_size: int, gamma: float) -> float:
    """<<The rate of step t, counted from 1. || Die Lernrate im Schritt t, gezählt ab 1.>>"""
    return lr * gamma ** ((t - 1) // step_size)


def stages(rng: np.random.Generator) -> Iterator[tuple[int, float, int, float]]:
    """Both sides of two cuts, a cut after every step, and a long training."""
    for t in 1, 3, 4, 6, 7:
        yield t, 0.8, 3, 0.25
    yield 4, 2.0, 1, 0.1
    yield 600, 0.1, 100, 0.2


STEP_DECAY = Lab(
    step_decay,
    alternative=lambda t, lr, step_size, gamma: (
        lr * np.prod([gamma for _ in range(step_size, t, step_size)])
    ),
    cases=stages,
    mistakes={
        "<<You cut one step too early. Before step t, only t − 1 steps are done. || "
        "Sie senken einen Schritt zu früh. Vor dem Schritt t sind erst t − 1 Schritte getan.>>": (
            lambda t, lr, step_size, gamma: step_decay(t + 1, lr, step_size, gamma)
        ),
        "<<Your rate falls in every step. Only complete stages count, so round down. || "
        "Ihre Lernrate fällt in jedem Schritt. Es zählen nur volle Stufen, runden Sie also ab.>>": (
            lambda t, lr, step_size, gamma: lr * gamma ** ((t - 1) / step_size)
        ),
        "<<You count the current stage too. The first stage runs at the full rate. || "
        "Sie zählen die laufende Stufe mit. Die erste Stufe hat noch die volle Lernrate.>>": (
            lambda t, lr, step_size, gamma: gamma * step_decay(t, lr, step_size, gamma)
        ),
        "<<You cut only once. The rate falls again after each stage. || "
        "Sie senken nur einmal. Die Lernrate fällt nach jeder Stufe erneut.>>": (
            lambda t, lr, step_size, gamma: lr * gamma ** (t > step_size)
        ),
        "<<That is only the factor. The base rate is missing. || "
        "Das ist nur der Faktor. Die Basislernrate fehlt.>>": (
            lambda t, lr, step_size, gamma: step_decay(t, 1.0, step_size, gamma)
        ),
    },
)


def warmup_cosine(t: int, lr: float, warmup_steps: int, total_steps: int, min_lr: float) -> float:
    """<<The rate of step t, counted from 1. || Die Lernrate im Schritt t, gezählt ab 1.>>"""
    if t <= warmup_steps:
        return lr * t / warmup_steps
    done = (t - warmup_steps - 1) / (total_steps - warmup_steps)
    return min_lr + (lr - min_lr) * (1 + np.cos(np.pi * done)) / 2


def phases(rng: np.random.Generator) -> Iterator[tuple[int, float, int, int, float]]:
    """Each step of a short training, a final rate above zero, and the shortest warm-up."""
    for t in range(1, 6):
        yield t, 0.8, 2, 5, 0.0
    for t in 1, 4, 5, 7, 10:
        yield t, 0.5, 4, 10, 0.1
    yield 2, 0.3, 1, 3, 0.0
    yield 500, 1e-3, 40, 500, 1e-6


def looked_up(t: int, lr: float, warmup_steps: int, total_steps: int, min_lr: float) -> float:
    rise = np.linspace(0, lr, warmup_steps + 1)
    angles = np.linspace(0, np.pi / 2, total_steps - warmup_steps, endpoint=False)
    return np.r_[rise, lr - (lr - min_lr) * np.sin(angles) ** 2][t]


def falling(t: int, lr: float, warm: int, done: float, min_lr: float) -> float:
    """The right warm-up, and after it a cosine of which the share ``done`` has passed."""
    return lr * t / warm if t <= warm else lr - (lr - min_lr) * np.sin(np.pi / 2 * done) ** 2


WARMUP_COSINE = Lab(
    warmup_cosine,
    alternative=looked_up,
    cases=phases,
    mistakes={
        "<<Your first step has the rate zero. Count the steps from 1. || "
        "Ihr erster Schritt hat die Lernrate null. Zählen Sie die Schritte ab 1.>>": (
            lambda t, lr, warm, total, low: warmup_cosine(t - (t <= warm), lr, warm, total, low)
        ),
        "<<Your cosine is one step ahead. It should begin at the full rate. || "
        "Ihr Kosinus ist einen Schritt voraus. Er soll mit der vollen Lernrate beginnen.>>": (
            lambda t, lr, warm, total, low: falling(t, lr, warm, (t - warm) / (total - warm), low)
        ),
        "<<Your cosine runs from step 1 on. It should begin after the warm-up. || "
        "Ihr Kosinus läuft ab Schritt 1. Er soll erst nach der Aufwärmphase beginnen.>>": (
            lambda t, lr, warm, total, low: falling(t, lr, warm, (t - 1) / total, low)
        ),
        "<<Your cosine is too long. It gets only the steps that the warm-up leaves. || "
        "Ihr Kosinus ist zu lang. Ihm bleiben nur die Schritte nach der Aufwärmphase.>>": (
            lambda t, lr, warm, total, low: warmup_cosine(t, lr, warm, total + warm, low)
        ),
        "<<Your cosine heads for zero, not for the final rate. || "
        "Ihr Kosinus läuft auf null zu statt auf die Endlernrate.>>": (
            lambda t, lr, warm, total, low: warmup_cosine(t, lr, warm, total, 0.0)
        ),
        "<<Your cosine starts above the base rate. It has to span only the gap to the final rate. "
        "|| Ihr Kosinus beginnt über der Basislernrate. Er soll nur den Abstand zur Endlernrate "
        "überbrücken.>>": (
            lambda t, lr, warm, total, low: warmup_cosine(t, lr, warm, total, 0) + low * (t > warm)
        ),
    },
)
