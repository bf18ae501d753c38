"""Outside bots as players, and matches between players."""
