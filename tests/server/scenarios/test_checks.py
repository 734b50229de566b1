import pytest

from server.scenarios.schema import Verdict
from tests.server.scenarios.writing import BOLT, A, B, check, do, side


def test_a_failed_check_says_what_was_found_and_what_happened(play):
    outcome = play(BOLT, side(), do("cast", "lightning bolt", targets=[B]), expect=[check("life", 16, **B)])
    assert (outcome.verdict, outcome.problems) == (
        Verdict.FAIL,
        ('{"check": "life", "player": "B", "is": 16}, but found 17',),
    )
    assert any("Lightning Bolt deals 3 damage to B" in line for line in outcome.history)


def test_a_check_holds_for_one_match_unless_it_says_all(play):
    a = side([{"card": "Plains", "tapped": True}, {"card": "Plains"}])
    one = check("tapped", True, card="Plains")
    assert [play(side(), a, expect=[each]).verdict for each in (one, one | {"all": True})] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("narrowed", "offered"),
    [
        ({}, True),
        (B, False),
        ({"source": "Lightning Bolt", "purpose": "targets"}, True),
        ({"source": "Mountain"}, False),
        ({"purpose": "yes_or_no"}, False),
        ({"option": "Llanowar Elves"}, True),
        ({"option": B}, True),
        ({"option": "Mountain"}, False),
    ],
)
def test_a_check_can_ask_whether_a_choice_was_offered(holds, narrowed, offered):
    before = do("check", expect=[check("offered", False, **A | narrowed)])
    bolt = do("cast", "Lightning Bolt", targets=["Llanowar Elves"])
    holds(BOLT, side("Llanowar Elves"), before, bolt, expect=[check("offered", offered, **A | narrowed)])


@pytest.mark.parametrize(("lives", "drawn"), [((0, 0), True), ((0, 1), False), ((1, 1), False)])
def test_a_check_can_ask_whether_the_game_was_drawn(holds, lives, drawn):
    holds(side() | {"life": lives[0]}, side() | {"life": lives[1]}, expect=[check("draw", drawn)])


@pytest.mark.parametrize(("target", "can"), [(B, True), ("Llanowar Elves", True), ("Mountain", False)])
def test_a_can_check_heeds_targets(holds, target, can):
    aimed = check("can", can, action={"do": "cast", "card": "Lightning Bolt", "targets": [target]}, **A)
    holds(BOLT, side("Llanowar Elves"), do("check", expect=[aimed]))


ELVES, ANGEL = "Llanowar Elves", "Serra Angel"
TWO_MODES = "Choose one —\n• Tap target creature.\n• Target player mills a card."


KICKED = "Kicker {1}\nTap target creature. If this spell was kicked, target player mills a card."


@pytest.mark.parametrize(
    ("text", "targets", "can"),
    [
        ("Tap target creature.", [ELVES, ANGEL], False),
        ("Tap up to two target creatures.", [ELVES, ANGEL], True),
        ("Tap up to two target creatures.", [ELVES, ELVES], False),
        ("Tap two target creatures.", [ELVES], True),
        ("Tap target creature. Untap target creature.", [ELVES, ELVES], True),
        ("Tap target creature. Untap another target creature.", [ELVES, ELVES], False),
        ("Tap target creature. Target player mills a card.", [B, ELVES], False),
        ("Tap up to one target creature. Target player mills a card.", [[], B], True),
        ("Tap two target creatures that share a creature type.", [ELVES, ANGEL], False),
        (TWO_MODES, [B], True),
        (TWO_MODES, [ELVES, B], False),
        (KICKED, [ELVES, B], True),
    ],
)
def test_a_can_check_takes_its_targets_together(holds, invent, text, targets, can):
    invent("Aim", "Sorcery", text)
    aimed = check("can", can, action={"do": "cast", "card": "Aim", "targets": targets}, **A)
    holds(side("Island; Island", hand="Aim"), side(f"{ELVES}; {ANGEL}; {ANGEL}"), do("check", expect=[aimed]))
