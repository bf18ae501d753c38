"""Grades the shots of a finished game."""
