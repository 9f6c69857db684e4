"""The downloads: notebooks, Anki decks, PDFs and the wheel."""
