"""Listening and accepting, the server's addresses, and who is calling."""
