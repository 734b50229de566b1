"""How long offers last, and what a player is told of their own and of the challenges to them."""

from server.model.finding import MatchKind, OfferEnded, OfferFact, OfferMade, TableFound
from server.model.table import Table
from server.model.table_facts import Clock, Settings, Stage
from server.protocol import finding as wire
from server.services.finding.ratings import named
from server.services.people import blocked_by, current
from server.store.lobby import Offers
from server.store.ratings import Ladder, Ratings
from server.store.store import Store
from server.system.time import now
from server.work.loop import on_loop

QUEUE_LASTS = 3_600_000
CHALLENGE_LASTS = 300_000
NEWS_LASTS = 120_000
"""For so long a player is told of the table that was found, or of why their offer ended."""
CHALLENGES_SHOWN = 10
_CHALLENGES_READ = 100
_CLOCK = Clock(25 * 60, 30)


def settings_for(kind: MatchKind) -> Settings:
    return Settings(kind.best_of, _CLOCK)


def ends_in(made: OfferMade) -> int:
    return made.at + (CHALLENGE_LASTS if made.to else QUEUE_LASTS) - now()


async def challenges_to(store: Store, player: str) -> tuple[wire.OpenChallenge, ...]:
    offers = (await on_loop(store.reading_view(Offers))).challenges_to(player, _CHALLENGES_READ)
    if not offers:
        return ()
    blocked, ratings, shown = await blocked_by(store, player), await on_loop(store.reading_view(Ratings)), []
    for offer in offers:
        hidden = offer.player in blocked or store.moderation.ban_of(offer.player, now())
        if (made := offer.made) and ends_in(made) > 0 and not hidden and (by := await named(store, offer.player)):
            skill = ratings.skill(offer.player, Ladder.of(made.kind.format, made.kind.seats))
            shown.append(
                wire.OpenChallenge(by, offer.number, made.kind, skill.rating, skill.provisional, ends_in(made))
            )
            if len(shown) == CHALLENGES_SHOWN:
                break
    return tuple(shown)


async def own_offers(store: Store, player: str) -> wire.OwnOffers:
    fact, offer, found = _latest(store, player), None, None
    if isinstance(fact, OfferMade):
        offer = wire.OwnOffer(fact.kind, max(ends_in(fact), 0), await named(store, fact.to) if fact.to else None)
    elif isinstance(fact, TableFound) and (table := await table_being_seated(store, player)):
        found = wire.FoundTable(table.id, fact.kind, table.settings)
    ended = fact.why if isinstance(fact, OfferEnded) else None
    return wire.OwnOffers(player, offer, ended, found, await challenges_to(store, player))


async def table_being_seated(store: Store, player: str) -> Table | None:
    """The one that was found for them lately, until its match begins or it closes."""
    if not isinstance(fact := _latest(store, player), TableFound):
        return None
    table = await current(store, Table, fact.table)
    return table if table.stage is Stage.SEATING else None


def _latest(store: Store, player: str) -> OfferFact | None:
    last = store.last_event(OfferFact.prefix + player)
    fact = last.fact if last and isinstance(last.fact, OfferFact) else None
    return fact if fact and (isinstance(fact, OfferMade) or fact.at + NEWS_LASTS > now()) else None
