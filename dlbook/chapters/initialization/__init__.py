"""The code behind the page ``initialization``."""
