"""From those probabilities to the shots of a turn."""
