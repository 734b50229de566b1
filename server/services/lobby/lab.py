"""Testing a deck from the browser."""

import msgspec
from msgspec.structs import replace

from server.bots.policy import Policy
from server.lab import deck_tests, files, wording
from server.lab.deck_tests import QueuedTest
from server.lab.plan import deck_test
from server.model.table_facts import Settings
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.lab import DeckTest, ExportTest, ReadTest, ReportForm, StartTest, StopTest
from server.protocol.replay import File
from server.services.host import Host, in_lobby
from server.system.rejections import ErrorCode, Rejected
from server.system.spreadsheets import csv_file
from server.work.suspending import in_slices


@in_lobby
async def start_test(host: Host, client: Client, request: StartTest) -> None:
    if request.best_of > 1 and not request.opponents:
        raise Rejected(ErrorCode.MALFORMED, "a goldfish plays no matches")
    if fault := request.format.seats_fault(2):
        raise Rejected(ErrorCode.MALFORMED, f"a deck test plays duels, and {fault}")
    format, settings = request.format, Settings(request.best_of)
    deck, *opponents = [
        await host.decks.playable_deck(choice, format, settings) for choice in (request.deck, *request.opponents)
    ]
    version = None if request.compare is None else await host.decks.playable_deck(request.compare, format, settings)
    plan = deck_test(deck, version, opponents, request.rounds, request.seed, Policy(request.level))
    await _send(client, host.tests.start(replace(plan, best_of=request.best_of, format=format), client))


@in_lobby
async def read_test(host: Host, client: Client, request: ReadTest) -> None:
    await _send(client, host.tests.find(request.test))


@in_lobby
async def stop_test(host: Host, client: Client, request: StopTest) -> None:
    (test := host.tests.find(request.test)).stop()
    await _send(client, test)


@in_lobby
async def export_test(host: Host, client: Client, request: ExportTest) -> None:
    tally = host.tests.find(request.test).tally
    report = tally.report()
    writers = {
        ReportForm.HTML: lambda: files.html_page(tally.plan, report).encode(),
        ReportForm.CSV: lambda: csv_file(files.Figure, files.figures(report)),
        ReportForm.JSON: lambda: msgspec.json.encode(report),
    }
    files.template()  # Sliced work may read no file.
    client.send(encode(File(f"deck-test.{request.form}", await in_slices(writers[request.form]))))


async def _send(client: Client, test: QueuedTest) -> None:
    plan, report, stage = test.tally.plan, test.tally.report(), test.stage
    used = round(min(1, test.seconds / deck_tests.TEST_SECONDS), 3)
    summary = await in_slices(lambda: wording.summary(plan, report))
    client.send(encode(DeckTest(test.id, stage, report.rounds, plan.rounds, used, summary)))
