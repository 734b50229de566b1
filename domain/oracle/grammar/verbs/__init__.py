"""Verbs, by topic."""
