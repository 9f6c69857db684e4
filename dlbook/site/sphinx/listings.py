"""The directive that prints the package's own source."""

import textwrap
from pathlib import Path

from docutils import nodes
from sphinx.pycode import ModuleAnalyzer

from dlbook.site.fingerprints import PACKAGE
from dlbook.site.sphinx.domain import BookDirective
from dlbook.site.sphinx.elements import cross_reference, folded, tag

LONGEST_OPEN_LISTING = 32


def definition_file(name: str) -> tuple[Path, str]:
    """The module that a dotted name lies in, and the rest of the name."""
    parts = name.split(".")[1:]
    for length in range(len(parts), 0, -1):
        path = PACKAGE.joinpath(*parts[:length]).with_suffix(".py")
        if path.exists():
            return path, ".".join(parts[length:])
    raise LookupError(name)


class Listing(BookDirective):
    """The real source of functions, classes or methods of the package, by dotted name."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        names, pieces = self.arguments[0].split(), []
        for name in names:
            try:
                path, member = definition_file(name)
                analyzer = ModuleAnalyzer.for_file(path, name)
                _, first, last = analyzer.find_tags()[member]
            except LookupError:
                return self.fail(f"the package defines no {name}")
            pieces.append(textwrap.dedent("\n".join(analyzer.code.splitlines()[first - 1 : last])))
        code = "\n\n\n".join(pieces)
        listing = nodes.literal_block(code, code, language="python")
        links = [cross_reference("py:obj", name, self.env.docname, name) for name in names]
        for reference in links:
            reference[0]["refwarn"] = False
        if code.count("\n") >= LONGEST_OPEN_LISTING:
            listing = folded("long", self.word("show code"), listing)
        return [tag("div.listing", tag("p.listing-name", *links), listing)]
