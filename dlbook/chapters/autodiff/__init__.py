"""The code behind the page ``autodiff``."""
