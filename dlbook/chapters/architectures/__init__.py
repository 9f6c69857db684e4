"""The code behind the page ``architectures``."""
