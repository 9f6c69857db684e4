"""ReLU and its relatives."""

from dlbook.formulas.formula import Formula

RELU = Formula("relu", "ReLU(z) == max(0, z)")
LEAKY_RELU = Formula("leaky-relu", "phi(z) == (z if z > 0 else kappa * z)")
LEAKY_RELU_DERIVATIVE = Formula(
    "leaky-relu-derivative",
    "phi_prime(z) == (1 if z > 0 else kappa)",
    pitfalls={"value for slope": "phi_prime(z) == (1 if z > 0 else kappa * z)"},
)
TANH_AS_SIGMOID = Formula("activations-step-tanh", "tanh(z) == 2 * sigma(2 * z) - 1")
GELU = Formula("activations-step-gelu", "GELU(z) == z * Phi(z)")

TANH = Formula(
    "activations-step-tanh-fraction",
    """
    (
        tanh(z)
        == (exp(z) - exp(-z)) / (exp(z) + exp(-z))
        == (1 - exp(-2 * z)) / (1 + exp(-2 * z))
        == 2 / (1 + exp(-2 * z)) - 1
    )
    """,
    stacked=True,
)
TANH_SLOPE = Formula(
    "activations-tanh-slope", "tanh_prime(0) == 1", symbols={"tanh_prime": r"\tanh'"}
)
SIGMOID_SLOPE = Formula("activations-sigmoid-slope", "sigma_prime(0) == 1 / 4")
ACTIVE_SLOPE = Formula("activations-active-slope", "ReLU_prime(z) == 1", given="z > 0")
INACTIVE_SLOPE = Formula("activations-inactive-slope", "ReLU_prime(z) == 0", given="z < 0")
GELU_DERIVATIVE = Formula(
    "activations-step-gelu-derivative",
    "GELU_prime(z) == Phi(z) + z * exp(-(z**2 / 2)) / sqrt(2 * pi)",
)
ZERO_SHARE = Formula("activations-zero-share", "p_0 == Phi(-b)")

LEAKY_FROM_RELUS = Formula("activations-leaky-from-relus", "phi(z) == ReLU(z) - kappa * ReLU(-z)")
IDENTITY_FROM_RELUS = Formula("activations-identity-from-relus", "z == ReLU(z) - ReLU(-z)")
ABSOLUTE_FROM_RELUS = Formula("activations-absolute-from-relus", "abs(z) == ReLU(z) + ReLU(-z)")

AFTER_STEP = Formula("activations-after-step", "z == (w - eta * g_w) * x + b - eta * g_b")
SWITCHING_RATE = Formula(
    "activations-switching-rate",
    "eta == (w * x + b) / (g_w * x + g_b)",
    pitfalls={"fixed bias": "eta == (w * x + b) / (g_w * x)"},
)
