from server.model.report import Person
from server.protocol import moderation as wire
from server.protocol.fairness import Chat, Say
from server.protocol.lobby import ListTables, TableGroup, Tables
from server.protocol.players import AccountStatus, ReadAccount, Unblock
from server.protocol.table import TakeSeat
from server.services.moderation import reporting
from server.services.people import has_blocked
from server.system.rejections import ErrorCode
from tests.server.services.people import ask, gather, moderator, named, person, refused


async def say(client, text, name="Spectator"):
    await client.send(Say(text, name))
    while (line := (await client.expect(Chat)).lines[-1]).text != text:
        pass
    return line


async def test_a_block_hides_chat_and_keeps_both_from_each_others_tables_until_it_is_undone(site):
    ann, eve, bob = await person(site), await named(site, "Eve"), await person(site)
    table = await gather(site, 4, {"Ann": ann, "Eve": eve, "Bob": bob})
    await ask(ann, wire.Block(seat=1), wire.Blocked)
    await say(eve, "Abuse")
    await say(bob, "Hello")
    assert (await ann.expect(Chat)).lines[0].text == "Hello"
    await site.restart()
    ann, eve = await person(site, ann.key), await person(site, eve.key)
    await ann.join(table.table)
    assert [line.text for line in (await ann.expect(Chat)).lines] == ["Hello"]
    assert [await has_blocked(site.store, *pair) for pair in ((ann.id, eve.id), (eve.id, ann.id))] == [True, False]

    anns, eves = await gather(site, 2, {"Ann": ann}), await gather(site, 2, {"Eve": eve}, listed=True)
    for client, at in (eve, anns), (ann, eves):
        assert await refused(client, TakeSeat(at.table, at.invitation, "Guest", site.decks[0])) is ErrorCode.FORBIDDEN
    assert (await ask(ann, ListTables(TableGroup.OPEN), Tables)).tables == ()
    (blocked,) = (await ask(ann, ReadAccount(), AccountStatus)).blocked
    assert blocked.name == "Eve"
    assert (await ask(ann, Unblock(blocked.player), AccountStatus)).blocked == ()
    assert len((await ask(ann, ListTables(TableGroup.OPEN), Tables)).tables) == 1


async def test_a_report_carries_the_chat_that_its_maker_could_read_and_the_address(site, monkeypatch):
    monkeypatch.setattr(reporting, "QUOTED", 2)
    ann, eve, mo = await person(site), await person(site, address="192.0.2.7"), await moderator(site)
    table = await gather(site, 3, {"Ann": ann, "Eve": eve})
    for client, text in (ann, "Hello"), (eve, "Abuse"), (ann, "One"), (ann, "Two"), (ann, "Three"):
        await say(client, text)
    await ask(ann, wire.MakeReport(seat=1, reason="Rude"), wire.Reported)
    assert await refused(ann, wire.MakeReport(seat=1, reason="Again")) is ErrorCode.NOT_NOW
    watcher, heckler = await person(site), await person(site)
    await watcher.join(table.table)
    await heckler.join(table.table)
    line = await say(heckler, "Boo", "Heckler")
    assert await refused(ann, wire.MakeReport(line=line.at, reason="Unheard")) is ErrorCode.NOT_NOW
    await ask(watcher, wire.MakeReport(line=line.at, reason="Loud"), wire.Reported)

    await site.restart()
    mo = await person(site, mo.key)
    reports = {each.made.reason: each for each in (await ask(mo, wire.ListReports(), wire.ReportPage)).reports}
    rude, loud = reports["Rude"].made, reports["Loud"].made
    assert (rude.by, rude.about, rude.address) == (Person("Ann", ann.id), Person("Eve", eve.id), "192.0.2.7")
    assert [quote.text for quote in rude.chat] == ["Abuse", "Two", "Three"]
    assert (loud.about, [quote.text for quote in loud.chat]) == (Person("Heckler", heckler.id), ["Boo"])

    await ask(mo, wire.CloseReport(reports["Rude"].id, "Warned"), wire.ModerationStatus)
    assert await refused(mo, wire.CloseReport(reports["Rude"].id, "Twice")) is ErrorCode.NOT_NOW
    assert (await ask(mo, wire.ListReports(), wire.ReportPage)).reports == (reports["Loud"],)
    assert (await ask(mo, wire.ListReports(closed=True), wire.ReportPage)).reports[0].outcome.endswith(": Warned")


async def test_blocks_and_reports_need_another_person_and_have_limits(site, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_OPEN_REPORTS", 1)
    monkeypatch.setattr(reporting, "MOST_BLOCKED", 0)
    ann = await person(site)
    await gather(site, 4, {"Ann": ann, "Eve": await person(site), "Nobody": await site.visitor()})
    await ask(ann, wire.MakeReport(seat=2, reason="Rude"), wire.Reported)
    for request, code in [
        (wire.Block(), ErrorCode.MALFORMED),
        (wire.Block(seat=0), ErrorCode.MALFORMED),
        (wire.Block(seat=1), ErrorCode.FORBIDDEN),
        (wire.Block(seat=2), ErrorCode.NOT_NOW),
        (wire.Block(seat=3), ErrorCode.NOT_NOW),
        (wire.MakeReport(seat=1, reason="\x1b[2J"), ErrorCode.MALFORMED),
        (wire.MakeReport(seat=1, reason="Rude"), ErrorCode.FORBIDDEN),
    ]:
        assert await refused(ann, request) is code
