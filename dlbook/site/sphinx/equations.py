"""The directives that print checked formulas."""

import re

from docutils import nodes

from dlbook.site.sphinx.domain import BookDirective, book
from dlbook.site.sphinx.elements import display_math, tag


class Equation(BookDirective):
    """A checked formula: numbered as ``{equation}``, unnumbered as ``{step}``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        label, docname = self.arguments[0], self.env.docname
        check = self.page.result["checks"].get(label)
        if check is None:
            return self.fail(f"the equation {label!r} has no check in this page's cells")
        math = display_math(check["tex"], docname)
        self.set_source_info(math)
        if self.name == "equation":
            equations = self.env.domains.math_domain
            equations.note_equation(docname, label, location=math)
            math["label"], math["number"] = label, equations.get_equation_number_for(label)
            math["ids"].append(f"equation-{label}")
        above = "\n".join(line.text for line in self.page.source.lines[: self.lineno])
        section = re.findall(r"^\(([\w-]+)\)=\s*\n#", above, re.MULTILINE)[-1]
        numbered = self.name == "equation"
        book(self.env).note("equations", label=label, numbered=numbered, section=section)
        title = self.word("checked")
        mark = tag("a.check-mark", "✓", href=f"#check-{label}", title=title, aria_label=title)
        return [tag("div.checked", math, mark)]


class Recall(BookDirective):
    """Repeats a checked formula from anywhere in the book."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        place = tag("div.recalled")
        place["recall"] = self.arguments[0]
        self.set_source_info(place)
        return [place]
