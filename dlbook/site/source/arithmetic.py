"""Read the TeX of a calculation as a reader with a pocket calculator would."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

NUMBER = r"\d+(?:(?:\{,\}|\\,)\d{3}(?!\d))*(?:\.\d+)?(?:±[\d.e+-]+;)?"
TOKEN = re.compile(rf"{NUMBER}|\\(?:begin|end|operatorname)\{{\w+\}}|\\[a-zA-Z]+|\\.|\S")
SPACING = re.compile(r"\\([,;:! ]|left|right|[bB]igg?[lr]?|displaystyle)")
FUNCTIONS = {rf"\{name}": name for name in ("exp", "tanh", "sin", "cos", "max", "min")}
FUNCTIONS |= {r"\ln": "log", r"\operatorname{ReLU}": "relu"}
FENCES = {"(": (")", ""), "[": ("]", ""), r"\lvert": (r"\rvert", "abs"), "|": ("|", "abs")}
FENCES |= {r"\lfloor": (r"\rfloor", "floor"), r"\lceil": (r"\rceil", "ceil")}
FENCES |= {r"\lVert": (r"\rVert", "norm")}
LETTER = re.compile(r"[a-zA-Z]|\\(alpha|beta|gamma|eta|kappa|lambda|sigma|tau|varepsilon|mu)")
NAMES: dict[str, Callable[..., Any]] = dict(
    {
        name: getattr(np, name)
        for name in ["exp", "tanh", "sin", "cos", "log", "sqrt", "floor", "ceil", "array"]
    },
    abs=abs,
    max=np.max,
    min=np.min,
    norm=np.linalg.norm,
    transpose=lambda x: np.reshape(x, (-1, 1)) if np.ndim(x) == 1 else np.transpose(x),
    relu=lambda x: np.maximum(x, 0),
    times=lambda x, y: x @ y if np.ndim(x) and np.ndim(y) else x * y,
)


class Unreadable(ValueError):
    """This is no arithmetic on numbers and plain letters."""


@dataclass
class Term:
    """One side of a relation, as Python over its ``numbers`` and ``letters``.

    >>> float(Term(r"1 - \\frac{3}{4} \\cdot 2^2").value())
    -2.0
    """

    tex: str
    numbers: list[str] = field(default_factory=list)
    letters: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.tokens = [t for t in TOKEN.findall(self.tex) if not SPACING.fullmatch(t)]
        self.python = self.sum()
        if self.tokens:
            raise Unreadable(self.tex)

    def value(self, shifts: Any = 0, letters: dict[str, float] | None = None) -> np.ndarray:
        """The value, with each number moved by its shift."""
        digits = [re.sub(r"±.*|\{,\}|\\,", "", number) for number in self.numbers]
        known = dict(n=np.array(digits, float) + shifts, x=letters)
        try:
            with np.errstate(all="ignore"):
                return np.squeeze(eval(self.python, {"__builtins__": {}, **NAMES, **known}))
        except (TypeError, ValueError):
            raise Unreadable(self.tex) from None

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else ""

    def expect(self, wanted: str) -> None:
        if not self.take(wanted):
            raise Unreadable(self.tex)

    def sum(self) -> str:
        text = self.product()
        while sign := self.take("+", "-"):
            text += sign + self.product()
        return f"({text})"

    def product(self) -> str:
        text = self.factors()
        while sign := self.take(r"\cdot", r"\times", r"\odot", "/"):
            right = self.factors() if sign != "/" else self.signed()
            text = {"/": "({}/{})", r"\odot": "({}*{})"}.get(sign, "times({},{})").format(
                text, right
            )
            while sign == "/" and self.starts_factor():
                text = f"times({text},{self.power()})"
        return text

    def factors(self) -> str:
        text = self.signed()
        while self.starts_factor():
            text = f"times({text},{self.power()})"
        return text

    def starts_factor(self) -> bool:
        ends = [*"+-/,;&}", r"\\", r"\cdot", r"\times", r"\odot", r"\end{pmatrix}"]
        return bool(self.tokens) and self.tokens[0] not in [*ends, *(f[0] for f in FENCES.values())]

    def signed(self) -> str:
        return f"({sign}{self.signed()})" if (sign := self.take("-", "+")) else self.power()

    def power(self) -> str:
        text = self.atom()
        if self.take("^"):
            text = f"transpose({text})" if self.take(r"\top") else f"({text}**{self.argument()})"
        return f"({text}/100)" if self.take(r"\%") else text

    def argument(self) -> str:
        """What ``^``, a root or a fraction takes: a group or a single character."""
        if self.tokens and re.fullmatch(r"\d[\d.]+", self.tokens[0]):
            self.tokens[:1] = self.tokens[0][0], self.tokens[0][1:]
        return self.atom()

    def listed(self, item: Callable[[], str], *separators: str) -> list[str]:
        items = [item()]
        while self.take(*separators):
            items.append(item())
        return items

    def atom(self) -> str:
        token = self.tokens.pop(0) if self.tokens else ""
        if re.fullmatch(NUMBER, token):
            self.numbers.append(token)
            return f"n[{len(self.numbers) - 1}]"
        if token in (r"\frac", r"\tfrac", r"\dfrac"):
            return f"({self.argument()}/{self.argument()})"
        if token == r"\sqrt" and self.tokens[:1] != ["["]:
            return f"sqrt({self.argument()})"
        if token in FUNCTIONS:
            return f"{FUNCTIONS[token]}({self.atom()})"
        if token == r"\log" and self.take("_"):
            return f"(1/log({self.argument()})*log({self.atom()}))"
        if token == "{" or token in FENCES:
            closing, function = FENCES.get(token, ("}", ""))
            items = self.listed(self.sum, ",", ";")
            self.expect(closing)
            return (
                f"{function}(array([{','.join(items)}]))"
                if items[1:]
                else f"{function}({items[0]})"
            )
        if token == r"\begin{pmatrix}":
            rows = self.listed(lambda: f"[{','.join(self.listed(self.sum, '&'))}]", r"\\")
            self.expect(r"\end{pmatrix}")
            return f"array([{','.join(rows)}])"
        if token in ("e", r"\pi"):
            return str(math.e if token == "e" else math.pi)
        if LETTER.fullmatch(token) and self.tokens[:1] != ["("]:
            self.letters.add(token)
            return f"x[{token!r}]"
        raise Unreadable(self.tex)
