"""Which inputs a game accepts. A check changes nothing."""

from collections.abc import Iterable
from enum import StrEnum
from functools import singledispatch

from domain.events.game import Decision
from domain.events.inputs import Answer, Concede, Decide, Forfeit, Input, PlaceCounters, Rewind, SetStops, Start
from domain.events.terms import MAX_PLAYERS, Seat
from domain.events.values import Card
from domain.rules.prompts import Prompt
from domain.rules.takebacks import checkpoint_at, is_checkpoint
from domain.state.state import State


class Refusal(StrEnum):
    GAME_OVER = "game_over"
    OUT_OF_TURN = "out_of_turn"
    STALE_PROMPT = "stale_prompt"
    ILLEGAL_ANSWER = "illegal_answer"
    NOT_NOW = "not_now"


class Refused(Exception):
    """The input was not accepted, and nothing has changed."""

    def __init__(self, refusal: Refusal, cause: str) -> None:
        super().__init__(cause)
        self.refusal = refusal


def admit_start(start: Start, cards: Iterable[Card]) -> None:
    seats = range(len(start.seats))
    if not 2 <= len(seats) <= MAX_PLAYERS or (start.first or 0) not in seats or (start.chooser or 0) not in seats:
        raise Refused(Refusal.NOT_NOW, f"a game has 2 to {MAX_PLAYERS} players, one of whom starts")
    names = {
        name for seat in start.seats for name in (*seat.deck, *seat.commanders, *seat.sideboard, seat.companion) if name
    }
    names |= {placed.card for placed in start.position or ()}
    if missing := names - {card.name for card in cards}:
        raise Refused(Refusal.NOT_NOW, f"no card was given for {min(missing)}")


def require_player(state: State, seat: Seat) -> None:
    if not 0 <= seat < len(state.players) or state.players[seat].lost:
        raise Refused(Refusal.NOT_NOW, "that player is not in the game")


@singledispatch
def admit(input: Input, state: State, prompt: Prompt | None) -> None:
    """Raises `Refused` unless a game that is under way can take this input now."""


@admit.register
def _from_a_player(input: SetStops | Concede | Forfeit, state: State, prompt: Prompt | None) -> None:
    require_player(state, input.seat)


@admit.register
def _answer(answer: Answer, state: State, prompt: Prompt | None) -> None:
    require_player(state, answer.seat)
    asked = state.waiting
    assert prompt is not None
    assert asked is not None
    mine = prompt.seat == answer.seat
    if 0 < answer.prompt < state.questions[answer.seat] + (not mine):
        raise Refused(Refusal.STALE_PROMPT, f"question {answer.prompt} is no longer open")
    if not mine:
        raise Refused(Refusal.OUT_OF_TURN, "the game is waiting for another player")
    if answer.prompt != asked.number:
        raise Refused(Refusal.STALE_PROMPT, f"the open question is number {asked.number}, not {answer.prompt}")
    if answer.cancel and not prompt.cancellable:
        raise Refused(Refusal.ILLEGAL_ANSWER, "this cannot be cancelled")
    if not answer.cancel and (fault := prompt.fault(answer.picks)):
        raise Refused(Refusal.ILLEGAL_ANSWER, fault)


@admit.register
def _correction(input: PlaceCounters, state: State, prompt: Prompt | None) -> None:
    require_player(state, input.seat)
    if not (is_checkpoint(state.waiting) and state.exists(input.object)):
        raise Refused(Refusal.NOT_NOW, "a correction needs a checkpoint and an object that is still there")


@admit.register
def _rewind(rewind: Rewind, state: State, prompt: Prompt | None) -> None:
    if isinstance(rewind.by, int):
        require_player(state, rewind.by)
    if checkpoint_at(state, rewind.to) != rewind.to:
        raise Refused(Refusal.NOT_NOW, "the game can go back only to a question of priority that has not been undone")


@admit.register
def _decide(input: Decide, state: State, prompt: Prompt | None) -> None:
    if input.winners and input.why is not Decision.AWARD:
        raise Refused(Refusal.NOT_NOW, "only an award names winners")
    if len({*input.winners} & {*range(len(state.players))}) < len(input.winners):
        raise Refused(Refusal.NOT_NOW, "the winners must be different seats of this game")
