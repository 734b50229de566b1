"""Every request, from every role that may not send it: each is refused, and nothing is stored."""

from typing import get_args

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.events.by_hand import Life
from domain.events.table import Motion
from domain.events.values import Stops
from projections.view import Onlooker
from server.model.finding import MatchKind
from server.protocol import (
    fairness,
    finding,
    judging,
    lobby,
    moderation,
    play,
    players,
    record,
    replay,
    review,
    table,
)
from server.protocol.frames import RoomRequest
from server.protocol.messages import AnyPeerRequest, AnyRequest
from server.services.drafts.live_draft import in_draft
from server.services.finding.live_lobby import in_lobby_room
from server.services.host import in_lobby
from server.services.tables.match import at_table
from server.services.tournaments.live_tournament import at_tournament
from server.system.rejections import ErrorCode, Rejected
from server.trust.statements import Signed
from tests.server.services.judging.judged_table import JudgedTable
from tests.server.services.tournaments.playing import ANYBODY, ENTRANTS, ORGANISERS

IDENTIFIED = [
    lobby.ReadProfile(),
    players.ReadAccount(),
    players.AddDevice(),
    players.DownloadData(),
    players.ErasePlayer("id"),
    players.SignOut(),
    players.MakeRecoveryCode(),
    players.ClaimName("Eve"),
    players.Unblock("id"),
    players.AcceptInvitation("code"),
    lobby.SetName("Eve"),
    lobby.SaveDeck("id", "Deck", "40 Plains"),
    lobby.ReadDeck("id"),
    lobby.DeleteDeck("id"),
    lobby.ListTables(lobby.TableGroup.UNFINISHED),
    record.ReadRecord(),
    finding.JoinLobby(),
    finding.ReadChallenges(),
    finding.ReadRatings(),
    record.ExportRecord(record.RecordRows.GAMES),
]
IN_THE_LOBBY = [
    finding.EnterQueue(MatchKind(DeckFormat.CASUAL)),
    finding.MakeChallenge("Ann", MatchKind(DeckFormat.CASUAL)),
    finding.WithdrawOffer(),
    finding.AnswerChallenge("id", 0, accept=True),
    finding.SayInLobby("Hello"),
    finding.BlockInLobby("id"),
    finding.ReportInLobby("id", "Rude"),
]
TALK = [fairness.Say("Hello")]
ABOUT_SOMEBODY = [moderation.Block(seat=0), moderation.MakeReport(seat=0, reason="Rude")]
PLAYERS = [
    moderation.RemovePlayer(0),
    table.LeaveSeat(),
    table.AllowAssisted(Signed("{}", "0" * 64, "0" * 128)),
    table.PledgeNonce("0" * 64),
    table.GiveNonce("0" * 64),
    table.Sideboard(),
    table.ConcedeMatch(),
    table.AskRematch(),
    play.AnswerPrompt(1),
    play.ChangeStops(Stops()),
    play.ShareDraft(1),
    play.ConcedeGame(),
    play.TakeStep(Life(1), (0,)),
    play.AskRecent(),
    play.RepeatLoop(1, 1, 1),
    play.AskPreview(1, 0),
    play.AskWhyNot(10),
    fairness.Propose(Motion.DRAW),
    fairness.Vote(1, yes=True),
    judging.CallJudge(),
    judging.CancelCall(),
    judging.TellJudge("Hello"),
]
JUDGES = [
    judging.TakeCall(),
    judging.HoldClocks(True),
    judging.Address("Hello"),
    judging.Annotate(1, "Note"),
    judging.Warn(0, "Careful"),
    judging.RewindGame(1),
    judging.CorrectGame(0, Life(1), (0,)),
    judging.AddTime(0, 60),
    judging.Award((0,)),
    judging.VoidMatch(),
    judging.Rule("So be it"),
    judging.GetArchive("game"),
    judging.ReadDecks(),
]
NOWHERE = replay.Source()
ABOUT_A_GAME = [
    replay.OpenReplay(NOWHERE),
    replay.Seek(NOWHERE, 1),
    replay.AskWhy(NOWHERE, 1),
    replay.AskEffects(NOWHERE, 10),
    replay.ExportPosition(NOWHERE, 1),
    replay.ExportView(NOWHERE),
    replay.PlayOn(NOWHERE, 1, 0),
    review.AskReview(NOWHERE),
    review.AskLines(NOWHERE, 1),
    review.AskComparison(NOWHERE, 1, (0, 1)),
]


def for_moderators(id):
    return [
        moderation.ReadModeration(),
        moderation.ListReports(),
        moderation.CloseReport("id", "Done"),
        moderation.Ban("192.0.2.1", 1, "Spam"),
        moderation.LiftBan("192.0.2.1"),
        moderation.CloseTable(id, "Spam"),
        moderation.IssueInvitation(),
        moderation.WithdrawInvitation("id"),
    ]


def with_a_secret(id, guess):
    return [
        table.ReadInvitation(id, guess),
        table.AskAssisted(id, guess),
        table.TakeSeat(id, guess, "Eve", "neheb"),
        table.Join(id, guess),
        judging.ListCalls(guess),
        judging.JoinAsJudge(id, guess),
    ]


@pytest.fixture
async def judged(site, monkeypatch):
    judged = JudgedTable(site, monkeypatch)
    for kind in get_args(AnyRequest):
        monkeypatch.setattr(kind, "cost", 0)
    await site.play(await judged.begin(assisted=True), 1)
    return judged


async def codes(judged, client, requests):
    found, records = set(), judged.site.records()
    for request in requests:
        await client.send(request)
        with pytest.raises(Rejected) as refusal:
            await client.expect(replay.FileReceived)  # Nothing here brings one, so only an error ends the wait.
        found.add(refusal.value.code)
    assert judged.site.records() == records
    return found


def test_every_request_has_a_handler():
    assert {
        *in_lobby.by_request,
        *in_lobby_room.by_request,
        *at_table.by_request,
        *in_draft.by_request,
        *at_tournament.by_request,
    } == set(get_args(AnyPeerRequest))


def test_every_request_for_a_room_or_with_a_secret_has_a_role():
    listed = [*TALK, *PLAYERS, *JUDGES, *ABOUT_A_GAME, *with_a_secret("", "")]
    listed += [*ABOUT_SOMEBODY, moderation.CloseTable("", "")]
    listed += [*IN_THE_LOBBY, finding.JoinLobby()]
    listed += [*ANYBODY, *ENTRANTS, *ORGANISERS]
    # Those for a draft are refused to a stranger in the tests of drafts.
    assert {*map(type, listed), *in_draft.by_request} == {
        kind
        for kind in get_args(AnyRequest)
        if issubclass(kind, RoomRequest) or {"source", "token", "invitation"} & set(kind.__struct_fields__)
    }


async def test_a_stranger_can_do_nothing_at_a_table_or_with_a_profile(judged):
    stranger = await judged.site.visitor()
    assert await codes(judged, stranger, TALK + ABOUT_SOMEBODY + PLAYERS + JUDGES) == {ErrorCode.NOT_JOINED}
    for client in stranger, judged.players[0]:
        assert await codes(judged, client, IN_THE_LOBBY) == {ErrorCode.NOT_JOINED}
    assert await codes(judged, stranger, IDENTIFIED) == {ErrorCode.NOT_IDENTIFIED}


async def test_a_spectator_neither_plays_nor_judges(judged):
    assert await codes(judged, await judged.site.spectator(judged.players[0]), PLAYERS + JUDGES) == {
        ErrorCode.FORBIDDEN
    }


async def test_a_player_does_not_judge_and_a_judge_does_not_play(judged):
    judge = await judged.judge()
    assert await codes(judged, judged.players[0], JUDGES) == {ErrorCode.FORBIDDEN}
    assert await codes(judged, judge, TALK + PLAYERS) == {ErrorCode.FORBIDDEN}


async def test_neither_a_player_nor_a_judge_moderates(judged):
    for client in judged.players[0], await judged.judge():
        assert await codes(judged, client, for_moderators(judged.table)) == {ErrorCode.FORBIDDEN}


async def test_no_secret_stands_in_for_another(judged):
    elsewhere, _ = await judged.site.begun()
    stranger = await judged.identified()
    for guess in ("guess", judged.table, elsewhere.seated.token, stranger.key):
        refusals = await codes(judged, stranger, with_a_secret(judged.table, guess))
        assert refusals == {ErrorCode.BAD_INVITATION, ErrorCode.BAD_TOKEN}


@pytest.mark.parametrize("viewpoint", [1, Onlooker.EVERYTHING])
async def test_nobody_looks_back_through_anothers_eyes_during_the_match(judged, viewpoint):
    ann, unseen_judge = judged.players[0], judged.appoint()
    for rights in ({}, {"token": ann.seated.token}, {"judge": ann.seated.token}, {"judge": unseen_judge}):
        source = replay.Source(judged.table, viewpoint=viewpoint, **rights)
        requests = [replace(request, source=source) for request in ABOUT_A_GAME]
        assert await codes(judged, await judged.site.visitor(), requests) == {ErrorCode.FORBIDDEN}
