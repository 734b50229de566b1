"""Half-made answers, and chat lines that may have been lost."""

from server.protocol.fairness import Chat, Say
from server.protocol.play import Draft, ShareDraft


def heard(client, kind):
    return [reply for reply in client.heard if isinstance(reply, kind)]


async def test_a_draft_reaches_only_its_seats_other_sockets_and_the_latest_counts(site):
    ann, bob = await site.duel()
    number, phone, spectator = ann.prompt.number, await site.visitor(), await site.spectator(ann)
    await ann.send(ShareDraft(number, (1,), 2))
    await ann.send(ShareDraft(number + 1, (0,), 9))
    await bob.send(ShareDraft(number))
    await site.settled(ann, bob)
    await phone.join(ann.seated.table, ann.seated.token)
    await phone.send(ShareDraft(number, (0,), 1))
    await phone.send(ShareDraft(number, (), 3))
    await site.settled(phone, ann, bob, spectator)
    assert (heard(phone, Draft), heard(ann, Draft)) == ([Draft(number, (1,), 2)], [Draft(number, (), 3)])
    assert heard(bob, Draft) == heard(spectator, Draft) == []


async def test_a_line_that_is_sent_again_is_said_once(site):
    ann, bob = await site.duel()
    for client, line in (
        (ann, Say("Hello")),
        (ann, Say("Hello", unless_said_after=0)),
        (bob, Say("Hello", unless_said_after=0)),
        (ann, Say("Hello", unless_said_after=2**60)),
    ):
        await client.send(line)
        await site.settled(client)
    await site.settled(bob)
    speakers = [line.seat for chat in heard(bob, Chat) for line in chat.lines]
    assert speakers == [ann.seated.seat, bob.seated.seat, ann.seated.seat]
