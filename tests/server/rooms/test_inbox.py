import asyncio

from server.rooms.inbox import Inbox


async def waited(inbox, seconds, entry=None):
    loop = asyncio.get_running_loop()
    if entry:
        loop.call_soon(inbox.put, entry)
    began = loop.time()
    return await inbox.get(seconds), loop.time() - began


async def test_the_alarm_of_an_earlier_wait_does_not_end_a_later_one():
    inbox = Inbox()
    assert (await waited(inbox, 0.01, "move"))[0] == "move"
    entry, seconds = await waited(inbox, 0.05)
    assert entry is None
    assert seconds > 0.04


async def test_a_short_wait_after_a_long_one_ends_by_itself():
    inbox = Inbox()
    await waited(inbox, 3600, "move")
    assert await asyncio.wait_for(inbox.get(0), 60) is None


async def test_a_wait_without_a_limit_outlasts_an_old_alarm_and_entries_keep_their_order():
    inbox = Inbox()
    await waited(inbox, 0.001, "move")
    asyncio.get_running_loop().call_later(0.02, lambda: [inbox.put("first"), inbox.put("second")])
    assert [await inbox.get(), await inbox.get(0)] == ["first", "second"]
