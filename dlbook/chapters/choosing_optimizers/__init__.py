"""The code behind the page ``choosing-optimizers``."""
