"""A seat on a server, for any Python client: its URL, its token and its connection."""
