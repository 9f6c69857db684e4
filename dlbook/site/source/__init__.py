"""Read a page: its two languages, their parity, and the values that cells insert."""
