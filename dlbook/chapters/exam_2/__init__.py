"""The code behind the page ``exam-2``."""
