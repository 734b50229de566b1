"""Importing these registers a handler for every request."""

import server.judges.acts
import server.lobby.handlers
import server.rooms.between_games
import server.rooms.chat
import server.rooms.entering
import server.rooms.playing
import server.rooms.replaying
import server.rooms.voting  # noqa: F401
