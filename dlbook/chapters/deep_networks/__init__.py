"""The code behind the page ``deep-networks``."""
