"""Importing these registers a handler for every request."""

from typing import get_args

import server.services.judging.acts
import server.services.judging.calls
import server.services.judging.presence
import server.services.lobby.handlers
import server.services.replays.requests
import server.services.tables.between_games
import server.services.tables.chat
import server.services.tables.entering
import server.services.tables.nonces
import server.services.tables.playing
import server.services.tables.voting  # noqa: F401
from server.protocol.messages import AnyRequest
from server.rooms.handlers import AT_TABLE, IN_LOBBY

assert not (_unhandled := {*get_args(AnyRequest)} - {*AT_TABLE, *IN_LOBBY}), f"no handler for {_unhandled}"
