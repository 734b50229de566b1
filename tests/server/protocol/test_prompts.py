from typing import get_args

import pytest

from domain.engine import prompts as engine
from domain.events.terms import Purpose, Zone
from projections.viewer import Viewer
from server.protocol.prompts import Combatant, Crowd, WirePrompt, wire_prompt


@pytest.fixture
def sent(table):
    """What seat 0 is sent, when asked to choose the one card in the hand of seat 1, under this label."""
    table(you="Mountain", them="hand: Lightning Bolt")
    viewer = Viewer.after(0, table.moves)
    (card,) = table.state.zone(Zone.HAND, 1)

    def send(label, text="", readable=False):
        prompt = engine.Choose(
            (engine.Option(label, card, readable),), seat=0, purpose=Purpose.OBJECTS, text=text, source=card
        )
        before = dict(viewer.sight.ids), list(viewer.sight.faces)
        wire = wire_prompt(prompt, table.state, viewer)
        assert (viewer.sight.ids, viewer.sight.faces) == before
        return wire

    return send


def test_every_kind_of_prompt_has_a_form_on_the_wire():
    assert {kind.__name__ for kind in engine.Prompt.__subclasses__()} == {
        kind.__name__ for kind in get_args(WirePrompt)
    }


@pytest.mark.parametrize("kind", [*get_args(WirePrompt), Combatant, Crowd])
def test_no_constraint_is_left_off_the_wire(kind):
    assert set(getattr(engine, kind.__name__).__struct_fields__) - set(kind.__struct_fields__) <= {"seat"}


def test_a_hidden_card_that_may_be_read_comes_with_its_text_and_no_id(sent):
    (option,) = sent("Lightning Bolt", readable=True).options
    assert (option.id, option.card.mana_cost) == (None, "{R}")


def test_a_card_to_be_picked_blind_and_a_hidden_source_stay_unknown(sent):
    prompt = sent("A card in hand", text="Discard ~?")
    assert (prompt.options[0].card, prompt.source, prompt.text) == (None, None, "Discard this card?")


def test_blockers_with_the_same_candidates_share_one_list(table):
    you, them = table(you="Serra Angel; Hill Giant", them="Llanowar Elves; Giant Spider; Hill Giant")
    you.attack("Serra Angel", "Hill Giant")
    them.possible_blockers()
    viewer = Viewer.after(1, table.moves)
    angel, giant = viewer.sight.known_ids(table.state.attackers)
    prompt = wire_prompt(table.prompt, table.state, viewer)
    assert prompt.foes == ((giant,), (angel, giant))
    assert [row.candidates for row in prompt.combatants] == [0, 1, 0]
    assert [row.candidates for row in prompt.spelled_out().combatants] == [(giant,), (angel, giant), (giant,)]


def test_a_question_has_no_marks_around_the_card_that_gave_the_ability(table):
    you, _ = table(you="Grizzly Bears; hand: Ciphered Blessing", them="")
    you.cast("Ciphered Blessing")
    you.will(True)
    table.resolve()
    you.attack("Grizzly Bears")
    table.run(lambda: table.prompt.purpose is Purpose.YES_OR_NO)
    assert wire_prompt(table.prompt, table.state, Viewer.after(you.seat, table.moves)).text == "Copy the encoded card?"
