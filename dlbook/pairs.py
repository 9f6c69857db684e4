"""``<<English || Deutsch>>`` holds a text twice."""

import re

LANGUAGES = ("en", "de")
PAIR = re.compile(r"<<\s*((?:(?!<<|>>).)*?)\s*\|\|\s*((?:(?!<<).)*?)\s*>>(?!>)", re.DOTALL)


def localized(text: str, language: str) -> str:
    """Keep one language of each pair.

    >>> localized("<<step || Schritt>> t", "de")
    'Schritt t'
    """
    if "<<" not in text:  # as most lines are
        return text
    return PAIR.sub(lambda pair: pair[1 + LANGUAGES.index(language)], text)
