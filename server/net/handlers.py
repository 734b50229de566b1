"""Importing these registers a handler for every request."""

from typing import get_args

import server.judges.acts
import server.judges.bench
import server.judges.calls
import server.lobby.handlers
import server.rooms.between_games
import server.rooms.chat
import server.rooms.entering
import server.rooms.nonces
import server.rooms.playing
import server.rooms.replaying
import server.rooms.voting  # noqa: F401
from server.protocol.messages import AnyRequest
from server.rooms.handlers import AT_TABLE, IN_LOBBY

assert not (_unhandled := {*get_args(AnyRequest)} - {*AT_TABLE, *IN_LOBBY}), f"no handler for {_unhandled}"
