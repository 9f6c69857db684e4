"""Where the package lies, and fingerprints that tell whether something has changed."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

import dlbook

PACKAGE = Path(dlbook.__file__).parent
# A wheel carries the book inside the package; a checkout has it beside the package.
HOME = PACKAGE if (PACKAGE / "conf.py").exists() else PACKAGE.parent
SHIPPED = (".py", ".typed", ".css", ".html", ".js", ".json", ".svg")


def digest(*parts: Any) -> str:
    """A fingerprint of bytes, text, and anything that has a stable ``repr``."""
    total = hashlib.sha256()
    for part in parts:  # the repr of a long text would take longer than its hash
        data = part if isinstance(part, bytes) else str(part).encode()
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()[:20]


def files_in(folder: Path) -> dict[str, Path]:
    """Every file below a folder, by its relative name."""
    found: dict[str, Path] = {}
    for parent, _, names in os.walk(folder):
        inner = Path(parent)
        prefix = "".join(f"{part}/" for part in inner.parts[len(folder.parts) :])
        found |= {prefix + name: inner / name for name in names}
    return dict(sorted(found.items()))


def sizes(folder: Path) -> str:
    """A fingerprint that changes when a file is added, lost or cut short."""
    return digest([(name, path.stat().st_size) for name, path in files_in(folder).items()])


@cache
def package_digests() -> dict[str, str]:
    """A fingerprint of each file of the package, taken once, before any chapter imports it."""
    return {
        name: digest(path.read_bytes())
        for name, path in files_in(PACKAGE).items()
        if path.suffix in SHIPPED and not name.startswith(("book/", "conf.py"))
    }


@cache
def machinery() -> str:
    """A fingerprint of the files that read and render pages."""
    parts = ("site/", "notebook/", "formulas/")
    return digest([item for item in package_digests().items() if item[0].startswith(parts)])
