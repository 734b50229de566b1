"""Organised play: tables made from pairings, and the results of matches."""
