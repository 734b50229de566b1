"""Which words of a manual step are the player's own, and that a reference in their place plays the same."""

import re
from hashlib import sha256

import msgspec
import pytest

from domain.engine.by_hand.own_words import with_references
from domain.events import by_hand as steps
from domain.events.inputs import ByHand


def token(name="", type_line="Creature — Elf", text=""):
    return steps.Tokens(1, name, type_line, "G", 1, 1, text)


def stored(player, step):
    """The step as it is played, and with each reference spelled as its words in angle brackets."""
    words = {}

    def refer(text):
        words[reference := f"text:{sha256(text.encode()).hexdigest()}"] = text
        return reference

    on = (player.seat if isinstance(step, steps.Tokens) else player["Hill Giant"].id,)
    step = with_references(player.table.engine.game, ByHand(player.seat, step, on), refer)
    spelled = re.sub(steps.REFERENCE, lambda found: f"<{words[found[0]]}>", msgspec.json.encode(step).decode())
    return ByHand(player.seat, step, on), msgspec.json.decode(spelled, type=type(step))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (steps.Counters("+1/+1", 1), None),
        (steps.Counters("stun", 1), None),
        (steps.Counters("first strike", 1), None),
        (steps.Counters("annlee", 1), steps.Counters("<annlee>", 1)),
        (steps.Grant("Flying and haste"), None),
        (steps.Grant("protection from red"), None),
        (token(text="{T}: Choose one —\n• Draw a card.\n• You gain 1 life."), None),
        (steps.Grant("all abilities", lose=True), None),
        (steps.Grant("{T}: Draw a card"), None),
        (steps.Grant("Ann Lee was here."), steps.Grant("<Ann Lee was here>.")),
        (steps.Tokens(1, "treasure"), None),
        (token("Elf Token", text="Reach"), None),
        (token("Hill Giant"), None),
        (token("Shock"), None),
        (token("Serra Angel"), token("<Serra Angel>")),
        (
            token("Ann Lee", "Legendary Creature — Elf Annling"),
            token("<Ann Lee>", "Legendary Creature — Elf <Annling>"),
        ),
        (token("Ann", text="When Ann dies, draw a card."), token("<Ann>", text="When ~ dies, draw a card.")),
        (token(text="Flying, annwalk at home"), token(text="Flying, <annwalk at home>")),
        (
            token(text="{T}: Ann juggles target creature. Draw a card."),
            token(text="{T}: <Ann juggles> target <creature>. Draw a card."),
        ),
    ],
)
def test_only_words_that_are_not_the_games_become_references(table, typed, kept):
    you, _ = table(you="Hill Giant; library: Shock", them="hand: Serra Angel")
    input, spelled = stored(you, typed)
    assert spelled == (kept or typed)
    you.table.apply(input)


def test_a_step_that_cannot_be_taken_is_left_for_the_engine_to_refuse(table):
    you, _ = table(you="Hill Giant", them="")
    for step in token("x" * 201), steps.Counters("Ann!", 1), steps.Grant('Ann "Lee"'):
        assert stored(you, step)[1] == step


def test_the_legend_rule_still_compares_names(table):
    you, _ = table(you="Hill Giant", them="")
    for name in "Ann", "Bob", "Ann":
        you.table.apply(stored(you, token(name, "Legendary Creature — Elf"))[0])
    assert len(you.table.engine.prompt.options) == 2
