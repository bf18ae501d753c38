"""The `seabattle` command: wiring only, a command to a file."""
