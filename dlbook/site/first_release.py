"""Recognize the files that release 0.1.0 wrote into a site, as it kept no manifest."""

import re
from pathlib import Path

from dlbook.site.fingerprints import files_in
from dlbook.site.publish import Published

ALWAYS = re.compile(
    r"index\.html|((en|de)/)?verification\.json|(en|de)/(_(static|figures|images)/.*|\.buildinfo"
    r"|objects\.inv|searchindex\.js|(search|genindex)\.html|dlbook-(0\.1\.0-.*|(en|de)\.\w+))"
)


def take_over(site: Published, cache: Path) -> None:
    """Adopt what that release's cache has a trace of, unless it changed after the last build."""
    stamp = cache / f"{site.folder.name}.stamp"
    if not stamp.exists():
        return

    def is_traced(name: str) -> bool:
        page = Path(f"{site.folder.name}-{name}")
        traces = {".html": page.with_suffix(".doctree"), ".ipynb": Path("runs", page.stem)}
        return page.suffix in traces and (cache / traces[page.suffix]).exists()

    built = stamp.stat().st_mtime_ns
    older = (n for n, path in files_in(site.folder).items() if path.stat().st_mtime_ns <= built)
    site.adopt(name for name in older if ALWAYS.fullmatch(name) or is_traced(name))
    site.record(site.own)
    stamp.unlink()
