"""The model of an opponent's habits, and how finished games update it."""
