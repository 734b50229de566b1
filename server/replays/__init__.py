"""Replays, explanations and what can be exported from them. None of it runs a rule or reads card data."""
