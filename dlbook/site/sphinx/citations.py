"""A style for citations and the bibliography that needs no word of either language."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pybtex.plugin
import sphinxcontrib.bibtex.plugin
from pybtex.backends.plaintext import Backend
from pybtex.richtext import HRef, Tag, Text
from pybtex.style import FormattedEntry
from pybtex.style.formatting import BaseStyle
from pybtex.style.formatting.unsrt import dashify
from pybtex.style.template import field as entry_field
from pybtex.style.template import (
    first_of,
    join,
    names,
    node,
    optional,
    optional_field,
    sentence,
)
from sphinxcontrib.bibtex.style.referencing import BracketStyle, PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

VENUES = ("journal", "booktitle", "publisher", "institution", "school", "howpublished")


def parentheses() -> BracketStyle:
    """Round brackets, with a semicolon between sources."""
    return BracketStyle(left="(", right=")", sep="; ", sep2="; ", last_sep="; ")


@dataclass
class Citation(AuthorYearReferenceStyle):
    """Kingma & Ba (2015), or (He et al., 2015)."""

    bracket_textual: BracketStyle = field(default_factory=parentheses)
    bracket_parenthetical: BracketStyle = field(default_factory=parentheses)
    person: PersonStyle = field(
        default_factory=lambda: PersonStyle(sep2=" & ", last_sep=" & ", other=" et al.")
    )


@node
def address(children: Any, context: dict[str, Any]) -> Any:
    """The entry's DOI or URL as a link."""
    fields = context["entry"].fields
    url = f"https://doi.org/{fields['doi']}" if "doi" in fields else fields.get("url")
    return HRef(url, url.split("://")[-1]) if url else Text()


class Entry(BaseStyle):
    """Authors. Title. Venue, volume, pages, year. Link."""

    default_sorting_style = "author_year_title"
    default_label_style = "number"

    def format_entry(self, label: str, entry: Any, bib_data: Any = None) -> FormattedEntry:
        context = dict(entry=entry, style=self, bib_data=bib_data)
        return FormattedEntry(entry.key, self.template.format_data(context), label)

    @cached_property
    def template(self) -> Any:
        """One for all types of entry."""
        authors = names("author", sep=", ", sep2=" & ", last_sep=" & ")
        title = entry_field("title", apply_func=lambda text: Tag("em", text))
        where = [first_of[[optional_field(venue) for venue in VENUES]], optional_field("volume")]
        when = [optional[entry_field("pages", apply_func=dashify)], optional_field("year")]
        return join(sep=" ")[sentence[authors], sentence[title], sentence[where + when], address]


def register() -> None:
    """Offer both styles under the name ``dlbook``."""
    pybtex.plugin.register_plugin("pybtex.style.formatting", "dlbook", Entry)
    # Unless it is registered, pybtex searches all installed packages for this at every citation.
    pybtex.plugin.register_plugin("pybtex.backends", "plaintext", Backend, force=True)
    group = "sphinxcontrib.bibtex.style.referencing"
    sphinxcontrib.bibtex.plugin.register_plugin(group, "dlbook", Citation)
