"""One docutils node for the HTML elements that docutils lacks, and shorthands to build them."""

from typing import Any, TypeAlias

from docutils import nodes
from sphinx import addnodes

Child: TypeAlias = nodes.Node | str


class Tag(nodes.General, nodes.Element):
    """An HTML element of the name ``self["tag"]`` with the attributes ``self["html"]``."""


def tag(selector: str, *children: Child, id: str = "", **attributes: Any) -> Tag:
    """Build an element from a selector such as ``div.pitfall``. Strings stay plain text."""
    name, *classes = selector.split(".")
    html = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
    content = [nodes.Text(child) if isinstance(child, str) else child for child in children]
    return Tag("", *content, tag=name, classes=classes, ids=[id] if id else [], html=html)


def visit_tag(writer: Any, node: Tag) -> None:
    """Write the opening tag; the writer escapes the attributes."""
    writer.body.append(writer.starttag(node, node["tag"], "", **node["html"]))


def depart_tag(writer: Any, node: Tag) -> None:
    """Write the closing tag."""
    if node["tag"] not in ("img", "input"):
        writer.body.append(f"</{node['tag']}>")


def folded(selector: str, summary: str, *children: Child) -> Tag:
    """Content that opens on a click."""
    return tag(f"details.{selector}", tag("summary", summary), *children)


def inline(*children: Child) -> nodes.inline:
    """A run of text, which is where docutils wants links to stand."""
    return nodes.inline("", "", *tag("span", *children).children)


def link(uri: str, *children: Child) -> nodes.inline:
    """A link to an address."""
    return inline(nodes.reference("", "", inline(*children), refuri=uri, internal=True))


def cross_reference(role: str, target: str, docname: str, text: str = "") -> nodes.inline:
    """What a role such as ``std:ref`` or ``math:eq`` would leave for Sphinx to resolve."""
    domain, kind = role.split(":")
    options = dict(refdomain=domain, reftype=kind, refexplicit=bool(text), refwarn=True)
    content = nodes.inline("", text or target)
    return inline(addnodes.pending_xref("", content, reftarget=target, refdoc=docname, **options))


def grid_table(selector: str, header: list[str], rows: list[list[Child]]) -> Tag:
    """A table that scrolls sideways by itself on a narrow screen."""
    head = tag("thead", tag("tr", *(tag("th", title, scope="col") for title in header)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div.scrolls", tag(f"table.table.{selector}", head, body), tabindex=0)


def display_math(tex: str, docname: str, **attributes: Any) -> nodes.math_block:
    """Display math whose TeX came from a checked formula."""
    options = dict(label=None, number=None, nowrap=False) | attributes
    return nodes.math_block(tex, tex, docname=docname, checked=True, **options)
