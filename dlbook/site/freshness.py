"""Decide which pages Sphinx has to read or write again. Contents count, not file times."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from dlbook.site.api import users
from dlbook.site.domain import BookDomain, book, target_key
from dlbook.site.exhibits import definition_file
from dlbook.site.runs import Run, digest, machinery, package_digests

UNFINISHED = "unfinished"


def reading_digest(run: Run, package: str) -> str:
    """A fingerprint of all that goes into reading a page; ``package`` is the API's."""
    listed = []
    for name in run.source.arguments("source"):
        with suppress(LookupError):  # the directive reports it, with its line
            listed.append(definition_file(name)[0].read_bytes())
    documented = package if run.source.arguments("api") else ""
    return digest(run.source.text, run.result, *listed, documented, machinery())


def pages_to_read(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> Iterable[str]:
    """The changed pages; all after a build that failed, whose messages have to come again."""
    domain, marker = book(env), app.doctreedir / UNFINISHED
    known = {} if marker.exists() else domain.data["digests"]
    app.doctreedir.mkdir(parents=True, exist_ok=True)
    marker.touch()
    package = digest(package_digests(), users(domain.runs.values()))
    domain.data["digests"] = {
        name: reading_digest(run, package) for name, run in domain.runs.items()
    }
    return [name for name, now in domain.data["digests"].items() if known.get(name) != now]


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
    tables += [cited(env), *env.toc_secnumbers.values()]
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
    pages = sorted(domain.data["pages"].items())
    titles = {name: domain.title(name) for name in env.titles}
    tables: list[Any] = [titles, env.domains.python_domain.objects]
    now = {"": digest([sorted(table.items()) for table in tables], domain.parts)}
    for key, (name, *facts) in cited(env).items():
        now[name] = digest(now.get(name), key, facts)
    for name, entry in domain.entries("collections"):
        kind, more = entry["of"], []
        if kind == "checks":
            more = [(run.result["checks"], run.result["claims"]) for run in domain.runs.values()]
            kind = "equations"
        content = [(page, [e.get("text", e) for e in kinds.get(kind, [])]) for page, kinds in pages]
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
        (app.doctreedir / UNFINISHED).unlink(missing_ok=True)
