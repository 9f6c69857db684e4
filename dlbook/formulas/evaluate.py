"""Evaluate the terms of a formula with NumPy."""

import ast
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import accumulate, islice, pairwise
from types import CodeType
from typing import Any

import numpy as np
from scipy import integrate, special

from dlbook.formulas.products import SCALAR, extent

LONGEST_SPAN = 10**6  # a mutant may turn a bound into an astronomical number
MUCH, FAR = 10, 100  # the factors that ≫ and a limit stand for


def numeric(value: Any) -> Any:
    """Turn numbers, lists and tensors of either library into float64; keep ragged lists."""
    if isinstance(value, Mapping):
        return {key: numeric(item) for key, item in value.items()}
    if hasattr(value, "detach") and hasattr(value, "cpu"):
        value = value.detach().cpu().numpy()
    elif hasattr(value, "backward"):
        value = value.data
    elif isinstance(value, list | tuple):
        items = [numeric(item) for item in value]
        if any(callable(item) for item in items) or len({np.shape(item) for item in items}) > 1:
            return items
        value = items
    return value if callable(value) else np.asarray(value, dtype=float)[()]


def whole(number: Any) -> int:
    """An index or bound as an integer."""
    if np.ndim(number) or number != int(number):
        raise IndexError(f"{number} is not a whole number")
    return int(number)


def at(container: Any, origin: int, *indices: Any) -> Any:
    """Index with bounds checked, as NumPy would let a negative index wrap around."""
    for index in indices:
        position = index if type(index) is int else whole(index)
        if not isinstance(container, dict):
            position -= origin
            if position < 0:
                raise IndexError(f"index {index} lies before the first entry, {origin}")
        container = container[position]
    return container


def span(first: Any, last: Any, step: int = 1) -> range:
    """The whole numbers from ``first`` to ``last``, both included."""
    if abs(last - first) > LONGEST_SPAN:
        raise OverflowError(f"a span may have {LONGEST_SPAN} terms")
    return range(whole(first), whole(last) + step, step)


def series(term: Callable[[int], Any], first: int) -> Any:
    """Add up terms until a thousand in a row have changed nothing; NaN if that never happens."""
    totals = accumulate(term(index) for index in span(first, first + 49_999))
    # NumPy judges a thousand partial sums in the time that it takes for a few single ones.
    while len(block := np.array(list(islice(totals, 1000)), dtype=float)):
        if np.all(block == block[0]) or not np.all(np.isfinite(block[-1])):
            return block[-1]
    return np.nan


def scalar(factor: Any) -> Any:
    """A factor in plain print before a bold one, which the reader takes for one number."""
    if np.size(factor) != 1:
        raise ValueError("a factor that is not `bold` scales a vector entry by entry")
    return factor


def extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    """A maximum or minimum, of its arguments or of a loop."""
    return lambda *terms: reduce(pick, terms if len(terms) > 1 else terms[0])


def inverse(matrix: Any) -> Any:
    """NaN for a singular matrix, where rounding would decide between an error and huge entries."""
    size = min(np.shape(matrix)[-2:])
    regular = np.isfinite(matrix).all() and np.all(np.linalg.matrix_rank(matrix) == size)
    return np.linalg.inv(matrix) if regular else matrix * np.nan


def mean(outcomes: Any) -> Any:
    """The expectation over the last axis, whose entries are equally likely outcomes."""
    return np.mean(np.atleast_1d(outcomes), axis=-1, keepdims=True)


def covariance(x: Any, y: Any) -> Any:
    """The covariance over the last axis."""
    return mean((x - mean(x)) * (y - mean(y)))


def independent(**variables: Any) -> dict[str, np.ndarray]:
    """List every joint outcome of independent random variables along the last axis.

    Each variable is an array whose last axis holds its equally likely values. Every entry of a
    vector or matrix is drawn on its own.

    >>> independent(w=[-1, 1], a=[0, 5])
    {'w': array([-1., -1.,  1.,  1.]), 'a': array([0., 5., 0., 5.])}
    """
    arrays = {name: np.asarray(values, dtype=float) for name, values in variables.items()}
    entries = [row for array in arrays.values() for row in array.reshape(-1, array.shape[-1])]
    grids = iter(np.meshgrid(*entries, indexing="ij"))
    return {
        name: np.reshape([next(grids) for _ in np.ndindex(a.shape[:-1])], (*a.shape[:-1], -1))
        for name, a in arrays.items()
    }


def integral(term: Callable[[float], Any], first: float, last: float) -> float:
    """Integrate by quadrature, split at zero, where activation functions have their kink."""
    edges = [first, 0.0, last] if first < 0 < last else [first, last]

    return sum(
        integrate.quad(lambda x: term(np.float64(x)), *piece, epsabs=1e-13, full_output=True)[0]
        for piece in pairwise(edges)
    )


NUMPY = "sqrt exp log tanh sin cos abs sign floor ceil diag trace pi"
FUNCTIONS: dict[str, Any] = {name: getattr(np, name) for name in NUMPY.split()} | {
    "__builtins__": {},
    "_at": at,
    "_array": numeric,
    "_series": series,
    "_integral": integral,
    "_scalar": scalar,
    "oo": np.inf,
    "len": len,
    "odd": lambda number: number % 2 == 1,
    "near": lambda value, target: abs(value - target) <= (abs(target) or 1) / FAR,
    "tends": lambda x, limit: x >= FAR if limit == np.inf else abs(x - limit) <= 1 / FAR,
    "span": span,
    "sum": sum,
    "prod": lambda factors: reduce(np.multiply, factors, 1.0),
    "matprod": lambda factors: reduce(np.matmul, factors),
    "max": extreme(np.maximum),
    "min": extreme(np.minimum),
    "hadamard": np.multiply,
    "inv": inverse,
    "norm": np.linalg.norm,
    "eye": lambda size: np.eye(whole(size)),
    "erf": special.erf,
    "softmax": lambda scores: special.softmax(scores, axis=-1),
    "ReLU": lambda z: np.maximum(z, 0),
    "indicator": lambda condition: condition * 1.0,
    "E": mean,
    "Var": lambda x: covariance(x, x),
    "Cov": covariance,
}


class Lowering(ast.NodeTransformer):
    """Rewrites the notation of formulas into calls of the functions above."""

    def __init__(self, zero_based: str, bold: str) -> None:
        self.zero_based, self.bold = zero_based.split(), bold.split()

    def lookup(self, container: str, origin_of: str, indices: list[ast.expr]) -> ast.expr:
        origin = 0 if origin_of in self.zero_based else 1
        listed = "".join(f", {self.source(index)}" for index in indices)
        return ast.parse(f"_at({container}, {origin}{listed})", mode="eval").body

    def source(self, node: ast.expr) -> str:
        return f"({ast.unparse(self.visit(node))})"

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        container, indices = split_indices(node)
        return self.lookup(self.source(container), ast.unparse(container), indices)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        left, right = (extent(part, self.bold) != SCALAR for part in (node.left, node.right))
        if isinstance(node.op, ast.RShift):
            text = f"{self.source(node.left)} >= {MUCH} * {self.source(node.right)}"
        elif isinstance(node.op, ast.Mult) and left != right:
            plain, bold = (node.right, node.left) if left else (node.left, node.right)
            text = f"_scalar({self.source(plain)}) * {self.source(bold)}"
        else:
            return self.generic_visit(node)
        return ast.parse(text, mode="eval").body

    def visit_List(self, node: ast.List) -> ast.expr:
        items = ", ".join(map(self.source, node.elts))
        return ast.parse(f"_array([{items}])", mode="eval").body

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id="D"), args=[above, below]):
                (y, rows), (x, columns) = split_indices(above), split_indices(below)
                name = f"d{ast.unparse(y)}_d{ast.unparse(x)}".replace(" ** ", "_pow_")
                return self.lookup(name, ast.unparse(x), rows + columns)
            case ast.Call(
                func=ast.Name(id=name),
                args=[ast.GeneratorExp(elt=term, generators=[ast.comprehension() as loop])],
            ) if isinstance(loop.iter, ast.Call):
                if name == "integral" or ast.unparse(loop.iter.args[-1]) == "oo":
                    function = f"lambda {ast.unparse(loop.target)}: {self.source(term)}"
                    first, last = map(self.source, loop.iter.args)
                    call = {
                        "integral": f"_integral({function}, {first}, {last})",
                        "sum": f"_series({function}, {first})",
                    }[name]
                    return ast.parse(call, mode="eval").body
        return self.generic_visit(node)


def split_indices(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """Separate ``x[i, j]`` into ``x`` and its indices."""
    if not isinstance(node, ast.Subscript):
        return node, []
    return node.value, node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


@lru_cache(maxsize=4096)
def compiled(source: str, zero_based: str, bold: str) -> CodeType:
    """Compile a term once for all its evaluations."""
    lowered = Lowering(zero_based, bold).visit(ast.parse(source, mode="eval"))
    return compile(ast.unparse(lowered), f"<{source}>", "eval")


def evaluate(source: str, inputs: Mapping[str, Any], zero_based: str = "", bold: str = "") -> Any:
    """The value of one term of a formula. An input, such as ``ReLU``, replaces a function.

    >>> float(evaluate("sum(x[i]**2 for i in span(1, 2))", {"x": np.array([3.0, 4.0, 5.0])}))
    25.0
    """
    with np.errstate(all="ignore"):
        return eval(compiled(source, zero_based, bold), {**FUNCTIONS, **inputs})
