"""What lets a player check a game without trusting its host. docs/trust.md is the specification."""
