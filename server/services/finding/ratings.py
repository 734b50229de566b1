"""A player's profile: their ratings, and the matches that made them."""

from collections.abc import Iterator

from domain.events.terms import team_of
from server.model.profile import Profile
from server.model.skill import Skill
from server.protocol import finding as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.host import Host, in_lobby
from server.services.people import current, find_player, identified
from server.services.records.games import Outcome
from server.store.directory import Directory
from server.store.ratings import RatedMatch, Ratings
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.work.loop import on_loop

PAGE = 20
_NAMELESS = "A guest"


@in_lobby
async def read_ratings(host: Host, client: Client, request: wire.ReadRatings) -> None:
    store = host.store
    player = identified(client) if request.player is None else find_player(store, request.player) or ""
    view, own = await on_loop(store.reading_ratings()), player == client.player
    of, ladders = await named(store, player), ladder_ratings(view, player)
    if not (of or own or ladders):
        raise no_such_player(request.player or "")
    matches, after = await rated_results(store, view, player, request.after, PAGE, own=own)
    of = of or wire.NamedPlayer(player, _NAMELESS)
    client.send(encode(wire.PlayerRatings(of, ladders, matches, after, own, view.first_due() is not None)))


async def named(store: Store, player: str) -> wire.NamedPlayer | None:
    """None if they have no name, or have been erased."""
    profile = await current(store, Profile, player)
    return wire.NamedPlayer(player, profile.name, profile.claimed) if profile.name else None


def no_such_player(text: str) -> Rejected:
    return Rejected(ErrorCode.NO_SUCH_PLAYER, f"no player has “{text}” as their id or their claimed name")


def ladder_ratings(view: Ratings, player: str) -> tuple[wire.LadderRating, ...]:
    ratings = (
        wire.LadderRating(on.format, on.pod, skill.rating, skill.provisional, skill.wins, skill.losses, skill.draws)
        for on, skill in view.player(player).skills
    )
    return tuple(sorted(ratings, key=lambda each: (-each.wins - each.losses - each.draws, each.format, each.pod)))


async def rated_results(
    store: Store, view: Ratings, player: str, after: str | None, limit: int, *, own: bool
) -> tuple[tuple[wire.RatedResult, ...], str | None]:
    """A page of them, and where the next begins."""
    page, directory = view.matches_of(player, after, limit), await on_loop(store.reading_view(Directory))

    def opponents(match: RatedMatch) -> Iterator[wire.NamedPlayer]:
        listing = directory.get(match.table)
        own_team = team_of([seat.player for seat in match.seats].index(player), match.team_size)
        for at, seat in enumerate(listing.seats if listing else ()):
            if seat.player and at not in own_team:
                yield wire.NamedPlayer("" if view.player(seat.player).erased else seat.player, seat.name or "")

    def result(match: RatedMatch) -> wire.RatedResult:
        seat = next(seat for seat in match.seats if seat.player == player)
        before, after, table = seat.before or Skill(), seat.after or Skill(), match.table if own else None
        shown = match.at, match.ladder.format, tuple(opponents(match)), _outcome(before, after)
        return wire.RatedResult(*shown, after.rating, after.rating - before.rating, table)

    # A place in the list ends with a table's id, which is not for everybody.
    return tuple(map(result, page.entries)), page.next and page.next.removesuffix(page.entries[-1].table)


def _outcome(before: Skill, after: Skill) -> Outcome:
    if after.wins > before.wins:
        return Outcome.WIN
    if after.losses > before.losses:
        return Outcome.LOSS
    return Outcome.DRAW if after.draws > before.draws else Outcome.NO_RESULT
