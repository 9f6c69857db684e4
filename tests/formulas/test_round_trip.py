"""A parser that knows nothing of our printer reads its TeX, and has to arrive at our value."""

import ast
import re

import numpy as np
import pytest
import sympy
from hypothesis import HealthCheck, Phase, assume, given, reject, settings
from hypothesis import strategies as st
from latex2sympy2_extended.latex2sympy2 import ConversionConfig, latex2sympy

from dlbook.formulas.evaluate import evaluate
from dlbook.formulas.formula import Formula
from dlbook.formulas.tex import Binding, Printer, tex

SETTINGS = settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
# Each name in a formula, and what the parser calls the symbol that a reader should see.
NAMES = dict(a="a", b="b", k="k", alpha="alpha", eps="varepsilon", eta_0="eta_0")
NAMES |= {"n_in": r"n_{\mathrm{in}}", "mu_hat": r"hat{\mu}"}
# Spacing, and other commands for the same sign. Only the last is a decision: the parser takes a
# letter before a bracket for a function, where a reader takes the thin space for a product.
SPELLINGS = {
    r"\\(left|right|mathopen\{\}|mathclose\{\})": "",
    r"\\operatorname\{exp\}": r"\\exp",
    r"\\top": "T",
    r"\\,(?=\()": r" \\cdot ",
}


def filled(templates, parts):
    """Put random parts into one of some templates, each in parentheses."""
    part = parts.map("({})".format)
    return st.builds(str.format, st.sampled_from(templates), part, part)


ARITHMETIC = ["{} * {}", "{} / {}", "{} + {}", "{} - {}", "-{}"]
FUNCTIONS = ["sqrt({})", "exp({})", "log({})", "abs({})", "floor({})"]
LOOPS = ["sum({} for k in span(1, 3))", "prod(k + {} for k in span(2, 3))"]
LEAVES = st.sampled_from([*NAMES, "x[1]", "x[2]", "2", "3", "0.7", "1e-8", "2.5e-7"])
EXPONENTS = LEAVES | filled(ARITHMETIC, LEAVES)  # a tower of whole numbers would never finish


def scalars(depth):
    if not depth:
        return LEAVES
    parts = scalars(depth - 1)
    powers = st.builds("({}) ** ({})".format, parts, EXPONENTS)
    return st.one_of(
        filled(ARITHMETIC, parts), filled(ARITHMETIC + FUNCTIONS + LOOPS, parts), powers, LEAVES
    )


MATRICES = st.recursive(
    st.sampled_from(["[[1, 2], [3, 5]]", "[[a, 1], [7, b]]", "[[0, k], [2, 3]]"]),
    lambda parts: filled(["{} @ {}", "{}.T", "{} + {}", "{} - {}"], parts),
    max_leaves=4,
)
SCALARS, SEEDS = scalars(3), st.integers(0, 1000)


def floor_between_steps(number):
    assume(abs(number - np.round(number)) > 1e-6)  # on a step, rounding would decide
    return np.floor(number)


def computed(source, inputs):
    """Our value. Terms that have none, such as the root of a negative number, are left out."""
    try:
        value = evaluate(source, inputs | dict(floor=floor_between_steps))
    except (ArithmeticError, TypeError):
        reject()
    assume(np.isrealobj(value) and np.all(np.abs(value) < 1e30))
    return value


def read(text, inputs):
    for pattern, replacement in SPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    config = ConversionConfig(lowercase_symbols=False)
    term = latex2sympy(text, normalization_config=None, conversion_config=config)
    values = {theirs: inputs[ours] for ours, theirs in NAMES.items()}
    values |= {"x_1": inputs["x"][0], "x_2": inputs["x"][1]}
    term = term.subs({symbol: values[symbol.name] for symbol in term.free_symbols})
    return np.array(sympy.N(term.doit(), 30), dtype=complex)


def misread(source, seed):
    """The prints of a term, displayed and inline, that the parser gives another value."""
    rng = np.random.default_rng(seed)
    inputs = {name: rng.uniform(0.5, 2, ())[()] for name in NAMES} | dict(x=rng.uniform(0.5, 2, 2))
    value = computed(source, inputs)
    formula = Formula("test", f"y == {source}")
    prints = {tex(formula, inline).removeprefix("y = ") for inline in (False, True)}
    return [text for text in prints if not np.allclose(read(text, inputs), value, 1e-6, 1e-14)]


@SETTINGS
@given(SCALARS, SEEDS)
def test_a_printed_term_has_the_value_that_is_checked(source, seed):
    assert not misread(source, seed)


@settings(SETTINGS, max_examples=40)
@given(MATRICES, SEEDS)
def test_a_printed_matrix_term_has_the_value_that_is_checked(source, seed):
    assert not misread(source, seed)


@pytest.mark.parametrize(
    ("operation", "claimed"),
    [
        (ast.Add, Binding.PRODUCT),  # a + b c for (a + b) c
        (ast.USub, Binding.ATOM),  # a -b for a (-b)
        (ast.Mult, Binding.ATOM),  # a b^2 for (a b)^2
        (ast.Div, Binding.PRODUCT),  # a/b c for (a/b) c
        (ast.GeneratorExp, Binding.ATOM),  # a sum that swallows what follows it
    ],
)
def test_a_broken_rule_of_precedence_is_caught(monkeypatch, operation, claimed):
    sound = Printer.node

    def broken(printer, node):
        text, binding = sound(printer, node)
        affected = any(isinstance(part, operation) for part in ast.iter_child_nodes(node))
        return text, claimed if affected else binding

    @settings(SETTINGS, max_examples=2000, phases=[Phase.generate], report_multiple_bugs=False)
    @given(SCALARS)
    def search(source):
        formula = Formula("test", f"y == {source}")
        before = tex(formula, inline=True)
        with monkeypatch.context() as patch:
            patch.setattr(Printer, "node", broken)
            caught = tex(formula, inline=True) != before and misread(source, 0)
        assert not caught or misread(source, 0), "only the broken print is misread"

    with pytest.raises(AssertionError, match="only the broken print"):
        search()
