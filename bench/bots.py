"""`python -m bench.bots`: how often the smart policy beats the random one in mirror games of the starter decks."""

from collections import Counter
from random import Random

import typer

from domain.cards.starter import starter_decks
from server.bots.policy import Policy
from server.cli.terminal import progress, say
from server.tools.simulation import begin, load_deck, play_out


def smart_wins(games: int, seed: int) -> Counter[tuple[str, bool]]:
    """By deck and by whether it won. Each deck's games take turns at who starts; an unfinished game is not a win."""
    decks = [load_deck(deck) for deck in starter_decks()]
    results: Counter[tuple[str, bool]] = Counter()
    for index in progress(range(games), "Playing"):
        lap, deck = index // len(decks), decks[index % len(decks)]
        recording, rng = begin((deck, deck), seed + index, first=lap % 2), Random(seed + index)
        play_out(recording, [Policy.SMART.bot(0, rng), Policy.RANDOM.bot(1, rng)])
        results[deck.name, recording.engine.state.winners == (0,)] += 1
    return results


def report(games: int = 200, seed: int = 0) -> None:
    results = smart_wins(games, seed)
    for deck in dict.fromkeys(deck for deck, _ in results):
        say(f"{results[deck, True]:>5} of {results[deck, True] + results[deck, False]:<5} {deck}")
    say(f"{sum(count for (_, won), count in results.items() if won):>5} of {games:<5} in all")


if __name__ == "__main__":
    typer.run(report)
