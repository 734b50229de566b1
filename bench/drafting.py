"""Measures the draft bots, and fits their weights. RATINGS is a table of `name` and `rating`, with tabs, gzipped."""

import argparse
import csv
import gzip
import statistics
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat, Legality
from domain.limited.draft import Draft, DraftRules, deal
from server.bots import drafting
from server.bots.drafting.building import build
from server.bots.drafting.features import features
from server.bots.drafting.picking import choose, valuing
from server.bots.drafting.rating import UNPLAYABLE, Ratings, Weights
from server.bots.drafting.rating import ratings as own_ratings
from server.bots.policy import Policy
from server.cards.catalogue import Catalogue
from server.cards.pinning import compiled_or_assisted
from server.cards.playable_deck import PlayableDeck
from server.cards.supplies import CheckedSupply, named_supply
from server.system.home import home
from server.tools.simulation import begin, play_out

_RARE = 40
"""A feature that fewer cards have gets no weight."""
_UNITS, _SWEEPS, _BATCH, _STEP, _DROPPED = 24, 16, 200, 0.002, 0.1
_SHRINKING_OF_UNITS, _SHRINKING_OF_SUM = 0.0004, 0.003
_DRAFTS = 20
"""From which the order of picks in whole drafts is taken."""


def read_ratings(path: Path) -> dict[str, float]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["name"]: float(row["rating"]) for row in rows}


def _rating(card: CardFacts, ratings: Mapping[str, float]) -> float | None:
    return ratings.get(card.name, ratings.get(card.faces[0].name))


def fit(ratings: Mapping[str, float], held_out: Iterable[CheckedSupply]) -> None:
    """On the cards of Vintage that are in none of those. Only the order of the ratings counts."""
    unseen = {card.name for checked in held_out for card in checked.cards}
    rows, wanted = [], []
    for record in Catalogue(home()):
        rating = _rating(record.facts, ratings)
        if rating and record.facts.name not in unseen and record.legality(DeckFormat.VINTAGE) is Legality.LEGAL:
            card, gap = compiled_or_assisted(record.facts)
            if card and gap is None:
                rows.append(features(card))
                wanted.append(rating)
    print(f"fitting to {len(rows):,} cards")
    weights = msgspec.json.encode(_trained(rows, _ranks(wanted)))
    Path(drafting.__file__).with_name("weights.json").write_bytes(weights.replace(b"],", b"],\n") + b"\n")


def _trained(rows: Sequence[Mapping[str, float]], ranks: Sequence[float]) -> Weights:
    """Least squares by Adam, with weight decay, and with some of a card's features dropped at each look."""
    counts = Counter(name for row in rows for name, value in row.items() if value)
    columns = {name: at for at, name in enumerate(sorted(name for name in counts if counts[name] >= _RARE))}
    cards, rng = np.zeros((len(rows), len(columns)), np.float32), np.random.default_rng(0)
    for card, row in zip(cards, rows, strict=True):
        for name in row.keys() & columns.keys():
            card[columns[name]] = row[name]
    wanted = np.array(ranks) ** 1.5  # To tell good cards apart matters more than bad ones.
    wanted = (0.5 * (wanted - wanted.mean()) / wanted.std()).astype(np.float32)
    inner = rng.normal(0, 0.05, (len(columns), _UNITS)).astype(np.float32)
    outer, plain = np.zeros(_UNITS, np.float32), np.zeros(len(columns), np.float32)
    parts = [(part, np.zeros_like(part), np.zeros_like(part)) for part in (inner, outer, plain)]
    batches = [each for _ in range(_SWEEPS) for each in np.array_split(rng.permutation(len(rows)), len(rows) // _BATCH)]
    for step, batch in enumerate(batches, 1):
        seen = cards[batch] * (rng.random((len(batch), len(columns)), np.float32) > _DROPPED) / (1 - _DROPPED)
        units = np.maximum(seen @ inner, 0)
        errors = (units @ outer + seen @ plain - wanted[batch]) / len(batch)
        slopes = (
            seen.T @ (np.outer(errors, outer) * (units > 0)) + _SHRINKING_OF_UNITS * inner,
            units.T @ errors + _SHRINKING_OF_UNITS * outer,
            seen.T @ errors + _SHRINKING_OF_SUM * plain,
        )
        for (part, mean, square), slope in zip(parts, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= _STEP * (1 - step / len(batches)) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    used = np.abs(outer) > 0.01
    table = np.rint(1000 * np.column_stack([plain, inner[:, used]])).astype(int).tolist()
    return Weights(np.rint(1000 * outer[used]).astype(int).tolist(), dict(zip(columns, table, strict=True)))


def correlations(checked: CheckedSupply, ratings: Mapping[str, float]) -> tuple[float, float]:
    """Spearman's with the ratings: of the order of first picks, and of how early a card goes in whole drafts."""
    rate = own_ratings({card.name: card for card in checked.cards}, checked.supply)
    known = {card.name: rating for card in checked.cards if (rating := _rating(card, ratings)) is not None}
    known = {name: rating for name, rating in known.items() if rate(name).appeal > UNPLAYABLE}
    left = defaultdict[str, list[int]](list)
    for seed in range(_DRAFTS):
        for pick in (pick for picks in drafted(checked, seed, rate).picks for pick in picks if pick.card in known):
            left[pick.card].append(len(pick.pack))

    def correlation(order: Mapping[str, float]) -> float:
        return statistics.correlation(_ranks(list(order.values())), _ranks([known[name] for name in order]))

    first = valuing([], 1, rate)
    early = {name: statistics.mean(sizes) for name, sizes in left.items()}
    return correlation({name: first(rate(name)) for name in known}), correlation(early)


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def drafted(checked: CheckedSupply, seed: int, rate: Ratings, *, at_random: bool = False) -> Draft:
    """By eight bots, of which the first may pick at random."""
    rules, rng = DraftRules(), Random(seed)
    rounds = deal(rules, checked.supply, f"{seed}".encode())
    draft, total = Draft(rules.kind, rounds), sum(len(packs[0]) for packs in rounds)
    while not draft.over:
        for seat in range(rules.seats):
            if pack := draft.pack(seat):
                random = at_random and not seat
                draft.pick(seat, rng.choice(pack) if random else choose(pack, draft.picks[seat], total, rate))
    return draft


def wins(checked: CheckedSupply, seeds: range) -> int:
    """Against the same seat of the same draft, picking at random. Both decks are built and played by the same bots."""
    facts, won = {card.name: card for card in checked.cards}, 0
    rate = own_ratings(facts, checked.supply)
    for seed in seeds:
        decks = [build(drafted(checked, seed, rate, at_random=each).pools[0], rate) for each in (False, True)]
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
    parser.add_argument("--games", type=int, default=20, help="For each set, each with a draft of its own.")
    parser.add_argument("--seed", type=int, default=0, help="Of the first game.")
    options = parser.parse_args()
    if options.task != "play" and not options.ratings:
        parser.error(f"{options.task} needs --ratings")
    supplies = {named: named_supply(named, home()) for named in options.sets}
    if options.task == "fit":
        fit(read_ratings(options.ratings), supplies.values())
        return
    for named, checked in supplies.items():
        if options.task == "play":
            won = wins(checked, range(options.seed, options.seed + options.games))
            print(f"{named}: won {won} of {options.games}", flush=True)
        else:
            first, whole = correlations(checked, read_ratings(options.ratings))
            print(f"{named}: {first:.2f} for first picks, {whole:.2f} for whole drafts", flush=True)


if __name__ == "__main__":
    main()
