"""Keep the downloads of a language up to date: notebooks, Anki deck and wheel."""

from pathlib import Path

from sphinx.application import Sphinx

from dlbook.site.domain import book
from dlbook.site.notebooks import notebook
from dlbook.site.wheel import write_wheel


def is_behind(export: Path, *sources: Path) -> bool:
    """Whether an export is missing or older than one of the files that this build made it from."""
    newest = max(path.stat().st_mtime_ns for path in sources)
    return not export.exists() or export.stat().st_mtime_ns <= newest


def write_exports(app: Sphinx) -> None:
    """Export each page that was written, or whose cells ran, since its last export."""
    domain, language, site = book(app.env), app.config.language, Path(app.outdir)
    draft = site / "export.draft"  # an interrupted export must not pass for a new one
    for docname, run in domain.runs.items():
        page, target = site / f"{docname}.html", site / f"{run.source.name}.ipynb"
        if run.has_result and is_behind(target, page, run.result_file):
            draft.write_text(notebook(run, page.read_text("utf-8"), language), "utf-8")
            draft.replace(target)
    figures = list(site.glob("_figures/*/*.svg"))
    for docname, collection in domain.entries("collections"):
        page, target = site / f"{docname}.html", site / f"dlbook-{language}.apkg"
        if collection["of"] == "cards" and is_behind(target, page, *figures):
            from dlbook.site.anki import write_deck  # slow to import, and seldom needed

            parts = {Path(name).name: part for part, names in domain.parts for name in names}
            write_deck(page, page.read_text("utf-8"), parts, language, draft)
            draft.replace(target)
    write_wheel(site)
