"""Settings of the interpreter, for a process that serves many games."""
