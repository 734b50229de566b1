"""What the history says of real cards, as the rules play them."""

from domain.events.terms import Format, Step
from projections.view import Onlooker
from projections.viewer import Viewer
from tests.domain.engine.reading import history


def test_an_amount_says_what_it_counts(table):
    you, them = table(you="Neheb, the Eternal; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert "Neheb, the Eternal counts 3 life lost this turn" in history(table)


def test_a_delayed_trigger_is_told_and_shown_with_its_own_words(table):
    you, _ = table(you="Moraug, Fury of Akoum; hand: Mountain", them="")
    you.play("Mountain")
    table.resolve()
    table.advance_to(Step.BEGIN_COMBAT, resolve=False)
    untap = "At the beginning of that combat, untap all creatures you control."
    assert history(table)[-1] == f"Moraug, Fury of Akoum triggers: {untap}"
    view = Viewer.after(Onlooker.SPECTATOR, table.moves).view
    assert [view.objects[id].text for id in view.stack] == [untap]


def test_the_delayed_trigger_of_a_keyword_is_spelt_out(table):
    you, _ = table(you="4 Forest; 6 Swamp; Mountain; hand: Earthbending Lesson; Murder", them="")
    you.cast("Earthbending Lesson", at="Mountain")
    table.resolve()
    you.cast("Murder", at="Mountain")
    table.resolve()
    assert "Earthbending Lesson triggers: When that land dies or is exiled, return it" in "\n".join(history(table))


def test_a_loss_to_a_card_names_it(table):
    you, _ = table(you="hand: Summoner's Pact", them="")
    you.cast("Summoner's Pact")
    with table.ending():
        table.next_turn()
        table.next_turn()
    assert history(table)[-2] == "you loses the game to Summoner's Pact"


def test_a_scry_is_one_line_that_says_where_the_cards_went(table):
    you, _ = table(you="Island; hand: Preordain; library: Forest; Swamp", them="")
    you.cast("Preordain")
    you.will(["Forest"])
    table.resolve()
    assert history(table)[-2] == "you scries 2, keeps 1 on top and puts 1 on the bottom"


def test_the_mode_of_a_trigger_is_told_once_it_is_chosen(table):
    you, _ = table(you="hand: Two-Way Knight", them="Sol Ring")
    you.will("Destroy target artifact")
    you.cast("Two-Way Knight")
    table.resolve()
    assert [line for line in history(table) if "choose one" in line or "Destroy" in line] == [
        "Two-Way Knight triggers: When Two-Way Knight enters, choose one",
        "The choice for Two-Way Knight's ability is: Destroy target artifact.",
    ]


def test_two_players_commanders_of_one_name_go_by_their_owners(table):
    side = "5 Mountain; command: Neheb, the Eternal"
    you, them = table(you=side, them=side, format=Format.COMMANDER, life=40)
    for player in (you, them):
        player.cast("Neheb, the Eternal")
        table.next_turn()
    you.attack("Neheb, the Eternal")
    them.block((them["Neheb, the Eternal"], you["Neheb, the Eternal"]))
    assert "them's Neheb, the Eternal blocks you's Neheb, the Eternal" in "\n".join(history(table)).replace(
        "Them", "them"
    )
