"""The Sphinx extension: wires execution, directives and reports into a build."""

import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment.collectors.toctree import TocTreeCollector

from dlbook.notebook.language import LANGUAGES
from dlbook.site import api, blocks, citations, exhibits, freshness, pages, repeats
from dlbook.site.assets import copy_assets
from dlbook.site.domain import BookDomain
from dlbook.site.elements import Tag, depart_tag, visit_tag
from dlbook.site.exports import write_exports
from dlbook.site.interface import cache_templates, extend_context
from dlbook.site.numbering import assign_numbers
from dlbook.site.source import BookError, selection
from dlbook.site.verification import write_json

DIRECTIVES = {
    "api": api.Api,
    "cell-place": pages.CellPlace,
    "collect": repeats.Collect,
    "definition": blocks.Definition,
    "equation": exhibits.Equation,
    "exercise": blocks.Exercise,
    "flashcard": blocks.Flashcard,
    "goals": blocks.Goals,
    "pitfall": blocks.Pitfall,
    "plot": exhibits.Plot,
    "recall": exhibits.Recall,
    "results": exhibits.Results,
    "source": exhibits.Listing,
    "step": exhibits.Equation,
}


def run_cells(app: Sphinx, config: Config) -> None:
    """Choose the pages and run their stale cells, before Sphinx reads anything."""
    if config.language not in LANGUAGES:
        sys.exit(f"the book's languages are {' and '.join(LANGUAGES)}, not {config.language!r}")
    try:
        chosen = selection(Path(app.srcdir), config.dlbook_only)
        if not config.dlbook_cache:  # `dlbook build` names a cache that it has just filled
            from dlbook.site.execution import execute

            config.dlbook_cache = str(app.doctreedir / "dlbook")
            execute(chosen, Path(config.dlbook_cache))
    except BookError as error:
        sys.exit(str(error))
    paths = [page.path.relative_to(app.srcdir) for page in chosen]
    config.include_patterns = [path.as_posix() for path in paths]
    config.bibtex_bibfiles = [str(path) for path in sorted(app.srcdir.glob("*.bib"))]
    if config.dlbook_only:
        config.root_doc = config.master_doc = paths[0].with_suffix("").as_posix()
        config.suppress_warnings = [*config.suppress_warnings, "toc"]


def separate_languages(app: Sphinx) -> None:
    """MyST-NB's working folder would be shared by builds that run side by side."""
    env: Any = app.env
    env.mystnb_config = env.mystnb_config.copy(output_folder=str(app.doctreedir / "notebooks"))


def tolerate_other_pages(app: Sphinx, env: Any, node: Any, text: nodes.Node) -> nodes.Node | None:
    """In the preview of one chapter, a reference to another stays plain text."""
    return text if app.config.dlbook_only else None


def finish(app: Sphinx, error: Exception | None) -> None:
    """Write what is not a page."""
    if error is None and app.builder.format == "html":
        copy_assets(app)
        write_json(app)
        if not (app.config.dlbook_only or app._warncount):
            write_exports(app)


def setup(app: Sphinx) -> dict[str, Any]:
    """Register everything with Sphinx."""
    citations.register()
    TocTreeCollector.assign_figure_numbers = assign_numbers  # type: ignore[assignment,method-assign]
    for extension in ("myst_nb", "sphinxcontrib.bibtex"):
        app.setup_extension(extension)
    app.add_config_value("dlbook_cache", "", "")
    app.add_config_value("dlbook_only", "", "env")
    app.add_config_value("dlbook_pdf", False, "html")
    app.add_domain(BookDomain)
    app.add_node(Tag, html=(visit_tag, depart_tag))
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive)
    app.add_transform(pages.FinishPage)
    app.add_post_transform(repeats.FillIn)
    app.connect("config-inited", run_cells)
    app.connect("config-inited", freshness.begin)
    app.connect("builder-inited", separate_languages, priority=900)
    app.connect("builder-inited", cache_templates)
    app.connect("source-read", pages.as_notebook)
    app.connect("env-get-outdated", freshness.pages_to_read)
    app.connect("env-before-read-docs", freshness.forget_pages)
    app.connect("env-get-updated", freshness.pages_to_write, priority=900)
    app.connect("env-check-consistency", blocks.require_distinct_cards)
    app.connect("missing-reference", tolerate_other_pages)
    app.connect("html-page-context", extend_context)
    app.connect("build-finished", finish)
    app.connect("build-finished", freshness.conclude, priority=999)
    return {"parallel_read_safe": False, "parallel_write_safe": False}
