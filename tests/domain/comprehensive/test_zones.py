"""CR 400-408."""

from domain.engine.prompts import ActionKind
from domain.events.terms import Purpose, Step
from projections.viewer import Viewer
from tests.domain.comprehensive.books import begin, do
from tests.domain.comprehensive.workbench import use


def test_a_stolen_permanent_goes_to_its_owners_hand(table):
    """CR 400.3."""
    you, them = table(you="Workbench", them="Memnite")
    use(you, "control of target permanent", at="Memnite")
    use(you, "owner's hand", at="Memnite")
    assert (you.hand, them.hand) == ([], ["Memnite"])


def test_prevention_of_a_spells_damage_covers_the_permanent_that_it_becomes(table):
    """CR 400.7c."""
    you, them = table(you="3 Mountain; hand: Ball Lightning", them="Workbench")
    you.cast("Ball Lightning")
    use(them, "Prevent all")
    table.resolve()
    you.attack("Ball Lightning")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20


def test_a_card_that_is_exiled_again_is_a_new_object(table):
    """CR 400.8, 406.7."""
    you, _ = table(you="Workbench; Rest in Peace; Mountain; hand: Rift Bolt", them="")
    you.activate("Rift Bolt")
    use(you, "face-up card")
    assert (you.exile, you["Rift Bolt"].counters) == (["Rift Bolt"], {})


def test_the_next_card_is_not_revealed_until_the_spell_has_been_cast(table):
    """CR 401.5."""
    you, _ = table(you="Open Library; Mountain; library: Lightning Bolt; Fog", them="")
    table.answer((next(n for n, action in enumerate(you.actions()) if action.kind is ActionKind.CAST),))
    assert you.state.open_top is None
    table.settle()
    assert table.state.name(you.state.open_top.card) == "Fog"


def test_a_card_goes_to_the_bottom_of_a_library_that_is_too_short(table):
    """CR 401.7."""
    you, _ = table(you="Workbench; Memnite; library: 2 Fog", them="")
    use(you, "Mill ten")
    use(you, "seventh")
    assert you.library == ["Memnite", "Plains", "Plains"]


def test_a_card_that_is_exiled_face_down_is_not_face_up(table):
    """CR 406.3."""
    you, _ = table(you="Workbench", them="")
    use(you, "library face down")
    assert you.exile
    assert not you.can_activate("Workbench", "face-up card")


def test_a_card_that_is_exiled_face_down_has_no_characteristics(table):
    """CR 406.3a."""
    you, _ = table(you="Workbench; Exile Counter; exile: Fog; library: Fog", them="")
    use(you, "library face down")
    assert you.size("Exile Counter") == "1/4"


def test_a_mana_abilitys_other_effect_happens_at_once_too(table):
    """CR 405.6c."""
    you, _ = table(you="Stinging Mana Rock", them="")
    you.activate("Stinging Mana Rock")
    assert (you.mana, you.life, table.stack, table.prompt.seat) == ("{R}", 19, [], you.seat)


def test_a_card_that_is_face_down_in_exile_is_picked_blind(table):
    """CR 406.4."""
    you, _ = table(you="Book of Leftovers; library: Fog; Murder", them="")
    do(you, "Exile the top two")
    begin(you, "Put a card you own")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert [option.label for option in table.prompt.options] == ["", ""]
    assert "Murder" not in str(Viewer.after(you.seat, table.moves).view)
