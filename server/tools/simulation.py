"""Whole games between bots, in this process. Everything in a game follows from its seed."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, cycle, islice
from pathlib import Path

from domain.cards.deck_rules import deck_problems
from domain.cards.formats import Deck, DeckCard, DeckFormat
from domain.cards.starter import StarterDeck, starter_cards
from domain.events.inputs import Answer, Start
from domain.events.terms import MAX_PLAYERS
from projections.viewer import Viewer
from server.bots.bot import BOT_STOPS, MAX_DECISIONS_A_TURN, Bot
from server.bots.random_policy import LAST_TURN, RandomPolicy
from server.bots.smart import SmartBot
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import playable_starter, starters_for
from server.protocol.prompts import wire_prompt
from server.system.errors import Unusable
from server.system.home import home
from server.trust.recording import Recording


def load_deck(deck: str, format: DeckFormat | None = None, *, sideboarding: bool = False) -> PlayableDeck:
    """`deck` is the path of a deck file or the id of a starter deck."""
    path, played = Path(deck), format or DeckFormat.CASUAL
    if path.is_file():
        # Imported here, so that starter decks start without the card store.
        from server.cards.catalogue import Catalogue
        from server.cards.decks import Terms, playable_deck

        report = playable_deck(path, Catalogue(home()), format, Terms(sideboarding))
        return PlayableDeck.listed(path.stem, report, played)
    if starter := starters_for(played.rules).get(deck):
        return _starter(starter, played, sideboarding)
    if path.is_dir():
        raise Unusable(f"{deck} is a folder: `tapedeck lab DECK FOLDER` tests a deck against those in it")
    raise Unusable(
        f"{deck} is neither a file nor a starter deck of the format ({', '.join(starters_for(played.rules))})"
    )


def _starter(deck: StarterDeck, format: DeckFormat, sideboarding: bool) -> PlayableDeck:
    """Its cards may be from outside the format, but commanders that do not suit it would make another game."""
    if format.has_commanders:
        cards = {name: DeckCard(facts, None) for name, facts in starter_cards().items()}
        for problem in deck_problems(Deck(deck.cards, commanders=deck.commanders), cards, format):
            raise Unusable(f"{format.title()} needs deck files, as in the starter deck {deck.id} {problem}")
    return playable_starter(deck, format, sideboarding=sideboarding)


def lineups(
    decks: Sequence[str], format: DeckFormat | None = None, *, sideboarding: bool = False
) -> list[tuple[PlayableDeck, ...]]:
    """The named decks at one table, a single deck against itself, or else the starter decks: in pairs, or as a pod."""
    if len(decks) > MAX_PLAYERS:
        raise Unusable(f"a table seats at most {MAX_PLAYERS} decks, and {len(decks)} were named")
    played = format or DeckFormat.CASUAL
    seats = played.definition.seats
    if not decks:
        starters = starters_for(played.rules).values()
        own = [_starter(starter, played, sideboarding) for starter in starters]
        return list(combinations(islice(cycle(own), max(len(own), seats.usual)), seats.usual))
    if len(decks) > 1 and (fault := played.seats_fault(len(decks))):
        raise Unusable(fault)
    named = tuple(load_deck(deck, format, sideboarding=sideboarding) for deck in decks)
    return [named * seats.least if len(named) == 1 else named]


def begin(
    lineup: Sequence[PlayableDeck], seed: int | str, first: int = 0, key: Callable[[bytes], bytes] | None = None
) -> Recording:
    seats = tuple(entry.setup(f"{entry.name} {number}", BOT_STOPS) for number, entry in enumerate(lineup, 1))
    cards = {card.name: card for entry in lineup for card in entry.cards}
    format = lineup[0].format
    return Recording(
        f"sim-{seed}",
        str(seed),
        Start(format.seated(seats), format.rules, first, rules=format.recorded_rules(len(seats))),
        cards.values(),
        key=key,
    )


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
