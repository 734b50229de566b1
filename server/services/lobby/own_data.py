"""Downloading all that the server holds about oneself, and having it erased."""

from collections.abc import Iterator

from server.model.account import ErasureAsked
from server.model.draft_pod import DraftPod
from server.model.game import TextKept
from server.model.profile import DeckList, Profile, ProfileErased
from server.model.report import Report, ReportMade
from server.model.table import Table
from server.model.tournament import Tournament
from server.protocol import players as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.finding.own_rows import line_rows, offer_rows, rating_rows
from server.services.host import Host, in_lobby
from server.services.lobby.accounts import account_status, own_account
from server.services.lobby.players import move_claim
from server.services.people import current, identified, until_stored
from server.store.store import Store
from server.store.tournament_archives import locked_deck
from server.store.traces import Traces
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now, utc
from server.work.loop import on_loop

_DECKS_A_PART = 5
_TRACES_A_PART = 10
_Row = dict[str, object]
_LAST_PARTS = {"ratings": (rating_rows, "lines/"), "lines": (line_rows, "offers/"), "offers": (offer_rows, None)}
"""Each with the part that follows it."""


@in_lobby
async def download_data(host: Host, client: Client, request: wire.DownloadData) -> None:
    store, player = host.store, identified(client)
    part, _, place = (request.after or "").partition("/")
    rows: list[_Row] = []
    if request.after is None:
        profile, account = await current(store, Profile, player), await account_status(host, client)
        own = {"name": profile.name, "claimed": profile.claimed, "devices": account.devices, "blocked": account.blocked}
        rows.append({"type": "player", "id": player, **own})
        if ban := store.moderation.bans.get(player):
            rows.append({"type": "ban", "until": utc(ban.until), "reason": ban.reason})
        after: str | None = "decks/"
    elif part == "decks":
        profile = await current(store, Profile, player)
        ids = sorted(id for id in profile.decks if id > place)[:_DECKS_A_PART]
        for revision, saved in (profile.decks[id] for id in ids):
            text = (await current(store, DeckList, profile.list_id(revision))).text
            rows.append({"type": "deck", "title": saved.title, "commanders": saved.commanders, "text": text})
        after = f"decks/{ids[-1]}" if ids else "traces/"
    elif part == "traces":
        page = (await on_loop(store.reading_view(Traces))).of(player, place or None, _TRACES_A_PART)
        for kind, _, id in (trace.originator.partition("/") for trace in page.entries):
            if f"{kind}/" == Table.prefix:
                rows.append(_table_row(await current(store, Table, id), player))
            elif f"{kind}/" == Report.prefix and (made := (await current(store, Report, id)).made):
                rows += _report_rows(made, player)
            elif f"{kind}/" == Tournament.prefix:
                rows.append(_tournament_row(store, await current(store, Tournament, id), player))
            elif f"{kind}/" == DraftPod.prefix:
                rows += _draft_rows(await current(store, DraftPod, id), player)
            elif f"{kind}/" == TextKept.prefix:
                rows += ({"type": "typed", "text": each.text} for each in store.texts([f"{kind}:{id}"]))
        after = f"traces/{page.next}" if page.next else "ratings/"
    elif part in _LAST_PARTS:
        read, following = _LAST_PARTS[part]
        rows, more = await read(store, player, place)
        after = f"{part}/{more}" if more else following
    else:
        raise Rejected(ErrorCode.MALFORMED, "`after` must be the `next` of the part before")
    client.send(encode(wire.DataPart(b"".join(encode(row) + b"\n" for row in rows).decode(), after)))


def _table_row(table: Table, player: str) -> _Row:
    chat = [{"at": utc(said.at), "text": said.text} for said in table.chat if said.player == player]
    row: _Row = {"type": "table", "table": table.id, "opened": utc(table.opened), "chat": chat}
    if said := [fact for fact in table.judge_calls.facts if fact.author == player]:
        row["as_judge"] = [{"at": utc(f.at), "act": f.event.act, "text": f.event.text or f.confided} for f in said]
    if (seat := table.seat_of_player(player)) is None or (taken := table.seats[seat]) is None:
        return row
    judged = (fact for fact in table.judge_calls.facts if fact.event.player == seat and fact.confided)
    return row | {
        "seat": seat,
        "name": taken.setup.name,
        "title": taken.title,
        "commanders": taken.setup.commanders,
        "deck": taken.setup.deck,
        "sideboard": taken.sideboard,
        "games": [game.id for game in table.games if game.started],
        "won": seat in table.result.winners if table.result else None,
        "with_judges": [{"at": utc(fact.at), "act": fact.event.act, "text": fact.confided} for fact in judged],
    }


def _tournament_row(store: Store, tournament: Tournament, player: str) -> _Row:
    deck = locked_deck(store, tournament.entries[tournament.entrants[player]]).deck
    listed = {"title": deck.name, "commanders": deck.commanders, "deck": deck.deck, "sideboard": deck.sideboard}
    return {"type": "tournament", "tournament": tournament.id, **listed}


def _draft_rows(pod: DraftPod, player: str) -> Iterator[_Row]:
    """Only what they took. What they passed is in the draft's archive, since others may have taken it."""
    if (seat := pod.seat_of(player)) is not None:
        yield {
            "type": "draft",
            "draft": pod.id,
            "seat": seat,
            "picks": [{"card": pick.card, "automatic": pick.automatic} for pick in pod.picks if pick.seat == seat],
            "pool": pod.pool(seat),
            "deck": pod.drafters[seat].deck,
            "tournament": pod.tournament,
        }


def _report_rows(made: ReportMade, player: str) -> Iterator[_Row]:
    """Not the reports about them, which would tell who made those."""
    if made.by.player == player:
        yield {
            "type": "report",
            "at": utc(made.at),
            "table": made.table,
            "about": made.about.name,
            "reason": made.reason,
        }


@in_lobby
async def erase_player(host: Host, client: Client, request: wire.ErasePlayer) -> None:
    """This ends the player. The servers see it in the store, and write over the rest."""
    if request.player != identified(client):
        raise Rejected(ErrorCode.FORBIDDEN, "`player` must be your own id, as `account` gives it")

    async def attempt() -> None:
        account, profile = await own_account(host, client), await current(host.store, Profile, request.player)
        claims = move_claim(host.store, profile, None)
        profile.trigger_event(ProfileErased())
        account.sign_out(now(), set(account.devices))
        account.trigger_event(ErasureAsked(now()))
        await host.committer.commit(account, profile, *claims)

    await until_stored(attempt)
    client.send(encode(wire.PlayerErased()))
