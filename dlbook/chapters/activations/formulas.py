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
