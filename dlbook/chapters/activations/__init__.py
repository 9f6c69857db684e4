"""The code behind the page ``activations``."""
