"""Who pays for the server's time, memory, disk and descriptors, and who goes first."""
