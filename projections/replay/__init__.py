"""A game as one viewer saw it, position by position."""
