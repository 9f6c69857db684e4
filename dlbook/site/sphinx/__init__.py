"""The Sphinx extension, with its templates, styles and scripts."""
