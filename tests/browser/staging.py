"""Tables that begin at a given position, on the first seat's turn."""

from types import SimpleNamespace

from msgspec.structs import replace

from domain.cards.shorthand import read_cards
from domain.events.inputs import Placement, Start
from domain.events.terms import Format, Purpose, Zone
from server.model.table import Table
from server.services.tables import progress
from tests.story import known_cards, pinned


class Sparring:
    """A bot that plays no cards, and attacks and blocks with everything."""

    def decide(self, prompt, view):
        if prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS):
            return tuple(pick for row in range(len(prompt.combatants)) for pick in (row, 0))
        return prompt.default


class Stagehand:
    def __init__(self, site, sit, monkeypatch):
        self._site, self._sit, self._monkeypatch = site, sit, monkeypatch

    async def alone(self, *sides, **table):
        """Ann's page, against sparring bots."""
        (page,) = await self.together(*sides, people=["Ann"], **table)
        return page

    async def together(
        self, *sides, people=("Ann", "Bob"), format=Format.CASUAL, life=20, device=None, rules=None, **settings
    ):
        """A page for each of the people, who take the first seats. Each side is given as `{zone: names}`."""
        self._arrange(sides, format, life, rules)
        seats = await self._site.seat_people(dict.fromkeys(people, "neheb"), bots=len(sides) - len(people), **settings)
        pages = [await self._sit(seated, **device or {}) for seated in seats]
        await pages[0].locator(".asking").wait_for()
        return pages

    def invent(self, cards):
        """Makes these known, in the shorthand of tests/cards."""
        for name, card in read_cards(cards.strip()).items():
            self._monkeypatch.setitem(known_cards(), name, card)

    def _arrange(self, sides, format, life, rules):
        position = tuple(
            Placement(seat, Zone(zone), pinned(name).name)
            for seat, side in enumerate(sides)
            for zone, names in ({"library": ["Swamp"] * 9} | side).items()
            for name in names
        )
        cards = [pinned(name) for name in sorted({placed.card for placed in position})]

        def start(seats, *_, **__):
            seats = tuple(replace(seat, deck=(), sideboard=(), life=life) for seat in seats)
            return Start(seats, format, 0, position, rules=rules)

        self._monkeypatch.setattr(progress, "Start", start)
        self._monkeypatch.setattr(Table, "cards_for", lambda table, start: cards)
        self._site.host.policy = SimpleNamespace(bot=lambda seat, rng: Sparring())
