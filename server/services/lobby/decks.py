"""The starter decks, the deck check and the cards."""

from domain.cards.starter import commander_decks, starter_decks
from server.protocol.frames import encode
from server.protocol.lobby import CheckDeck, Decks, DeckSummary, FindImages, Images, ListDecks, SearchCards
from server.rooms.handlers import in_lobby
from server.rooms.members import Client
from server.rooms.rooms import Rooms


@in_lobby
async def list_decks(rooms: Rooms, client: Client, request: ListDecks) -> None:
    starters = (*starter_decks().values(), *commander_decks().values())
    decks = (DeckSummary(d.id, d.name, d.description, d.colors, d.commanders) for d in starters)
    client.send(encode(Decks(tuple(decks))))


@in_lobby
async def check_deck(rooms: Rooms, client: Client, request: CheckDeck) -> None:
    client.send(encode(await rooms.host.decks.check(request.deck, request.format, request.settings)))


@in_lobby
async def search_cards(rooms: Rooms, client: Client, request: SearchCards) -> None:
    client.send(encode(await rooms.host.decks.search(request.query, request.start)))


@in_lobby
async def find_images(rooms: Rooms, client: Client, request: FindImages) -> None:
    client.send(encode(Images(await rooms.host.decks.images(request.names))))
