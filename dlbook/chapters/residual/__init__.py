"""The code behind the page ``residual``."""
