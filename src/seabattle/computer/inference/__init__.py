"""From what a shooter knows to the probability of a ship on each place."""
