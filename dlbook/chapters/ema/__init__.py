"""The code behind the page ``ema``."""
