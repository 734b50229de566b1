"""Whole games between bots, in this process. Everything in a game follows from its seed."""

import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path
from random import Random

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.inputs import Answer, Start
from domain.events.terms import MAX_PLAYERS, Format
from projections.viewer import Viewer
from server.bots.bot import BOT_STOPS, MAX_DECISIONS_A_TURN, Bot
from server.bots.outside import BotMaker
from server.bots.random_policy import LAST_TURN, RandomPolicy
from server.bots.smart import SmartBot
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import starters_for
from server.protocol.prompts import wire_prompt
from server.system.errors import Unusable
from server.system.home import home
from server.trust.recording import Recording


class DeckResult(Struct):
    name: str
    wins: int = 0


class Summary(Struct, kw_only=True):
    games: int = 0
    finished: int = 0
    """Ended by the rules, and not at the limit of turns or by an error."""
    errors: int = 0
    turns: int = 0
    decisions: int = 0
    events: int = 0
    cpu_seconds: float = 0
    decks: list[DeckResult]
    """By seat. Where several lineups take turns, by deck."""


def load_deck(deck: str, format: DeckFormat | None = None) -> PlayableDeck:
    """`deck` is the path of a deck file or the id of a starter deck."""
    path, rules = Path(deck), (format or DeckFormat.CASUAL).rules
    if path.is_file():
        # Imported here, so that starter decks start without the card store.
        from server.cards.catalogue import Catalogue
        from server.cards.decks import playable_deck

        report = playable_deck(path, Catalogue(home()), format)
        return PlayableDeck.listed(path.stem, report, rules)
    if starter := starters_for(rules).get(deck):
        return PlayableDeck.starter(starter)
    raise Unusable(f"{deck} is neither a file nor a starter deck of the format ({', '.join(starters_for(rules))})")


def lineups(decks: Sequence[str], format: DeckFormat | None = None) -> list[tuple[PlayableDeck, ...]]:
    """The named decks at one table, a single deck against itself, or else the starter decks: in pairs, or as a pod."""
    if len(decks) > MAX_PLAYERS:
        raise Unusable(f"a table seats at most {MAX_PLAYERS} decks, and {len(decks)} were named")
    if not decks and format is DeckFormat.COMMANDER:
        return [tuple(map(PlayableDeck.starter, starters_for(Format.COMMANDER).values())) * 2]
    if not decks:
        return list(combinations(map(load_deck, starters_for(Format.CASUAL)), 2))
    named = tuple(load_deck(deck, format) for deck in decks)
    return [named * 2 if len(named) == 1 else named]


def begin(lineup: Sequence[PlayableDeck], seed: int, first: int = 0) -> Recording:
    seats = tuple(entry.setup(f"{entry.name} {number}", BOT_STOPS) for number, entry in enumerate(lineup, 1))
    cards = {card.name: card for entry in lineup for card in entry.cards}
    return Recording(f"sim-{seed}", str(seed), Start(seats, lineup[0].format, first), cards.values())


def play_out(recording: Recording, bots: Sequence[Bot | SmartBot], last_turn: int = LAST_TURN) -> None:
    """Plays a game from its start. Views are kept only for the bots that read them."""
    engine, state = recording.engine, recording.engine.state
    viewers = {seat: Viewer(seat) for seat, bot in enumerate(bots) if not isinstance(bot, RandomPolicy | SmartBot)}
    decisions = Counter[int]()
    while (prompt := engine.prompt) and state.waiting and state.turn <= last_turn:
        for viewer in viewers.values():
            viewer.advance(state)
        bot = bots[prompt.seat]
        decisions[state.turn] += 1
        if decisions[state.turn] > MAX_DECISIONS_A_TURN:
            picks = prompt.default
        elif isinstance(bot, RandomPolicy):
            picks = bot.decide(prompt)
        elif isinstance(bot, SmartBot):
            picks = bot.answer(engine)
        else:
            picks = tuple(bot.decide(wire_prompt(prompt, state, viewers[prompt.seat]), viewers[prompt.seat].view))
        recording.apply(Answer(prompt.seat, state.waiting.number, picks))


def simulate(
    tables: Sequence[Sequence[PlayableDeck]],
    games: Iterable[int],
    seed: int,
    bots: Sequence[BotMaker],
    out: Path | None,
    report: Callable[[str], None],
) -> Summary:
    """Game i has seed + i. The lineups take turns, and each time that one comes round its next seat starts."""
    entrants = (
        list(tables[0]) if len(tables) == 1 else list({deck.name: deck for each in tables for deck in each}.values())
    )
    summary = Summary(decks=[DeckResult(deck.name) for deck in entrants])
    began = time.process_time()
    for index in games:
        lap, table = divmod(index, len(tables))
        lineup, rng = tables[table], Random(str(seed + index))
        recording = None
        summary.games += 1
        try:
            recording = begin(lineup, seed + index, first=lap % len(lineup))
            play_out(recording, [bots[seat](seat, rng) for seat in range(len(lineup))])
        except Exception:
            summary.errors += 1
            report(f"game {index} (seed {seed + index}) failed:\n{traceback.format_exc()}")
        if recording:
            state = recording.engine.state
            summary.finished += state.winners is not None
            for seat in state.winners or ():
                summary.decks[seat if len(tables) == 1 else entrants.index(lineup[seat])].wins += 1
            summary.turns += min(state.turn, LAST_TURN)
            summary.decisions += len(recording.moves) - 1
            summary.events += len(state.log)
            if out:
                (out / f"{recording.game}.tape").write_bytes(recording.tape().pack())
    summary.cpu_seconds = round(time.process_time() - began, 4)
    return summary
