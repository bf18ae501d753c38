"""Battleships in the browser and the terminal."""

__version__ = "0.2.0"
