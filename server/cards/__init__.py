"""Card data: reading it, keeping it, and finding cards in it."""
