"""Batch normalization of one unit: forward, in inference, and backward."""

from dlbook.formulas.formula import Formula

MEAN = Formula("batchnorm-mean", "z_bar == 1 / B * sum(z[i] for i in span(1, B))")
VARIANCE = Formula(
    "batchnorm-variance",
    "sigma_B**2 == 1 / B * sum((z[i] - z_bar) ** 2 for i in span(1, B))",
    pitfalls={"unbiased": "sigma_B**2 == sum((z[i] - z_bar) ** 2 for i in span(1, B)) / (B - 1)"},
)
NORMALIZE = Formula(
    "batchnorm-normalize",
    "z_hat[i] == (z[i] - z_bar) / sqrt(sigma_B**2 + eps)",
    pitfalls={
        "no epsilon": "z_hat[i] == (z[i] - z_bar) / sigma_B",
        "epsilon outside the root": "z_hat[i] == (z[i] - z_bar) / (sigma_B + eps)",
    },
)
AFFINE = Formula("batchnorm-affine", "y[i] == gamma * z_hat[i] + beta_BN")
RUNNING = Formula(
    "batchnorm-running",
    """
    z_bar_run[t] == alpha * z_bar_run[t - 1] + (1 - alpha) * z_bar
    sigma_run[t] ** 2 == alpha * sigma_run[t - 1] ** 2 + (1 - alpha) * (B / (B - 1)) * sigma_B**2
    """,
    zero_based="z_bar_run sigma_run",
)
INFERENCE = Formula(
    "batchnorm-step-inference",
    "y == gamma * ((z - z_bar_run) / sqrt(sigma_run**2 + eps)) + beta_BN",
)
BACKWARD = Formula(
    "batchnorm-backward",
    """
    D(loss, z[i]) == gamma / sqrt(sigma_B**2 + eps) * (
        d[i]
        - 1 / B * sum(d[j] for j in span(1, B))
        - z_hat[i] / B * sum(d[j] * z_hat[j] for j in span(1, B))
    )
    """,
    pitfalls={"constant statistics": "D(loss, z[i]) == gamma / sqrt(sigma_B**2 + eps) * d[i]"},
)
