"""Importing these registers a handler for every request."""

import server.lobby.decks
import server.rooms.entering
import server.rooms.playing
import server.rooms.replaying  # noqa: F401
