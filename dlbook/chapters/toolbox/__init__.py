"""The code behind the page ``toolbox``."""
