"""Measuring the bots, and fitting their weights."""
