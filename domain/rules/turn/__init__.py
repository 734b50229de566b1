"""Turns, priority and state-based actions."""
