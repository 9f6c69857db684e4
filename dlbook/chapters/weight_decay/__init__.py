"""The code behind the page ``weight-decay``."""
