"""Get pages ready to render: compare their languages, and run those whose results are stale."""

from pathlib import Path

from filelock import FileLock

from dlbook.site.fingerprints import digest, machinery
from dlbook.site.run.cache import CachedRun
from dlbook.site.source.page import BookError, Source
from dlbook.site.source.parity import problems


def execute(pages: list[Source], cache: Path) -> list[CachedRun]:
    """Bring the stored runs of these pages up to date, or raise a :class:`BookError`."""
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "runs.lock"):
        compare_languages(pages, cache / "compared.txt")
        runs = [CachedRun(page, cache) for page in pages]
        for run in runs:
            if not run.source.cells:
                run.forget()
        if stale := [run for run in runs if run.source.cells and not run.is_fresh()]:
            from dlbook.site.run.pool import run_all  # imports NumPy, which a prose edit is spared

            if faults := run_all(stale):
                raise BookError("\n".join(faults))
    return runs


def compare_languages(pages: list[Source], ledger: Path) -> None:
    """Check each page that is new to the ledger, a list of the texts that passed last time."""
    passed = ledger.read_text().split() if ledger.exists() else []
    digests = {page: digest(page.text, machinery()) for page in pages}
    new = [page for page in pages if digests[page] not in passed]
    if faults := [f"{page.path}:{line}: {cause}" for page in new for line, cause in problems(page)]:
        raise BookError("\n".join(faults))
    ledger.write_text("\n".join(digests.values()))
