"""The daily fleet: one try at it, the calendar, and how it compares. Nothing here does I/O."""
