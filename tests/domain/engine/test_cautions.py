"""What a player is told before a slip is taken."""

import pytest
from msgspec.structs import replace

from domain.engine.cautions import caution
from domain.engine.prompts import ActionKind
from domain.events.inputs import Answer
from domain.events.values import EVERY_STOP

LANDS = "2 Plains; 2 Swamp; Forest"


def place_of(table, name):
    named = (table.state.name(action.object) for action in table.prompt.actions)
    return next(
        at for at, each in enumerate(named) if each == name and table.prompt.actions[at].kind != ActionKind.MANA
    )


def told(table, *picks, stops=None):
    events = len(table.state.log)
    words = caution(table.engine.game, table.prompt, picks, stops)
    assert len(table.state.log) == events
    return words


def begin(table, name):
    table.apply(Answer(0, table.state.waiting.number, (place_of(table, name),)))


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "words"),
    [
        ("Murder", "Hill Giant", "Plains", "Murder can only target your own Hill Giant."),
        ("Murder", "2 Hill Giant", "Plains", "Murder can only target what you control."),
        ("Murder", "Hill Giant", "Grizzly Bears", None),
        ("Cloudshift", "Hill Giant", "Plains", None),
        ("Giant Growth", "Plains", "Hill Giant", "Giant Growth can only target an opponent's Hill Giant."),
        ("Giant Growth", "Hill Giant", "Plains", None),
        ("Careless Shackles", "Hill Giant", "Plains", "Careless Shackles can only target your own Hill Giant."),
        ("Careless Shackles", "Plains", "Hill Giant", None),
        ("Careless Fence", "Plains", "Hill Giant", None),
        ("Careless Choice", "Hill Giant", "Plains", "Careless Choice can only target your own Hill Giant."),
        ("Careless Choice", "Hill Giant", "Careless Rod", None),
        ("Day of Judgment", "Hill Giant", "Plains", "Day of Judgment would only affect your own Hill Giant."),
        ("Day of Judgment", "Hill Giant", "Grizzly Bears", None),
        ("Careless Blast", "Hill Giant", "Plains", "Careless Blast would only affect your own Hill Giant."),
        ("Dark Ritual", "Hill Giant", "Plains", None),
    ],
)
def test_a_spell_that_can_only_hurt_its_player_is_pointed_out(table, card, mine, theirs, words):
    table(you=f"{LANDS}; {mine}; hand: {card}", them=theirs)
    assert told(table, place_of(table, card)) == words


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "aims"),
    [
        ("Stinging Arrival", "Plains", "Plains", "itself"),
        ("Stinging Arrival", "Hill Giant", "Plains", "what you control"),
        ("Stinging Arrival", "Hill Giant", "Grizzly Bears", None),
        ("Careless Jailer", "Hill Giant", "Plains", "your own Hill Giant"),
        ("Careless Jailer", "Plains", "Plains", None),
        ("Careless Hunter", "Hill Giant", "Plains", None),
        ("Growing Mentor", "Plains", "Grizzly Bears", None),
    ],
)
def test_a_permanent_that_must_hurt_its_player_as_it_enters_is_pointed_out(table, card, mine, theirs, aims):
    table(you=f"{LANDS}; {mine}; hand: {card}", them=theirs)
    assert told(table, place_of(table, card)) == (aims and f"When it enters, {card} can only target {aims}.")


def test_an_ability_is_judged_as_a_spell_is(table):
    table(you="Careless Rod; Hill Giant", them="Plains")
    assert told(table, place_of(table, "Careless Rod")) == "Careless Rod can only target your own Hill Giant."


def test_to_untap_an_opponents_creature_may_be_meant(table):
    table(you="Careless Maze", them="Hill Giant")
    assert told(table, place_of(table, "Careless Maze")) is None


def test_a_mode_that_leaves_only_the_players_own_permanent_is_pointed_out(table):
    table(you="Hill Giant; hand: Careless Choice", them="Careless Rod")
    begin(table, "Careless Choice")
    assert [told(table, 0), told(table, 1)] == ["Careless Choice can only target your own Hill Giant.", None]


def test_so_is_a_value_of_x(table):
    table(you=f"{LANDS}; Hill Giant; hand: Careless Measure", them="Grizzly Bears")
    assert told(table, place_of(table, "Careless Measure")) is None
    begin(table, "Careless Measure")
    assert [told(table, 4), told(table, 2)] == ["Careless Measure can only target your own Hill Giant.", None]


@pytest.mark.parametrize(
    ("card", "words"),
    [("Murder", "You will lose 3 unspent mana that you could still use."), ("Giant Growth", None), ("Plains", None)],
)
def test_a_pass_is_questioned_if_it_loses_mana_that_could_be_spent(table, card, words):
    you, _ = table(you=f"Swamp; Forest; hand: Dark Ritual; {card}", them="Hill Giant")
    assert told(table) is None
    you.cast("Dark Ritual")
    table.resolve()
    assert told(table) == words


def test_letting_a_spell_resolve_loses_no_mana_unless_the_turn_is_skipped_too(table):
    you, _ = table(you="Swamp; hand: 2 Dark Ritual; Duress", them="Plains")
    you.cast("Dark Ritual")
    table.resolve()
    you.cast("Dark Ritual")
    assert told(table) is None
    assert "lose 2 unspent mana" in told(table, stops=replace(EVERY_STOP, pass_turn=table.state.turn))
