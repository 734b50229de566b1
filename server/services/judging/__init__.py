"""Judges: their tokens, the calls that they take, and their acts."""
