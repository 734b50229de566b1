"""The game: no I/O, clock, asyncio or global state."""
