import time
from types import SimpleNamespace

import pytest

from domain.cards.starter import commander_decks
from server.audit.auditor import Evidence
from server.audit.tournaments import audit_tournament
from server.client import Client
from server.protocol.tournaments import JoinTournament, Register
from server.trust.tournament_archive import TournamentArchive
from tests.browser.accessibility import accessible
from tests.browser.clicks import button, concede, expect, link, saved
from tests.server.services.tournaments.playing import Person

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Sockets:
    """For players who need no page."""

    def __init__(self, site):
        self._url = site.url.replace("http", "ws", 1) + "ws"

    async def visitor(self):
        client = Client()
        await client.connect(self._url)
        return client


def heading(page, name):
    return page.get_by_role("heading", name=name)


async def pair(organiser, round):
    """The names at each table, and then of anybody with a bye."""
    await button(organiser, f"Pair round {round}").click()
    await expect(organiser.locator(".current-round")).to_contain_text(f"Round {round} of 3")
    return [await row.locator("bdi").all_text_contents() for row in await organiser.locator(".pairings > li").all()]


async def first_wins(pages, names):
    winner, loser = (pages[name] for name in names)
    await loser.locator(".board").wait_for()
    await concede(loser)
    await heading(winner, "You win").wait_for()
    await link(loser, "Back to the tournament").click()
    await heading(loser, "You lost this round").wait_for()


async def download(page, label):
    return await (await saved(page, button(page, label).click())).path()


async def test_five_play_a_tournament_with_a_drop_a_no_show_and_a_corrected_result(site, visit, monkeypatch):
    olga = await visit()
    await link(olga, "Tournaments").click()
    await olga.get_by_label("Title").fill("Friday <b>Night</b>")
    await olga.get_by_role("combobox", name="Match").select_option("One game")
    await accessible(olga)
    await button(olga, "Open registration").click()
    await heading(olga, "Friday <b>Night</b>").wait_for()

    pages = {name: await visit(olga.url) for name in ("Ann", "Bob", "Cy", "Dee", "Eleanor Featherstonehaugh")}
    for name, page in pages.items():
        await button(page, "Register").click()
        await page.get_by_label("Your name").fill(name)
        await button(page, "Register this deck").click()
        await heading(page, "You are registered").wait_for()
    await button(olga, "Open check-in").click()
    for page in pages.values():
        await button(page, "Check in").click()
    await olga.get_by_text("5 players checked in").wait_for()

    one, two, (lucky,) = await pair(olga, 1)
    await heading(pages[lucky], "You have a bye").wait_for()
    for table in one, two:
        await first_wins(pages, table)
    await button(pages[two[1]], "Drop").click()
    await button(pages[two[1]].get_by_role("dialog"), "Drop").click()
    await heading(pages[two[1]], "You have dropped").wait_for()
    await button(olga, "Correct at table 1").click()
    await olga.get_by_role("combobox", name=f"Games won by {one[0]}").select_option("0")
    await olga.get_by_role("combobox", name=f"Games won by {one[1]}").select_option("1")
    await accessible(olga)
    await button(olga, "Save the result").click()
    await heading(pages[one[1]], "You won this round").wait_for()

    # The winners are still at their old tables, and are fetched from there.
    await pages[lucky].goto("about:blank")
    tables = await pair(olga, 2)
    (waiting,) = next({*table} - {lucky} for table in tables if lucky in table)
    await pages[waiting].get_by_text("loses this match").wait_for()
    await first_wins(pages, next(table for table in tables if lucky not in table))
    monkeypatch.setattr("server.system.time.time", SimpleNamespace(time_ns=lambda: time.time_ns() + 601 * 10**9))
    await pages[waiting].reload()
    await heading(pages[waiting], "You win by a no-show").wait_for()
    await pages[lucky].goto(olga.url)
    await heading(pages[lucky], "You missed your match").wait_for()

    table, _ = await pair(olga, 3)
    await first_wins(pages, table)
    await olga.get_by_text("Every result is in").wait_for()
    await button(olga, "End the tournament").click()
    await heading(olga, "Final standings").wait_for()
    await accessible(olga)
    points = await olga.locator(".standings .points").all_text_contents()
    assert sum(map(int, points)) == 3 * 7
    assert len((await download(olga, "Download CSV")).read_text(encoding="utf-8-sig").splitlines()) == 1 + 5
    path = await download(pages[lucky], "Download the archive")
    with path.open("rb") as file:
        report = audit_tournament(TournamentArchive(file, path), Evidence())
    assert (report.problems, report.rounds, report.games) == ([], 3, 4)


async def test_a_round_is_paired_again_and_a_pod_goes_on_to_its_final(site, visit):
    olga = await visit()
    await link(olga, "Tournaments").click()
    await olga.get_by_label("Title").fill("Pods")
    for name, choice in {"Format": "Commander", "Rounds": "1", "Cut": "4"}.items():
        await olga.get_by_role("combobox", name=name, exact=True).select_option(choice)
    await button(olga, "Open registration").click()
    await heading(olga, "Pods").wait_for()
    ann = await visit(olga.url)
    await button(ann, "Register").click()
    await ann.get_by_label("Your name").fill("Ann")
    await button(ann, "Register this deck").click()
    await heading(ann, "You are registered").wait_for()
    others = [await Person(Sockets(site), name).arrive() for name in ("Bob", "Cy")]
    for person in others:
        await person.ask(JoinTournament(olga.url.rpartition("=")[2]))
        await person.ask(Register(next(iter(commander_decks()))))

    await button(olga, "Pair round 1").click()
    await heading(ann, "Waiting for players").wait_for()
    first = ann.url
    await button(olga, "Re-pair the round…").click()
    await button(olga, "Undo the round").click()
    await button(olga, "Pair round 1").click()
    await ann.wait_for_url(lambda url: "table=" in url and url != first)
    await button(olga, "Set result at table 1").click()
    await olga.get_by_role("combobox", name="Games won by Cy").select_option("1")
    await button(olga, "Save the result").click()
    await button(olga, "Cut to the top 4").click()
    await expect(olga.locator(".current-round")).to_contain_text("Final")
    await expect(olga.locator(".pairings bdi").first).to_have_text("Cy")
    for person in others:
        await person.client.socket.close()
