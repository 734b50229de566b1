"""Replays, explanations and what can be exported from them. Only a fork needs the rules."""
