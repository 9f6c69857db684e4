"""Build the site: run stale chapters once, then render both languages side by side."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

from filelock import FileLock

from dlbook.notebook.language import LANGUAGES
from dlbook.site.execution import execute
from dlbook.site.runs import HOME, digest, package_digests, settings
from dlbook.site.source import BookError, selection


@dataclass(frozen=True)
class Build:
    """Where a build reads and writes. ``only`` names the one chapter of a preview."""

    book: Path
    out: Path
    only: str = ""
    pdf: bool = False

    @property
    def cache(self) -> Path:
        return self.out / "cache"

    @property
    def site(self) -> Path:
        return self.out / ("preview" if self.only else "html")

    def run(self) -> Path:
        """Bring the site up to date and return the page to open."""
        pages = selection(self.book, self.only)
        if self.pdf:
            from dlbook.site.pdf import find_chromium

            find_chromium()
        self.cache.mkdir(parents=True, exist_ok=True)
        stamp = self.cache / f"{self.site.name}.stamp"
        with FileLock(self.cache / "build.lock"):
            inputs = self.inputs()
            state = inputs + self.outputs()
            good_enough = [state + mark for mark in ("True", str(self.pdf))]
            if not stamp.exists() or stamp.read_text() not in good_enough:
                stamp.unlink(missing_ok=True)
                execute(pages, self.cache)
                self.render()
                if self.pdf:
                    self.print_pdfs()
                stamp.write_text(inputs + self.outputs() + str(self.pdf))
        first = pages[0].path.relative_to(self.book).with_suffix(".html")
        return self.site / "en" / first if self.only else self.site / "index.html"

    def inputs(self) -> str:
        """A fingerprint of everything that a build reads."""
        paths = [
            HOME / "conf.py",
            *sorted(HOME.glob("book/_*/**/*")),
            *sorted(self.book.rglob("*")),
        ]
        files = [digest(path, path.read_bytes()) for path in paths if path.is_file()]
        installed = sorted(str(getattr(found, "_path", "")) for found in distributions())
        return digest(files, package_digests(), settings(), installed, sys.version, self.only)

    def outputs(self) -> str:
        """A fingerprint that changes when a file of the site goes missing."""
        return digest(sorted((folder, sorted(files)) for folder, _, files in os.walk(self.site)))

    def render(self) -> None:
        """Run one Sphinx per language and add the files that both share."""
        print("Rendering English and German", flush=True)
        processes = [
            subprocess.Popen(self.sphinx(language), stderr=subprocess.PIPE, encoding="utf-8")
            for language in LANGUAGES
        ]
        messages = [process.communicate()[1] for process in processes]
        if any(process.returncode for process in processes):
            distinct = dict.fromkeys(line for text in messages for line in text.splitlines())
            raise BookError("\n".join(distinct))
        if not self.only:
            shutil.copyfile(self.site / "en/verification.json", self.site / "verification.json")
            shutil.copyfile(HOME / "book/_templates/root.html", self.site / "index.html")

    def print_pdfs(self) -> None:
        """Print both languages side by side."""
        from dlbook.site.pdf import write_pdf

        print("Printing the PDFs", flush=True)
        with ThreadPoolExecutor() as pool:
            list(pool.map(write_pdf, [self.site / language for language in LANGUAGES], LANGUAGES))

    def sphinx(self, language: str) -> list[str]:
        """The command that renders one language."""
        options = dict(language=language, dlbook_cache=self.cache, dlbook_only=self.only)
        options["dlbook_pdf"] = int(self.pdf)
        return [
            *(sys.executable, "-P", "-X", "utf8", "-m", "dlbook.site.renderer"),
            *("--quiet", "--no-color"),
            *("-c", str(HOME), "-d", str(self.cache / f"{self.site.name}-{language}")),
            *(f"-D{name}={value}" for name, value in options.items()),
            *(str(self.book), str(self.site / language)),
        ]
