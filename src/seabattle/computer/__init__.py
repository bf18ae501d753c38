"""The computer player. It is handed views, and cannot import a game's state."""
