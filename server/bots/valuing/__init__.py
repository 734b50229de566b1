"""Who is ahead in a position, and by how much."""
