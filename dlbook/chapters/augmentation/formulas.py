"""A transform of the image plane, and invariance by construction and by penalty."""

from dlbook.formulas.formula import Formula

AFFINE = Formula(
    "affine-transform",
    """([u_prime, v_prime]
        == c * [[cos(theta), -sin(theta)], [sin(theta), cos(theta)]] @ [u, v] + [b_u, b_v])""",
)
GROUP_AVERAGE = Formula(
    "group-average",
    "f_bar(x) == 1 / size * sum(f(T @ x) for T in G)",
    symbols={"size": r"\lvert G \rvert"},
    bold="x T",
)
CONSISTENCY = Formula(
    "consistency-loss",
    "loss_cons == 1 / B * sum(norm(f(T[i] @ x[i]) - f(x[i]))**2 for i in span(1, B))",
    bold="x T",
)
