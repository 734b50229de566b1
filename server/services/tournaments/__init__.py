"""Organised play: tournaments that run here, tables made from pairings in a file, and the results of matches."""
