"""What a judge at a table can do, with or without a call."""

from domain.engine.takebacks import checkpoint_at
from domain.events.game import Decision
from domain.events.inputs import Correct, Notice, Rewind
from domain.events.judging import Act, Judging
from domain.events.table import Paused, TimeAdded
from domain.events.terms import Seat, team_of
from projections.history.judging import nameless_quote
from projections.view import Onlooker
from server.model.table_facts import Ending, Stage
from server.protocol import judging as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.tables.judge_acts import decide, intervene, record, remark, start_clocks
from server.services.tables.judge_presence import judge_of
from server.services.tables.live_game import LiveGame
from server.services.tables.match import Match, at_table
from server.services.tables.object_ids import entities
from server.store.archives import packed_tape
from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import on_behalf_of
from server.work.suspending import in_slices


@at_table
async def address(match: Match, client: Client, request: wire.Address) -> None:
    judge, text = judge_of(match, client), remark(request.text)
    if request.seat is None:
        await record(match, Judging(Act.SPOKE, judge, text=text), author=client.player)
    else:
        await record(match, Judging(Act.SPOKE, judge, _seated(match, request.seat)), text, client.player)


@at_table
async def warn(match: Match, client: Client, request: wire.Warn) -> None:
    judge = judge_of(match, client)
    await record(
        match, Judging(Act.WARNED, judge, _seated(match, request.seat), remark(request.text)), author=client.player
    )


@at_table
async def annotate(match: Match, client: Client, request: wire.Annotate) -> None:
    judge, text = judge_of(match, client), remark(request.text)
    if (game := match.game) is None:
        raise Rejected(ErrorCode.NOT_NOW, "the game has not begun")
    about = await _event_of(game, request.line)
    # The judge's own line may name a hidden card.
    public = await game.follow(Onlooker.SPECTATOR)
    quotes = (line.text for place, line in enumerate(public.history, 1) if public.narrator.event_of(place) == about)
    names = [player.name for player in public.view.players.values()]
    quote = nameless_quote(await in_slices(lambda: next(quotes, "")), names)
    await record(match, Judging(Act.ANNOTATED, judge, text=text, about=about, quote=quote), author=client.player)


@at_table
async def rewind(match: Match, client: Client, request: wire.RewindGame) -> None:
    judge, game = judge_of(match, client), match.live_game()
    event = await _event_of(game, request.line)
    if (to := await in_slices(lambda: checkpoint_at(game.state, event))) is None:
        raise Rejected(ErrorCode.NOT_NOW, "nobody had been asked about priority by then: choose a later line")
    await intervene(match, Rewind(to, judge), Judging(Act.REWOUND, judge))


@at_table
async def correct(match: Match, client: Client, request: wire.CorrectGame) -> None:
    judge, seat = judge_of(match, client), _seated(match, request.seat)
    objects = entities(await match.live_game().follow(Onlooker.EVERYTHING), request.objects)
    correction = await match.live_game().erasable(Correct(judge, seat, request.step, objects), client.player)
    await intervene(match, correction, Judging(Act.CORRECTED, judge), author=client.player)


@at_table
async def hold_clocks(match: Match, client: Client, request: wire.HoldClocks) -> None:
    judge = judge_of(match, client)
    if bool(match.live_game().clocks.stopped_by) == request.hold:
        raise Rejected(ErrorCode.NOT_NOW, f"the clocks are {'already' if request.hold else 'not'} stopped")
    await (match.notify(Paused(judge=judge)) if request.hold else start_clocks(match, judge))


@at_table
async def add_time(match: Match, client: Client, request: wire.AddTime) -> None:
    judge, seat = judge_of(match, client), _seated(match, request.seat)
    if (setting := match.live_game().clocks.setting) is None or setting.left[seat] is None:
        raise Rejected(ErrorCode.NOT_NOW, "that player has no clock")
    added = TimeAdded(seat, 1000 * request.seconds, judge)
    await intervene(match, Notice(added), Judging(Act.ADDED_TIME, judge, seat))


@at_table
async def award(match: Match, client: Client, request: wire.Award) -> None:
    judge = judge_of(match, client)
    size = match.table.format.definition.team_size
    winners = tuple(sorted({each for seat in request.winners for each in team_of(_seated(match, seat), size)}))
    act = Act.AWARDED_MATCH if request.match else Act.AWARDED_GAME
    if not request.match and match.table.stage is not Stage.PLAYING:
        raise Rejected(ErrorCode.NOT_NOW, "no game is being played: award the match instead")
    event = Judging(act, judge, text=remark(request.text, optional=True), winners=winners)
    await decide(match, event, Decision.AWARD, Ending.JUDGE if request.match else Ending.PLAYED, client.player)


@at_table
async def void_match(match: Match, client: Client, request: wire.VoidMatch) -> None:
    act, ending = (Act.ALL_LOST, Ending.ALL_LOST) if request.all_lose else (Act.VOIDED_MATCH, Ending.NO_RESULT)
    event = Judging(act, judge_of(match, client), text=remark(request.text, optional=True))
    await decide(match, event, Decision.NO_RESULT, ending, client.player)


@at_table
async def get_archive(match: Match, client: Client, request: wire.GetArchive) -> None:
    judge = judge_of(match, client)
    if not any(game.id == request.game and game.started for game in match.table.games):
        raise Rejected(ErrorCode.NOT_NOW, f"no game {request.game!r} has been played at this table")
    await record(match, Judging(Act.DOWNLOADED, judge))
    with on_behalf_of(client):
        packed = await packed_tape(match.host.store, match.table, request.game)
    client.send(encode(wire.Archive(request.game, packed)))


@at_table
async def read_decks(match: Match, client: Client, request: wire.ReadDecks) -> None:
    judge_of(match, client)

    def library(seat: Seat) -> tuple[str, ...]:
        if match.table.stage is not Stage.PLAYING:
            return ()
        state = match.live_game().state
        return tuple(state.objects[id].card or "" for id in reversed(state.players[seat].library))

    decks = tuple(
        wire.SeatDeck(taken.setup.name, taken.setup.commanders + taken.setup.deck, taken.sideboard, library(taken.seat))
        for taken in match.table.seats
        if taken
    )
    client.send(encode(wire.SeatDecks(decks)))


def _seated(match: Match, seat: Seat) -> Seat:
    if seat >= len(match.table.seats) or match.table.seats[seat] is None:
        raise Rejected(ErrorCode.MALFORMED, f"nobody sits in seat {seat}")
    return seat


async def _event_of(game: LiveGame, line: int) -> int:
    if (event := (await game.follow(Onlooker.EVERYTHING)).narrator.event_of(line)) is None:
        raise Rejected(ErrorCode.MALFORMED, f"the history has no line {line}")
    return event
