"""Pack the package, with the pages that a site shows, into the wheel that its notebooks ask for.

A build from an installed copy has no ``pyproject.toml``, so this uses the installed metadata.
"""

import re
import tempfile
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_STORED

from wheel.wheelfile import WheelFile

from dlbook.site.fingerprints import HOME, PACKAGE, digest, package_digests
from dlbook.site.run.cache import CachedRun
from dlbook.site.source.page import Source

# Stands in pages and notebooks until the version is known, which depends on all of them.
UNNAMED = "dlbook-0-py3-none-any.whl"
ANY_NAME = re.compile(rb"dlbook-[\w.+%]+-py3-none-any\.whl")


def own_files(runs: Iterable[CachedRun]) -> dict[str, Path]:
    """The package without the chapters that no page runs."""
    used = {Path(module).parts[:2] for run in runs for module in run.result["modules"]}
    return {
        name: PACKAGE / name
        for name in package_digests()
        if not re.match("chapters/.*/", name) or Path(name).parts[:2] in used
    }


def contents(runs: Iterable[CachedRun], book: Path, sources: Iterable[Path]) -> dict[str, bytes]:
    """The package, with the book's ``sources`` inside it."""
    paths = own_files(runs)
    paths |= {f"book/{path.relative_to(book).as_posix()}": path for path in sources}
    paths["conf.py"] = HOME / "conf.py"
    return {
        # A page gives the same wheel, however it was saved.
        f"dlbook/{name}": Source(path).text.encode() if path.suffix == ".md" else path.read_bytes()
        for name, path in sorted(paths.items())
    }


def wheel(files: dict[str, bytes]) -> tuple[str, bytes]:
    """A wheel's name and content. pip skips a version that it has, so the content sets it."""
    installed = distribution("dlbook")
    names = ("METADATA", "WHEEL", "entry_points.txt")
    records = {name: installed.read_text(name) or "" for name in names}
    mark = digest(*files, *files.values(), installed.requires)[:8]
    version = f"{installed.version.partition('+')[0]}+h{mark}"
    records["METADATA"] = re.sub("(?m)^Version: .*", f"Version: {version}", records["METADATA"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"dlbook-{version}-py3-none-any.whl")
        # Every edit changes the wheel, and compressing would save only a megabyte or two.
        with WheelFile(path, "w", ZIP_STORED) as archive:
            metadata = {f"{archive.dist_info_path}/{name}": records[name] for name in names}
            for name, content in (files | metadata).items():
                archive.writestr(name, content)
        return path.name, path.read_bytes()
