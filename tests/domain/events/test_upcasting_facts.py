"""Format version 1 had notes by name, and the compiler's numbers for an ability's clauses and noun phrases.

In the game that release 0.1.0 recorded here, Painted Banner is given green. Then Serra Angel is exiled until the end
step, and Wall of Omens gets +2/+0 and is to be sacrificed then.
"""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.events import facts, slots
from domain.events.objects import EffectBegan
from domain.events.terms import Step
from domain.events.upcasting import alike, read_move
from tests.story import KEY, Player

LINES = Path(__file__).with_name("moves_of_0.1.0.jsonl").read_bytes().splitlines()
WORDS = "color, type, name, number, quality, kind, word"
ON_OBJECTS = f"""{WORDS}, harnessed, level, prepared, monstrous, renowned, saddled, solved, suspected, tribute not paid,
exiled, exiled until it leaves, player, chosen, protector, stays with, bearer, made to attack, crew, saddle, enlist,
adventure, airbend, foretell, plot, warp, permitted a land, permitted a spell, permitted a Artifact, done, paired,
phased out until it leaves, room, last room, manifested, copy of a flip card, devoured, x, result"""
IN_BINDINGS = f"""{WORDS}, type of 3, it, other, player, amount, result, source, granter, mana, beheld, buried, cast,
countered, damaged, destroyed, discarded, drawn, entered, exiled, given counters, milled, picked, returned, revealed,
sacrificed, tapped, made, made so far, copies, chosen, pile, other pile, most votes, votes for time, did, searched,
each, each source, each in turn, facing a choice, token, made to attack, tapped to pay, exiled to pay, discounting,
gift, spliced, excess, as cast, symbols paid with life, flip, again, moment, phases, turn, mention 12"""


def released(event):
    line = {"number": 1, "at": 0, "input": {"i": "recover"}, "events": [event]}
    return read_move(json.dumps(line).encode()).events[0]


def on_object(**note):
    return released({"e": "noted", "object": 10, "note": note}).fact


def bound(**note):
    return released({"e": "choices_made", "object": 10, "bindings": {"notes": [note]}}).bindings.values[0]


@pytest.mark.parametrize(("read", "names"), [(on_object, ON_OBJECTS), (bound, IN_BINDINGS)])
def test_every_name_that_the_release_wrote_has_a_fact_of_its_own(read, names):
    found = [read(name=name.strip()) for name in names.split(",")]
    assert facts.Unrecognized() not in found
    assert len({(type(fact), fact.key) for fact in found}) == len(found)


def test_the_parts_of_a_note_go_to_the_fields_that_mean_them():
    assert on_object(name="saddled", number=7) == facts.HasDesignation(facts.Designation.SADDLED, 1, turn=7)
    assert on_object(name="prepared") == facts.HasDesignation(facts.Designation.PREPARED, 0)
    assert on_object(name="prepared", entities=[12]) == facts.LinkedTo((12,), facts.Relation.PREPARER)
    assert on_object(name="plot", entities=[1], number=4) == facts.MayBeCast((1,), facts.Later.PLOT, 4)
    assert on_object(name="room", number=2, word="Undercity") == facts.InRoom("Undercity", 2)
    assert on_object(name="name", number=1, word="Bog") == facts.WordChosen(facts.WordKind.NAME, "Bog", barred=True)
    assert bound(name="type of 0", word="Elf") == facts.WordChosen(facts.WordKind.TYPE, "Elf", player=0)
    assert bound(name="excess", entities=[12], number=3) == slots.Quantity.EXCESS.of(3)


def test_a_name_that_only_a_scenario_gave_does_not_keep_its_game_from_opening():
    assert on_object(name="colour", word="R") == facts.Unrecognized()


@pytest.mark.parametrize("note", [{}, {"name": 3}, {"name": "level", "number": "two"}])
def test_a_damaged_note_is_refused(note):
    with pytest.raises(msgspec.DecodeError):
        on_object(**note)


def test_the_rules_make_the_released_moves_again():
    moves = list(map(read_move, LINES))
    engine = Engine.opening(KEY, moves[0])
    made = [engine.apply(move.input) for move in moves]
    assert all(alike(events, move.events) for events, move in zip(made, moves, strict=True))
    assert b"nth" not in msgspec.json.encode(made)


def test_events_that_differ_in_more_than_a_number_for_words_are_not_alike():
    began = next(event for line in LINES for event in read_move(line).events if isinstance(event, EffectBegan))

    def changed(**clause):
        return replace(began, effect=replace(began.effect, clause=replace(began.effect.clause, **clause)))

    assert alike(began, changed(words=""))
    assert not alike(began, changed(words="", text="Draw a card."))
    assert not alike(began, changed(words=slots.Numbered(1)))
    assert not alike(changed(words="a"), changed(words=""))


def test_a_released_game_goes_on_with_its_effects_and_delayed_triggers(table):
    last = max(number for number, line in enumerate(LINES, 1) if b"effect_began" in line)
    table.moves = list(map(read_move, LINES[:last]))
    table.engine = Engine.resume(KEY, table.moves)
    state = table.state = table.engine.state
    table.players = [Player(table, 0), Player(table, 1)]

    def creatures():
        return {
            obj.now.name: (obj.now.power, obj.now.toughness)
            for obj in state.objects.values()
            if obj.is_creature
            if obj.id in state.battlefield
        }

    assert creatures() == {"Llanowar Elves": (1, 2), "Wall of Omens": (2, 4)}
    table.advance_to(Step.END)
    assert creatures() == {"Llanowar Elves": (1, 2), "Serra Angel": (4, 4)}
