"""A tournament is its log, as a game is. Nothing here does I/O, or reads a clock."""
