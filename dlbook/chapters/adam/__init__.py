"""The code behind the page ``adam``."""
