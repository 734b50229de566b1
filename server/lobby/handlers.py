"""Importing these registers the lobby's handlers."""

import server.lobby.decks
import server.lobby.players
import server.lobby.tables  # noqa: F401
