"""The code behind the page ``exam-1``."""
