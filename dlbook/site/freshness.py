"""Decide which pages Sphinx has to read or write again. Contents count, not file times."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from dlbook.site.api import users
from dlbook.site.domain import SECTION_NUMBERS, BookDomain, book, target_key
from dlbook.site.exhibits import definition_file
from dlbook.site.runs import Run, digest, machinery, package_digests
from dlbook.site.source import visible_files

UNFINISHED, FINISHED = "unfinished", "finished"


def shared_outputs(app: Sphinx) -> str:
    """A fingerprint of the files that Sphinx cannot restore from a few pages."""
    return digest(sorted([*app.outdir.glob("searchindex.js"), *app.outdir.glob("_images/*")]))


def begin(app: Sphinx, config: Config) -> None:
    """Make Sphinx start afresh if what all pages share has changed, or if its last build failed.

    The messages of a failed build have to come again.
    """
    folders = [Path(app.srcdir), *(Path(app.confdir, name) for name in config.templates_path)]
    files = (path for folder in folders for path in visible_files(folder))
    paths = [path for path in files if path.suffix not in (".md", ".bib")]
    inputs = digest(machinery(), *(digest(path, path.read_bytes()) for path in paths))
    finished = app.doctreedir / FINISHED
    if not finished.exists() or finished.read_text() != inputs + shared_outputs(app):
        (app.doctreedir / ENV_PICKLE_FILENAME).unlink(missing_ok=True)
    finished.unlink(missing_ok=True)
    app.doctreedir.mkdir(parents=True, exist_ok=True)
    (app.doctreedir / UNFINISHED).write_text(inputs)


def reading_digest(run: Run, package: str) -> str:
    """A fingerprint of all that goes into reading a page; ``package`` is the API's."""
    listed = []
    for name in run.source.arguments("source"):
        with suppress(LookupError):  # the directive reports it, with its line
            listed.append(definition_file(name)[0].read_bytes())
    documented = package if run.source.arguments("api") else ""
    return digest(run.source.text, run.result, *listed, documented)


def pages_to_read(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> Iterable[str]:
    """The pages whose text, results or listings have changed."""
    domain = book(env)
    package = digest(package_digests(), users(domain.runs.values()))
    now = {name: reading_digest(run, package) for name, run in domain.runs.items()}
    return sorted(changes(domain, "digests", now) & env.found_docs)


def forget_pages(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    """Drop these pages' labels before any is read, or one that moved would count twice."""
    for name in names:
        env.clear_doc(name)


def cited(env: BuildEnvironment) -> dict[str, tuple[str, str, str]]:
    """The page, the anchor and the content of each entry of the bibliography."""
    return {
        found.key: (found.bibliography_key.docname, found.citation_id, repr(found.entry))
        for found in env.domains["cite"].data["citations"]
    }


def target_digests(env: BuildEnvironment) -> dict[str, str]:
    """A fingerprint of what a reference shows and where it leads, by the target's anchor."""
    standard, facts = env.domains.standard_domain, defaultdict(list)
    tables: list[Any] = [standard.labels, standard.anonlabels, env.domains.math_domain.equations]
    tables += [{name: place} for (_, name), place in standard.objects.items()]
    tables += [numbers for kinds in env.toc_fignumbers.values() for numbers in kinds.values()]
    tables += [cited(env), {SECTION_NUMBERS: sorted(env.toc_secnumbers.items())}]
    tables += [{entry["label"]: page} for page, entry in book(env).entries("equations")]
    for run in book(env).runs.values():
        tables.append({label: check["tex"] for label, check in run.result["checks"].items()})
    for table in tables:
        for name, fact in table.items():
            facts[target_key(name)].append(repr(fact))
    return {name: digest(sorted(found)) for name, found in facts.items()}


def writing_digests(env: BuildEnvironment) -> dict[str, str]:
    """A fingerprint of each bibliography and collection, and under "" of what any page may show."""
    domain = book(env)
    titles = {name: (domain.title(name), str(title)) for name, title in env.titles.items()}
    tables: list[Any] = [titles, env.collect_relations(), env.domains.python_domain.objects]
    sidebar = domain.parts, bool(domain.entries("cards"))
    now = {"": digest([sorted(table.items()) for table in tables], sidebar)}
    for key, (name, *facts) in cited(env).items():
        now[name] = digest(now.get(name), key, facts)
    for name, entry in domain.entries("collections"):
        kind, more = entry["of"], []
        if kind == "checks":
            more = [(run.result["checks"], run.result["claims"]) for run in domain.runs.values()]
            kind = "equations"
        content = [(page, e | {"node": None}) for page, e in domain.entries(kind)]
        now[name] = digest(now.get(name), content, more)
    return now


def changes(domain: BookDomain, key: str, now: dict[str, str]) -> set[str]:
    """The names whose fingerprints are not those of the last build."""
    before, domain.data[key] = domain.data.get(key, {}), now
    return {name for name, _ in before.items() ^ now.items()}


def pages_to_write(app: Sphinx, env: BuildEnvironment) -> Iterable[str]:
    """The pages that show something of other pages which has changed."""
    domain = book(env)
    pages = changes(domain, "written", writing_digests(env))
    targets = changes(domain, "targets", target_digests(env))
    return [
        name
        for name in sorted(env.found_docs)
        if pages & {"", name} or targets.intersection(domain.references.get(name, targets))
    ]


def conclude(app: Sphinx, error: Exception | None) -> None:
    """Fail on any warning, with or without ``-W``; else mark the build as finished."""
    if error or app._warncount:
        app.statuscode = 1
    else:
        book(app.env).save_references()
        marker = Path(app.doctreedir, UNFINISHED)
        marker.write_text(marker.read_text() + shared_outputs(app))
        marker.replace(app.doctreedir / FINISHED)
