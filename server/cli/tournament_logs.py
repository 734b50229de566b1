"""The commands of `tapedeck tournament` for tournaments that Tapedeck runs itself."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import typer

from server.bots.policy import Policy
from server.cli.audit import CardsOption, KeyOption, ReceiptsOption, ReleasesOption, given_evidence, hex_values
from server.cli.rows import CsvOption, say_rows
from server.cli.terminal import DatabaseOption, JsonOption, Status, progress, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.model.tournament import Tournament
    from server.protocol.tournaments import TournamentStatus
    from server.store.store import Store
    from server.trust.signing import Signer

Id: TypeAlias = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id, from the address of its page.")]


def standings(id: Id, db: DatabaseOption = None, json: JsonOption = False, csv: CsvOption = False) -> None:
    """Print a tournament's standings."""
    from server.services.tournaments.reports import Reports
    from server.store.store import Store
    from server.store.tournament_archives import stored_tournament
    from server.work.slices import at_once

    with Store(db) as store:
        tournament = stored_tournament(store, id)
        at_once(Reports(store, tournament).gathering())
        _say_standings(store, tournament, json, csv)


def export(
    id: Id, file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)], db: DatabaseOption = None
) -> None:
    """Write the archive of a tournament that is over: its log, its lists and every tape."""
    from server.store.store import Store
    from server.store.tournament_archives import exported_tournament

    _check_target(file)
    with Store(db) as store:
        _write_archive(store, exported_tournament(store, id), file)


def audit(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A tournament's archive.")],
    head: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="A head that its page showed, which its log must have had.")
    ] = None,
    receipts: ReceiptsOption = None,
    key: KeyOption = None,
    cards: CardsOption = False,
    releases: ReleasesOption = None,
    json: JsonOption = False,
) -> None:
    """Check a whole tournament: its pairings, every game and list, any draft, and the standings."""
    from server.audit.tournaments import audit_tournament
    from server.trust.tournament_archive import TournamentArchive

    evidence = given_evidence(receipts, key, cards, releases)
    heads = hex_values(head, "--head is 64 hexadecimal digits, as the tournament's page shows them")
    with file.open("rb") as opened:
        report = audit_tournament(
            TournamentArchive(opened, file), evidence, heads, lambda all: progress(all, "Auditing")
        )
    if json:
        say_json(report)
    else:
        counts = f"Players: {report.players:,}. Rounds: {report.rounds}. Games: {report.games:,}."
        counts += f" Drafts: {report.drafts}." if report.drafts else ""
        vouched = "" if key else ", which you have not vouched for with --key"
        lines = [
            f"{report.title}: {report.verdict}. {counts}",
            *([f"Signed by the key {report.key}{vouched}"] if report.key else []),
            *(f"First place: {name}" for name in report.standings[:1]),
            *(f"Problem: {problem}" for problem in report.problems),
            *(f"Note: {note}" for note in report.notes),
        ]
        for line in lines:
            # An archive's own text must not be able to pass for another line.
            say(" ".join(line.split()))
    raise typer.Exit(Status.SUCCESS if report.ok else Status.NEGATIVE)


def simulate(
    players: Annotated[int, typer.Option(min=2, max=2048)],
    draft: Annotated[
        str | None, typer.Option(metavar="SET", help="The bots first draft this set, or the cube in this file.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same tournament.")] = 0,
    policy: Annotated[Policy, typer.Option(help="The bot in every seat.")] = Policy.FAST,
    best_of: Annotated[int, typer.Option(help="1 or 3.")] = 3,
    out: Annotated[Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write its archive.")] = None,
    keep: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Store it there. Run again, it goes on where it stopped."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Have bots play a Swiss tournament with starter or drafted decks, through the server's own rooms and store."""
    from server.net.runtime import runner
    from server.services.drafts.simulation import DraftedField
    from server.services.tournaments import simulation

    length, told = match_length(best_of), set[int]()

    def tell(status: "TournamentStatus") -> None:
        if status.round and status.round.number not in told and not json:
            told.add(status.round.number)
            say(f"Round {status.round.number} of {status.scored_rounds}", err=True)

    if out:
        _check_target(out)
    field = DraftedField(draft, players, seed, lambda line: say(line, err=True)) if draft else None
    decks = field.decks if field else simulation.starter_field(players, seed)
    pods, signer = (field.pods, field.signer) if field else ([], None)
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(simulation.open_store(folder))
        with runner() as loop:
            tournament = loop.run(simulation.simulate(store, decks, seed, policy, length, tell, pods, signer))
        if out:
            _write_archive(store, tournament, out, signer)
        if json:
            say_json(simulation.summary(tournament))
        else:
            _say_standings(store, tournament, False, False)


def match_length(best_of: int) -> Literal[1, 3]:
    if best_of not in (1, 3):
        raise Unusable("--best-of must be 1 or 3")
    return 3 if best_of == 3 else 1


def _say_standings(store: "Store", tournament: "Tournament", json: bool, csv: bool) -> None:
    from server.services.tournaments.status import StandingRow, standing_rows, tournament_status
    from server.store.tournament_archives import reading_names
    from server.work.slices import at_once

    status = tournament_status(tournament, at_once(reading_names(store, tournament)))
    say_rows(StandingRow, standing_rows(status), json, csv)


def _check_target(file: Path) -> None:
    if file.suffix.lower() != ".tar" and file.is_file():
        raise Unusable(f"{file} exists and is not a .tar file, so it is not overwritten")
    if not file.parent.is_dir():
        raise Unusable(f"there is no folder {file.parent}")


def _write_archive(store: "Store", tournament: "Tournament", file: Path, signer: "Signer | None" = None) -> None:
    from server.store.tournament_archives import archive_opening, archive_parts
    from server.work.slices import at_once

    opening = at_once(archive_opening(store, tournament, signer))
    with file.open("wb") as written:
        written.writelines(archive_parts(store, tournament, opening))
