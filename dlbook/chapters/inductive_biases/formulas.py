"""One layer each of a recurrent network, a graph network and a transformer."""

from dlbook.formulas.formula import Formula

RNN_STEP = Formula("rnn-step", "h[t] == tanh(U @ h[t - 1] + W @ x[t] + b)", bold="h U W x b")
GRAPH_CONVOLUTION = Formula(
    "graph-convolution",
    "h[i] == phi(sum(A_tilde[i, j] / sqrt(d[i] * d[j]) * W @ x[j] for j in span(1, N)))",
    bold="h W x",
)
ATTENTION = Formula(
    "attention",
    "Y == softmax(Q @ K.T / sqrt(d)) @ V",
    bold="Y Q K V",
    pitfalls={
        "unscaled": "Y == softmax(Q @ K.T) @ V",
        "softmax over columns": "Y == softmax(K @ Q.T / sqrt(d)).T @ V",
    },
)
ATTENTION_VARIANCE = Formula(
    "attention-variance",
    "Var(q.T @ k) == d",
    bold="q k",
    pitfalls={
        "the standard deviation": "Var(q.T @ k) == sqrt(d)",
        "standard deviations add": "Var(q.T @ k) == d**2",
        "as a single product": "Var(q.T @ k) == 1",
    },
)
