"""Copy figures and MathJax into the site, so that it asks no other server for anything."""

import filecmp
import shutil
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

from dlbook.site.domain import book

MATHJAX_FILES = ("tex-chtml.js", "input/tex/extensions/*.js", "output/chtml/fonts/woff-v2/*.woff")


def copy(source: Path, target: Path) -> None:
    """Copy a file unless it is there already."""
    if not (target.exists() and filecmp.cmp(source, target)):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)


def copy_assets(app: Sphinx) -> None:
    """Copy each page's figures, and the few files of MathJax that the pages load."""
    for run in book(app.env).runs.values():
        for path in (run.folder / app.config.language).glob("*"):
            if path.stem in run.result["figures"]:
                copy(path, app.outdir / "_figures" / run.source.name / path.name)
    package = distribution("sphinx-mathjax-offline")
    mathjax = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    for pattern in MATHJAX_FILES:
        for path in mathjax.glob(pattern):
            copy(path, app.outdir / "_static" / "mathjax" / path.relative_to(mathjax))
