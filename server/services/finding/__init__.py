"""Finding a game: the queues, challenges and chat of the lobby, which is one room, and ratings."""
