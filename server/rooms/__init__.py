"""Tables in memory. A room is the one task that changes its table and its game; it knows nothing of sockets."""
