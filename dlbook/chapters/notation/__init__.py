"""The code behind the page ``notation``."""
