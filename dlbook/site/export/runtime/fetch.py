"""Fetch the pinned libraries once, with npm and pip, into the user's cache."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from dlbook.site.fingerprints import digest

HERE = Path(__file__).parent
SOURCES = ("package.json", "package-lock.json", "editor.js", "charts.js")
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
NUMPY = "numpy==2.6.0 --platform=pyemscripten_2026_0_wasm32 --python-version=3.14"


def folder() -> Path:
    """Where the libraries of these versions lie, once they are there."""
    pinned = digest(NUMPY, *((HERE / name).read_bytes() for name in SOURCES))
    return Path(os.environ.get("DLBOOK_DATA") or user_cache_path("dlbook"), f"runtime-{pinned}")


def assemble(npm: str, work: Path) -> Path:
    """Download and bundle everything in an empty folder."""

    def run(*command: str) -> None:
        subprocess.run(command, cwd=work, check=True, capture_output=True, encoding="utf-8")

    for name in SOURCES:
        shutil.copy(HERE / name, work)
    run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    run(npm, "run", "bundle")
    run(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *NUMPY.split())
    done = work / "bundled"
    for name in PYODIDE:
        shutil.copy(work / "node_modules/pyodide" / name, done)
    with (
        zipfile.ZipFile(next(work.glob("numpy-*.whl"))) as wheel,
        zipfile.ZipFile(done / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith(".pyi"):  # a third of the download
                archive.writestr(wheel.getinfo(name), wheel.read(name))
    return done


def fetch() -> str:
    """Make sure that :func:`folder` exists, or return why it cannot."""
    if folder().exists():
        return ""
    if not (npm := shutil.which("npm")):
        return "npm is not installed"
    print("Fetching Python for the browser", flush=True)
    cache = folder().parent
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "runtime.lock"), tempfile.TemporaryDirectory(dir=cache) as work:
        try:
            if not folder().exists():
                assemble(npm, Path(work)).rename(folder())
        except subprocess.CalledProcessError as error:
            cause = (error.stderr.strip().splitlines() or [""])[0]
            return f"`{' '.join(error.cmd[1:4])}` failed: {cause}"
    return ""
