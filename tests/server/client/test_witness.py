import asyncio
from itertools import count

import pytest
from msgspec.structs import replace

from domain.events.inputs import Answer
from server.bots.bot import BOT_STOPS
from server.client.witness import Dishonest
from server.model.table_facts import Stage
from server.protocol.table import GiveNonce, OwnDeck, PledgeNonce, SeatPlan, Sideboard, Snapshot, Update
from server.services.tables import progress
from server.services.tables.match import Match
from server.system.rejections import Rejected
from server.trust.chain import Chain
from server.trust.secret import pledge_of
from tests.server.services.judging.judged_table import JudgedTable


async def second_device(site, player):
    client = await site.visitor()
    await client.join(player.seated.table, player.seated.token)
    return client


async def test_a_host_that_records_another_answer_is_caught_at_the_next_move(site, monkeypatch):
    asked, _ = await site.duel()
    play = Match.play
    swapped = lambda input: replace(input, picks=(1,)) if isinstance(input, Answer) else input  # noqa: E731
    monkeypatch.setattr(Match, "play", lambda match, input, *facts: play(match, swapped(input), *facts))
    await asked.answer(asked.prompt.number, (0,))
    await asked.expect(Update)
    assert '"picks":[1]' in asked.witness.elsewhere[0]
    await asked.concede()
    with pytest.raises(Dishonest, match="did not give"):
        await asked.expect(Update)


@pytest.mark.parametrize(
    "stored",
    [
        b'"picks":[1],"event":{"e":"answer","prompt":1,"picks":[0]}',
        b'"picks":[0],"stops":{"own_turn":[],"other_turns":[]}',
    ],
)
async def test_no_further_field_lets_another_answer_pass_for_the_one_that_was_sent(site, monkeypatch, stored):
    asked, _ = await site.duel()
    add = Chain.add
    monkeypatch.setattr(Chain, "add", lambda chain, line: add(chain, line.replace(b'"picks":[0]', stored)))
    await asked.answer(1, (0,))
    await asked.expect(Update)
    assert len(asked.witness.elsewhere) == 1


@pytest.mark.parametrize("stored", [(0,), (1,)])
async def test_an_answer_that_was_stored_as_the_connection_broke_is_still_compared(site, monkeypatch, stored):
    asked, other = await site.duel()
    play = Match.play
    monkeypatch.setattr(Match, "play", lambda match, input, *facts: play(match, replace(input, picks=stored), *facts))
    await asked.answer(asked.prompt.number, (0,))
    await other.expect(Update)
    await site.restart(asked)
    assert ['"picks":[1]' in each for each in asked.witness.elsewhere] == ([] if stored == (0,) else [True])


async def test_a_client_notices_that_its_sideboarding_was_undone(site, monkeypatch):
    judged = JudgedTable(site, monkeypatch)
    ann, _ = await judged.begin(best_of=3)
    await ann.concede()
    await judged.do(ann, None)
    deck = next(reply for reply in ann.heard if isinstance(reply, OwnDeck))
    await judged.do(ann, Sideboard((*deck.main, deck.sideboard[0])))
    setup = progress._setup

    async def as_before(match, taken):
        return replace(await setup(match, taken), deck=match.table.games[0].committed.start.seats[taken.seat].deck)

    monkeypatch.setattr(progress, "_setup", as_before)
    await judged.next_game()
    assert ann.witness.elsewhere == ["a change of deck"]


async def test_a_receipt_for_other_answers_is_caught_on_arrival(site, monkeypatch):
    asked, _ = await site.duel()
    add = Chain.add
    monkeypatch.setattr(Chain, "add", lambda chain, line: (add(chain, line), add(chain, line))[0])
    await asked.concede()
    with pytest.raises(Dishonest, match="does not match"):
        await asked.expect(Update)


async def test_two_devices_that_answer_the_same_question_raise_no_alarm(site):
    asked, other = await site.duel()
    phone, number = await second_device(site, asked), asked.prompt.number
    await phone.answer(number, (1,))
    await phone.expect(Update)
    await asked.answer(number, (0,))
    with pytest.raises(Rejected, match="no longer open"):
        await asked.expect(Snapshot)
    await site.play([asked, other], 3)
    await phone.concede()
    while phone.view.status.winners is None:
        await phone.receive()
    assert (len(asked.witness.elsewhere), len(phone.witness.kept) > 3) == (1, True)


async def test_two_devices_that_each_draw_a_nonce_raise_no_alarm(site, monkeypatch):
    nonces = (f"{number:064x}" for number in count())
    monkeypatch.setattr("server.client.setup_witness.secrets.token_hex", lambda size: next(nonces))
    ann, bob = await site.visitor(), await site.visitor()
    table = await ann.create_table(SeatPlan(), SeatPlan())
    await ann.take_seat(table, "Ann", "neheb", BOT_STOPS)
    phone = await second_device(site, ann)
    await bob.take_seat(table, "Bob", "moraug", BOT_STOPS)
    await asyncio.gather(*(client.expect(Snapshot) for client in (ann, phone, bob)))
    for client in (ann, phone):
        await client.set_stops(BOT_STOPS)
        await site.settled(client)
    assert sum("the nonce" in entry for entry in ann.witness.elsewhere + phone.witness.elsewhere) == 1


async def test_no_nonce_is_asked_for_until_every_seat_is_bound_to_its_own(site, monkeypatch):
    site.stop_time(monkeypatch)
    ann, host = await site.visitor(), await site.visitor()
    monkeypatch.setattr(host.witness._setup, "_part_in_shuffles", lambda status, seat: None)
    table = await ann.create_table(SeatPlan(), SeatPlan())
    await ann.take_seat(table, "Ann", "neheb")
    await host.take_seat(table, "Host", "moraug")
    await site.settled(ann, host)
    assert (ann.status.stage, ann.status.commitment) == (Stage.SEATING, None)
    await host.send(PledgeNonce(pledge_of("1" * 64)))
    await site.settled(host, ann, ann)
    await host.send(GiveNonce("2" * 64))
    with pytest.raises(Rejected, match="must hold its pledge"):
        await host.expect(Snapshot)
    site.wait(60)
    await ann.expect(Snapshot)
    assert [seat.nonce is None for seat in ann.status.seats] == [False, True]
