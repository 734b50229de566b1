"""Instructions, one topic a file."""
