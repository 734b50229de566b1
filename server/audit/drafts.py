"""Checks a draft's archive: that its packs follow from the commitment, and each pool and deck from its packs."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup
from domain.limited.draft import Draft, IllegalPick, deal, outside_pool, pool_problems
from domain.limited.packs import Booster, Cube, Supply
from projections.history.sentences import counted
from server.audit.findings import Finding, Verdict, Voucher
from server.audit.receipts import Kept
from server.audit.setup import pool
from server.cards.set_files import MOST_IN_A_BOOSTER
from server.system.errors import Unusable
from server.trust.draft_archive import (
    DraftArchive,
    DraftCommitment,
    DraftHeader,
    DraftReceipt,
    DraftRecord,
    DraftSeal,
    digest,
)
from server.trust.secret import Secret, pledge_of
from server.trust.signing import is_genuine
from server.trust.statements import GameStatement, Signed
from server.trust.tape import Header, Tape, parse

NO_VOUCHER = "nothing ties the key to a host: give --key or --receipts"


class DraftReport(Struct):
    game: str
    ok: bool = False
    verdict: Verdict = Verdict.UNREADABLE
    problems: list[str] = field(default_factory=list)
    key: str = ""
    vouched_by: list[Voucher] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seats: int = 0
    people: list[int] = field(default_factory=list)
    """Their seats, from 0."""
    best_of: int = 0


class _Setup(Struct):
    deck: tuple[str, ...] = ()
    sideboard: tuple[str, ...] = ()
    commanders: tuple[str, ...] = ()
    companion: str = ""

    @property
    def cards(self) -> tuple[str, ...]:
        return (*self.deck, *self.sideboard, *self.commanders, *filter(None, [self.companion]))


class _Start(Struct):
    seats: tuple[_Setup, ...]
    fork: object = None
    position: object = None


class _FirstMove(Struct):
    input: _Start


class _Game(Struct):
    game: str


class _Rules(Struct):
    format: str


class _Place(Struct):
    rules: _Rules


class _Commitment(Struct):
    match: _Place


def audit_drafts(
    archives: Mapping[str, DraftArchive], kept: Sequence[Kept], keys: Collection[str], tapes: Sequence[Tape]
) -> list[DraftReport]:
    """Without their tournament, only their records say whose pool a deck is held to, and a host can leave one out."""
    reports = [audit_draft(archive, name, kept, keys, tapes) for name, archive in archives.items()]
    listed: set[tuple[str, int]] = set()
    for archive in archives.values():
        with suppress(Unusable):
            listed |= {(each.game, each.seat_in_game) for each in parse(archive.record, DraftRecord, "").played}
    doubts, notes = [], []
    for tape in tapes if reports else ():
        for game, start in _starts([tape]).items():
            unheld = sum((game, seat) not in listed for seat in range(len(start.seats)))
            if unheld and (unheld < len(start.seats) or _is_limited(tape)):
                doubts.append(
                    f"the game {game} has {counted(unheld, 'deck')} that no record holds to a pool: if it is this "
                    "draft's, download the draft again or audit its tournament"
                )
            elif unheld:
                notes.append(f"the game {game} is not one of this draft's, so its decks are held to no pool")
    for other in other_drafts([report.game for report in reports], kept):
        doubts.append(f"the receipts are of the draft {other}, whose archive is not among these")
    for report in reports:
        report.notes += notes
        if doubts and report.verdict in (Verdict.OK, Verdict.UNVERIFIED):
            report.ok, report.verdict, report.problems = False, Verdict.UNVERIFIED, report.problems + doubts
    return reports


def _is_limited(tape: Tape) -> bool:
    with suppress(Unusable):
        signed = parse(tape.header, Header, "").commitment
        return parse(signed.text, _Commitment, "").match.rules.format == DeckFormat.LIMITED
    return False


def audit_draft(
    archive: DraftArchive,
    name: str,
    kept: Sequence[Kept],
    keys: Collection[str],
    tapes: Iterable[Tape] = (),
    lists: Sequence[SeatSetup | None] = (),
) -> DraftReport:
    """`tapes` are of any games. Those of the draft's are held to what it says was played.

    `lists` are those that a tournament locked, beginning with the first seat's.
    """
    report = DraftReport(name)
    try:
        signed = parse(archive.header, DraftHeader, "the header").commitment
        promise = parse(signed.text, DraftCommitment, "the commitment")
    except Unusable as error:
        report.problems.append(str(error))
        return report
    report.game, report.key, report.seats = promise.draft, signed.key, promise.rules.seats
    report.people, report.best_of = [seat for seat, each in enumerate(promise.pledges) if each], promise.rules.best_of
    try:
        report.problems += _check(archive, signed, promise, report, kept, keys, _starts(tapes), lists)
        report.verdict = Verdict.UNVERIFIED if report.problems else Verdict.OK
    except (Finding, Unusable) as finding:
        report.problems.append(str(finding))
        report.verdict = Verdict.TAMPERED
    report.ok = report.verdict is Verdict.OK
    return report


def _check(
    archive: DraftArchive,
    signed: Signed,
    promise: DraftCommitment,
    report: DraftReport,
    kept: Sequence[Kept],
    keys: Collection[str],
    starts: Mapping[str, _Start],
    lists: Sequence[SeatSetup | None],
) -> list[str]:
    """Raises Finding for what no honest host can do, and returns the doubts."""
    sealed = parse(archive.seal, Signed, "the seal")
    seal = parse(sealed.text, DraftSeal, "the seal")
    _require(is_genuine(signed) and is_genuine(sealed), "a signature is false")
    _require(not keys or signed.key in keys, f"it is signed by another key, {signed.key}")
    _require(sealed.key in (signed.key, promise.spare_key), "the seal and the commitment have different keys")
    _require(seal.draft == promise.draft and seal.record == digest(archive.record), "the record is not the sealed one")
    _require(digest(archive.supply) == promise.supply, "the cards are not those of the commitment")
    secret, record = _secret(seal), parse(archive.record, DraftRecord, "the record")
    _require(secret.digest() == promise.secret, "the secret is not that of the commitment")
    seats = promise.rules.seats
    _require({len(record.nonces), len(record.decks), len(promise.pledges)} == {seats}, "the seats do not add up")

    doubts = []
    for seat, (pledge, nonce) in enumerate(zip(promise.pledges, record.nonces, strict=True), 1):
        _require(nonce is None or pledge_of(nonce) == pledge, f"the nonce of seat {seat} is not the one it pledged")
        if pledge and nonce is None:
            doubts.append(f"the packs were dealt without the nonce of seat {seat}")
    pools = _pools(promise, _supply(archive.supply, promise), secret, record)
    _check_decks(record, pools, starts)
    _check_lists(record, pools, lists)
    own, games = about_draft(promise.draft, kept), {each.game for each in record.played}
    if conflict := next(_conflicts(signed, promise, record, pools, own), None):
        _require(record.restored, conflict)
        doubts.append(f"{conflict}, as it may after the restore of a backup that the host reports")
    elif any(isinstance(entry.statement, DraftCommitment) for entry in own):
        report.vouched_by.append(Voucher.RECEIPTS)
    if kept and not own and not any(isinstance(e.statement, GameStatement) and e.statement.game in games for e in kept):
        doubts.append("none of the receipts is about this draft or its games")
    held = sorted({entry.statement.seat for entry in own if isinstance(entry.statement, DraftReceipt)})
    report.notes += (f"the receipts are for seat {seat + 1}" for seat in held)
    if own and not held:
        report.notes.append("the receipts lack the pool, so nothing vouches for any player's picks")
    if record.foreseeable:
        doubts.append("the host says that it restored a backup before the last pick, so the packs may have been known")
    elif record.restored:
        report.notes.append("the host says that it restored a backup before the decks were in")
    if keys:
        report.vouched_by.append(Voucher.KEY)
    if not report.vouched_by:
        report.notes.append(NO_VOUCHER)
    if unseen := len(games - set(starts)):
        report.notes.append(f"the decks of {unseen} games are as the host lists them: audit their tapes with the draft")
    for seat, count in Counter(p.seat for p in record.picks if p.automatic and promise.pledges[p.seat]).items():
        report.notes.append(f"picks made for the person in seat {seat + 1}: {count}")
    return doubts


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Finding(otherwise)


def _secret(seal: DraftSeal) -> Secret:
    try:
        return Secret.from_hex(seal.secret)
    except ValueError:
        raise Finding("the secret is not hexadecimal") from None


def _supply(line: bytes, promise: DraftCommitment) -> Supply:
    supply: Supply = parse(line, Booster | Cube, "the cards")  # type: ignore[arg-type]
    _require(isinstance(supply, Cube) or supply.can_be_opened(MOST_IN_A_BOOSTER), "such boosters cannot be opened")
    if shortage := promise.rules.shortage(supply):
        raise Finding(shortage)
    return supply


def _pools(promise: DraftCommitment, supply: Supply, secret: Secret, record: DraftRecord) -> list[list[str]]:
    rounds = deal(promise.rules, supply, secret.stream_key(record.nonces))
    _require(tuple(map(tuple, rounds)) == record.packs, "the packs are not those that the secret and the nonces give")
    draft = Draft(promise.rules.kind, rounds)
    for number, pick in enumerate(record.picks, 1):
        _require(0 <= pick.seat < promise.rules.seats, f"pick {number} is of no seat")
        try:
            draft.pick(pick.seat, pick.card)
        except IllegalPick as error:
            raise Finding(f"pick {number}, of seat {pick.seat + 1}: {error}") from None
    _require(draft.over, "cards are left in the packs")
    return draft.pools


def _check_decks(record: DraftRecord, pools: Sequence[Sequence[str]], starts: Mapping[str, _Start]) -> None:
    for seat, deck in enumerate(record.decks):
        for problem in pool_problems(deck, pools[seat]) if deck is not None else ():
            raise Finding(f"the deck of seat {seat + 1}: {problem}")
    for each in record.played:
        whose = f"the cards of seat {each.seat + 1} in game {each.game}"
        _require(0 <= each.seat < len(pools), f"{whose}: there is no such seat")
        if start := starts.get(each.game):
            _require(start.fork is None and start.position is None, f"{whose} come from a position, not from a deck")
            taped = [setup.cards for setup in start.seats[each.seat_in_game :][:1]]
            _require(taped == [each.cards], f"{whose} are not those of its tape")
        for problem in outside_pool(each.cards, pools[each.seat]):
            raise Finding(f"{whose}: {problem}")


def _check_lists(record: DraftRecord, pools: Sequence[Sequence[str]], lists: Sequence[SeatSetup | None]) -> None:
    for seat, (listed, deck, own) in enumerate(zip(lists, record.decks, pools, strict=False), 1):
        if listed:
            whose = f"the tournament's list for seat {seat}"
            for problem in outside_pool([*sum(pool(listed), Counter[str]()).elements()], own):
                raise Finding(f"{whose}: {problem}")
            _require(Counter(listed.deck) == Counter(deck), f"{whose} is not the deck that was handed in")


def tells_of_a_restore(archive: DraftArchive) -> bool:
    return parse(archive.record, DraftRecord, "the record").restored


def about_draft(draft: str, kept: Iterable[Kept]) -> list[Kept]:
    return [e for e in kept if isinstance(e.statement, DraftCommitment | DraftReceipt) and e.statement.draft == draft]


def other_drafts(named: Collection[str], kept: Iterable[Kept]) -> list[str]:
    """A host can play one draft and hand out another, made to fit the decks. Only the receipts tell them apart."""
    drafts = {e.statement.draft for e in kept if isinstance(e.statement, DraftCommitment | DraftReceipt)}
    return sorted(drafts.difference(named))


def _conflicts(
    signed: Signed, promise: DraftCommitment, record: DraftRecord, pools: Sequence[Sequence[str]], kept: Sequence[Kept]
) -> Iterator[str]:
    """With what a player kept of this draft."""
    recorded = [(each, tuple(cards)) for each, cards in zip(record.nonces, pools, strict=True)]
    for entry in kept:
        match entry.statement:
            case DraftCommitment() if entry.signed != signed:
                yield "the host signed another commitment for this draft"
            case DraftReceipt(seat=seat, nonce=nonce, pool=own) if recorded[seat : seat + 1] != [(nonce, own)]:
                yield f"seat {seat + 1} has another nonce or pool"
            case DraftReceipt(seat=seat) if not promise.pledges[seat]:
                yield f"the commitment has a bot in seat {seat + 1}, and so leaves out its player's nonce"


def _starts(tapes: Iterable[Tape]) -> dict[str, _Start]:
    """By game. A tape that cannot be read fails its own audit."""
    starts = {}
    for tape in tapes:
        try:
            start = msgspec.json.decode(tape.lines[0], type=_FirstMove).input
            starts[msgspec.json.decode(tape.header, type=_Game).game] = start
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, IndexError):
            continue
    return starts
