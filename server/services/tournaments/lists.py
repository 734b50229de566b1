"""Requests about tournaments that need no room."""

from server.protocol import tournaments as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.host import Host, in_lobby
from server.services.people import identified
from server.services.tournaments.creating import new_tournament
from server.store.tournament_list import TournamentList
from server.work.loop import on_loop

PAGE = 20


@in_lobby
async def create_tournament(host: Host, client: Client, request: wire.CreateTournament) -> None:
    tournament, _ = new_tournament(request.title, request.plan, identified(client))
    await host.decks.check_house_rules(request.plan.settings.house)
    await host.committer.commit(tournament)
    client.send(encode(wire.TournamentCreated(tournament.id)))


@in_lobby
async def list_tournaments(host: Host, client: Client, request: wire.ListTournaments) -> None:
    view = await on_loop(host.store.reading_view(TournamentList))
    page = view.of(identified(client), request.after, PAGE) if request.own else view.listed(request.after, PAGE)
    shown = (
        wire.ListedTournament(each.tournament, each.title, each.opened, each.plan, each.stage, each.entries)
        for each in page.entries
    )
    client.send(encode(wire.Tournaments(tuple(shown), page.next)))
