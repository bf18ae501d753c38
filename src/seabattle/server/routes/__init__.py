"""The HTTP and WebSocket handlers, a file for each group of routes."""
