"""The code behind the page ``momentum``."""
