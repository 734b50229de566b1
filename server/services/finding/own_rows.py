"""What a player's download has of their ratings, lines and offers. Each function gives a part, and where to go on."""

from itertools import islice

from msgspec.structs import asdict

from server.model.finding import OfferFact, SaidInLobby
from server.services.finding.ratings import ladder_ratings, rated_results
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.system.time import utc
from server.work.loop import on_loop

_MATCHES_A_PART = 50
_FACTS_A_PART = 200
Part = tuple[list[dict[str, object]], str | None]


async def rating_rows(store: Store, player: str, after: str) -> Part:
    view = await on_loop(store.reading_ratings())
    rows = [] if after else [{"type": "rating", **asdict(each)} for each in ladder_ratings(view, player)]
    matches, next = await rated_results(store, view, player, after or None, _MATCHES_A_PART, own=True)
    return rows + [{"type": "rated_match", **asdict(each), "at": utc(each.at)} for each in matches], next


async def line_rows(store: Store, player: str, after: str) -> Part:
    return _series_rows(store, SaidInLobby.prefix + player, after)


async def offer_rows(store: Store, player: str, after: str) -> Part:
    return _series_rows(store, OfferFact.prefix + player, after)


def _series_rows(store: Store, id: str, after: str) -> Part:
    if after and not (after.isascii() and after.isdigit() and len(after) < 10):
        raise Rejected(ErrorCode.MALFORMED, "`after` must be the `next` of the part before")
    events = list(islice(store.events_after(id, int(after or -1), _FACTS_A_PART), _FACTS_A_PART))
    facts = (event.fact for event in events if isinstance(event.fact, OfferFact | SaidInLobby))
    rows = [{"type": fact.topic().replace(".", "_"), **asdict(fact), "at": utc(fact.at)} for fact in facts]
    return rows, str(events[-1].originator_version) if len(events) == _FACTS_A_PART else None
