"""Whatever one page repeats from others: recalled equations and the generated appendices."""

import pickle
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from dlbook.notebook.language import localized_tex
from dlbook.site.domain import SECTION_NUMBERS, BookDirective, book, logger, target_key
from dlbook.site.elements import Child, Tag, cross_reference, display_math, grid_table, link, tag
from dlbook.site.numbering import resolve_numbers
from dlbook.site.verification import numbered, report
from dlbook.site.words import word


def thawed(entry: dict[str, Any], here: str) -> Tag:
    """A stored block, ready for another page."""
    node = pickle.loads(entry["node"])
    for reference in node.findall(addnodes.pending_xref):
        reference["refdoc"] = here
    for part in list(node.findall(Tag)):
        if "check-mark" in part["classes"]:
            part.parent.remove(part)
        elif part["tag"] == "img":
            part["html"]["src"] = "../" * here.count("/") + part["html"]["src"].lstrip("./")
    return node


def linked_blocks(kind: str) -> Callable[[Sphinx, str, str], list[nodes.Node]]:
    """Lists a chapter's blocks of one kind, each with a link to its section."""

    def blocks(app: Sphinx, here: str, docname: str) -> list[nodes.Node]:
        uri, found = app.builder.get_relative_uri(here, docname), []
        for entry in book(app.env).on_page(kind, docname):
            block = thawed(entry, here)
            text = word("section", app.config.language)
            block += tag("p.origin", link(f"{uri}#{entry['section']}", text))
            found.append(block)
        return list(found)

    return blocks


def formula_sheet(app: Sphinx, here: str, docname: str) -> list[nodes.Node]:
    """A chapter's numbered equations, each under the title of its section."""
    places: list[nodes.Node] = []
    title = None
    for entry in book(app.env).on_page("equations", docname):
        if entry["numbered"]:
            if entry["section"] != title:
                title = entry["section"]
                places.append(tag("p.formula-topic", cross_reference("std:ref", title, here)))
            places.append(tag("div.recalled"))
            places[-1]["recall"] = entry["label"]
    return places


def glossary(app: Sphinx, here: str) -> Tag:
    """All defined terms in alphabetical order, each beside its twin."""
    language, rows = app.config.language, {}
    for docname, entry in book(app.env).entries("terms"):
        block = thawed(entry, here)
        uri = f"{app.builder.get_relative_uri(here, docname)}#{entry['id']}"
        twin = tag("span", block["twin"], lang="de" if language == "en" else "en")
        order = unicodedata.normalize("NFKD", block["term"].casefold()).encode("ascii", "ignore")
        row: list[Child] = [link(uri, block["term"]), twin, tag("div", *block.children[1:])]
        rows[order, entry["id"]] = row
    header = [word(key, language) for key in ("own language", "other language", "meaning")]
    return grid_table("glossary-table", header, [rows[key] for key in sorted(rows)])


BY_CHAPTER = {
    "cards": linked_blocks("cards"),
    "pitfalls": linked_blocks("pitfalls"),
    "equations": formula_sheet,
    "checks": report,
}


class Collect(BookDirective):
    """Stands for all the book's cards, pitfalls, equations, checks or terms."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        kind = self.arguments[0]
        if kind not in (*BY_CHAPTER, "terms"):
            return self.fail(f"cannot collect {kind!r}, only {', '.join(BY_CHAPTER)} or terms")
        book(self.env).note("collections", of=kind)
        place = tag(f"div.collection.all-{kind}")
        place["collection"] = kind
        return [place]


def fill(app: Sphinx, document: nodes.document, here: str) -> None:
    """Fill in the collections and recalled equations, and number the exercises."""
    domain = book(app.env)
    for place in [node for node in document.findall(Tag) if "collection" in node]:
        if place["collection"] == "terms":
            place += glossary(app, here)
            continue
        for docname in domain.reading_order():
            if content := BY_CHAPTER[place["collection"]](app, here, docname):
                name, title = domain.runs[docname].source.name, domain.title(docname)
                heading = tag("h2", link(app.builder.get_relative_uri(here, docname), title))
                anchor = f"from-{name}"
                place += tag("div.chapter", heading, *content, id=anchor, data_chapter=name)
    homes = {entry["label"]: docname for docname, entry in domain.entries("equations")}
    for place in list(document.findall(Tag)):
        if "exercise-number" in place["classes"] and (chapter := domain.chapter_number(here)):
            place.insert(0, nodes.Text(f"{chapter}."))
        elif label := place.get("recall"):
            if label in homes:
                tex = domain.runs[homes[label]].result["checks"][label]["tex"]
                place += display_math(localized_tex(tex, app.config.language), here)
                if label in numbered(app.env, homes[label]):
                    place += cross_reference("math:eq", label, here)
            elif not app.config.dlbook_only:
                logger.warning(f"no page shows the equation {label!r}", location=place)


def note_references(app: Sphinx, document: nodes.document, here: str) -> None:
    """Remember which targets the page depends on, those in repeated blocks included."""
    names = set()
    node: Any
    for node in document.findall(lambda node: isinstance(node, addnodes.pending_xref | Tag)):
        text = ",".join(node.get(key) or "" for key in ("reftarget", "reftargetid", "recall"))
        # A citation may name several keys, each with remarks in braces.
        names |= {target_key(name) for name in re.sub(r"\{.*?\}", "", text).split(",") if name}
        if node.get("reftype") == "numref" and not text.startswith(("fig-", "tab-")):
            names.add(SECTION_NUMBERS)
    book(app.env).references[here] = sorted(names)


class FillIn(SphinxPostTransform):
    """Runs before Sphinx resolves references, so that those in repeated blocks resolve too."""

    default_priority = 3

    def run(self, **_: Any) -> None:
        for complete in (fill, note_references, resolve_numbers):
            complete(self.env._app, self.document, self.env.docname)
