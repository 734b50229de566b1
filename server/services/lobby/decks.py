"""The starter decks, the deck check and the cards."""

from domain.cards.starter import commander_decks, starter_decks
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.lobby import CheckDeck, Decks, DeckSummary, FindImages, ListDecks, SearchCards
from server.services.host import Host, in_lobby


@in_lobby
async def list_decks(host: Host, client: Client, request: ListDecks) -> None:
    host.expect_bots()  # Somebody is choosing a deck, and may be a click away from playing one.
    starters = (*starter_decks().values(), *commander_decks().values())
    decks = (DeckSummary(d.id, d.name, d.description, d.colors, d.commanders) for d in starters)
    client.send(encode(Decks(tuple(decks))))


@in_lobby
async def check_deck(host: Host, client: Client, request: CheckDeck) -> None:
    client.send(encode(await host.decks.check(request.deck, request.format, request.settings)))


@in_lobby
async def search_cards(host: Host, client: Client, request: SearchCards) -> None:
    client.send(encode(await host.decks.search(request.query, request.start, wait=request.wait)))


@in_lobby
async def find_images(host: Host, client: Client, request: FindImages) -> None:
    client.send(encode(await host.decks.images(request.names)))
