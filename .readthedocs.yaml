# One project serves both languages, so that the language switch finds its twin pages.
version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.11"
    nodejs: "22"  # npm fetches Python for the page
  # Read the Docs wraps each command in single quotes, so none may contain one.
  jobs:
    install:
      # Editable, so that every process of the build imports the same copy of the package.
      - python -m pip install --constraint constraints.txt --extra-index-url https://download.pytorch.org/whl/cpu --editable ".[book]"
    build:
      html:
        # Read the Docs rejects a build that leaves _build/html, and puts no installed script on the PATH.
        # Two chapters at a time stay within the container's memory, which is less than its host's.
        - python -m dlbook build --jobs 2 --out "$READTHEDOCS_OUTPUT"
