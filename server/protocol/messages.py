"""Every request and every reply."""

from typing import TypeAlias

from server.protocol import fairness, judging, lobby, play, replay, table
from server.protocol.frames import Error

AnyRequest: TypeAlias = (
    fairness.Requests | judging.Requests | lobby.Requests | play.Requests | replay.Requests | table.Requests
)
AnyReply: TypeAlias = (
    Error | fairness.Replies | judging.Replies | lobby.Replies | play.Replies | replay.Replies | table.Replies
)
