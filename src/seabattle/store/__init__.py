"""Where a server keeps its games: memory, SQLite or PostgreSQL."""
