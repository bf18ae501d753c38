"""The web server: HTTP routes, and sockets as seats."""
