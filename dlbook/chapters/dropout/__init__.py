"""The code behind the page ``dropout``."""
