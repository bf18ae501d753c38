"""A seat on a server: its link, its token, and the connection that keeps it."""
