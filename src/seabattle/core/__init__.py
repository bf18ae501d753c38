"""The rules of the game. Nothing here does I/O, reads a clock or makes its own randomness."""
