"""The directive that prints the package's own source."""

from docutils import nodes

from dlbook.site.source.definitions import definition
from dlbook.site.sphinx.domain import BookDirective
from dlbook.site.sphinx.elements import cross_reference, folded, tag

LONGEST_OPEN_LISTING = 32


class Listing(BookDirective):
    """The real source of functions, classes or methods of the package, by dotted name."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        names, pieces = self.arguments[0].split(), []
        for name in names:
            try:
                pieces.append(definition(name))
            except LookupError:
                return self.fail(f"the package defines no {name}")
        code = "\n\n\n".join(pieces)
        listing = nodes.literal_block(code, code, language="python")
        links = [cross_reference("py:obj", name, self.env.docname, name) for name in names]
        for reference in links:
            reference[0]["refwarn"] = False
        if code.count("\n") >= LONGEST_OPEN_LISTING:
            listing = folded("long", self.word("show code"), listing)
        return [tag("div.listing", tag("p.listing-name", *links), listing)]
