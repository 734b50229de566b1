"""Whole games between bots, in this process. Everything in a game follows from its seed."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

from domain.cards.formats import DeckFormat
from domain.events.inputs import Answer, Start
from domain.events.terms import MAX_PLAYERS, Format
from projections.viewer import Viewer
from server.bots.bot import BOT_STOPS, MAX_DECISIONS_A_TURN, Bot
from server.bots.random_policy import LAST_TURN, RandomPolicy
from server.bots.smart import SmartBot
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import starters_for
from server.protocol.prompts import wire_prompt
from server.system.errors import Unusable
from server.system.home import home
from server.trust.recording import Recording


def load_deck(deck: str, format: DeckFormat | None = None, *, sideboarding: bool = False) -> PlayableDeck:
    """`deck` is the path of a deck file or the id of a starter deck."""
    path, rules = Path(deck), (format or DeckFormat.CASUAL).rules
    if path.is_file():
        # Imported here, so that starter decks start without the card store.
        from server.cards.catalogue import Catalogue
        from server.cards.decks import Terms, playable_deck

        report = playable_deck(path, Catalogue(home()), format, Terms(sideboarding))
        return PlayableDeck.listed(path.stem, report, rules)
    if starter := starters_for(rules).get(deck):
        return PlayableDeck.starter(starter, sideboarding=sideboarding)
    if path.is_dir():
        raise Unusable(f"{deck} is a folder: `tapedeck lab DECK FOLDER` tests a deck against those in it")
    raise Unusable(f"{deck} is neither a file nor a starter deck of the format ({', '.join(starters_for(rules))})")


def lineups(
    decks: Sequence[str], format: DeckFormat | None = None, *, sideboarding: bool = False
) -> list[tuple[PlayableDeck, ...]]:
    """The named decks at one table, a single deck against itself, or else the starter decks: in pairs, or as a pod."""
    if len(decks) > MAX_PLAYERS:
        raise Unusable(f"a table seats at most {MAX_PLAYERS} decks, and {len(decks)} were named")
    if not decks and format is DeckFormat.COMMANDER:
        return [tuple(map(PlayableDeck.starter, starters_for(Format.COMMANDER).values())) * 2]
    load = partial(load_deck, sideboarding=sideboarding)
    if not decks:
        return list(combinations(map(load, starters_for(Format.CASUAL)), 2))
    named = tuple(load(deck, format) for deck in decks)
    return [named * 2 if len(named) == 1 else named]


def begin(
    lineup: Sequence[PlayableDeck], seed: int | str, first: int = 0, key: Callable[[bytes], bytes] | None = None
) -> Recording:
    seats = tuple(entry.setup(f"{entry.name} {number}", BOT_STOPS) for number, entry in enumerate(lineup, 1))
    cards = {card.name: card for entry in lineup for card in entry.cards}
    return Recording(f"sim-{seed}", str(seed), Start(seats, lineup[0].format, first), cards.values(), key=key)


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
