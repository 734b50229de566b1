"""Playing one round of a plan, in whichever process."""

import time
import traceback
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.paired_shuffles import PairedKey
from domain.engine.prompts import Picks
from domain.events.terms import Seat
from domain.oracle import reader
from projections.seat_result import CardResults, SeatResult, card_results, seat_result
from projections.view import TableView
from server.bots.bot import BOT_STOPS
from server.bots.outside import bot_maker
from server.bots.random_policy import LAST_TURN
from server.cards.playable_deck import PlayableDeck
from server.lab.plan import Kind, Plan
from server.model.table_facts import BotLevel, SeatTaken
from server.protocol.prompts import WirePrompt
from server.tools.simulation import begin, play_out
from server.trust.recording import Recording

GOLDFISH_TURNS = 15
"""Of the deck's own."""
MOST_GAMES = 5
"""In a match, whose drawn games do not count."""

_bot_maker = cache(bot_maker)


class PlayedGame(Struct):
    winners: tuple[Seat, ...] | None = None
    """None if it was cut off, or failed."""
    error: str = ""
    turns: int = 0
    decisions: int = 0
    events: int = 0
    cpu_seconds: float = 0
    seats: tuple[tuple[SeatResult, CardResults], ...] = ()
    """Empty if it failed."""
    tape: tuple[str, bytes] | None = None
    """With its file's name."""


class PlayedMatch(Struct, frozen=True):
    """A single game is a best of one."""

    games: list[PlayedGame]

    @property
    def failed(self) -> bool:
        return any(game.error for game in self.games)

    @property
    def wins(self) -> Counter[Seat]:
        return Counter(seat for game in self.games for seat in game.winners or ())

    def won_by(self, seat: Seat) -> bool:
        wins = self.wins
        return wins.pop(seat, 0) > max(wins.values(), default=0)


class Round(Struct, frozen=True):
    number: int
    matches: list[PlayedMatch]
    """One for each version."""

    @property
    def games(self) -> list[PlayedGame]:
        return [game for match in self.matches for game in match.games]


class _DoesNothing:
    def decide(self, prompt: WirePrompt, view: TableView) -> Picks:
        return prompt.default


def play_round(plan: Plan, number: int) -> Round:
    return Round(number, [_play_match(plan, number, lineup) for lineup in plan.lineups_in(number)])


def _play_match(plan: Plan, number: int, lineup: Sequence[PlayableDeck]) -> PlayedMatch:
    # In a new process this is start-up, which a game's CPU time leaves out.
    for face in (face for deck in lineup for card in deck.cards for face in card.faces):
        reader.abilities(face.abilities)
    match, first, recording = PlayedMatch([]), plan.first_in(number), None
    original = plan.lineups_in(number)[0][0]
    pairing = partial(PairedKey.of, first=original.deck, played=lineup[0].deck) if plan.version else None
    while True:
        nth, began, game = len(match.games) + 1, time.process_time(), PlayedGame()
        last, recording = recording, None
        seed = plan.seed + number if nth == 1 else f"{plan.seed + number}-{nth}"
        try:
            if last and nth == 2:
                lineup = [_sideboarded(plan, deck, seat, last, f"{seed} {seat}") for seat, deck in enumerate(lineup)]
            recording = begin(lineup, seed, first, pairing)
            _play_game(plan, recording, seed)
        except Exception:
            game.error = f"game {number} (seed {seed}) failed:\n{traceback.format_exc()}"
        if recording and plan.tapes:
            game.tape = f"{recording.game}.tape", recording.tape().pack()
        game.cpu_seconds = time.process_time() - began
        if recording:
            _note(game, recording)
        match.games.append(game)
        if game.error or plan.best_of == 1 or nth == MOST_GAMES or plan.best_of // 2 + 1 in match.wins.values():
            return match
        # CR 103.1: the loser chooses, and a bot chooses to play.
        first = 1 - game.winners[0] if game.winners else first


def _sideboarded(plan: Plan, deck: PlayableDeck, seat: Seat, first_game: Recording, seed: str) -> PlayableDeck:
    """Once for the whole match, since it costs more than several games of the fast bot."""
    if not deck.sideboard or plan.bots[seat] not in list(BotLevel):
        return deck
    from server.bots import sideboarding

    taken = SeatTaken(seat, deck.setup("", BOT_STOPS), None, deck.cards, deck.sideboard)
    (trials := sideboarding.Trials(taken)).run([first_game.moves], Random(seed), sideboarding.STEPS)
    setup, sideboard = sideboarding.swapped(taken, plan.format, trials.swaps())
    return replace(deck, deck=setup.deck, companion=setup.companion, sideboard=sideboard)


def _play_game(plan: Plan, recording: Recording, seed: int | str) -> None:
    if plan.kind is Kind.GOLDFISH:
        play_out(recording, [_bot_maker(plan.bots[0])(0, Random(seed)), _DoesNothing()], 2 * GOLDFISH_TURNS - 1)
    else:
        rng = Random(str(seed))
        play_out(recording, [_bot_maker(name)(seat, rng) for seat, name in enumerate(plan.bots)])


def _note(game: PlayedGame, recording: Recording) -> None:
    state = recording.engine.state
    game.winners, game.turns = state.winners, min(state.turn, LAST_TURN)
    game.decisions, game.events = len(recording.moves) - 1, len(state.log)
    if not game.error:
        game.seats = tuple((seat_result(state, each.seat), card_results(state, each.seat)) for each in state.players)
