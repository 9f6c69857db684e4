"""The code behind the page ``augmentation``."""
