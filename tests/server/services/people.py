"""Steps that the tests of players and of moderation share."""

import pytest

from server.client import Client
from server.model.identity import player_of
from server.model.table_facts import Settings
from server.protocol.frames import Error
from server.protocol.lobby import Identified, Identify, PlayerProfile
from server.protocol.players import ClaimName
from server.protocol.table import SeatPlan, TableCreated
from server.services.moderation import operator
from server.system.rejections import Rejected


async def ask(client, request, kind):
    await client.send(request)
    return await client.expect(kind)


async def refusal(attempt):
    with pytest.raises(Rejected) as caught:
        await attempt
    return caught.value


async def refused(client, request):
    """The code. No reply is an Exception, so only an error ends the wait."""
    return (await refusal(ask(client, request, Exception))).code


async def dropped(client):
    """The last error before the server closes the socket."""
    error = await client.expect(Error)
    await client.socket.wait_closed()
    return error


async def person(site, key=None, *, address=None, device=None):
    """Identified with that key, or as somebody new. With an address, it comes as if through a proxy."""
    client = await site.visitor(address)
    client.key = (await ask(client, Identify(key, device=device), Identified)).key or key
    client.id = player_of(client.key)
    return client


async def named(site, name, **how):
    client = await person(site, **how)
    await ask(client, ClaimName(name), PlayerProfile)
    return client


async def moderator(site, name="Mo", **how):
    client = await named(site, name, **how)
    operator.appoint(site.store, name)
    return client


async def gather(site, seats, people: dict[str, Client], *, strangers=(), **settings):
    """A table with these people seated in order. The strangers among them come without the invitation."""
    host = next(iter(people.values()))
    table = await host.create_table(*[SeatPlan()] * seats, settings=Settings(**settings))
    for name, client in people.items():
        await client.take_seat(TableCreated(table.table, "") if name in strangers else table, name, site.decks[0])
    return table
