import pytest

from domain.events.slots import Numbered
from projections.quotes import delayed_part, modes_of, without_modes


@pytest.mark.parametrize(
    ("text", "clause", "part"),
    [
        ("Draw a card.\nAt the beginning of your next upkeep, pay {2}. If you don't, you lose the game.", "", 1),
        ("Whenever ~ attacks, you may pay {1}. When you do, tap target creature. It can't block.", "", "When you do,"),
        ("Raid — When ~ dies, at the beginning of the next end step, you gain 1 life.", Numbered(0), "at the"),
        ("{T}: Until end of turn, whenever a creature dies, you gain 1 life.", "In other words.", "whenever"),
        ('Create a token with "When ~ dies, draw a card." Exile it at end of combat.', "", "Exile it"),
        ("Tap it at end of combat. Exile it at end of combat.", "Exile it at end of combat.", "Exile it"),
    ],
)
def test_a_delayed_trigger_is_quoted_without_the_text_that_made_it(text, clause, part):
    rest = text.splitlines()[part] if isinstance(part, int) else text[text.index(part) :]
    assert delayed_part(text, clause) == rest[0].upper() + rest[1:]


def test_what_follows_a_delayed_trigger_and_is_not_part_of_it_is_left_out():
    text = "{B}: Return ~. Exile it at the beginning of the next end step. It gains haste. Activate only as a sorcery."
    assert delayed_part(text, "") == "Exile it at the beginning of the next end step."


def test_a_spell_that_is_all_one_delayed_trigger_is_quoted_whole():
    assert delayed_part(text := "Whenever a creature enters this turn, draw a card.", "") == text


def test_modes_are_found_by_number_in_each_of_their_layouts():
    bullets = "When ~ enters, choose two —\n• Draw a card.\n• Scry 1."
    assert modes_of(["Flying", bullets], (1, 2)) == ["Scry 1.", "Draw a card."]
    assert modes_of(["Spree\n+ {1} — Draw a card.\n+ {2}{R} — Scry 1."], (1,)) == ["Scry 1."]
    assert modes_of(["Choose up to five {P} worth of modes.\n{P} — Scry 1.\n{P}{P} — Draw."], (3,)) == ["Draw."]
    assert without_modes(bullets) == "When ~ enters, choose two"
