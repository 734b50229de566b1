"""Read models: pure functions of the log."""
