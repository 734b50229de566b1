"""The rules and the fold, with no server."""

import json
import time
from pathlib import Path
from random import Random

from bench.parts import Bench, Figures, invent_cards, part
from domain.cards.shorthand import read_cards
from domain.engine.limits import MOST_X
from domain.events.inputs import Answer, Placement, SeatSetup, Start
from domain.events.terms import Format, Zone
from domain.oracle.cards import pin
from domain.state.fold import replay
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.cards.catalogue import Catalogue
from server.scenarios.files import read_scenarios
from server.scenarios.runner import run
from server.scenarios.schema import Verdict
from server.tools.simulation import begin, lineups, play_out
from server.trust.recording import Recording

BOARD_CARDS = """
Forest
Basic Land — Forest

Bear {1}{G}
Creature — Bear [2/2]

Giant Bear {3}{G}
Creature — Bear [4/4]
Trample

Growth {G}
Instant
Target creature gets +3/+3 until end of turn.

Anthem {1}{W}{W}
Enchantment
Creatures you control get +1/+1.
"""
SOURCES = [
    "{T}: Add {W} or {U}.",
    "{T}: Add {B} or {R}.",
    "{T}: Add one mana of any color.",
    "{T}: Add {C}.\n{T}: Add {G} or {W}. This land deals 1 damage to you.",
    "{T}: Add {C}{C}.",
    "{1}, {T}: Add {U}{B}.",
    "{T}: Add {R}, {G}, or {W}.",
    "{T}, Pay 1 life: Add one mana of any color.",
]


def _simulated(bench: Bench, label: str, games: int, *arguments: object) -> Figures:
    (summary,) = bench.tapedeck(cards=True).json("simulate", *arguments, "--games", bench.sized(games))
    return {
        f"{label}: turns per CPU second": summary["turns"] / summary["cpu_seconds"],
        f"{label}: decisions per CPU second": summary["decisions"] / summary["cpu_seconds"],
    }


@part
def turns(bench: Bench) -> Figures:
    """`tapedeck simulate` with the random policy, 250 games for each pairing."""
    figures = {}
    for pair in list(zip(bench.decks[::2], bench.decks[1::2], strict=True)) or [()]:
        figures |= _simulated(bench, " against ".join(Path(deck).stem for deck in pair) or "starter decks", 250, *pair)
    return figures


@part
def commander(bench: Bench) -> Figures:
    """`tapedeck simulate` with four Commander starter decks."""
    random = _simulated(bench, "random policy", 30, "--format", "commander")
    return random | _simulated(bench, "smart policy", 6, "--format", "commander", "--policy", "smart")


@part
def board(bench: Bench) -> Figures:
    """Two turns of the random policy. Each side has an anthem, two lands in five, bears, and 100,000 life."""
    cards = [pin(facts) for facts in read_cards(BOARD_CARDS).values()]
    deck = ["Forest", "Bear", "Forest", "Giant Bear", "Growth"] * 12
    figures = {}
    for permanents in (20, *bench.sizes(10_000, least=20)):
        side = ["Anthem", *["Forest"] * (permanents // 5)]
        zones = {
            Zone.LIBRARY: deck[7:],
            Zone.HAND: deck[:7],
            Zone.BATTLEFIELD: side + ["Bear"] * (permanents // 2 - len(side)),
        }
        position = tuple(Placement(seat, zone, name) for seat in (0, 1) for zone in zones for name in zones[zone])
        start = Start((SeatSetup("Player", life=100_000, stops=BOT_STOPS),) * 2, Format.CASUAL, 0, position)
        seconds = []
        for seed in range(3):
            recording, policy = Recording("board", str(seed), start, cards), RandomPolicy(Random(seed))
            engine = recording.engine
            while (prompt := engine.prompt) and engine.state.turn <= 2:
                began = time.process_time()
                recording.apply(Answer(prompt.seat, engine.state.waiting.number, policy.decide(prompt)))
                seconds.append(time.process_time() - began)
        figures[f"{permanents:,} permanents: mean CPU ms a decision"] = 1000 * sum(seconds) / len(seconds)
        figures[f"{permanents:,} permanents: worst CPU ms"] = 1000 * max(seconds)
    return figures


def _seconds(scenario: dict, file: Path, catalogue: Catalogue) -> float:
    file.write_text(json.dumps(scenario))
    began = time.process_time()
    outcome = run(read_scenarios(file)[0], catalogue)
    assert outcome.verdict is Verdict.PASS, outcome.problems
    return time.process_time() - began


@part
def payment(bench: Bench) -> Figures:
    """A scenario that casts a five-color spell with mixed lands, less the same scenario without the cast."""
    tapedeck, figures = bench.tapedeck(), {}
    lands = {f"Source {number}": ("", "Land", text) for number, text in enumerate(SOURCES)}
    spells = {
        f"Spell {n}": (f"{{{n // 2}}}{{W}}{{U}}{{B}}{{R}}{{G}}", "Sorcery", "You gain 1 life.") for n in (8, 40, 80)
    }
    invent_cards(tapedeck, lands | spells)
    catalogue, file = Catalogue(tapedeck.home), tapedeck.home / "scenario.json"

    def seconds(sources: int, *, cast: bool) -> float:
        battlefield = [{"card": land, "count": sources // len(lands)} for land in lands]
        when = {"turn": 1, "step": "precombat_main", "player": "A"}
        scenario = {
            "players": {"A": {"battlefield": battlefield, "hand": [{"card": f"Spell {sources}"}] * cast}, "B": {}},
            "actions": [when | {"do": "cast", "card": f"Spell {sources}"}] * cast,
            "stop": {"turn": 1, "step": "begin_combat"},
            "expect": [{"check": "count", "zone": "graveyard", "is": int(cast)}],
        }
        return _seconds(scenario, file, catalogue)

    for sources in (8, 40, 80):
        with_cast, without = (min(seconds(sources, cast=cast) for _ in range(3)) for cast in (True, False))
        figures[f"{sources} sources: CPU ms"] = 1000 * (with_cast - without)
    return figures


@part
def much_mana(bench: Bench) -> Figures:
    """A scenario in which one land, under so many effects that triple its mana, pays the greatest X that it can."""
    tapedeck, figures = bench.tapedeck(), {}
    tripling = "If you tap a permanent for mana, it produces three times as much of that mana instead."
    cards = {"Source": ("", "Land", "{T}: Add {G}."), "Tripler": ("{1}", "Enchantment", tripling)}
    invent_cards(tapedeck, cards | {"Spell": ("{X}", "Sorcery", "You gain X life.")})
    catalogue, file = Catalogue(tapedeck.home), tapedeck.home / "scenario.json"
    for triplers in (0, 16, 40):
        side = {"battlefield": [{"card": "Source"}, *[{"card": "Tripler"}] * triplers], "hand": [{"card": "Spell"}]}
        scenario = {
            "players": {"A": side, "B": {}},
            "actions": [{"turn": 1, "step": "precombat_main", "player": "A", "do": "cast", "card": "Spell"}],
            "stop": {"turn": 1, "step": "begin_combat"},
            "expect": [{"check": "life", "player": "A", "is": 20 + min(3**triplers, MOST_X)}],
        }
        figures[f"{triplers} triplers: CPU ms"] = 1000 * min(_seconds(scenario, file, catalogue) for _ in range(3))
    return figures


@part
def fold(bench: Bench) -> Figures:
    """Finished games between the starter decks, from events in memory and from their stored JSON."""
    tapes = []
    for seed, lineup in enumerate(lineups(())[: bench.sized(15)]):
        recording = begin(lineup, seed)
        play_out(recording, [RandomPolicy(Random(seed))] * len(lineup))
        tapes.append(recording.tape())
    events, decoding, folding = 0, 0.0, 0.0
    while decoding + folding < 2 * bench.scale:
        for tape in tapes:
            began = time.process_time()
            log = [event for move in tape.moves() for event in move.events]
            decoded = time.process_time()
            replay(log)
            decoding, folding = decoding + decoded - began, folding + time.process_time() - decoded
            events += len(log)
    return {
        "events folded per CPU second": events / folding,
        "events decoded and folded per CPU second": events / (decoding + folding),
    }
