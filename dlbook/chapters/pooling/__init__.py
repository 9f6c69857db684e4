"""The code behind the page ``pooling``."""
