"""The requests of somebody who is reviewing a game."""

from server.protocol import review as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.host import Host, in_lobby
from server.services.replays.requests import finder_of


@in_lobby
async def review(host: Host, client: Client, request: wire.AskReview) -> None:
    finder = finder_of(host)
    opened = await finder.find(client, request.source)
    client.send(encode(finder.reviewer.review(client, opened.archive)))


@in_lobby
async def list_lines(host: Host, client: Client, request: wire.AskLines) -> None:
    finder = finder_of(host)
    opened = await finder.find(client, request.source)
    client.send(encode(await finder.reviewer.lines(opened.archive, request.event)))


@in_lobby
async def compare_lines(host: Host, client: Client, request: wire.AskComparison) -> None:
    finder = finder_of(host)
    opened = await finder.find(client, request.source)
    client.send(encode(finder.reviewer.compare(client, opened.archive, request.event, request.lines)))
