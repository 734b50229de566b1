"""A seat's moves, and its questions about them."""

from collections.abc import Callable
from typing import TypeVar

from domain.engine.cautions import caution
from domain.engine.engine import Engine
from domain.engine.preview import preview
from domain.engine.prompts import Choose, ChooseAction, Prompt
from domain.events.inputs import Answer, ByHand, Concede, Repeat, SetStops
from domain.events.terms import Purpose, Seat, is_player
from server.protocol import play
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.tables.illegal_reasons import illegal_reasons
from server.services.tables.match import Match, at_table
from server.services.tables.object_ids import entities
from server.system.rejections import ErrorCode, Rejected
from server.work.suspending import Budget, OverBudget, in_slices

QUESTION_BUDGET = Budget(cpu_seconds=2, memory_mib=80)

T = TypeVar("T")


@at_table
async def answer(match: Match, client: Client, request: play.AnswerPrompt) -> None:
    seat = match.seat_of(client)
    prompt = _open_prompt(match, seat, request.prompt)
    if isinstance(prompt, Choose) and (name := prompt.written(request.picks)) and not prompt.fault(request.picks):
        await _check_name(match, name)
    stops = request.stops and play.checked(request.stops)
    if request.careful and prompt and not (request.cancel or prompt.fault(request.picks)):
        game = _engine(match).game
        if words := await _work_out(match, lambda: caution(game, prompt, request.picks, stops)):
            raise Rejected(ErrorCode.CAUTION, words)
    await match.play(Answer(seat, request.prompt, request.picks, request.cancel, stops))


@at_table
async def share_draft(match: Match, client: Client, request: play.ShareDraft) -> None:
    """One that comes too late is no fault of its sender's, and is dropped in silence."""
    seat = match.seat_of(client)
    if not _open_prompt(match, seat, request.prompt):
        return
    drafts, key = match.members.drafts, (match.entry.id, seat)
    if (held := drafts.get(key)) and held.prompt == request.prompt and held.revision > request.revision:
        client.send(encode(held))
    elif request.revision:
        drafts[key] = play.Draft(request.prompt, request.picks, request.revision)
        for other in match.members.audiences[seat] - {client}:
            other.send(encode(drafts[key]))


async def _check_name(match: Match, name: str) -> None:
    """CR 201.4. The game's own cards are not consulted: to accept one that the catalogue lacks would give it away."""
    if (spelling := await match.host.decks.spelling(name)) != name:
        hint = f": did you mean {spelling}?" if spelling else ""
        raise Rejected(ErrorCode.ILLEGAL_ANSWER, f"no card has exactly that name{hint}")


@at_table
async def change_stops(match: Match, client: Client, request: play.ChangeStops) -> None:
    await match.play(SetStops(match.seat_of(client), play.checked(request.stops)))


@at_table
async def concede(match: Match, client: Client, request: play.ConcedeGame) -> None:
    await match.play(Concede(match.seat_of(client)))


@at_table
async def take_step(match: Match, client: Client, request: play.TakeStep) -> None:
    seat, game = match.seat_of(client), match.live_game()
    # Whether a deck holds an assisted card is hidden, but whether the table allows them is not.
    if not match.table.assisted:
        raise Rejected(ErrorCode.FORBIDDEN, "no card at this table is played by hand")
    step, taken = ByHand(seat, request.step, entities(game.viewers[seat], request.objects)), match.table.seats[seat]
    await match.play(await game.erasable(step, taken.player if taken else None))


@at_table
async def recent(match: Match, client: Client, request: play.AskRecent) -> None:
    seat = match.seat_of(client)
    recent_answers = _engine(match).recent_answers
    actions = await in_slices(lambda: recent_answers.actions(seat))
    client.send(encode(match.live_game().words.shown(play.Recent(tuple(actions)))))


@at_table
async def repeat(match: Match, client: Client, request: play.RepeatLoop) -> None:
    seat = match.seat_of(client)
    recent_answers = _engine(match).recent_answers
    if (loop := await in_slices(lambda: recent_answers.loop(seat, request.actions))) is None:
        raise Rejected(ErrorCode.NOT_NOW, "go through the loop once in this step, and then repeat it")
    await match.play(Repeat(seat, request.prompt, request.times, loop))


@at_table
async def preview_action(match: Match, client: Client, request: play.AskPreview) -> None:
    seat, reply = match.seat_of(client), play.Preview(request.prompt, request.action)
    prompt = _open_prompt(match, seat, request.prompt)
    if isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY and request.action < len(prompt.actions):
        game = _engine(match).game
        found = await _work_out(match, lambda: preview(game, prompt.player, request.action))
        taps = match.live_game().viewers[seat].sight.known_ids(found.taps)
        reply = play.Preview(request.prompt, request.action, found.cost, taps, found.asks)
    client.send(encode(match.live_game().words.shown(reply)))


@at_table
async def why_not(match: Match, client: Client, request: play.AskWhyNot) -> None:
    seat, game = match.seat_of(client), _engine(match).game
    viewer = match.live_game().viewers[seat]
    (id,) = entities(viewer, [request.object])
    if is_player(id) or game.state.players[seat].lost or not game.state.turn:
        raise Rejected(ErrorCode.NOT_NOW, "ask about a card, once the first turn has begun and while you are playing")
    if (open_ := _engine(match).prompt) and open_.seat == seat:
        seat = open_.player
    reasons = await _work_out(match, lambda: illegal_reasons(game, seat, viewer.sight, id))
    client.send(encode(match.live_game().words.shown(play.WhyNot(request.object, reasons))))


async def _work_out(match: Match, question: Callable[[], T]) -> T:
    try:
        return await in_slices(question, QUESTION_BUDGET)
    except OverBudget as excess:
        # The rules were stopped wherever they had got to, so the game is read from the store again.
        await match.sleep()
        await match.wake()
        raise Rejected(ErrorCode.NOT_NOW, f"to answer that would take {excess}") from None


def _open_prompt(match: Match, seat: Seat, number: int) -> Prompt | None:
    game = match.game
    is_open = game and game.asked == seat and game.prompt and game.prompt.number == number
    return game.engine.prompt if game and game.engine and is_open else None


def _engine(match: Match) -> Engine:
    engine = match.live_game().engine
    if engine is None or engine.diverged:
        raise Rejected(ErrorCode.NOT_NOW, "the game must first be recovered")
    return engine
