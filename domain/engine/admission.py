"""Which inputs a game accepts. A check changes nothing."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import singledispatch

from msgspec.structs import replace

from domain.engine.by_hand import Unfit, manual_step
from domain.engine.game import Game
from domain.engine.limits import LONGEST_LOOP, MOST_REPEATS
from domain.engine.prompts import Prompt
from domain.engine.takebacks import checkpoint_at, is_checkpoint
from domain.events import inputs
from domain.events.base import Event
from domain.events.game import Decision, GameCreated
from domain.events.terms import MAX_PLAYERS, Purpose, Seat, team_of
from domain.events.values import Card
from domain.oracle.assisted import wholly_by_hand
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


def admit_start(start: inputs.Start, cards: Iterable[Card], past: Sequence[Event]) -> None:
    seats = range(len(start.seats))
    if not 2 <= len(seats) <= MAX_PLAYERS or (start.first or 0) not in seats or (start.chooser or 0) not in seats:
        raise Refused(Refusal.NOT_NOW, f"a game has 2 to {MAX_PLAYERS} players, one of whom starts")
    if (fork := start.fork) or past:
        if not (fork and past and fork.at == len(past) and is_checkpoint(past[-1])):
            raise Refused(Refusal.NOT_NOW, "the past that was given is not the one that the fork names")
        if not isinstance(past[0], GameCreated) or len(past[0].players) != len(seats):
            raise Refused(Refusal.NOT_NOW, "a fork has as many seats as the game that it comes from")
        return
    _admit_teams(start)
    names = {
        name for seat in start.seats for name in (*seat.deck, *seat.commanders, *seat.sideboard, seat.companion) if name
    }
    names |= {placed.card for placed in start.position or () if placed.card}
    if missing := names - {card.name for card in cards}:
        raise Refused(Refusal.NOT_NOW, f"no card was given for {min(missing)}")


def _admit_teams(start: inputs.Start) -> None:
    """CR 810.1, 810.4."""
    size, seats = start.rules.team_size if start.rules else 1, start.seats
    if size != 1 and len(seats) != 2 * size:
        raise Refused(Refusal.NOT_NOW, f"two teams of {size} take {2 * size} seats, not {len(seats)}")
    if any(setup.life != seats[team_of(seat, size)[0]].life for seat, setup in enumerate(seats)):
        raise Refused(Refusal.NOT_NOW, "teammates share one life total")


def require_player(state: State, seat: Seat) -> None:
    if not 0 <= seat < len(state.players) or state.players[seat].lost:
        raise Refused(Refusal.NOT_NOW, "that player is not in the game")


@singledispatch
def admit(input: inputs.Input, game: Game, prompt: Prompt | None) -> None:
    """Raises `Refused` unless a game that is under way can take this input now."""


@admit.register
def _from_a_player(input: inputs.SetStops | inputs.Concede | inputs.Forfeit, game: Game, prompt: Prompt | None) -> None:
    require_player(game.state, input.seat)


def _open_question(input: inputs.Answer | inputs.Repeat, state: State, prompt: Prompt | None) -> Prompt:
    require_player(state, input.seat)
    asked = state.waiting
    assert prompt is not None
    assert asked is not None
    mine = prompt.seat == input.seat
    if 0 < input.prompt < state.questions[input.seat] + (not mine):
        raise Refused(Refusal.STALE_PROMPT, f"question {input.prompt} is no longer open")
    if not mine:
        raise Refused(Refusal.OUT_OF_TURN, "the game is waiting for another player")
    if input.prompt != asked.number:
        raise Refused(Refusal.STALE_PROMPT, f"the open question is number {asked.number}, not {input.prompt}")
    return prompt


@admit.register
def _answer(answer: inputs.Answer, game: Game, prompt: Prompt | None) -> None:
    prompt = _open_question(answer, game.state, prompt)
    if answer.cancel and not prompt.cancellable:
        raise Refused(Refusal.ILLEGAL_ANSWER, "this cannot be cancelled")
    if not answer.cancel and (fault := prompt.fault(answer.picks)):
        raise Refused(Refusal.ILLEGAL_ANSWER, fault)


@admit.register
def _repeat(repeat: inputs.Repeat, game: Game, prompt: Prompt | None) -> None:
    prompt = _open_question(repeat, game.state, prompt)
    if prompt.purpose is not Purpose.PRIORITY or prompt.acting_for is not None:
        raise Refused(Refusal.NOT_NOW, "a loop is repeated when you have priority")
    if not 0 < repeat.times <= MOST_REPEATS:
        raise Refused(Refusal.ILLEGAL_ANSWER, f"a loop is repeated 1 to {MOST_REPEATS:,} times at once")
    choices = repeat.script.choices
    if not 0 < len(choices) <= LONGEST_LOOP:
        raise Refused(Refusal.ILLEGAL_ANSWER, f"a loop has 1 to {LONGEST_LOOP} decisions")
    if any(choice.purpose is Purpose.PRIORITY and not choice.picks for choice in choices):
        raise Refused(Refusal.ILLEGAL_ANSWER, "passing is not one of a loop's decisions")


@admit.register
def _manual_step(input: inputs.ByHand | inputs.Correct, game: Game, prompt: Prompt | None) -> None:
    require_player(game.state, input.seat)
    assert prompt is not None
    if isinstance(input, inputs.ByHand) and prompt.seat != input.seat:
        raise Refused(Refusal.OUT_OF_TURN, "the game is waiting for another player")
    if prompt.purpose not in (Purpose.PRIORITY, Purpose.BY_HAND):
        raise Refused(Refusal.NOT_NOW, "the open question must be answered first")
    try:
        manual_step(game, replace(input, seat=prompt.player) if isinstance(input, inputs.ByHand) else input)
    except Unfit as unfit:
        raise Refused(Refusal.ILLEGAL_ANSWER, str(unfit)) from None


@admit.register
def _assist(assist: inputs.Assist, game: Game, prompt: Prompt | None) -> None:
    state = game.state
    if checkpoint_at(state, len(state.log)) is None:
        raise Refused(Refusal.NOT_NOW, "nobody has had priority yet, so there is nothing to go on from")
    card = state.cards.get(assist.card)
    if card is None or wholly_by_hand(card) == card:
        raise Refused(Refusal.NOT_NOW, "the engine does nothing for that card that could be done by hand")


@admit.register
def _rewind(rewind: inputs.Rewind, game: Game, prompt: Prompt | None) -> None:
    if isinstance(rewind.by, int):
        require_player(game.state, rewind.by)
    if checkpoint_at(game.state, rewind.to) != rewind.to:
        raise Refused(Refusal.NOT_NOW, "the game can go back only to a question of priority that has not been undone")


@admit.register
def _decide(input: inputs.Decide, game: Game, prompt: Prompt | None) -> None:
    if input.winners and input.why is not Decision.AWARD:
        raise Refused(Refusal.NOT_NOW, "only an award names winners")
    if len({*input.winners} & {*range(len(game.state.players))}) < len(input.winners):
        raise Refused(Refusal.NOT_NOW, "the winners must be different seats of this game")
    if any(mate not in input.winners for seat in input.winners for mate in game.state.team(seat)):
        raise Refused(Refusal.NOT_NOW, "players win only as a team")
