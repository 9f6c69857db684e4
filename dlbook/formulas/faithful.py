"""Refuse a formula whose print would say something other than what it computes."""

import ast
import re
from collections.abc import Iterator

from dlbook.formulas.formula import Formula, parse, sides
from dlbook.formulas.products import COLUMN, MATRIX, SCALAR, extent, misprints
from dlbook.formulas.tex import FENCES, LETTERS, NAMED, Printer

# A letter or an upright word, with a prime or a subscript: nothing that calculates or binds.
LETTER = "|".join(["[A-Za-z]", *map(re.escape, LETTERS.values()), r"\\(ell|tanh|partial|zeta)"])
WORD = r"\\(math(rm|cal|tt|bb)|text|operatorname)\{[^\W\d][\w |<>]*\}|\\text\{<<[\w |]+>>\}"
ONE_SYMBOL = re.compile(
    rf"(\\nabla ?)?({LETTER}|{WORD})'*(_(\w|{WORD}|\{{(({WORD})|[^{{}}])*\}}))?"
)
# NumPy would take a further argument for an option, or for the array to write the result into.
ARGUMENTS = dict.fromkeys({*FENCES, *NAMED, "inv", "eye", "odd"} - {"max", "min"}, 1)
ARGUMENTS |= dict.fromkeys(["hadamard", "Cov", "D", "near", "tends"], 2)


def require_faithful(formula: Formula) -> None:
    """Raise a ValueError that lists all that a reader would misread."""
    relations, bold = parse(formula.source), formula.bold.split()
    trees: list[ast.expr] = [*relations, *formula.conditions]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    faults = [fault for tree in trees for fault in misprints(tree, bold)]
    faults += [fault for node in nodes for fault in misread_operations(node, formula)]
    faults += misread_names(nodes, formula)
    for side in (side for relation in relations for side in sides(relation)):
        for index in sorted(loop_indices(side) & free_names(side)):
            faults.append(f"{index} stands outside its loop too: give the loop another letter")
    if formula.approximate and not isinstance(relations[-1].ops[-1], ast.Eq):
        faults.append("`approximate` would print an inequality as ≈")
    if faults:
        raise ValueError(f"{formula.label}: {'; '.join(dict.fromkeys(faults))}")


def misread_operations(node: ast.AST, formula: Formula) -> Iterator[str]:
    """The faults of one call, index or matrix product."""
    text, bold = f"`{ast.unparse(node)}`", formula.bold.split()
    match node:
        case ast.Call(func=ast.Name(id=name), args=[first, *others]):
            shape = extent(first, bold)
            if name in ARGUMENTS and len(others) + 1 != ARGUMENTS[name]:
                yield f"{text} has the wrong number of arguments: {name} takes {ARGUMENTS[name]}"
            elif name == "prod" and shape != SCALAR:
                yield f"{text} would read as a matrix product: use matprod"
            elif name == "matprod" and shape == SCALAR:
                yield f"{text} would read as a product of scalars: list its factors as `bold`"
            elif name == "len" and shape != SCALAR:
                yield f"{text} would read as an absolute value: name the size"
            elif name in ("abs", "sqrt", "exp", "log") and shape == MATRIX:
                yield f"{text} would read as a function of the whole matrix: write it for one entry"
        case ast.BinOp(left=ast.Name() | ast.Subscript() as left, op=ast.MatMult(), right=right):
            if extent(left, bold) == COLUMN and extent(right, bold)[0]:
                yield f"{text} would read as a column in place of a row: transpose it with .T"
        case ast.Subscript(value=bracket) if not isinstance(bracket, ast.Name):
            if free_names(bracket) & set(formula.zero_based.split()):
                yield f"{text} counts from 1: put the indices on the `zero_based` name itself"


def misread_names(nodes: list[ast.AST], formula: Formula) -> Iterator[str]:
    """The names that would read as a calculation, as another name, or as an entry."""
    for name, spelling in formula.symbols.items():
        if not ONE_SYMBOL.fullmatch(spelling):
            yield f"`symbols` spells {name} as {spelling}, which is not a single symbol"
    names = [node for node in nodes if isinstance(node, ast.Name)]
    entries = [node for node in nodes if isinstance(node, ast.Subscript)]
    owners: dict[str, str] = {}
    for symbol in [*names, *entries]:
        look, source = re.sub("[{}]", "", Printer(formula).plain(symbol)), ast.unparse(symbol)
        if (first := owners.setdefault(look, source)) != source:
            yield f"{first} and {source} print alike"
    variables, indexed = {name.id for name in names}, {ast.unparse(e.value) for e in entries}
    running = set().union(*map(loop_indices, nodes))
    for name in sorted(variables - set(formula.symbols)):
        stem, _, suffix = name.rpartition("_")
        if stem and (suffix in running or (suffix in variables and stem in indexed)):
            yield f"{name} would read as an entry: write {stem}[{suffix}]"


def loop_indices(tree: ast.AST) -> set[str]:
    """The names that run in any loop of a term."""
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.comprehension))
    return {ast.unparse(loop.target) for loop in loops}


def free_names(node: ast.AST) -> set[str]:
    """The names of a term that stand outside any loop over them."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = set().union(*map(free_names, ast.iter_child_nodes(node)))
    loops = node.generators if isinstance(node, ast.GeneratorExp) else []
    return names - {ast.unparse(loop.target) for loop in loops}
