"""The code behind the page ``rmsprop``."""
