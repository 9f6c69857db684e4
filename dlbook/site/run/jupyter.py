"""A cell with its stored output, as Jupyter and MyST-NB read it."""

from typing import Any

from dlbook.pairs import localized
from dlbook.site.run.cache import CachedRun

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def code_cell(run: CachedRun, index: int, language: str) -> dict[str, Any]:
    """One cell with its output, in one language and in Jupyter's format."""
    cell, printed = run.source.cells[index], localized(run.result["outputs"][index], language)
    return {
        "cell_type": "code",
        "metadata": {"tags": cell.tags},
        "execution_count": index + 1,
        "source": localized(cell.code, language).strip("\n"),
        "outputs": [{"output_type": "stream", "name": "stdout", "text": printed}]
        if printed
        else [],
    }
