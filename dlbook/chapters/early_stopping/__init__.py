"""The code behind the page ``early-stopping``."""
