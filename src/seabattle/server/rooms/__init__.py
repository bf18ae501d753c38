"""The games in this node's memory, and the sockets connected to them."""
