"""Bring a folder up to date without touching any file that the build did not write."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from dlbook.site.fingerprints import digest
from dlbook.site.source.page import BookError


class Published:
    """A folder with a manifest, which lists the contents that the build gave each of its files."""

    def __init__(self, folder: Path, manifest: Path) -> None:
        self.folder, self.manifest = folder, manifest
        try:
            self.own: dict[str, list[str]] = json.loads(manifest.read_bytes())["files"]
        except FileNotFoundError:
            self.own = {}
        except ValueError:
            raise BookError(f"{manifest} is damaged: move {folder} away and build again") from None

    def is_foreign(self, name: str, *also_own: str) -> bool:
        """Whether someone else has made or changed this file."""
        path = self.folder / name
        return path.exists() and not (
            path.is_file() and digest(path.read_bytes()) in [*self.own.get(name, []), *also_own]
        )

    def refuse(self, names: Iterable[str]) -> None:
        """Stop if there are files in the way."""
        if paths := [str(self.folder / name) for name in names]:
            raise BookError(
                f"the build would overwrite {', '.join(paths[:5])}, which someone else made or "
                "changed: move that away, or choose another folder with --out"
            )

    def adopt(self, names: Iterable[str]) -> None:
        """Count these files as the build's own, whatever they hold."""
        paths = {name: self.folder / name for name in names}
        self.own |= {n: [digest(path.read_bytes())] for n, path in paths.items() if path.is_file()}

    def update(self, files: Mapping[str, bytes]) -> None:
        """Write these files, and remove those that the build wrote and no longer makes."""
        now = {name: [digest(content)] for name, content in files.items()}
        due = [n for n in now if now[n] != self.own.get(n) or not (self.folder / n).exists()]
        self.refuse(name for name in due if self.is_foreign(name, *now[name]))
        # If the build is killed from here on, a file may hold its old content or its new one.
        self.record(self.own | {name: self.own.get(name, []) + now[name] for name in due})
        for name in self.own.keys() - now.keys():
            if not self.is_foreign(name):
                self.remove(name)
        for name in due:
            self.write(self.folder / name, files[name])
        self.record(now)

    def remove(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still holds something stays
            for parent in Path(name).parents[:-1]:
                (self.folder / parent).rmdir()

    def record(self, own: dict[str, list[str]]) -> None:
        self.own = own
        self.write(self.manifest, json.dumps({"version": 1, "files": own}).encode())

    def write(self, path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(".dlbook-draft")
        draft.write_bytes(content)
        draft.replace(path)
