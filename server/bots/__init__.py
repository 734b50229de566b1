"""Players that the server runs."""
