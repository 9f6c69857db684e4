"""A block with a skip connection, and what it does to gradients and variances."""

from dlbook.formulas.formula import Formula

RESIDUAL_BLOCK = Formula(
    "residual-block",
    "x[l] == phi(x[l - 1] + F[l](x[l - 1]))",
    bold="x",
    layered="x F",
    zero_based="x",
    pitfalls={
        "no skip connection": "x[l] == phi(F[l](x[l - 1]))",
        "added after the activation": "x[l] == x[l - 1] + phi(F[l](x[l - 1]))",
    },
)
RESIDUAL_GRADIENT = Formula(
    "residual-gradient",
    "D(loss, x[0]) == matprod((I + J[l]).T for l in span(1, L)) @ D(loss, x[L])",
    bold="x I J",
    layered="x J",
    zero_based="x",
    pitfalls={
        "no skip connection": "D(loss, x[0]) == matprod(J[l].T for l in span(1, L)) @ D(loss, x[L])"
    },
)
RESIDUAL_VARIANCE = Formula(
    "residual-variance",
    "Var(x[L]) == (1 + c)**L * Var(x[0])",
    layered="x",
    zero_based="x",
    pitfalls={"the branch alone counts": "Var(x[L]) == c**L * Var(x[0])"},
)
