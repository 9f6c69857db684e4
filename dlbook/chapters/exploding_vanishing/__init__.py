"""The code behind the page ``exploding-vanishing``."""
