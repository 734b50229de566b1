"""Long work for clients, done in short slices: the client who has had least goes next, and pays what it took."""
