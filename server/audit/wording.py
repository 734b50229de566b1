"""The parts of a report in words, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from projections.history.sentences import counted
from projections.history.table import clock_face
from server.audit.findings import Kind, PlayerAccount, Report, ShuffleCheck, Verdict, Voucher
from server.trust.rules_version import release_name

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
    Kind.UPGRADE,
    Kind.RESTORE,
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
    if (winners := report.claimed_winners) is None:
        return ""
    names = " and ".join(name(report, seat) for seat in winners)
    if not report.ok:
        return f"result not verified: the archive claims {f'a win for {names}' if winners else 'that nobody won'}"
    return f"won by {names}" if winners else "no winner"


def terms(report: Report) -> str:
    if (table := report.table) is None:
        return ""
    clock = f"{clock_face(1000 * table.time)} on each clock" if table.time else "no clocks"
    increment = f" and {counted(table.increment, 'second')} a turn" if table.increment else ""
    house = ", ".join(table.house_rules.described())
    return f"{table.format.title()}, best of {table.best_of}, {clock}{increment}" + (
        f"; house rules: {house}" if house else ""
    )


def first_bad_title(report: Report) -> str:
    return "First bad move" if report.verdict is Verdict.TAMPERED else "First unverified move"


def findings(report: Report) -> Iterator[str]:
    """For the page, which has the first bad move's events in a table."""
    bad = report.first_bad
    for line in report.problems + report.notes:
        if bad and isinstance(bad.expected, dict) and line.startswith(f"move {bad.move}: the rules give "):
            yield f"Move {bad.move} is not what the rules give: see below"
        else:
            yield line[:1].upper() + line[1:]


def part(player: PlayerAccount) -> str:
    nonce = "run by the host" if not player.remote else "gave a nonce" if player.nonce else "gave no nonce"
    return f"{nonce}, kept these receipts" if player.receipts else nonce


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
        yield 1, f"{first_bad_title(report)}: {bad.move or 'the header'}"
        if bad.expected is not None:
            yield 2, f"expected: {shown(bad.expected)}"
            yield 2, f"recorded: {shown(bad.recorded)}"
    if not report.players:
        return
    if report.table:
        yield 1, f"Table: {terms(report)}"
    yield 1, f"Rules: {', then '.join(map(release_name, report.played_under))}"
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
