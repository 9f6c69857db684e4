"""The code behind the page ``padding-stride``."""
