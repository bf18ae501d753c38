"""Where games are played: a table keeps a game in step with its log, and seats face the players."""
