"""The code behind the page ``convolution``."""
