"""The code behind the page ``batchnorm``."""
