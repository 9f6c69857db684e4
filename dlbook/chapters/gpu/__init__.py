"""The code behind the page ``gpu``."""
