"""The API reference, read from the source without importing it, and linked with the chapters."""

import ast
import re
import textwrap
from collections.abc import Iterable, Iterator

from docutils import nodes

from dlbook.site.fingerprints import PACKAGE
from dlbook.site.run.cache import CachedRun
from dlbook.site.sphinx.domain import BookDirective, book
from dlbook.site.words import word


def users(runs: Iterable[CachedRun]) -> dict[str, list[str]]:
    """The pages that print or import each dotted name."""
    found: dict[str, dict[str, None]] = {}
    for run in runs:
        names = run.source.arguments("source")
        own = [PACKAGE / name for name in run.result["modules"] if name.startswith("chapters/")]
        code = "\n".join([run.source.text, *(path.read_text("utf-8") for path in own)])
        for module, members in re.findall(r"\nfrom (dlbook\S+) import (\([^)]*|.*)", code):
            names += [f"{module}.{member}" for member in re.findall(r"\w+", members)]
        for name in names:
            found.setdefault(name, {})[run.source.name] = None
    return {name: list(pages) for name, pages in found.items()}


def signature(function: ast.FunctionDef | None) -> str:
    """A function's parameters with their defaults, without annotations and ``self``."""
    if function is None:
        return ""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"({re.sub(r'^(self|cls)(, |$)', '', ast.unparse(function.args))})"


def entries(
    body: list[ast.stmt], owner: str, used: dict[str, list[str]], label: str, inner: bool = False
) -> Iterator[str]:
    """RST for the public functions and classes among some statements, and their methods."""
    for node in body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        name, text = f"{owner}.{node.name}", ast.get_docstring(node) or ""
        if name not in used and (node.name.startswith("_") or not text):
            continue
        if name in used:
            text += f"\n\n{label}: " + ", ".join(f":ref:`{page}`" for page in used[name])
        if isinstance(node, ast.ClassDef):
            methods = {item.name: item for item in node.body if isinstance(item, ast.FunctionDef)}
            head = f"class:: {node.name}{signature(methods.get('__init__'))}"
            text += "\n\n" + "".join(entries(list(methods.values()), name, used, label, True))
        elif any("property" in ast.unparse(mark) for mark in node.decorator_list):
            head = f"attribute:: {node.name}"
        else:
            head = f"{'method' if inner else 'function'}:: {node.name}{signature(node)}"
        yield f".. py:{head}\n   :no-index-entry:\n\n{textwrap.indent(text, '   ')}\n\n"


def reference(package: str, runs: Iterable[CachedRun], language: str) -> str:
    """RST for all modules of a subpackage."""
    used, text = users(runs), ""
    for path in sorted(PACKAGE.joinpath(*package.split(".")[1:]).rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        module, tree = module.removesuffix(".__init__"), ast.parse(path.read_bytes())
        text += f".. rubric:: ``{module}``\n\n.. py:module:: {module}\n   :no-index-entry:\n\n"
        text += f"{ast.get_docstring(tree) or ''}\n\n"
        text += "".join(entries(tree.body, module, used, word("used in", language)))
    return text


class Api(BookDirective):
    """Documents a subpackage, such as ``dlbook.scratch``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        text = reference(self.arguments[0], book(self.env).runs.values(), self.language)
        if not text:
            return self.fail(f"there is no package {self.arguments[0]}")
        book(self.env).note("generated", text=text)
        return self.parse_text_to_nodes(f"`````{{eval-rst}}\n{text}\n`````")
