"""Python for the page: Pyodide, NumPy, an editor, and the part of the package that they run."""
