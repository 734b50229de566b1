"""The parts of a report in words, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from projections.history.sentences import counted
from projections.history.table import clock_face
from server.audit.findings import Kind, PlayerAccount, Report, ShuffleCheck, Voucher

_VOUCHERS = {Voucher.KEY: "the key that you gave", Voucher.RECEIPTS: "your receipts"}
NOTABLE = (
    Kind.TAKEBACK,
    Kind.REWIND,
    Kind.RECOVERY,
    Kind.MANUAL_STEP,
    Kind.CORRECTION,
    Kind.ASSIST,
    Kind.FORFEIT,
    Kind.DECISION,
)


def vouching(report: Report) -> str:
    if not report.vouched_by:
        return "nothing vouches for that key, and anybody can sign with a new one: give --receipts or --key"
    return f"vouched for by {' and '.join(_VOUCHERS[voucher] for voucher in report.vouched_by)}"


def labels(report: Report) -> Iterator[str]:
    if report.assisted:
        yield "assisted"
    if report.forked_from:
        yield f"forked from {report.forked_from}"
    kinds = Counter(incident.kind for incident in report.incidents)
    yield from (f"{kind_name(kind)} ×{kinds[kind]}" for kind in NOTABLE if kinds[kind])


def kind_name(kind: Kind) -> str:
    return kind.replace("_", " ")


def name(report: Report, seat: int) -> str:
    return report.players[seat].name if 0 <= seat < len(report.players) else f"seat {seat}"


def outcome(report: Report) -> str:
    if report.winners is None:
        return ""
    return f"won by {' and '.join(name(report, seat) for seat in report.winners)}" if report.winners else "no winner"


def part(player: PlayerAccount) -> str:
    return "run by the host" if not player.remote else "gave a nonce" if player.nonce else "gave no nonce"


def absences(player: PlayerAccount) -> str:
    away = f", away for {clock_face(player.time_away)}" if player.disconnects else ""
    return counted(player.disconnects, "disconnect") + away


def shuffle_verdict(check: ShuffleCheck) -> str:
    return {True: "fair", False: "NOT what the secret and nonces give", None: "not checked"}[check.ok]


def shown(value: object) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def summary(report: Report) -> str:
    details = list(report.problems)
    if report.key:
        details.append(f"{counted(report.moves, 'move')} signed by key {report.key} ({vouching(report)})")
    if report.receipts:
        details.append(f"the archive agrees with {counted(report.receipts, 'kept statement')}")
    return f"{report.game}: {report.verdict}: {'; '.join([*details, *labels(report), *report.notes])}"


def text_report(report: Report) -> Iterator[tuple[int, str]]:
    """What follows the summary: each line with its depth."""
    if bad := report.first_bad:
        yield 1, f"First bad move: {bad.move or 'the header'}"
        if bad.expected is not None:
            yield 2, f"expected: {shown(bad.expected)}"
            yield 2, f"recorded: {shown(bad.recorded)}"
    if not report.players:
        return
    yield 1, f"Players ({outcome(report)})" if outcome(report) else "Players"
    for player in report.players:
        yield 2, f"{player.name}: {part(player)}; used {clock_face(player.time_used)}; {absences(player)}"
    yield 1, "Shuffles" if report.shuffles else "No shuffles"
    for check in report.shuffles:
        yield (
            2,
            f"move {check.move}: {name(report, check.seat)}, {counted(check.cards, 'card')}: {shuffle_verdict(check)}",
        )
    yield 1, "Besides play" if report.incidents else "No takeback, manual step, correction or disconnect"
    for each in report.incidents:
        yield 2, f"move {each.move}, turn {each.turn}, {each.at}, {kind_name(each.kind)}: {each.text}"
