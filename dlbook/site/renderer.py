"""The process that renders one language: ``sphinx-build`` with a shorter start and end.

Those take longer than rendering an edited page. The pages are the same as plain Sphinx's.
"""

import importlib.metadata
import os
import sys
from types import ModuleType


def main() -> None:
    """Run Sphinx with this process's arguments."""
    # MyST-NB runs no cells here, and its three executors import a database and a kernel client.
    for kind in ("Cache", "Direct", "Inline"):
        module = ModuleType(f"myst_nb.core.execute.{kind.lower()}")
        setattr(module, f"NotebookClient{kind}", None)
        sys.modules[module.__name__] = module
    # Each search for a plugin would read the metadata of all installed packages again.
    importlib.metadata.entry_points = importlib.metadata.entry_points().select
    os.environ["NBFORMAT_VALIDATOR"] = "jsonschema"  # the default compiles its schema first

    from sphinx.cmd.build import build_main

    status = build_main(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # all files are closed, and freeing each object would only take time


if __name__ == "__main__":
    main()
