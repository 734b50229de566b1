"""Turns a scenario's set-up into the start of a game."""

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.names import name_key
from domain.events.inputs import Placement, SeatSetup, Start
from domain.events.terms import FIRST_OBJECT_ID, Format, ObjectId, Zone
from domain.events.values import EVERY_STOP, Card
from domain.oracle.cards import Unsupported
from domain.rules.entering import DOUBLE_FACED
from server.cards.catalogue import Catalogue, UnknownCard
from server.scenarios.schema import MOST_CARDS, Scenario, SetUp, SetUpCard, Stopped, Verdict

STOPS = replace(EVERY_STOP, confirm_payment=True, confirm_choices=True)
_LIFE = {Format.CASUAL: 20, Format.COMMANDER: 40}


class Position(Struct, frozen=True):
    start: Start
    cards: tuple[Card, ...]
    ids: dict[str, ObjectId]
    """The first object that each card with an `id` is."""


def set_up(scenario: Scenario, catalogue: Catalogue) -> Position:
    players = sorted(scenario.players.items())
    entries = [(seat, zone, entry) for seat, (_, player) in enumerate(players) for zone, entry in _entries(player)]
    if sum(entry.count for *_, entry in entries) + len(scenario.cards) > MOST_CARDS:
        raise Stopped(Verdict.ERROR, f"a scenario may have at most {MOST_CARDS:,} cards")
    names = dict.fromkeys((*(entry.card for *_, entry in entries), *scenario.cards))
    cards = {name: _card(name, catalogue) for name in names}
    placements: list[Placement] = []
    ids: dict[str, ObjectId] = {}
    for seat, zone, entry in entries:
        if entry.id is not None:
            if entry.id in ids or entry.count > 1:
                raise Stopped(Verdict.ERROR, f"the id {entry.id!r} is given to more than one card")
            ids[entry.id] = FIRST_OBJECT_ID + len(placements)
        card = cards[entry.card]
        back = card.layout in DOUBLE_FACED and name_key(card.faces[-1].name) == name_key(entry.card)
        face = 1 if back and zone is Zone.BATTLEFIELD else None
        placements += [Placement(seat, zone, card.name, entry.tapped, face)] * entry.count
    seats = tuple(
        SeatSetup(name, life=_LIFE[scenario.format] if player.life is None else player.life, stops=STOPS)
        for name, player in players
    )
    distinct = {card.name: card for card in cards.values()}
    return Position(Start(seats, scenario.format, 0, tuple(placements)), tuple(distinct.values()), ids)


def _entries(player: SetUp) -> list[tuple[Zone, SetUpCard]]:
    zones = {
        Zone.LIBRARY: player.library[::-1],
        Zone.HAND: player.hand,
        Zone.GRAVEYARD: player.graveyard,
        Zone.EXILE: player.exile,
        Zone.COMMAND: player.commanders,
        Zone.BATTLEFIELD: player.battlefield,
    }
    return [(zone, entry) for zone, entries in zones.items() for entry in entries]


def _card(name: str, catalogue: Catalogue) -> Card:
    try:
        return catalogue.card(name)
    except UnknownCard as error:
        raise Stopped(Verdict.UNSUPPORTED, str(error)) from error
    except Unsupported as error:
        raise Stopped(Verdict.UNSUPPORTED, f"{name} is not supported; not understood: {error.text!r}") from error
