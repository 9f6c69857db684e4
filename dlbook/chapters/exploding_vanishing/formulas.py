"""The products that carry a signal forward and its error backward."""

from dlbook.formulas.formula import Formula

PATH_GAIN = Formula("path-gain", "y == w**L * x", pitfalls={"a sum": "y == L * w * x"})
BACKPROP_DELTA = Formula(
    "backprop-delta",
    "delta[l] == hadamard(phi_prime(z[l]), W[l + 1].T @ delta[l + 1])",
    bold="delta z W",
    layered="delta z W",
    pitfalls={"no derivative": "delta[l] == W[l + 1].T @ delta[l + 1]"},
)
WEIGHT_GRADIENT = Formula(
    "weight-gradient",
    "D(loss, W[l]) == delta[l] @ a[l - 1].T",
    bold="delta a W",
    layered="delta a W",
    pitfalls={
        "derivative twice": "D(loss, W[l]) == hadamard(phi_prime(z[l]), delta[l]) @ a[l-1].T"
    },
)
ERROR_PRODUCT = Formula(
    "exploding-vanishing-step-product",
    "delta[l] == matprod(diag(phi_prime(z[k])) @ W[k + 1].T for k in span(l, L - 1)) @ delta[L]",
    bold="delta z W",
    layered="delta z W",
)
TANH_DERIVATIVE = Formula(
    "tanh-derivative", "tanh_prime(z) == 1 - tanh(z)**2", symbols={"tanh_prime": r"\tanh'"}
)
SIGMOID_DERIVATIVE = Formula("sigmoid-derivative", "sigma_prime(z) == sigma(z) * (1 - sigma(z))")
CLIPPING = Formula(
    "exploding-vanishing-step-clipping", "g_tilde == min(1, c / norm(g)) * g", bold="g g_tilde"
)
