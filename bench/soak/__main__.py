"""`python -m bench.soak`: plays random decks of every supported card, and exits with 1 if any check fails."""

import gc
import json
import re
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from bench.soak.clauses import Tally
from bench.soak.games import DECK, Soaking, soak, supported
from domain.events.game_rules import GameRules
from domain.events.values import Card
from server.cards.catalogue import Catalogue
from server.cli.terminal import say, say_json
from server.system.cores import map_on_all_cores, usable_cores, workers
from server.system.garbage import collect_seldom
from server.system.home import home

ROUND = 250
"""Games between looks at which cards are still to be used."""


def _deal(seed: int, pool: list[Card], unused: list[Card], watched: bool, teams: bool) -> Soaking:
    """Up to half of each deck is cards that no game has used yet. One game in eight has three players."""
    rng, decks = Random(seed), []
    for _ in range(4 if teams else 3 if seed % 8 == 7 else 2):
        deck = rng.sample(unused, min(len(unused), DECK // 2))
        deck += rng.choices(pool, k=DECK - len(deck))
        rng.shuffle(deck)
        decks.append(tuple(deck))
    return Soaking(seed, tuple(decks), watched, GameRules(team_size=2) if teams else None)


def main(
    games: int = 5000,
    seed: int = 0,
    mentioning: Annotated[str, typer.Option(help="Only cards whose text or layout has a match for this regex.")] = "",
    cards: Annotated[int | None, typer.Option(help="Only so many of the cards, drawn by the seed.")] = None,
    idle: Annotated[Path | None, typer.Option(help="Write the nodes that never did anything to this file.")] = None,
    one_core: Annotated[bool, typer.Option(help="Play every game in this process.")] = False,
    teams: Annotated[bool, typer.Option(help="Play every game between two teams of two.")] = False,
) -> None:
    collect_seldom()
    facts = [record.facts for record in Catalogue(home()).records()]
    facts = [card for card in facts if re.search(mentioning, " ".join((card.layout, *(f.text for f in card.faces))))]
    facts = Random(seed).sample(facts, min(cards, len(facts))) if cards else facts
    pool = list(filter(None, map(supported, facts) if one_core else map_on_all_cores(supported, facts, chunk=250)))
    gc.freeze()  # Or each full collection would go through all the cards.
    used: set[str] = set()
    tally, errors, moves = Tally(), 0, 0
    with workers(soak, usable_cores()) as run:  # New processes for each round would compile the cards again.
        for first in range(seed, seed + games, ROUND):
            unused = [card for card in pool if card.name not in used]
            seeds = range(first, min(first + ROUND, seed + games))
            soakings = [_deal(each, pool, unused, bool(idle), teams) for each in seeds]
            results = map(soak, soakings) if one_core else run(soakings, 5)
            for soaking, result in zip(soakings, results, strict=True):
                used |= result.used
                moves += result.moves
                tally.add(result.sightings)
                if result.error:
                    errors += 1
                    # The decks depend on every earlier round, so the seed alone would not give this game again.
                    decks = json.dumps([[card.name for card in deck] for deck in soaking.decks])
                    say(f"Game {result.seed}: {result.error}Its decks: {decks}", err=True)
            say(f"{first + len(soakings) - seed} games, {errors} errors", err=True)
    never = sorted(card.name for card in pool if card.name not in used)
    counts = {"games": games, "errors": errors, "moves": moves, "cards": len(pool)}
    if idle:
        counts["nodes"], rows = tally.rows(pool)
        counts["idle_nodes"] = len(rows)
        idle.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), "utf-8")
    say_json({**counts, "never_used": never})
    raise typer.Exit(bool(errors))


if __name__ == "__main__":
    typer.run(main)
