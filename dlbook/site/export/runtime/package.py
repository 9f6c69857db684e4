"""Pack what the page's Python imports from the package."""

import io
import re
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from dlbook.site.export.wheel import own_files
from dlbook.site.run.cache import CachedRun

NEEDED = re.compile(
    r"[^/]*|(scratch|practice|data|experiments)/.*|chapters/(\w+/)?(__init__|labs)\.py"
)
DIGITS = "sklearn/datasets/data/digits.csv.gz"


def package_archive(runs: list[CachedRun]) -> bytes:
    """The modules, and the small digits where ``dlbook.data`` looks for them."""
    files = {
        f"dlbook/{n}": path.read_bytes()
        for n, path in own_files(runs).items()
        if NEEDED.fullmatch(n)
    }
    files[DIGITS] = Path(str(distribution("scikit-learn").locate_file(DIGITS))).read_bytes()
    files["scikit_learn.dist-info/METADATA"] = b"Name: scikit-learn\n"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
