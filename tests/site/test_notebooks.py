"""The exported notebooks of the real book."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from dlbook.notebook.language import PAIR
from tests.site.checkout import ROOT

NAMES = sorted(p.stem for p in ROOT.glob("book/*/*.md") if "{code-cell}" in p.read_text("utf-8"))
ALWAYS = [("de", "ema"), ("en", "adam"), ("de", "convolution")]
OTHERS = [(language, name) for language in ("en", "de") for name in NAMES]
OTHERS = [pytest.param(*pair, marks=pytest.mark.slow) for pair in OTHERS if pair not in ALWAYS]
LEFTOVER = re.compile(
    r"@\{\w|<<.*\|\||^:::|^%(en|de)$|\{[a-z:]+\}`|^```\{|DLBOOK[CS]", re.MULTILINE
)
CORE_ONLY = """import sys
class CoreOnly:
    def find_spec(name, *_):
        if name in ("sphinx", "docutils", "myst_nb", "dlbook.site", "bs4"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, CoreOnly)"""


@pytest.mark.parametrize("language", ["en", "de"])
def test_notebooks_are_plain_and_have_their_outputs(site, language):
    for name in NAMES:
        notebook = nbformat.read(site / language / f"{name}.ipynb", 4)
        nbformat.validate(notebook)
        assert (site / language / re.search(r"\./(\S+\.whl)", notebook.cells[0].source)[1]).exists()
        for cell in notebook.cells:
            leftover = LEFTOVER if cell.cell_type == "markdown" else PAIR
            assert not leftover.search(cell.source), (name, cell.source)
            if cell.source.startswith("dlbook.notebook.show"):
                # JupyterLab draws no SVG in a notebook that it does not trust yet.
                assert set(cell.outputs[0].data) in ({"image/png"}, {"text/markdown"})


@pytest.mark.parametrize(("language", "name"), ALWAYS + OTHERS)
def test_a_notebook_runs_in_an_empty_folder(site, tmp_path, monkeypatch, language, name):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    notebook = nbformat.read(site / language / f"{name}.ipynb", 4)
    shown = [cell for cell in notebook.cells if cell.source.startswith("dlbook.notebook.show")]
    kinds = [set(cell.outputs[0].data) for cell in shown]
    notebook.cells.insert(0, nbformat.v4.new_code_cell(CORE_ONLY))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert [set(cell.outputs[0].data) - {"text/plain"} for cell in shown] == kinds
    assert not list(tmp_path.iterdir())
