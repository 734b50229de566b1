"""Each bad request gets its typed error, stores nothing, and leaves the game playable."""

import msgspec

from domain.events.terms import Step
from domain.events.values import Stops
from server.protocol.frames import Error
from server.protocol.play import AnswerPrompt, ChangeStops, ConcedeGame
from server.protocol.replay import Seek, Source
from server.protocol.table import CreateTable, GiveNonce, Join, SeatPlan, TakeSeat, Update
from server.system.rejections import ErrorCode

NONCE = GiveNonce("0" * 64)
MOVES = [AnswerPrompt(1, (0,)), ChangeStops(Stops()), ConcedeGame()]


async def refusal(site, client, request):
    before = site.records()
    await client.socket.send(request if isinstance(request, bytes) else msgspec.json.encode(request), text=True)
    error = await client.expect(Error)
    assert site.records() == before
    return error


async def codes(site, client, requests):
    return {(await refusal(site, client, request)).code for request in requests}


async def test_a_malformed_request_is_told_its_fault(site):
    asked, waiting = await site.duel()
    for frame, cause in [
        (b"", "truncated"),
        (b"pass", "malformed"),
        (b"[]", "Expected `object`"),
        (b"{}", "`type`"),
        (b'{"type":"cheat"}', "'cheat'"),
        (b'{"type":"answer"}', "`prompt`"),
        (b'{"type":"answer","prompt":"1"}', "$.prompt"),
        (b'{"type":"answer","prompt":1,"picks":[-1]}', "$.picks[0]"),
        (b'{"type":"answer","prompt":1,"picks":[1e99]}', "$.picks[0]"),
        (b'{"type":"answer","prompt":1,"seat":1}', "unknown field `seat`"),
        (b'{"type":"set_stops","stops":{"own_turn":["lunch"]}}', "'lunch'"),
        (b'{"type":"join","table":"\\ud800\\u0041"}', "surrogate"),
        (b'{"type":"join","table":"\xff"}', "UTF-8"),
        (b'{"x":' + b"[" * 60_000, "nested too deeply"),
        (ChangeStops(Stops(own_turn=(Step.END, Step.END))), "at most once"),
        (GiveNonce("0" * 64 + "\n"), "$.nonce"),
        (CreateTable((SeatPlan(),)), "$.seats"),
        (CreateTable((SeatPlan(),) * 7), "$.seats"),
        (CreateTable((SeatPlan(deck=site.decks[0]),) * 2), "only a bot's seat"),
    ]:
        error = await refusal(site, asked, frame)
        assert error.code is ErrorCode.MALFORMED
        assert cause in error.message
    await site.play([asked, waiting], 1)


async def test_illegal_late_and_out_of_turn_answers_change_nothing(site):
    asked, waiting = await site.duel()
    number = asked.prompt.number
    illegal = [AnswerPrompt(number, (99,)), AnswerPrompt(number, (0, 0)), AnswerPrompt(number, cancel=True)]
    assert await codes(site, asked, illegal) == {ErrorCode.ILLEGAL_ANSWER}
    assert await codes(site, asked, [AnswerPrompt(number + 1, (0,))]) == {ErrorCode.STALE_PROMPT}
    assert await codes(site, waiting, [AnswerPrompt(number, (0,))]) == {ErrorCode.OUT_OF_TURN}
    assert await codes(site, asked, [NONCE]) == {ErrorCode.NOT_NOW}
    await asked.answer(number, (0,))
    await asked.expect(Update)
    assert await codes(site, asked, [AnswerPrompt(number, (0,))]) <= {ErrorCode.STALE_PROMPT, ErrorCode.OUT_OF_TURN}
    await site.play([asked, waiting], 1)


async def test_a_finished_game_takes_no_move(site):
    players = ann, _ = await site.begun()
    await ann.concede()
    await site.play(players)
    assert await codes(site, ann, MOVES) == {ErrorCode.GAME_OVER}
    await site.restart(ann)
    assert await codes(site, ann, MOVES) == {ErrorCode.GAME_OVER}


async def test_spectators_cannot_play_and_nobody_peeks(site):
    players = ann, _ = await site.begun()
    spectator, stranger = await site.spectator(ann), await site.visitor()
    peeks = [Seek(Source(ann.seated.table, viewpoint=viewpoint), 1) for viewpoint in (1, "everything")]
    assert await codes(site, stranger, [*MOVES, NONCE]) == {ErrorCode.NOT_JOINED}
    assert await codes(site, spectator, [*MOVES, NONCE, *peeks]) == {ErrorCode.FORBIDDEN}
    assert await codes(site, ann, peeks) == {ErrorCode.FORBIDDEN}
    await ann.concede()
    await site.play(players)
    assert await codes(site, spectator, peeks) == {ErrorCode.FORBIDDEN}


async def test_a_seat_needs_the_invitation_a_name_a_deck_and_room(site):
    ann, deck = await site.visitor(), site.decks[0]
    table = await ann.create_table(SeatPlan(), SeatPlan())
    id, invitation = table.table, table.invitation
    assert await codes(site, ann, [Join("x'--"), TakeSeat("", invitation, "Ann", deck)]) == {ErrorCode.NO_SUCH_TABLE}
    assert await codes(site, ann, [TakeSeat(id, "é", "Ann", deck)]) == {ErrorCode.BAD_INVITATION}
    no_deck = [TakeSeat(id, invitation, "Ann", "none"), CreateTable((SeatPlan(), SeatPlan(True, "none")))]
    assert await codes(site, ann, no_deck) == {ErrorCode.NO_SUCH_DECK}
    names = ["", " ", "A" * 41, "\x1b[2J", "\u202eAnn"]
    assert await codes(site, ann, [TakeSeat(id, invitation, name, deck) for name in names]) == {ErrorCode.MALFORMED}

    await ann.take_seat(table, "Ann", deck)
    assert await codes(site, ann, [*MOVES, NONCE]) == {ErrorCode.NOT_NOW}
    other, _ = await site.begun()
    assert await codes(site, other, [Join(id, other.seated.token), Join(id, "")]) == {ErrorCode.BAD_TOKEN}
    full = site.store.table(other.seated.table)
    assert await codes(site, ann, [TakeSeat(full.id, full.invitation, "Ann", deck)]) == {ErrorCode.TABLE_FULL}
