import pytest

from server.audit.auditor import audit
from server.model.table_facts import Ending
from server.protocol import moderation as wire
from server.protocol.lobby import Decks, ListDecks
from server.protocol.players import AcceptInvitation, AccountStatus, ReadAccount
from server.protocol.table import Join, TableStatus
from server.services.moderation import operator
from server.store.archives import stored_tape
from server.system.errors import Unusable
from server.system.rejections import ErrorCode
from tests.server.services.people import ask, dropped, gather, moderator, named, person, refusal, refused


async def act(client, request):
    return await ask(client, request, wire.ModerationStatus)


async def test_a_banned_player_is_dropped_told_why_and_kept_out_until_the_time_is_up(site, monkeypatch):
    site.stop_time(monkeypatch)
    mo, eve = await moderator(site), await named(site, "Eve")
    table = await gather(site, 2, {"Eve": eve})
    (ban,) = (await act(mo, wire.Ban("eve", 2, "Abuse"))).bans
    assert ban.target == eve.id
    assert (await dropped(eve)).message.endswith("Z: Abuse")
    await site.restart()
    again = await person(site, eve.key)
    assert await refused(again, ListDecks()) is ErrorCode.BANNED
    assert await refused(await site.visitor(), Join(table.table, eve.seated.token)) is ErrorCode.BANNED
    assert (await ask(again, ReadAccount(), AccountStatus)).player == eve.id
    site.wait(2 * 3600)
    await again.join(table.table)
    assert again.status.you == 0


async def test_a_banned_address_keeps_new_guests_out_but_no_moderator(site):
    mo, other = await moderator(site, address="192.0.2.1"), await moderator(site, "Max", address="2001:db8::1")
    assert await refused(mo, wire.Ban("192.0.2.1", 1, "Slip")) is ErrorCode.FORBIDDEN
    assert await refused(mo, wire.Ban("Max", 1, "Quarrel")) is ErrorCode.FORBIDDEN
    assert await refused(mo, wire.Ban("Nobody", 1, "Slip")) is ErrorCode.MALFORMED
    (ban,) = (await act(mo, wire.Ban("2001:db8::2", 1, "Spam"))).bans
    guest = await site.visitor("2001:db8::3")
    assert await refused(guest, ListDecks()) is ErrorCode.BANNED
    assert (await act(other, wire.LiftBan(ban.target))).bans == ()
    await ask(guest, ListDecks(), Decks)


async def test_closing_a_table_ends_its_game_with_no_result_and_the_game_still_audits(site):
    mo, (ann, _) = await moderator(site), await site.begun(best_of=3)
    await act(mo, wire.CloseTable(ann.status.table, "Abuse"))
    while not ann.status.result:
        await ann.expect(TableStatus)
    assert ann.status.result.ending is Ending.NO_RESULT
    assert any("Abuse" in line.text for line in ann.history)
    assert audit(stored_tape(site.store, ann.status.game), "game").problems == []
    assert await refused(mo, wire.CloseTable(ann.status.table, "Again")) is ErrorCode.NOT_NOW


async def test_a_waiting_table_can_be_closed_but_not_by_a_moderator_who_sits_there(site):
    mo, other = await moderator(site), await moderator(site, "Max")
    table = await gather(site, 2, {"Mo": mo})
    assert await refused(mo, wire.CloseTable(table.table, "I am losing")) is ErrorCode.FORBIDDEN
    await act(other, wire.CloseTable(table.table, "Spam"))
    assert str(await refusal(mo.expect(Exception))) == "a moderator has closed this table: Spam"
    assert mo.status.result.ending is Ending.ABANDONED


async def test_an_invitation_only_server_lets_in_only_those_with_a_working_invitation(site, monkeypatch):
    site.stop_time(monkeypatch)
    mo, there = await moderator(site), await person(site)
    await ask(there, ListDecks(), Decks)
    operator.set_access(site.store, invitation_only=True)
    assert (await dropped(there)).code is ErrorCode.NOT_INVITED
    once, late = operator.invite(site.store, 1, 7), operator.invite(site.store, 5, 1)
    withdrawn = (await ask(mo, wire.IssueInvitation(), wire.InvitationCode)).code
    await act(mo, wire.WithdrawInvitation((await act(mo, wire.ReadModeration())).invitations[-1].id))
    site.wait(24 * 3600)

    ann, eve = await person(site), await person(site)
    assert await refused(ann, ListDecks()) is ErrorCode.NOT_INVITED
    for _ in range(2):
        await ask(ann, AcceptInvitation(once), AccountStatus)
    assert {await refused(eve, AcceptInvitation(code)) for code in (once, late, withdrawn, "")} == {ErrorCode.BAD_CODE}
    await site.restart()
    await ask(await person(site, ann.key), ListDecks(), Decks)
    assert await refused(await site.visitor(), ListDecks()) is ErrorCode.NOT_INVITED


async def test_every_act_is_recorded_and_a_dismissed_moderator_can_do_no_more(site):
    mo = await moderator(site)
    await act(mo, wire.Ban("192.0.2.7", 1, "Spam"))
    await act(mo, wire.LiftBan("192.0.2.7"))
    operator.dismiss(site.store, mo.id)
    assert await refused(mo, wire.Ban("192.0.2.7", 1, "Spite")) is ErrorCode.FORBIDDEN
    who = f"Mo ({mo.id[:8]})"
    assert [(line.by, line.act.partition(" until")[0]) for line in operator.record(site.store)] == [
        ("The operator", f"made {who} a moderator"),
        (who, "banned 192.0.2.7"),
        (who, "lifted the ban of 192.0.2.7"),
        ("The operator", f"dismissed {who} as a moderator"),
    ]
    with pytest.raises(Unusable, match="nobody has claimed"):
        operator.appoint(site.store, "Nobody")
