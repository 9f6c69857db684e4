"""The code behind the page ``double-descent``."""
