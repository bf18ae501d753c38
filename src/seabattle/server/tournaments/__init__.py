"""Runs tournaments: their logs in the store, and their games in the rooms."""
