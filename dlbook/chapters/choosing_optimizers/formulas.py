"""What a budget of random trials buys."""

from dlbook.formulas.formula import Formula

BEST_OF_N = Formula("best-of-n", "P == 1 - (1 - q) ** n", pitfalls={"chances add up": "P == n * q"})
TRIALS = Formula("choosing-optimizers-step-trials", "n == log(1 - P) / log(1 - q)")
