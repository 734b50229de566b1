"""Stories, and what a player is told who asks why."""

import pytest

from domain.events.terms import Step
from projections.replay.builder import ReplayBuilder
from projections.replay.replay import Caption, Link, Position, Replay, Row, Working
from projections.view import HistoryLine, Onlooker, Patch, Topic
from projections.why import explanation
from projections.why.explanation import explain_line, explain_objects
from projections.why.text import explanation_text


@pytest.fixture
def why(table):
    """The explanation of the last line that holds these words."""

    def ask(words, viewpoint=0):
        replay = ReplayBuilder.after(viewpoint, table.moves).replay
        lines = [line for line, caption in enumerate(replay.captions, 1) if words in caption.line.text]
        return "\n".join(explanation_text(explain_line(replay, lines[-1])))

    return ask


def effects_on(table, name):
    replay = ReplayBuilder.after(Onlooker.SPECTATOR, table.moves).replay
    ids = [id for id, each in replay.last.view.objects.items() if replay.faces[each.face].name == name]
    return "\n".join(explanation_text(explain_objects(replay, len(replay), ids)))


def in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.partition(part)[2]
    return True


def test_nehebs_mana_lists_the_life_losses_that_it_counted(table, why):
    you, them = table(you="Neheb, the Eternal; Mountain; hand: Lightning Bolt", them="Plains")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    you.attack("Neheb, the Eternal")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert in_order(
        why("adds {R}"),
        "you adds {R}{R}{R}{R}{R}{R}{R}",
        "It counted 7",
        "them loses 3 life to Lightning Bolt",
        "them loses 4 life to Neheb, the Eternal",
        "Neheb, the Eternal's ability resolves",
        "Neheb, the Eternal triggers: At the beginning of",
        "because you's postcombat main phase begins",
    )


def test_a_payment_names_each_source_and_leads_to_mana_that_was_made_earlier(table, why):
    you, _ = table(you="Neheb, the Eternal; 2 Mountain; hand: Shivan Dragon", them="Plains")
    you.attack("Neheb, the Eternal")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Shivan Dragon")
    text = why("casts Shivan Dragon")
    assert in_order(text, "[CR 601.2: casting a spell]", "| Flying", "{R}{R}{R}{R} from Neheb", "you adds {R}{R}{R}{R}")
    assert "{R}{R} from Mountain" in text


def test_a_creatures_power_lists_each_effect_in_layer_order_with_the_attacks_that_moraug_counted(table, why):
    you, _ = table(
        you="Moraug, Fury of Akoum; Llanowar Elves; Bonesplitter; 2 Forest; hand: Mountain; Giant Growth",
        them="Plains",
        life=99,
    )
    you.activate("Bonesplitter", "Equip", at="Llanowar Elves")
    table.resolve()
    you.attack("Llanowar Elves")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.play("Mountain")
    you.cast("Giant Growth", at="Llanowar Elves")
    you.attack("Llanowar Elves")
    table.advance_to(Step.END_COMBAT)
    attack = "you attacks them with Llanowar Elves"
    working = ("Llanowar Elves is 8/4", "Without effects it is 1/1", "Layer 7c, Moraug", attack, attack)
    working += ("Layer 7c, Bonesplitter", "[CR 613.4c]", "Layer 7c, Giant Growth", "Giant Growth resolves")
    assert in_order(effects_on(table, "Llanowar Elves"), *working)
    assert in_order(why("deals 8 damage"), *working, "additional combat phase", "Moraug", "you plays Mountain")
    assert "Llanowar Elves is 4/1" in why("deals 4 damage")
    assert "as printed" in effects_on(table, "Forest")


def test_a_state_based_death_leads_to_the_damage_and_the_spell(table, why):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="Llanowar Elves")
    you.cast("Lightning Bolt", at="Llanowar Elves")
    table.resolve()
    assert in_order(
        why("dies", 1),
        "[CR 704.5g: lethal damage destroys a creature]",
        "It had 3 damage and toughness 1",
        "Lightning Bolt resolves",
        "you casts Lightning Bolt at Llanowar Elves",
        "| Lightning Bolt deals 3 damage to any target.",
        "{R} from Mountain",
    )


def test_a_win_leads_to_the_life_that_was_lost(table, why):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Plains", life=2)
    you.cast("Lightning Bolt", at=them)
    with table.ending():
        table.resolve()
    assert in_order(why("wins"), "CR 104.2a", "CR 704.5a", "them had -1 life", "you casts Lightning Bolt")


def test_a_spell_that_fizzles_says_where_its_target_went(table, why):
    you, them = table(you="Forest; tapped Llanowar Elves; hand: Giant Growth", them="Mountain; hand: Lightning Bolt")
    you.cast("Giant Growth", at="Llanowar Elves")
    them.cast("Lightning Bolt", at="Llanowar Elves")
    table.resolve()
    assert in_order(why("does not resolve"), "no legal target", "Its targets", "Llanowar Elves dies")


def test_a_return_from_exile_leads_to_the_jailers_death(table, why):
    you, them = table(you="3 Plains; hand: Banisher Priest", them="Llanowar Elves; Mountain; hand: Lightning Bolt")
    you.cast("Banisher Priest")
    table.resolve()
    them.cast("Lightning Bolt", at="Banisher Priest")
    table.resolve()
    assert in_order(why("from exile"), "because", "Banisher Priest dies", "them casts Lightning Bolt")


def test_a_cost_other_than_mana_is_listed_and_has_the_activation_as_its_cause(table, why):
    you, _ = table(you="Mind Stone; Mountain; library: Shivan Dragon", them="Plains")
    you.activate("Mind Stone", "Draw")
    table.resolve()
    assert in_order(why("activates"), "{R} from Mountain", "Other costs", "becomes tapped", "you sacrifices Mind Stone")
    assert in_order(why("sacrifices"), "because you begins to activate Mind Stone")


def test_an_opponent_is_told_the_cause_of_a_draw_but_not_the_card_or_the_logs_numbers(table, why):
    you, _ = table(you="Mind Stone; Mountain; library: Shivan Dragon", them="Plains")
    you.activate("Mind Stone", "Draw")
    table.resolve()
    assert why("draws", 0).startswith("#7 you draws Shivan Dragon")
    assert in_order(why("draws", 1), "#7 you draws a card", "because #6 Mind Stone's ability resolves")
    assert "Dragon" not in why("draws", 1)


def test_however_links_are_tangled_an_explanation_stays_short():
    long = Link(("word " * 200,))
    working = Working(("A working",), (Row(("A row",), cites=(0,) * 1000),) * 1000)
    links = (long, *(Link(("Again",), place, workings=(working,) * 100) for place in range(100)))
    replay = Replay([Position(1, 0, Patch(), (Caption(HistoryLine(1, 0, Topic.GAME, ("Again",)), (100,)),), links)])
    explained = explain_line(replay, 1)
    assert len("".join(explanation_text(explained))) < 2 * explanation.MOST_CHARACTERS
    assert explained.chains[0].cut
    assert explained.chains[0].reasons[0].accounts[0].more
