import asyncio

import pytest

from server.model.account import DAY
from server.model.identity import TypedSecret
from server.protocol.fairness import Say
from server.protocol.lobby import Identified, Identify, PlayerProfile, ReadProfile, SaveDeck, SetName
from server.protocol.players import (
    AccountStatus,
    AddDevice,
    ClaimName,
    KeyIssued,
    MakeRecoveryCode,
    ReadAccount,
    RecoverAccount,
    RecoveryCode,
    SignOut,
)
from server.protocol.table import Join, TakeSeat
from server.services.lobby import accounts
from server.services.people import name_of
from server.system.rejections import ErrorCode, Rejected
from tests.server.services.people import ask, dropped, gather, named, person, refusal, refused


async def new_device(site, client, label=None):
    return await person(site, (await ask(client, AddDevice(), KeyIssued)).key, device=label)


async def new_code(client, replaces=None):
    return (await ask(client, MakeRecoveryCode(replaces), RecoveryCode)).code


async def recovered(site, code):
    return await person(site, (await ask(await site.visitor(), RecoverAccount(code), KeyIssued)).key)


async def test_each_device_has_its_own_key_to_one_player_and_no_key_is_stored(site):
    laptop = await person(site)
    await ask(laptop, SaveDeck("a", "Burn", "40 Mountain"), PlayerProfile)
    phone, code = await new_device(site, laptop, "Phone"), await new_code(laptop)
    await site.restart()
    phone = await person(site, phone.key)
    account = await ask(phone, ReadAccount(), AccountStatus)
    assert account.player == laptop.id
    assert [(each.label, each.this) for each in account.devices] == [("", False), ("Phone", True)]
    assert (await ask(phone, ReadProfile(), PlayerProfile)).decks[0].title == "Burn"
    stored = b"".join(file.read_bytes() for file in site.home.iterdir() if file.is_file())
    assert not any(form.encode() in stored for each in (phone.key, code) for form in (each, each.replace("-", "")))


async def test_a_changed_key_drops_its_thief_and_keeps_the_id_and_the_seat(site):
    ann = await person(site)
    table = await gather(site, 2, {"Ann": ann})
    token, old_key = ann.seated.token, ann.key
    by_key, by_token = await person(site, old_key), await site.visitor()
    await by_key.join(table.table)
    await by_token.join(table.table, token)

    owner = await new_device(site, ann)
    assert len((await ask(owner, SignOut(), AccountStatus)).devices) == 1
    assert (await dropped(by_key)).code is ErrorCode.SIGNED_OUT
    await owner.join(table.table, token)
    assert owner.status.you == 0
    assert (await dropped(by_token)).code is ErrorCode.BAD_TOKEN
    await site.restart()
    assert (await refusal(person(site, old_key))).code is ErrorCode.SIGNED_OUT
    assert await refused(await site.visitor(), Join(table.table, token)) is ErrorCode.BAD_TOKEN
    assert (await ask(await person(site, owner.key), ReadAccount(), AccountStatus)).player == ann.id


async def test_a_socket_that_becomes_another_player_leaves_its_seat(site):
    ann = await person(site)
    await gather(site, 2, {"Ann": ann})
    await ask(ann, Identify(), Identified)
    assert await refused(ann, Say("Still here")) is ErrorCode.NOT_JOINED


async def test_nobody_signs_out_of_their_only_way_in_or_has_devices_without_end(site, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_DEVICES", 1)
    ann = await person(site)
    assert [await refused(ann, each) for each in (SignOut(ann.id), AddDevice())] == [ErrorCode.FORBIDDEN] * 2
    code = await new_code(ann)
    assert (await ask(ann, SignOut(ann.id), AccountStatus)).devices == ()
    assert (await ask(await recovered(site, code.lower()), ReadAccount(), AccountStatus)).player == ann.id


async def test_a_code_beats_a_thief_who_has_changed_the_key_and_the_code(site):
    ann = await named(site, "Ann")
    code, thief = await new_code(ann), await new_device(site, ann)
    await ask(thief, SignOut(), AccountStatus)
    thief = await recovered(site, await new_code(thief))
    thiefs_code = await new_code(thief)

    ann = await recovered(site, code)
    assert (await ask(ann, ReadProfile(), PlayerProfile)).name == "Ann"
    assert await refused(thief, AddDevice()) in (ErrorCode.SIGNED_OUT, ErrorCode.NOT_IDENTIFIED)
    for wrong in thiefs_code, ann.key, "", TypedSecret.RECOVERY_CODE.draw()[0]:
        assert (await refusal(recovered(site, wrong))).code is ErrorCode.BAD_CODE


async def test_a_replaced_code_ends_at_once_if_it_is_shown_and_otherwise_in_a_week(site, monkeypatch):
    site.stop_time(monkeypatch)
    ann = await person(site)
    shown = await new_code(ann)
    lost = await new_code(ann, shown)
    assert await refused(ann, MakeRecoveryCode(shown)) is ErrorCode.BAD_CODE
    latest = await new_code(ann)
    site.wait(7 * DAY / 1000)
    assert [await refused(ann, RecoverAccount(each)) for each in (shown, lost)] == [ErrorCode.BAD_CODE] * 2
    assert (await ask(await recovered(site, latest), ReadAccount(), AccountStatus)).player == ann.id


async def test_a_claimed_name_is_refused_to_others_wherever_a_name_is_given(site):
    ann, eve, fake = await named(site, "Ann"), await person(site), "\u0410nn"
    table = await gather(site, 3, {"Ann": ann})
    await eve.join(table.table)
    sitting = TakeSeat(table.table, table.invitation, fake, site.decks[0])
    for request in ClaimName(fake), SetName(fake), Say("Hello", fake), sitting:
        assert await refused(eve, request) is ErrorCode.NAME_TAKEN
    assert ann.status.seats[0].claimed
    assert await refused(ann, SetName("Anne")) is ErrorCode.FORBIDDEN
    assert await name_of(site.store, ann.id) == "Ann"


async def test_a_claim_that_moves_or_is_given_up_frees_the_name(site):
    ann = await named(site, "Ann")
    await ask(ann, ClaimName("ANN"), PlayerProfile)
    await ask(ann, ClaimName("Anne"), PlayerProfile)
    await named(site, "ann")
    assert await ask(ann, ClaimName(None), PlayerProfile) == PlayerProfile("Anne", ())
    await named(site, "Anne")
    for name in "Wanderer", "M0derator", "Burn bot", "Bot 2":
        assert await refused(ann, ClaimName(name)) is ErrorCode.NAME_TAKEN
    assert await refused(ann, ClaimName("\u3164\u200b")) is ErrorCode.MALFORMED


async def test_of_those_who_claim_alike_names_at_once_only_one_does(site):
    names = "Bill", "BiII", "b i l l"
    claims = [ask(await person(site), ClaimName(name), PlayerProfile) for name in names]
    outcomes = await asyncio.gather(*claims, return_exceptions=True)
    assert [each.code for each in outcomes if isinstance(each, Rejected)] == [ErrorCode.NAME_TAKEN] * 2


@pytest.mark.parametrize(("second", "shown"), [("Ann", "Ann (2)"), ("ANN", "ANN (2)"), ("Anne", "Anne")])
async def test_two_guests_at_a_table_never_look_alike(site, second, shown):
    ann, other = await person(site), await person(site)
    await other.take_seat(await gather(site, 3, {"Ann": ann}), second, site.decks[0])
    assert [(seat.name, seat.claimed) for seat in other.status.seats[:2]] == [("Ann", False), (shown, False)]
