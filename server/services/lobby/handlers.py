"""Importing these registers the lobby's handlers."""

import server.services.lobby.decks
import server.services.lobby.players
import server.services.lobby.tables  # noqa: F401
