"""A room is the one task that owns an aggregate while people use it. What it hosts is up to a service."""
