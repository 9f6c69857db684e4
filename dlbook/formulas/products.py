"""Tell scalars from vectors and matrices as a reader does: by their bold print."""

import ast
from collections.abc import Iterator

SCALAR, COLUMN, MATRIX = (False, False), (True, False), (True, True)
FIXED = dict.fromkeys(["norm", "trace", "len", "Var", "Cov"], SCALAR)
FIXED |= dict.fromkeys(["eye", "diag"], MATRIX)


def extent(node: ast.AST, bold: list[str]) -> tuple[bool, bool]:
    """Whether a term has several rows, and several columns. A matrix has a capital letter."""
    match node:
        case ast.Name(id=name):
            return SCALAR if name not in bold else MATRIX if name[0].isupper() else COLUMN
        case ast.Subscript(value=inner) | ast.GeneratorExp(elt=inner):
            return extent(inner, bold)
        case ast.Attribute(value=inner):
            return extent(inner, bold)[::-1]
        case ast.BinOp(left=left, op=ast.MatMult(), right=right):
            return extent(left, bold)[0], extent(right, bold)[1]
        case ast.List(elts=[first, *_]):
            return MATRIX if isinstance(first, ast.List) else COLUMN
        case ast.Call(func=ast.Name(id=name)) if name in FIXED:
            return FIXED[name]
    parts = [extent(child, bold) for child in ast.iter_child_nodes(node)]
    return any(rows for rows, _ in parts), any(columns for _, columns in parts)


def misprints(tree: ast.AST, bold: list[str]) -> Iterator[str]:
    """The operations that would print as something other than what they compute."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            left, right = (extent(part, bold) != SCALAR for part in (node.left, node.right))
            text = f"`{ast.unparse(node)}`"
            match node.op:
                case ast.Mult() if left and right:
                    yield f"{text} would read as a matrix product: use @ or hadamard"
                case ast.MatMult() if not (left and right):
                    yield f"{text} would read as a product with a scalar: list both as `bold`"
                case ast.Div() if right:
                    yield f"{text} divides by a vector or matrix: write it for one entry"
                case ast.Pow() if left or right:
                    yield f"{text} would read as a matrix power: write it for one entry"
