"""The code behind the page ``learning-rates``."""
