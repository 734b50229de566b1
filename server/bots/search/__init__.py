"""Trying lines of play with the real rules, in games whose hidden cards are guessed."""
