"""Fail a build on any warning, with or without ``-W``, and again until its cause is gone."""

import logging

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config
from sphinx.util.logging import is_suppressed_warning


class Strictness(logging.Handler):
    """Listens to Sphinx's log during one build."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app, self.warned = app, False
        self.unfinished = app.doctreedir / "unfinished"
        logging.getLogger("sphinx").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        kind, detail = (getattr(record, name, "") for name in ("type", "subtype"))
        self.warned |= not is_suppressed_warning(kind, detail, self.app.config.suppress_warnings)

    def begin(self, app: Sphinx, config: Config) -> None:
        """After a failure, make Sphinx read all pages again."""
        if self.unfinished.exists():
            (app.doctreedir / ENV_PICKLE_FILENAME).unlink(missing_ok=True)
        app.doctreedir.mkdir(parents=True, exist_ok=True)
        self.unfinished.touch()

    def conclude(self, app: Sphinx, error: Exception | None) -> None:
        if error or self.warned:
            app.statuscode = 1
        else:
            self.unfinished.unlink()
