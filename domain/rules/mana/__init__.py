"""Producing mana and paying costs."""
