"""Run the cells of pages, and keep their results."""
