"""Show readers and programs what was checked: below each page, in a report, and as JSON."""

import json
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from dlbook.notebook.language import formatted, localized, localized_tex
from dlbook.site.run.cache import CachedRun
from dlbook.site.sphinx.domain import address, book
from dlbook.site.sphinx.elements import Child, Tag, cross_reference, folded, grid_table, link, tag
from dlbook.site.words import word

Check = dict[str, Any]


def facts(check: Check, language: str) -> dict[str, str]:
    """What a reader wants to know of a check, under the keys of the interface's words."""
    error, tolerance = (formatted(check[key], ".2g", language) for key in ("error", "tolerance"))
    return {
        "kind": word(f"kind {check['kind']}", language),
        "reference": localized(check["reference"], language),
        "implementations": localized(", ".join(check["implementations"]), language),
        "error": error,
        "tolerance": f"{tolerance} ({word(check['unit'], language)})",
        "mutants": f"{check['mutants_rejected']}/{check['mutants']}",
    }


def numbered(env: BuildEnvironment, docname: str) -> list[str]:
    """The labels of a page's numbered equations."""
    return [
        entry["label"] for entry in book(env).on_page("equations", docname) if entry["numbered"]
    ]


def page_checks(env: BuildEnvironment, run: CachedRun) -> list[nodes.Node]:
    """The end of a page: its checks, folded by the cell that made them, and its claims."""
    language, labels, folds = env.config.language, numbered(env, env.docname), []
    for index, group in groupby(run.result["checks"].items(), lambda item: item[1]["cell"]):
        checks = dict(group)
        code = localized(run.source.cells[index].code, language)
        accounts = [account(env, label, check, label in labels) for label, check in checks.items()]
        listing = nodes.literal_block(code, code, language="python")
        folds.append(folded("check", ", ".join(checks), *accounts, listing))
    if claims := run.result["claims"]:
        items = [tag("li", localized(claim, language)) for claim in dict.fromkeys(claims)]
        folds.append(folded("check", word("claims", language), tag("ul", *items)))
    title = tag("p.rubric", word("checks", language))
    return [tag("div.checks", title, *folds, id="checks")] if folds else []


def account(env: BuildEnvironment, label: str, check: Check, has_number: bool) -> Tag:
    """The facts of one check."""
    language = env.config.language
    title: list[Child] = [word("equation" if has_number else "step", language), " "]
    title += [cross_reference("math:eq", label, env.docname), " "] if has_number else []
    rows = [(key, text) for key, text in facts(check, language).items() if text]
    rows += [
        ("exempt", f"{name}: {localized(why, language)}") for name, why in check["exempt"].items()
    ]
    terms = [
        part for key, text in rows for part in (tag("dt", word(key, language)), tag("dd", text))
    ]
    heading = tag("p", tag("strong", *title), tag("code", label))
    return tag("div.account", heading, tag("dl", *terms), id=f"check-{label}")


def report(env: BuildEnvironment, here: str, docname: str) -> list[nodes.Node]:
    """One chapter's part of the report page."""
    language, result = env.config.language, book(env).runs[docname].result
    labels, uri = numbered(env, docname), address(here, docname)
    if not result["checks"]:
        return []
    rows: list[list[Child]] = []
    for label in labels:
        number = cross_reference("math:eq", label, here)
        name = tag("span", number, " ", link(f"{uri}#check-{label}", label))
        rows.append([name, *facts(result["checks"][label], language).values()])
    keys = ["equation", *facts(next(iter(result["checks"].values())), language)]
    counts = dict(
        numbered=len(labels),
        further=len(result["checks"]) - len(labels),
        claims=len(result["claims"]),
    )
    summary = " · ".join(f"{word(key, language)}: {count}" for key, count in counts.items())
    table = grid_table("report", [word(key, language) for key in keys], rows)
    return [tag("p", link(f"{uri}#checks", summary)), *([table] if rows else [])]


def write_json(app: Sphinx) -> None:
    """Write ``verification.json``: the numbered equations in reading order, in English."""
    entries, domain = [], book(app.env)
    for docname in domain.reading_order():
        run = domain.runs[docname]
        for label in numbered(app.env, docname):
            check = {
                key: item for key, item in run.result["checks"][label].items() if key != "cell"
            }
            english = {
                "tex": localized_tex(check["tex"], "en"),
                "reference": localized(check["reference"], "en"),
                "implementations": [localized(name, "en") for name in check["implementations"]],
                "exempt": [
                    {"mutant": name, "reason": localized(reason, "en")}
                    for name, reason in check["exempt"].items()
                ],
            }
            entries.append({"label": label, "chapter": run.source.name} | check | english)
    text = json.dumps(entries, indent=1, ensure_ascii=False)
    (app.outdir / "verification.json").write_text(text, "utf-8")
