"""Run ruff on the code in the book's cells: ``python -m tests.cells [--format] [PAGE...]``."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from dlbook.site.source.page import Source
from dlbook.site.source.selection import page_paths

ROOT = Path(__file__).parents[1]
SHOWN_WIDTH = 80  # what fits into the page


def ruff(*arguments, text, name="cell.py"):
    command = [Path(sys.executable).with_name("ruff"), *arguments, "--stdin-filename", name, "-"]
    return subprocess.run(command, input=text, cwd=ROOT, capture_output=True, encoding="utf-8")


def findings(page):
    """Ruff reads the page as a notebook. A visible cell repeats the imports that it needs."""
    blank = dict(cell_type="code", metadata={}, outputs=[], execution_count=None)
    cells = [blank | {"source": cell.code} for cell in page.cells]
    notebook = json.dumps(dict(nbformat=4, nbformat_minor=4, metadata={}, cells=cells))
    options = ["--output-format=json", "--extend-ignore=F811"]
    for found in json.loads(ruff("check", *options, text=notebook, name="page.ipynb").stdout):
        line = page.cells[found["cell"] - 1].start + found["location"]["row"] - 1
        yield line, f"{found['code']} {found['message']}"


def formatted(cell):
    width = [] if "remove-cell" in cell.tags else [f"--line-length={SHOWN_WIDTH}"]
    return ruff("format", *width, text=cell.code).stdout or cell.code


def reformat(page):
    lines = page.text.split("\n")
    for cell in reversed(page.cells):
        lines[cell.start - 1 : cell.end - 1] = formatted(cell).splitlines()
    page.path.write_text("\n".join(lines), "utf-8")


def faults(page):
    unformatted = [cell for cell in page.cells if formatted(cell) != cell.code]
    advice = [(cell.start, "run `python -m tests.cells --format`") for cell in unformatted]
    return [f"{page.path}:{line}: {cause}" for line, cause in [*findings(page), *advice]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true", help="rewrite the cells first")
    parser.add_argument("pages", nargs="*", help="names such as adam (default: all)")
    arguments, paths = parser.parse_args(), page_paths(ROOT / "book")
    chosen = [paths[name] for name in arguments.pages or paths]
    for path in chosen if arguments.format else []:
        reformat(Source(path))
    sys.exit("\n".join(fault for path in chosen for fault in faults(Source(path))) or None)
