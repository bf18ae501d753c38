"""What a player's finished games add up to. Nothing here does I/O."""
