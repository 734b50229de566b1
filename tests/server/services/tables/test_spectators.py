import pytest

from server.protocol.fairness import MAX_CHAT, Chat, Say
from server.system.rejections import Rejected


def said(client):
    return [(line.name, line.text) for reply in client.heard if isinstance(reply, Chat) for line in reply.lines]


async def test_players_and_spectators_never_hear_each_other(site):
    players = first, second = await site.begun()
    watcher = await site.spectator(first)
    await first.send(Say("<b>good luck</b>", name="Player 1"))
    await watcher.send(Say("he has a Shock", name="Player 1"))
    await site.settled(first, watcher, *players)
    assert said(second) == [("Player 0", "<b>good luck</b>")]
    assert said(watcher) == [("Player 1", "he has a Shock")]
    await site.restart(second)
    assert [line.text for line in (await second.expect(Chat)).lines] == ["<b>good luck</b>"]


@pytest.mark.parametrize(
    ("text", "cause"), [("x" * (MAX_CHAT + 1), "length"), (" ", "blank"), ("\u202eabc", "control")]
)
async def test_a_message_must_be_a_short_plain_line(site, text, cause):
    first, _ = await site.begun()
    await first.send(Say(text))
    with pytest.raises(Rejected, match=cause):
        await first.expect(Chat)


async def test_a_table_may_bar_spectators(site):
    first, _ = await site.begun(spectators=False)
    with pytest.raises(Rejected, match="does not allow spectators"):
        await site.spectator(first)


async def test_delayed_spectators_see_each_move_only_after_the_delay_or_at_the_end(site, monkeypatch):
    site.stop_time(monkeypatch)
    players = first, _ = await site.begun(delay=60)
    early = await site.spectator(first)
    await site.play(players, 2)
    site.wait(30)
    await site.play(players, 5)
    late = await site.spectator(first)
    for seconds, turn in ((29, 0), (1, 3), (30, 6)):
        site.wait(seconds)
        await site.settled(early, late)
        assert (early.view.status.turn, late.view) == (turn, early.view)

    await site.play([*players, early, late])
    afterwards = await site.spectator(first)
    assert (early.view, early.history) == (afterwards.view, afterwards.history)
