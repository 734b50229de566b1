"""What the events add up to, the fold that builds it, and the history queries."""
