import asyncio

import pytest

from server.model.identity import draw_key, player_of
from server.protocol.lobby import DeleteDeck, PlayerProfile, ReadDeck, ReadProfile, SavedDeck, SaveDeck, SetName
from server.services.lobby import players
from server.system.rejections import ErrorCode, Rejected

KEY = "OBIA-2345-67AB-CDEF-GHIJ-KLMN-OPQR-STUV"


async def profile(client, request=None):
    await client.send(request or ReadProfile())
    return await client.expect(PlayerProfile)


async def text(client, id):
    await client.send(ReadDeck(id))
    return (await client.expect(SavedDeck)).text


async def refusal(attempt):
    with pytest.raises(Rejected) as caught:
        await attempt
    return caught.value.code


def test_a_key_is_the_same_player_however_it_is_typed():
    typed = [KEY.lower(), KEY.replace("-", " "), f" {KEY.replace('-', '')}\n", KEY.replace("OBI", "081")]
    assert set(map(player_of, typed)) == {player_of(KEY)} != {None}
    assert len({player_of(KEY), player_of(draw_key()), player_of(draw_key())} - {None}) == 3
    assert [player_of(wrong) for wrong in ("", "password", KEY[:-1], KEY + "A", "É" + KEY[1:])] == [None] * 5


async def test_a_name_and_decks_follow_the_key_across_a_restart_and_the_key_is_stored_nowhere(site, player):
    ann = await player()
    assert (await profile(ann), site.records() or 0) == (PlayerProfile(None, ()), 0)
    await profile(ann, SetName("  Ann   Lee "))
    await profile(ann, SaveDeck("a", "Burn", "40 Mountain"))
    await profile(ann, SaveDeck("b", "Gone", "40 Island"))
    await profile(ann, SaveDeck("a", "<b>Burn</b>", "no deck yet\r\n", colors="R"))
    await profile(ann, DeleteDeck("b"))
    await site.restart()

    elsewhere, bob = await player(ann.key), await player()
    found = await profile(elsewhere)
    assert (found.name, [(deck.title, deck.colors) for deck in found.decks]) == ("Ann Lee", [("<b>Burn</b>", "R")])
    assert await text(elsewhere, "a") == "no deck yet\r\n"
    assert [await refusal(text(elsewhere, "b")), await refusal(text(bob, "a"))] == [ErrorCode.NO_SUCH_DECK] * 2
    stored = b"".join(file.read_bytes() for file in site.home.iterdir() if file.is_file())
    assert b"Ann Lee" in stored
    assert not any(key.encode() in stored for key in (ann.key, ann.key.replace("-", "")))


async def test_devices_that_save_at_the_same_time_lose_nothing(player):
    devices = [await player(KEY) for _ in range(3)]
    await asyncio.gather(*(profile(each, SaveDeck(f"{n}", "Deck", f"{n} Plains")) for n, each in enumerate(devices)))
    assert [await text(devices[0], f"{n}") for n in range(3)] == ["0 Plains", "1 Plains", "2 Plains"]


async def test_what_cannot_be_kept_is_refused_and_changes_nothing(site, player, monkeypatch):
    monkeypatch.setattr(players, "MOST_DECKS", 1)
    assert await refusal(player("password")) is ErrorCode.BAD_KEY
    assert await refusal(profile(await site.visitor())) is ErrorCode.NOT_IDENTIFIED
    ann = await player()
    before = await profile(ann, SaveDeck("a", "Burn", "40 Mountain"))
    assert await refusal(profile(ann, SaveDeck("b", "More", "40 Island"))) is ErrorCode.FORBIDDEN
    assert await refusal(profile(ann, SaveDeck("a", "\x1b[2J", "40 Island"))) is ErrorCode.MALFORMED
    assert await refusal(profile(ann, SetName(" "))) is ErrorCode.MALFORMED
    assert await profile(ann, DeleteDeck("never saved")) == before
    assert (await profile(ann, SaveDeck("a", "Renamed", "40 Mountain"))).decks[0].title == "Renamed"


async def test_a_change_that_names_what_it_replaces_is_refused_if_another_device_got_there_first(player):
    one, other = await player(KEY), await player(KEY)
    (opened,) = (await profile(one, SaveDeck("a", "Burn", "40 Mountain", replaces=None))).decks
    first = SaveDeck("a", "Burn", "41 Mountain", replaces=opened.revision)
    saved = await profile(one, first)
    for late in (
        SaveDeck("a", "Renamed", "40 Mountain", replaces=opened.revision),
        SaveDeck("a", "Burn", "40 Island", replaces=None),
        DeleteDeck("a", opened.revision),
    ):
        assert await refusal(profile(other, late)) is ErrorCode.DECK_CHANGED
    assert (await profile(one, first), await text(other, "a")) == (saved, "41 Mountain")
    assert (await profile(other, DeleteDeck("a", saved.decks[0].revision))).decks == ()
    assert await refusal(profile(one, first)) is ErrorCode.DECK_CHANGED


async def test_of_two_devices_that_replace_one_revision_at_once_only_one_does(player):
    devices = [await player(KEY) for _ in range(2)]
    (opened,) = (await profile(devices[0], SaveDeck("a", "Deck", "40 Plains"))).decks
    saves = (
        profile(each, SaveDeck("a", "Deck", f"{n} Plains", replaces=opened.revision)) for n, each in enumerate(devices)
    )
    refused = [isinstance(outcome, Rejected) for outcome in await asyncio.gather(*saves, return_exceptions=True)]
    assert (sum(refused), await text(devices[0], "a")) == (1, f"{refused.index(False)} Plains")
