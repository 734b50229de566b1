"""Disputes, from the call to the ruling, and what the browser keeps as evidence."""

import re

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.events.inputs import Answer
from domain.events.values import Stops
from server.audit.auditor import audit
from server.audit.findings import Kind, Verdict, Voucher
from server.audit.page import html_page
from server.audit.receipts import read_receipts
from server.model.table_facts import Clock, Ending, Settings
from server.services.judging import appointments
from server.services.tables.match import Match
from server.services.tables.seating import Reservation, open_table
from server.store.archives import stored_tape
from server.trust.tape import Tape
from tests.browser.clicks import asked, button, choose, concede, expect, life, link, press, saved, told
from tests.browser.phones import SIDEWAYS, UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def act(page, tool, remark=None, **choices):
    await button(page, tool).click()
    dialog = page.locator("dialog")
    for label, option in choices.items():
        await dialog.get_by_role("combobox", name=label).select_option(label=option)
    if remark:
        await dialog.locator("textarea").fill(remark)
    await dialog.locator(".primary").click()


async def come_to(judge, player):
    await judge.get_by_label("Its link, or the id").fill(player.url)
    await judge.keyboard.press("Enter")


async def who_starts(*pages):
    """Whoever is asked the game's first question, then the others."""
    for page in pages:
        await page.locator(".prompt").wait_for()
    waits = [await page.locator(".prompt .waiting").count() for page in pages]
    return [page for _, page in sorted(zip(waits, pages, strict=True), key=lambda pair: pair[0])]


async def keep_hands(*pages):
    first, second = await who_starts(*pages)
    await first.locator(".prompt .option").first.click()
    for page in (first, second):
        await press(page, "mulligan", "Keep")
    await asked(first, "priority").wait_for()
    return first, second


@pytest.fixture
def signed_in_judge(site, visit):
    async def signed_in_judge(name="Jo"):
        _, token = appointments.appoint(site.host.store, name)
        page = await visit(f"{site.url}#judge")
        await page.get_by_label("Your token").fill("judge_mistyped")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("alert")).to_contain_text("not a judge's token")
        await page.get_by_label("Your token").fill(f" {token} ")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("status")).to_contain_text("Nobody is waiting")
        return page

    return signed_in_judge


async def test_a_dispute_goes_from_the_call_to_the_ruling_and_the_game_passes_its_audit(site, people, signed_in_judge):
    judge = await signed_in_judge()
    ann, bob = await people(clock=Clock(600))
    first, second = await keep_hands(ann, bob)
    await first.locator(".hand [data-mark=offered]").first.click()
    await told(second, " plays ")

    await ann.keyboard.press("j")
    await ann.locator("dialog textarea").fill("That land <b>was</b> a misclick")
    await ann.keyboard.press("Enter")
    await expect(bob.locator(".call-log")).to_contain_text("Ann has called a judge")
    await expect(judge.locator(".calls")).to_contain_text("Ann: That land <b>was</b> a misclick")
    await expect(judge).to_have_title("● 1 call · Tapedeck")

    await judge.get_by_role("link", name="Go to the table").click()
    await told(bob, "Judge Jo comes to the table, and sees every card")
    await expect(ann.locator(".clock.running")).to_have_count(1)
    await button(judge, "Take the call").click()
    await told(ann, "Judge Jo takes the call", "Judge Jo stops the clocks")
    await expect(ann.locator(".clock.running")).to_have_count(0)

    await act(judge, "Speak…", "Did you mean to keep it back?", To="Ann")
    await expect(ann.locator(".banner.judged")).to_contain_text("Did you mean to keep it back?")
    await ann.get_by_label("Tell the judge, in private").fill("Yes, for later")
    await ann.keyboard.press("Enter")
    await expect(judge.locator(".call-log")).to_contain_text("Yes, for later")
    await told(bob, "Judge Jo speaks to Ann in private", "Ann speaks to the judge in private")
    seen = await bob.content()
    assert [words for words in ("misclick", "keep it back", "for later") if words in seen] == []

    played = judge.locator(".history li", has_text=" plays ")
    await played.click(button="right")
    await judge.get_by_role("menuitem", name="Annotate…").click()
    await judge.locator("dialog textarea").fill("Played by mistake")
    await judge.keyboard.press("Enter")
    await told(bob, f"Judge Jo notes, of “{await played.first.inner_text()}”: Played by mistake")
    await played.first.click(button="right")
    await judge.get_by_role("menuitem", name="Rewind to before this…").click()
    await button(judge, "Rewind").click()
    await expect(bob.locator(".history .undone", has_text=" plays ")).to_have_count(1)
    await button(judge, "Correct…").click()
    await button(judge, "Life").click()
    await judge.get_by_label("Player", exact=True).select_option(label="Bob")
    await judge.get_by_label("Gain, or lose if negative").fill("-2")
    await judge.reload()
    await button(judge, "Do it").click()
    await expect(life(ann, 1)).to_have_text("18")
    await act(judge, "Warn…", "Take care", Player="Ann")
    await act(judge, "Add time…", Player="Bob", Time="2 minutes")
    await told(ann, "Judge Jo warns Ann: Take care", "Judge Jo gives Bob 2:00 more")
    early = await saved(judge, act(judge, "Archive…"))
    assert audit(Tape.read(await early.path()), "game").verdict is Verdict.UNVERIFIED

    await act(judge, "Rule…", "The land goes back. Play on.")
    await expect(bob.locator(".banner.judged")).to_contain_text("Judge Jo rules: The land goes back. Play on.")
    await expect(ann.locator(".clock.running")).to_have_count(1)

    await act(judge, "Result…", "Ann had to leave", Result="Bob wins the match")
    await expect(bob.locator(".result")).to_contain_text("You win")
    tape, receipts = [await saved(ann, button(ann, name).click()) for name in ("Download tape", "Receipts")]
    report = audit(Tape.read(await tape.path()), "game", read_receipts(await receipts.path()))
    assert (report.problems, report.vouched_by) == ([], [Voucher.RECEIPTS])
    assert {Kind.REWIND, Kind.CORRECTION, Kind.JUDGE, Kind.DECISION} <= {incident.kind for incident in report.incidents}
    assert await ann.locator(".error, .banner.elsewhere").count() == 0

    await act(judge, "Result…", Result="The match is a draw")
    await expect(bob.locator(".result")).to_contain_text("A draw")
    appointments.revoke(site.host.store, "Jo")
    await expect(judge.get_by_role("alert").first).to_contain_text("revoked")


async def test_a_judge_is_called_between_games_and_each_games_receipts_are_kept(site, people, signed_in_judge):
    judge = await signed_in_judge()
    ann, bob = await people(best_of=3)
    await concede(ann)
    for page in (ann, bob):
        await button(page, "Sideboard").click()
    await act(bob, "Call a judge")
    await button(bob, "Cancel the call").click()
    await act(bob, "Call a judge", "Is my deck legal?")
    await link(judge, "Go to the table").click()
    await button(judge, "Take the call").click()
    await expect(ann.locator(".call-log")).to_contain_text("Judge Jo has the call")
    for page in (ann, bob):
        await button(page, "Keep as is").click()
    await told(ann, "Judge Jo stops the clocks")
    await judge.goto(await link(judge, "Replay").get_attribute("href"))
    await expect(judge.get_by_label("See it")).to_have_value("everything")
    await concede(ann)

    kept = read_receipts(await (await saved(ann, button(ann, "Receipts").click())).path())
    (listing,) = site.host.store.directory.results().entries
    reports = [audit(stored_tape(site.host.store, game.id), "game", kept) for game in listing.games]
    assert [(report.problems, report.receipts > 1) for report in reports] == [([], True)] * 2
    assert listing.result.ending is Ending.PLAYED


async def test_another_tab_raises_no_alarm_and_another_device_is_only_mentioned(site, sit):
    seats = await site.seat_people({"Ann": "neheb", "Bob": "moraug"})
    ann, bob = [await sit(seated) for seated in seats]
    await ann.locator(".board").wait_for()
    async with ann.expect_popup() as opened:
        await ann.evaluate("open(location.href)")
    tab = await opened.value
    for page in (tab, bob):
        await page.locator(".board").wait_for()
    await keep_hands(tab, bob)
    phone = await sit(seats[0])
    await concede(phone)
    for page in (ann, tab):
        await expect(page.locator(".banner.elsewhere")).to_contain_text("1 move for your seat came from another device")
    assert [await page.locator(".error").count() for page in (ann, tab, phone)] == [0, 0, 0]


@pytest.mark.parametrize(
    "changed",
    [lambda answer: replace(answer, picks=(1 - answer.picks[0],)), lambda answer: replace(answer, stops=Stops((), ()))],
    ids=["picks", "stops"],
)
async def test_the_browser_notices_a_host_that_stores_another_answer(people, monkeypatch, changed):
    first, _ = await who_starts(*await people())
    play = Match.play

    def swapping(match, input, *facts, **more):
        return play(match, changed(input) if isinstance(input, Answer) else input, *facts, **more)

    monkeypatch.setattr(Match, "play", swapping)
    await first.locator(".prompt .option").first.click()
    await first.locator(".banner.elsewhere").wait_for()
    await concede(first)
    await expect(first.locator(".error")).to_contain_text("The host stored an answer that you did not give")


async def test_stops_that_the_browser_sends_raise_no_alarm(people):
    first, second = await keep_hands(*await people())
    stop = first.get_by_role("button", name="Stop at your upkeep")
    await stop.click()
    await expect(stop).to_have_attribute("aria-pressed", "true")
    await first.keyboard.press("e")
    await asked(second, "priority").wait_for()
    await concede(first)
    await told(first, "concedes")
    await first.wait_for_timeout(600)
    await expect(first.locator(".banner.elsewhere, .error")).to_have_count(0)


async def test_an_amended_match_reads_the_same_at_the_table_and_in_its_replay(site, people, signed_in_judge):
    judge = await signed_in_judge()
    ann, bob = await people(best_of=3)
    await keep_hands(ann, bob)
    await come_to(judge, ann)
    await button(judge, "Rewind…").click()
    await expect(judge.locator("dialog option", has_text="Turn 1")).to_have_text([re.compile(r"^Turn 1: \w+$")])
    await judge.keyboard.press("Escape")
    await button(judge, "Stop clocks").click()
    await act(judge, "Result…", Result="Ann wins the match")
    await expect(ann.locator(".result h2")).to_have_text("You win")
    await act(judge, "Result…", Result="Bob wins the match")
    await expect(ann.locator(".result h2")).to_have_text("Bob wins")
    await expect(bob.locator(".result")).to_contain_text("You win the match, by the judge's decision.")

    await link(judge, "Watch the replay").click()
    await judge.get_by_label("Lines to show").select_option("judge")
    await expect(judge.locator(".history li")).to_contain_text(["comes to", "stops the clocks", "awards the game"])
    await judge.get_by_label("Lines to show").blur()
    await judge.keyboard.press("End")
    await expect(judge.locator(".outcome h2")).to_have_text("The match: Bob wins")
    await choose(judge, "Go to the table")
    await act(judge, "Result…", Result="Both players lose the match")
    await expect(bob.locator(".result h2")).to_have_text("Every player loses")


async def test_what_is_typed_for_a_judge_or_by_one_is_kept_until_it_is_on_record(site, people, signed_in_judge):
    judge = await signed_in_judge()
    ann, bob = await people()
    await choose(ann, "Call a judge…")
    await ann.locator("dialog textarea").fill("Is this right?")
    await ann.reload()
    await expect(ann.locator("dialog textarea")).to_have_value("Is this right?")
    await button(ann, "Call").click()
    await ann.get_by_label("Tell the judge, in private").fill("Half a thought")
    await link(judge, "Go to the table").click()
    await button(judge, "Speak…").click()
    await judge.get_by_role("combobox", name="To").select_option(label="Bob")
    await judge.locator("dialog textarea").fill("\u202eFor you alone")
    await button(judge, "Say it").click()
    await expect(judge.locator("dialog").get_by_role("alert")).to_contain_text("control")
    await judge.locator("dialog textarea").fill("For you alone")

    await site.stop()
    await judge.locator(".connection").wait_for()
    await button(judge, "Say it").click()
    await expect(judge.locator("dialog").get_by_role("alert")).to_contain_text("Send it again")
    await site.start()
    for page in (judge, ann, bob):
        await page.reload()
    await expect(ann.get_by_label("Tell the judge, in private")).to_have_value("Half a thought")
    await button(judge, "Say it").click()
    await expect(bob.locator(".call-log")).to_contain_text("speaks to Bob in private: For you alone")
    await expect(judge.locator("dialog")).to_have_count(0)
    await button(judge, "Speak…").click()
    await expect(judge.locator("dialog textarea")).to_have_value("")


async def test_a_call_is_made_taken_and_decided_on_phones(site, sit, visit):
    _, token = appointments.appoint(site.host.store, "Jo")
    (seated,) = await site.seat_people({"Ann": "neheb"}, bots=1)
    ann, judge = await sit(seated, **UPRIGHT), await visit(f"{site.url}#judge", {"judge/token": token}, **SIDEWAYS)
    await choose(ann, "Call a judge…")
    await button(ann, "Call").tap()
    await link(judge, "Go to the table").tap()
    await button(judge, "Take the call").tap()
    await button(ann, "Open").tap()
    await ann.get_by_label("Tell the judge, in private").fill("I have to leave")
    await button(ann, "Tell").tap()
    await button(judge, "Tools").tap()
    await expect(judge.locator("dialog")).to_contain_text("I have to leave")
    faults = await phone_faults(ann) + await phone_faults(judge)
    await act(judge, "Result…", Result="The match is a draw")
    await expect(ann.locator("dialog")).to_have_count(0)
    await expect(ann.locator(".result h2")).to_have_text("A draw")
    faults += await phone_faults(ann) + await phone_faults(judge)
    await ann.goto("about:blank")
    await ann.set_content(html_page([audit(stored_tape(site.host.store, seated.table), "game")]))
    assert faults + await phone_faults(ann) == []


async def test_the_winner_of_a_no_show_is_told_so_and_offered_no_replay(site, visit, signed_in_judge):
    table = open_table(DeckFormat.CASUAL, Settings(), [Reservation("Ann"), Reservation("Bob")], tournament="Cup")
    await site.host.committer.commit(table)
    judge, ann = (
        await signed_in_judge(),
        await visit(f"{site.url}#table={table.id}&invitation={table.reserved[0].invitation}"),
    )
    await button(ann, "Take a seat").click()
    await act(ann, "Call a judge", "Bob has not come")
    await link(judge, "Go to the table").click()
    await act(judge, "Result…", Result="Ann wins the match")
    await expect(ann.locator(".waiting h2")).to_have_text("You win by the judge's decision, with no game played")
    await expect(ann.locator(".seat-list li").last).to_have_text("Bobdid not come")
    await link(ann, "Back to the first page").click()
    await ann.get_by_text("My games").click()
    await expect(ann.get_by_text("No game was played")).to_be_visible()
    await expect(link(ann, "Replay")).to_have_count(0)


async def test_withheld_logs_are_explained_and_leave_a_player_their_receipts(site, sit, monkeypatch):
    monkeypatch.setattr("server.services.tables.status.full_log_refusal", lambda *_: "the organiser withholds them")
    (seated,) = await site.seat_people({"Ann": "neheb"}, bots=1)
    ann = await sit(seated)
    await ann.locator(".board").wait_for()
    await concede(ann)
    await expect(ann.locator(".result")).to_contain_text("they are held back for now")
    await expect(button(ann, "Download tape")).to_have_count(0)
    assert read_receipts(await (await saved(ann, button(ann, "Receipts").click())).path())
