"""The slips of a pen: wrong versions of a formula, which a good check has to reject."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import combinations
from typing import Any

from dlbook.formulas.formula import Formula, parse, sides

OTHER_OPERATOR = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
OTHER_SIGN = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
OTHER_SIGN |= {ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
OTHER_STRICTNESS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
OTHER_FUNCTION = dict(max="min", min="max", floor="ceil", ceil="floor", sin="cos", cos="sin")
OTHER_FUNCTION |= dict(sum="prod", prod="sum", E="Var", Var="E")
EVEN = {"abs", "norm", "Var", "cos"}
SYMMETRIC = {"max", "min", "hadamard", "Cov"}


def mutants(formula: Formula) -> Iterator[tuple[str, list[ast.Compare]]]:
    """Yield each mutant with a name that says what changed, and the formula's pitfalls.

    >>> [name for name, _ in mutants(Formula("example", "y == a - 2"))]
    ['a - 2 -> a + 2', 'a - 2 -> 2 - a', '2 -> 3', '2 -> 1']
    """
    relations = parse(formula.source)
    for row, relation in enumerate(relations):
        before, after, terms = relations[:row], relations[row + 1 :], sides(relation)
        for position in range(len(terms)):
            seen = {canonical(terms[position])}
            for name, term in [*changes(terms[position]), *swaps(terms[position])]:
                if (form := canonical(term)) not in seen:
                    seen.add(form)
                    chain = [*terms[:position], term, *terms[position + 1 :]]
                    yield name, [*before, ast.Compare(chain[0], relation.ops, chain[1:]), *after]
        if not isinstance(relation.ops[0], ast.Eq):
            for name, slip in zip(
                ("relation reversed", "strictness"), slips(relation), strict=False
            ):
                assert isinstance(slip, ast.Compare)
                yield name, [*before, slip, *after]
    for name, source in formula.pitfalls.items():
        yield name, parse(source)


def changes(node: Any) -> Iterator[tuple[str, Any]]:
    """Every version of a tree in which one node has slipped."""
    for slip in slips(node):
        yield f"{ast.unparse(node)} -> {ast.unparse(slip)}", slip
    for field, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            for name, changed in changes(child):
                yield name, replaced(node, **{field: changed})
        elif isinstance(child, list):
            for position, item in enumerate(child):
                for name, changed in changes(item):
                    items = [*child[:position], changed, *child[position + 1 :]]
                    yield name, replaced(node, **{field: items})


def slips(node: ast.AST) -> Iterator[ast.expr]:
    """What a writer might have put in place of this node."""
    match node:
        case ast.Constant(value=int() | float() as number):
            yield ast.Constant(number + 1 if isinstance(number, int) else number * 2)
            if isinstance(number, int) and number > 0:
                yield ast.Constant(number - 1)
        case ast.BinOp(left=left, op=operator, right=right):
            if type(operator) in OTHER_OPERATOR:
                yield ast.BinOp(left, OTHER_OPERATOR[type(operator)](), right)
            yield ast.BinOp(right, operator, left)
            if isinstance(operator, ast.Pow):
                yield left
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner):
            yield inner
        case ast.Compare(ops=signs):
            yield replaced(node, ops=[OTHER_SIGN[type(sign)]() for sign in signs])
            for place, sign in enumerate(signs):
                if other := OTHER_STRICTNESS.get(type(sign)):
                    yield replaced(node, ops=[*signs[:place], other(), *signs[place + 1 :]])
        case ast.Subscript(slice=ast.Tuple(elts=[*rest, second_last, last])):
            yield replaced(node, slice=ast.Tuple([*rest, last, second_last], ast.Load()))
        case ast.Subscript(slice=ast.Name() as index):
            yield replaced(node, slice=moved(index, ast.Sub()))
        case ast.Call(func=ast.Name(id="span"), args=[first, last, *step]):
            for direction in (ast.Add(), ast.Sub()):
                if isinstance(first, ast.Name) and first.id != "oo":
                    yield replaced(node, args=[moved(first, direction), last, *step])
                if isinstance(last, ast.Name) and last.id != "oo":
                    yield replaced(node, args=[first, moved(last, direction), *step])
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if name in OTHER_FUNCTION:
                yield replaced(node, func=ast.Name(OTHER_FUNCTION[name], ast.Load()))
            if len(arguments) == 1 and not isinstance(arguments[0], ast.GeneratorExp):
                yield arguments[0]


def swaps(term: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Every version of a term in which two symbols have changed places throughout."""
    nodes = list(ast.walk(term))
    fixed = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
    fixed |= {ast.unparse(node.target) for node in nodes if isinstance(node, ast.comprehension)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)} - fixed - {"oo"}
    for first, second in combinations(sorted(names), 2):
        swapped = ast.parse(ast.unparse(term), mode="eval").body
        for node in ast.walk(swapped):
            if isinstance(node, ast.Name):
                node.id = {first: second, second: first}.get(node.id, node.id)
        yield f"{first} <-> {second}", swapped


def canonical(node: Any) -> str:
    """A spelling that is the same for terms that differ only by commuting their parts."""
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return f"sum{sorted(parts(node, ast.Add, ast.Sub))}"
        case ast.BinOp(op=ast.Mult() | ast.Div()):
            factors = sorted(part for part in parts(node, ast.Mult, ast.Div) if part[1] != "1")
            return f"product{factors}"
        case ast.BinOp(left=base, op=ast.Pow(), right=ast.Constant(value=2)):
            return f"square({unsigned(base)})"
        case ast.BinOp(left=base, op=ast.Pow(), right=ast.Constant(value=1)):
            return canonical(base)
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in EVEN:
            return f"{name}({unsigned(argument)})"
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in SYMMETRIC:
            return f"{name}{sorted(map(canonical, arguments))}"
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
            return f"equal{sorted(map(canonical, (left, right)))}"
        case ast.Name() | ast.Constant():
            return ast.unparse(node)
    return f"{type(node).__name__}({','.join(map(canonical, ast.iter_child_nodes(node)))})"


def parts(node: ast.expr, plus: type, minus: type, sign: int = 1) -> list[tuple[int, str]]:
    """The summands or factors of a term, each with -1 if it is subtracted or divided by."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, (plus, minus)):
        right = -sign if isinstance(node.op, minus) else sign
        return parts(node.left, plus, minus, sign) + parts(node.right, plus, minus, right)
    if isinstance(node, ast.UnaryOp):
        if plus is ast.Add:
            return parts(node.operand, plus, minus, -sign)
        return [(1, "-1"), *parts(node.operand, plus, minus, sign)]
    return [(sign, canonical(node))]


def unsigned(node: ast.expr) -> str:
    """The same spelling for a term and its negative."""
    return str(min(sorted(parts(node, ast.Add, ast.Sub, sign)) for sign in (1, -1)))


def moved(node: ast.expr, direction: ast.operator) -> ast.expr:
    """An index or bound that is off by one."""
    return ast.BinOp(node, direction, ast.Constant(1))


def replaced(node: Any, **fields: Any) -> Any:
    """A shallow copy of a node with other children."""
    twin = copy(node)
    vars(twin).update(fields)
    return twin
