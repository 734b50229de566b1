"""Writing over a player's name, decks and words. No record that a chain covers is touched.

Each step is one transaction and can be repeated, so any server can finish what another began.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice

from msgspec.structs import replace

from domain.events.judging import Act
from domain.events.terms import Seat
from server.cards.bot_names import has_typed_title
from server.cards.playable_deck import PlayableDeck
from server.model import table_facts as facts
from server.model.account import Account, DeviceAdded, DeviceUsed, ErasureDone
from server.model.blocks import Blocks
from server.model.finding import OfferFact, SaidInLobby
from server.model.game import TextKept
from server.model.judge_calls import JudgingFact
from server.model.name_claim import HolderChanged, NameClaim
from server.model.profile import DeckList, DeckSaved, PlayerNamed, Profile, ProfileErased
from server.model.records import Blank, DomainEvent, Fact
from server.model.report import Person, ReportMade
from server.model.table import Table
from server.model.tournament import DeckKept, LockedDeck, Tournament
from server.model.tournament_facts import ListLocked
from server.store.store import Store
from server.store.traces import Traces
from server.store.views import every_entry
from server.trust.statements import Signed
from server.trust.texts import ERASED_WORDS, REFERENCE, erased_name
from server.work.slices import Steps

_AT_ONCE = 50
_ERASED = "Erased player"


def erasing(store: Store) -> Steps[None]:
    """Finishes every erasure that has been asked for. Raises Conflict if it must be called again."""
    while players := (yield from store.reading_view(Traces)).to_erase(1):
        yield from _erase(store, players[0])


def _erase(store: Store, player: str) -> Steps[None]:
    _end_series(store, SaidInLobby.prefix + player)
    done: set[str] = set()
    # A request that was under way on another server may have added to them meanwhile.
    while left := (yield from traces_of(store, player)) - done:
        # Tables come last, since a change to one is what has its room and its replays read their texts again.
        for id in sorted(left, key=lambda id: (id.startswith(Table.prefix), id)):
            if id.startswith(Table.prefix):
                yield from _erase_at_table(store, id, player)
                continue
            events = yield from _events(store, id)
            if id.startswith(Tournament.prefix):
                yield from _erase_lists(store, events, player)
            else:
                store.overwrite(_changed(events, (_without(each.fact, player) for each in events)))
        done |= left
    yield from _erase_own_records(store, player)
    yield from store.updating_views()
    store.database.drop_old_pages()
    account = store.caught_up(Account(player))
    account.trigger_event(ErasureDone())
    store.save(account)


def _end_series(store: Store, id: str) -> None:
    """The lobby adds no line after a blank."""
    last = store.last_event(id)
    if not (last and isinstance(last.fact, Blank)):
        store.overwrite((), [DomainEvent(id, last.originator_version + 1 if last else 0, Blank())])


def traces_of(store: Store, player: str) -> Steps[set[str]]:
    view, found = (yield from store.reading_view(Traces)), set()
    for trace in every_entry(partial(view.of, player), _AT_ONCE):
        found.add(trace.originator)
        yield
    return found


def _events(store: Store, originator: str) -> Steps[list[DomainEvent]]:
    events = []
    for event in store.events_after(originator, -1):
        events.append(event)
        yield
    return events


def _changed(events: Iterable[DomainEvent], new: Iterable[Fact | bytes]) -> list[DomainEvent]:
    return [replace(event, fact=fact) for event, fact in zip(events, new, strict=True) if fact != event.fact]


def _without(fact: Fact | bytes, player: str) -> Fact | bytes:
    """For the records of anything but a table."""
    erased = Person(_ERASED, player)
    if isinstance(fact, TextKept):
        return Blank()
    if isinstance(fact, ReportMade):
        fact = replace(fact, chat=tuple(quote for quote in fact.chat if quote.speaker.player != player))
        if fact.by.player == player:
            return replace(fact, by=erased, reason="")
        if fact.about.player == player:
            return replace(fact, about=erased, address=None)
    return HolderChanged() if isinstance(fact, HolderChanged) and fact.player == player else fact


def _erase_own_records(store: Store, player: str) -> Steps[None]:
    """The profile comes last, as it says where the others are."""
    profile = yield from _events(store, Profile.prefix + player)
    own = [kind.prefix + player for kind in (Blocks, OfferFact, SaidInLobby)]
    for event in profile:
        if isinstance(event.fact, DeckSaved):
            own.append(DeckList.prefix + Profile(player).list_id(event.originator_version))
        elif isinstance(event.fact, PlayerNamed) and event.fact.claimed:
            for id in NameClaim.ids(event.fact.name):
                claims = yield from _events(store, NameClaim.prefix + id)
                store.overwrite(_changed(claims, (_without(each.fact, player) for each in claims)))
    account = yield from _events(store, Account.prefix + player)
    added = (event.fact.device for event in account if isinstance(event.fact, DeviceAdded))
    own += (DeviceUsed.prefix + device for device in (player, *added))
    for id in [*own, Profile.prefix + player]:
        events = yield from _events(store, id)
        blanks = _changed(events, (each.fact if isinstance(each.fact, ProfileErased) else Blank() for each in events))
        for at in range(0, len(blanks), _AT_ONCE):
            store.overwrite(blanks[at : at + _AT_ONCE])
            yield


def _erase_lists(store: Store, events: list[DomainEvent], player: str) -> Steps[None]:
    """A tournament has no names of its own. The list that counts there keeps its cards, which its audit needs."""
    tournament = Tournament("")
    for event in events:
        tournament = Tournament.projector(tournament if event.originator_version else None, [event]) or tournament
        yield
    entrant = tournament.entrants[player]
    for event in events:
        if isinstance(event.fact, ListLocked) and event.fact.entrant == entrant:
            id = f"{tournament.id}/{event.originator_version}"
            for kept in (yield from _events(store, LockedDeck.prefix + id)):
                if isinstance(kept.fact, DeckKept):
                    counts = id == tournament.entries[entrant].deck
                    deck = replace(kept.fact.deck, name="") if counts else PlayableDeck("", (), ())
                    store.overwrite(_changed([kept], [replace(kept.fact, deck=deck)]))


def _erase_at_table(store: Store, id: str, player: str) -> Steps[None]:
    """Its facts can have hundreds of megabytes, so they are read twice and never held.

    A new fact goes with the last of them, so a room that still holds the old ones can store nothing more of the table.
    """
    table, last_taken, starts = None, {}, []
    for event in store.events_after(id, -1):
        table = Table.projector(table, [event])
        if isinstance(event.fact, facts.SeatTaken):
            last_taken[event.fact.seat] = event.originator_version
        elif isinstance(event.fact, facts.GameCommitted):
            starts.append(event.fact.start)
        yield
    if table is None or player in table.erased:
        return
    scrub, changed, bots = _TableScrub(table, last_taken, player), list[DomainEvent](), list[DomainEvent]()
    for event in islice(store.events_after(id, -1), table.version + 1):
        # A bot's name says whether it must go, so it stays until nothing is left to do again.
        is_bots = isinstance(event.fact, facts.SeatTaken) and event.fact.token_hash is None
        (bots if is_bots else changed).extend(_changed([event], [scrub.next_fact(event)]))
        if len(changed) == _AT_ONCE:
            store.overwrite(changed)
            changed = []
        yield
    names = (start.seats[seat].name for start in starts for seat in scrub.seats)
    texts = [DomainEvent(TextKept.id_of(name), 0, Blank()) for name in names if REFERENCE.fullmatch(name)]
    table.trigger_event(facts.PlayerErased(player, tuple(sorted(scrub.seats))))
    store.overwrite([*changed, *bots, *texts], table.collect_events())


class _TableScrub:
    def __init__(self, table: Table, last_taken: Mapping[Seat, int], player: str) -> None:
        self._player = player
        self._theirs: set[Seat] = set()
        """As of the latest fact."""
        own = table.seat_of_player(player)
        reserved = {seat for seat, each in table.reserved.items() if each.player == player and seat not in table.people}
        bots = {} if table.tournament or table.fork else table.bots
        titled = {
            seat for seat, bot in bots.items() if has_typed_title(bot.setup.name, bot.setup.commanders, bot.cards)
        }
        self.seats: set[Seat] = {*reserved, *([] if own is None else [own]), *(titled if own is not None else ())}
        """Those whose names go. A bot may be named after a deck of theirs."""
        played = any(game.started for game in table.games)
        self._deck_stays = last_taken[own] if own is not None and (played or not table.match_over) else None
        """The fact whose deck was or may yet be played, and so is the game's and no longer only theirs."""
        self._over = table.match_over

    def next_fact(self, event: DomainEvent) -> Fact:
        fact = event.fact
        assert isinstance(fact, Fact)
        if isinstance(fact, facts.SeatTaken):
            is_theirs = fact.player == self._player or (fact.token_hash is None and fact.seat in self.seats)
            self._theirs = self._theirs | {fact.seat} if is_theirs else self._theirs - {fact.seat}
        return self._scrubbed(event.originator_version, fact, self._theirs)

    def _scrubbed(self, at: int, fact: Fact, theirs: set[Seat]) -> Fact:
        match fact:
            case facts.SeatReserved(seat) if seat in self.seats and fact.name:
                return replace(fact, name=erased_name(seat))
            case facts.SeatTaken(seat) if seat in theirs:
                setup = replace(fact.setup, name=erased_name(seat))
                if fact.player and at != self._deck_stays:
                    setup = replace(setup, deck=(), commanders=(), companion="", sideboard=())
                    fact = replace(fact, cards=(), sideboard=())
                return replace(fact, setup=setup, claimed=False, title="")
            case facts.Sideboarded(seat) if seat in theirs:
                return replace(fact, setup=replace(fact.setup, name=erased_name(seat)))
            case facts.Said(seat=seat) if seat in theirs:
                return Blank()
            case facts.AssistedAllowed(seat) if seat in theirs and (self._over or at < (self._deck_stays or at + 1)):
                # It holds the list as it was typed. A match that goes on still commits to its digest.
                return replace(fact, seating=Signed("", "", ""))
            case JudgingFact(event=event) if fact.author == self._player:
                return replace(fact, event=replace(event, text=event.text and ERASED_WORDS), confided="")
            case JudgingFact(event=event) if event.player in theirs and event.act in (
                Act.CALLED,
                Act.REPLIED,
                Act.SPOKE,
            ):
                return replace(fact, confided="")
        return fact
