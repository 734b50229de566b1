"""The deck lab: many games between bots, and what they say about a deck."""
