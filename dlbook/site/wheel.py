"""Pack the installed package into the wheel that the notebooks ask for.

A build from an installed copy has no ``pyproject.toml``, so this uses the installed metadata.
"""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_STORED

from wheel.wheelfile import WheelFile

from dlbook.site.runs import HOME, PACKAGE


@cache
def wheel_name() -> str:
    """The file name by which pip knows the wheel."""
    return f"dlbook-{distribution('dlbook').version}-py3-none-any.whl"


def write_wheel(folder: Path) -> None:
    """Write the wheel, with the book and ``conf.py`` inside the package."""
    installed = distribution("dlbook")
    files = {path.relative_to(PACKAGE): path for path in PACKAGE.rglob("*")}
    files |= {path.relative_to(HOME): path for path in [HOME / "conf.py", *HOME.glob("book/**/*")]}
    # Every edit changes the wheel, and compressing would save only a megabyte or two.
    with WheelFile(folder / wheel_name(), "w", ZIP_STORED) as archive:
        for name, path in sorted(files.items()):
            if path.is_file() and not any(part.startswith((".", "__pyc")) for part in name.parts):
                archive.writestr(f"dlbook/{name.as_posix()}", path.read_bytes())
        for record in ("METADATA", "WHEEL", "entry_points.txt"):
            archive.writestr(
                f"{archive.dist_info_path}/{record}", installed.read_text(record) or ""
            )
