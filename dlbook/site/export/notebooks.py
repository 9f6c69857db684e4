"""Export a page as a plain Jupyter notebook with its outputs, in the page's language."""

import base64
import re
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from dlbook.notebook.language import localized
from dlbook.notebook.tables import markdown_table
from dlbook.site.export.article import article, remove, unlink
from dlbook.site.export.wheel import UNNAMED
from dlbook.site.run.cache import CachedRun
from dlbook.site.run.jupyter import KERNEL, code_cell

PLACE = re.compile(r"DLBOOK(CELL|SHOW) (\S+) KOOBLD")
INSTALL = """<<This notebook needs the package `dlbook`, which is not on PyPI. Download the wheel \
from the book's sidebar, put it beside the notebook, and run this once in a cell: || Dieses \
Notebook braucht das Paket `dlbook`, das nicht auf PyPI liegt. Laden Sie das Wheel aus der \
Seitenleiste des Buchs herunter, legen Sie es neben das Notebook und führen Sie einmal in einer \
Zelle aus:>>

    %pip install ./{wheel}

<<Collapsed cells check the equations and draw the figures. Run them too. || Eingeklappte Zellen \
prüfen die Gleichungen und zeichnen die Abbildungen. Führen Sie sie mit aus.>>"""


class Converter(MarkdownConverter):
    """Writes Jupyter's Markdown, with a stand-in wherever a cell belongs."""

    def convert_span(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"${el.get_text()[2:-2].strip()}$" if "math" in el.get("class", ()) else text

    def convert_tex(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n$$\n{el.get_text()}\n$$\n\n"

    def convert_place(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\nDLBOOK{el['kind']} {el['what']} KOOBLD\n\n"

    def convert_summary(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"\n\n**{text.strip()}**\n\n"


def markdown(soup: BeautifulSoup) -> str:
    """Simplify a page's elements to those that Markdown has, and convert it."""
    unlink(soup)
    remove(soup, "details.long > summary, .flashcard img, .recalled > span")
    for cell in soup.select(".cell-place"):
        cell.replace_with(soup.new_tag("place", kind="CELL", what=str(cell["data-cell"])))
    for exhibit in soup.select(".exhibit"):
        caption = exhibit.select("figcaption, caption")[0].extract()
        caption.name = "div"
        place = soup.new_tag("place", kind="SHOW", what=str(exhibit["data-name"]))
        exhibit.replace_with(place, caption)
    for math in soup.select("div.math"):
        number = "".join(label.extract().get_text() for label in math.select(".eqno"))
        tex = re.sub(r"\\(begin|end)\{split\}", "", math.get_text().strip()[2:-2]).strip()
        math.name, math.string = "tex", tex + (rf" \tag{{{number.strip('()')}}}" if number else "")
    for note in soup.select(".twin, .block-notes"):
        note.string = f"{' ' * ('twin' in note['class'])}({note.get_text()})"
    for kind in soup.select(".block:not(.goals) > .block-title > .block-kind"):
        kind.append(":")
    for title in soup.select(".block-title, .verdict"):
        title.name = "summary"
    return Converter(heading_style="ATX", code_language="python", bullets="-").convert_soup(soup)


def new_cell(kind: str, source: str, *outputs: dict[str, Any]) -> dict[str, Any]:
    """A cell of the kind "markdown" or "code". nbformat's own would compile a validator first."""
    code = {"execution_count": None, "outputs": list(outputs)} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **code}


def exhibit_cell(run: CachedRun, name: str, language: str) -> dict[str, Any]:
    """A cell that shows a figure or table, with its output."""
    if name in run.result["tables"]:
        data = {"text/markdown": markdown_table(run.result["tables"][name]["rows"][language])}
    else:
        png = (run.folder / language / f"{name}.png").read_bytes()
        data = {"image/png": base64.b64encode(png).decode()}
    output = {"output_type": "display_data", "data": data, "metadata": {}}
    return new_cell("code", f'dlbook.notebook.show("{name}")', output)


def notebook(run: CachedRun, html: str, language: str) -> str:
    """The notebook of a rendered page, as JSON."""
    setup = f'import dlbook.notebook\n\ndlbook.notebook.set_language("{language}")'
    install = localized(INSTALL, language).format(wheel=UNNAMED)
    cells = [new_cell("markdown", install), new_cell("code", setup)]
    pieces = [*PLACE.split(markdown(article(html))), None, None]
    for prose, kind, what in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if prose and prose.strip():
            cells.append(new_cell("markdown", prose.strip()))
        if kind == "SHOW":
            cells.append(exhibit_cell(run, str(what), language))
        elif kind == "CELL":
            cell = code_cell(run, int(str(what)), language)
            cell["metadata"] = {"jupyter": {"source_hidden": bool(cell["metadata"]["tags"])}}
            cells.append(cell | {"execution_count": None})
    for index, cell in enumerate(cells):
        cell["id"] = f"cell-{index}"
    whole = dict(nbformat=4, nbformat_minor=5, metadata={"kernelspec": KERNEL}, cells=cells)
    return nbformat.v4.writes(nbformat.from_dict(whole))
