"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab


def leaky_relu_backward(z: np.ndarray, grad: np.ndarray, kappa: float) -> np.ndarray:
    """<<The gradient with respect to z. || Der Gradient nach z.>>"""
    return grad * np.where(z > 0, 1, kappa)


def signals(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Both branches, all pairs of signs, the kink, plain ReLU, and a batch of feature maps."""
    yield np.array([-2.0, 3.0]), np.array([5.0, 4.0]), 0.1
    yield np.array([[-2.0, -1.0, 0.5], [3.0, -4.0, 2.0]]), np.array([[1.0, -2, -3], [4, 5, 6]]), 0.5
    yield np.array([-1e-9, 0.0, 1e-9]), np.array([2.0, 3.0, -4.0]), 0.1
    yield np.array([-1000.0, 1000.0]), np.array([-2.0, -3.0]), 0.0
    yield rng.normal(size=(2, 1, 2, 3)).round(2), rng.normal(size=(2, 1, 2, 3)).round(1), 0.01


LEAKY_RELU_BACKWARD = Lab(
    leaky_relu_backward,
    alternative=lambda z, grad, kappa: grad - (1 - kappa) * (z <= 0) * grad,
    cases=signals,
    mistakes={
        "<<You return the slope alone. The chain rule also needs the arriving gradient. || "
        "Sie geben nur die Steigung zurück. Die Kettenregel braucht auch grad.>>": (
            lambda z, grad, kappa: np.where(z > 0, 1, kappa)
        ),
        "<<You choose the branch by the sign of grad, but the forward pass chose it by z. || "
        "Sie wählen den Ast nach dem Vorzeichen von grad. Vorwärts hat aber z entschieden.>>": (
            lambda z, grad, kappa: leaky_relu_backward(grad, grad, kappa)
        ),
        "<<You multiply by the function's value instead of its slope. || "
        "Sie multiplizieren mit dem Funktionswert statt mit der Steigung.>>": (
            lambda z, grad, kappa: z * leaky_relu_backward(z, grad, kappa)
        ),
        "<<That is plain ReLU: inactive units pass nothing on. || "
        "Das ist die gewöhnliche ReLU: Inaktive Neuronen reichen nichts weiter.>>": (
            lambda z, grad, kappa: leaky_relu_backward(z, grad, 0)
        ),
        "<<Only the kink is wrong. At z = 0 we take the left slope. || "
        "Nur der Knick stimmt nicht. Bei z = 0 nehmen wir die linke Steigung.>>": (
            lambda z, grad, kappa: grad * np.where(z >= 0, 1, kappa)
        ),
        "<<On the left branch you pass on kappa itself, without the arriving gradient. || "
        "Auf dem linken Ast reichen Sie kappa selbst weiter, ohne den ankommenden Gradienten.>>": (
            lambda z, grad, kappa: np.where(z > 0, grad, kappa)
        ),
        "<<The left branch rises too: its slope is positive. || "
        "Auch der linke Ast steigt an: Seine Steigung ist positiv.>>": (
            lambda z, grad, kappa: leaky_relu_backward(z, grad, -kappa)
        ),
    },
)
