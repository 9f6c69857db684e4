"""The numbers of the examples by hand and of the exercises."""

import numpy as np

from dlbook.experiments.inductive_biases import attention, rnn
from dlbook.notebook import insert


def echo() -> None:
    """The states of one unit with U = 0.5 that reads 1, 0, 0."""
    x = np.array([[1.0], [0.0], [0.0]])
    U, W, b, h = 0.5, 1.0, 0.0, 0.0
    insert(unit=dict(U=U, W=W, b=b, h=h), fed=x[:, 0])
    states = rnn(x, np.array([h]), U=np.array([[U]]), W=np.array([[W]]), b=np.array([b]))
    insert(echo=[state.item() for state in states])


def attention_by_hand(Q: np.ndarray, K: np.ndarray, V: np.ndarray, answer: float) -> None:
    """The scores and weights on the way to the answer, for one query (1, 4) and keys (3, 4)."""
    scores, weights = (Q @ K.T)[0], attention(Q, K, np.eye(3)).data[0]
    insert(d=Q.shape[1])
    insert(raw=scores, scaled=scores / 2, weights=weights, values=V, answer=answer)


def horizon() -> None:
    """The steps after which a factor of 0.9 per step leaves less than a thousandth."""
    U, power = 0.9, -3
    insert(fading=U, power=power, horizon=int(np.ceil(power / np.log10(U))))
