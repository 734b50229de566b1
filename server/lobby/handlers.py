"""Importing these registers the lobby's handlers."""

import server.lobby.decks
import server.lobby.players  # noqa: F401
