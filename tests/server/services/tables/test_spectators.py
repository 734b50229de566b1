import pytest

from domain.events.table import Motion
from server.model.table_facts import Clock
from server.protocol.fairness import MAX_CHAT, Chat, Propose, Say, Vote
from server.protocol.table import Join, Snapshot, Update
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


async def test_delayed_spectators_see_votes_and_pauses_with_the_board_and_the_clocks_of_that_time(site, monkeypatch):
    site.stop_time(monkeypatch)
    first, second = await site.duel(delay=60, clock=Clock(600))
    early = await site.spectator(first)
    site.wait(10)
    await first.send(Propose(Motion.PAUSE, minutes=2))
    await site.settled(first, second, early)
    assert early.status.motion is None
    site.wait(20)
    await second.send(Vote(second.status.motion.number, yes=True))
    await site.settled(second, early)
    assert (second.status.pause.ends_in, early.status.pause) == (120_000, None)

    site.wait(45)
    await site.settled(early)
    late = await site.spectator(first)
    await site.settled(late)
    assert [(each.status.motion.ends_in, each.status.pause) for each in (early, late)] == [(55_000, None)] * 2
    told = [reply.clocks for reply in early.heard if isinstance(reply, Update)][-1]
    assert (told.running, told.left[first.seated.seat]) == (first.seated.seat, 590_000)

    site.wait(15)
    await site.settled(early)
    assert (early.status.motion, early.status.pause.ends_in) == (None, 120_000)
    await late.send(Join(first.seated.table))
    clocks = (await late.expect(Snapshot)).clocks
    assert (clocks.running, clocks.left[first.seated.seat]) == (None, 570_000)
