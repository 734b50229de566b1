"""Scenarios: a position, what the players do, and what must then be true. docs/scenarios.md defines the format."""
