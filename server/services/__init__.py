"""What people can ask of the server, by topic."""
