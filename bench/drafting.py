"""Measures the draft bots, and fits their weights. RATINGS is a table of `name` and `rating`, with tabs, gzipped."""

import argparse
import csv
import gzip
import json
import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from random import Random

from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat, Legality
from domain.limited.draft import Draft, DraftRules, deal
from server.bots import drafting
from server.bots.drafting.building import build
from server.bots.drafting.picking import choose
from server.bots.drafting.rating import UNPLAYABLE, Ratings, features
from server.bots.drafting.rating import ratings as own_ratings
from server.bots.policy import Policy
from server.cards.catalogue import Catalogue
from server.cards.decks import compiled_or_assisted
from server.cards.playable_deck import PlayableDeck
from server.cards.sets import Sets
from server.cards.supplies import CheckedSupply, named_supply
from server.system.home import home
from server.tools.simulation import begin, play_out

_RARE = 50
"""A feature that fewer cards have gets no weight."""
_SPAN = 1.7
"""From the worst card to the best. Only the order of the ratings counts."""
_SHRINKING, _SWEEPS = 40, 50


def read_ratings(path: Path) -> dict[str, float]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["name"]: float(row["rating"]) for row in rows}


def _rating(card: CardFacts, ratings: dict[str, float]) -> float | None:
    return ratings.get(card.name, ratings.get(card.faces[0].name))


def fit(ratings: dict[str, float], held_out: Sequence[str], count: int) -> None:
    """Ridge regression by coordinate descent, on cards of Pioneer that are in none of those sets."""
    unseen = {name for code in held_out for name in Sets(home()).booster(code).names}
    records = (record for record in Catalogue(home()) if record.legality(DeckFormat.PIONEER) is Legality.LEGAL)
    cards = [record.facts for record in records if record.facts.name not in unseen]
    Random(1).shuffle(cards)
    columns: dict[str, list[tuple[int, float]]] = {}
    errors: list[float] = []
    for facts in cards[:count]:
        card, gap = compiled_or_assisted(facts)
        if card and gap is None and (rating := _rating(facts, ratings)) is not None:
            for name, value in features(card).items():
                if value:
                    columns.setdefault(name, []).append((len(errors), value))
            errors.append(rating)
    errors = [_SPAN * (rank / len(errors) - 0.5) for rank in _ranks(errors)]
    weights = {name: 0.0 for name in sorted(columns) if len(columns[name]) >= _RARE}
    sizes = {name: _SHRINKING + sum(value * value for _, value in columns[name]) for name in weights}
    for _ in range(_SWEEPS):
        for name, weight in weights.items():
            step = (sum(errors[row] * value for row, value in columns[name]) - _SHRINKING * weight) / sizes[name]
            weights[name] += step
            for row, value in columns[name]:
                errors[row] -= step * value
    kept = {name: round(weight, 3) for name, weight in weights.items() if abs(weight) >= 0.01}
    Path(drafting.__file__).with_name("weights.json").write_text(json.dumps(kept, indent=0) + "\n")


def correlation(checked: CheckedSupply, ratings: dict[str, float]) -> float:
    """Spearman's, between the order of first picks and the ratings."""
    rate = own_ratings({card.name: card for card in checked.cards}, checked.supply)
    pairs = [(rate(card.name).rating, _rating(card, ratings)) for card in checked.cards]
    known = [(own, theirs) for own, theirs in pairs if theirs is not None and own > UNPLAYABLE]
    return statistics.correlation(*map(_ranks, zip(*known, strict=True)))


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def _pool(checked: CheckedSupply, seed: int, rate: Ratings, *, at_random: bool) -> list[str]:
    """Of the first seat, among seven bots."""
    rules, rng = DraftRules(), Random(seed)
    rounds = deal(rules, checked.supply, f"{seed}".encode())
    draft, total = Draft(rules.kind, rounds), sum(len(packs[0]) for packs in rounds)
    while not draft.over:
        for seat in range(rules.seats):
            if pack := draft.pack(seat):
                random = at_random and not seat
                draft.pick(seat, rng.choice(pack) if random else choose(pack, draft.picks[seat], total, rate))
    return draft.pools[0]


def wins(checked: CheckedSupply, games: int) -> int:
    """Against the same seat of the same draft, picking at random. Both decks are built and played by the same bots."""
    facts, won = {card.name: card for card in checked.cards}, 0
    rate = own_ratings(facts, checked.supply)
    for seed in range(games):
        decks = [build(_pool(checked, seed, rate, at_random=at_random), rate) for at_random in (False, True)]
        pins = [[compiled_or_assisted(facts[name])[0] for name in sorted(set(deck))] for deck in decks]
        lineup = [
            PlayableDeck("Deck", tuple(deck), tuple(filter(None, cards)))
            for deck, cards in zip(decks, pins, strict=True)
        ]
        recording = begin(lineup, seed, first=seed % 2)
        play_out(recording, [Policy.FAST.bot(seat, Random(seed)) for seat in (0, 1)])
        won += recording.engine.state.winners == (0,)
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "correlate", "play"])
    parser.add_argument("sets", nargs="+", metavar="SET", help="Codes, or cubes' files. `fit` leaves their cards out.")
    parser.add_argument("--ratings", type=Path)
    parser.add_argument("--cards", type=int, default=9000, help="To fit on.")
    parser.add_argument("--games", type=int, default=20, help="For each set.")
    options = parser.parse_args()
    if options.task != "play" and not options.ratings:
        parser.error(f"{options.task} needs --ratings")
    if options.task == "fit":
        fit(read_ratings(options.ratings), options.sets, options.cards)
        return
    for named in options.sets:
        checked = named_supply(named, home())
        if options.task == "play":
            print(f"{named}: won {wins(checked, options.games)} of {options.games}", flush=True)
        else:
            print(f"{named}: {correlation(checked, read_ratings(options.ratings)):.2f}")


if __name__ == "__main__":
    main()
