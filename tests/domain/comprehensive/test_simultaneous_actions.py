"""CR 700-701: actions that several players or permanents take, and those that cannot quite be taken."""

import pytest

from domain.events.terms import Purpose
from tests.domain.comprehensive.books import begin, do

BOOK = "Book of Deeds"


def until_asked(table, player):
    table.run(lambda: table.prompt.seat == player.seat and table.prompt.purpose is not Purpose.PRIORITY)


def test_only_an_outlaw_on_the_battlefield_is_one_that_you_control(table):
    """CR 700.12a."""
    you, _ = table(you=f"{BOOK}; Woodland Changeling; 2 Forest; hand: Woodland Changeling", them="")
    you.cast("Woodland Changeling")
    do(you, "You gain 1 life for each outlaw")
    assert you.life == 21


@pytest.mark.parametrize(
    ("words", "destroyed"), [("Target creature gets", False), ("Sacrifice", False), ("Destroy", True)]
)
def test_only_what_says_destroy_destroys(table, words, destroyed):
    """CR 701.8b."""
    you, _ = table(you=f"{BOOK}; Drudge Skeletons; Swamp", them="")
    you.activate("Drudge Skeletons")
    table.resolve()
    do(you, words)
    assert ("Drudge Skeletons" in you.battlefield) == destroyed


def test_nobody_chooses_a_random_discard(table):
    """CR 701.9b."""
    you, them = table(you=BOOK, them="hand: Fog; Murder")
    begin(you, "Target player discards", them)
    table.run(lambda: them.graveyard or table.prompt.purpose is not Purpose.PRIORITY)
    assert (table.prompt.purpose, len(them.graveyard)) == (Purpose.PRIORITY, 1)


def test_doubling_counters_is_putting_as_many_again(table):
    """CR 701.10e."""
    you, _ = table(you=f"{BOOK}; Memnite; Hardened Scales", them="")
    do(you, "Put two")
    do(you, "Double")
    assert you["Memnite"].counters == {"+1/+1": 3 + 4}


def test_zones_are_exchanged_though_one_is_empty(table):
    """CR 701.12f."""
    you, _ = table(you=f"{BOOK}; graveyard: Fog", them="")
    do(you, "Exchange your hand")
    assert (you.hand, you.graveyard) == (["Fog"], [])


@pytest.mark.parametrize(("words", "answer"), [("Each player scries", ["Fog"]), ("Clash", "Bottom")])
def test_players_who_scry_or_clash_together_decide_in_turn_order(table, words, answer):
    """CR 701.22c, 701.30c."""
    you, them = table(you=f"{BOOK}; library: Fog", them="library: Fog")
    begin(you, words)
    you.will(answer)
    until_asked(table, them)
    assert you.answers == []
    table.resolve()
    assert you.library[0] == "Fog"


def test_no_card_shares_a_name_with_a_nameless_creature(table):
    """CR 701.23c."""
    you, _ = table(you=f"{BOOK}; library: 4 Memnite", them="")
    do(you, "Manifest")
    you.will("Memnite")
    do(you, "Choose target creature. Search")
    assert (you.hand, you.answers.pop()) == ([], "Memnite")


def test_a_player_may_search_for_what_cannot_enter(table):
    """CR 701.23g."""
    you, _ = table(you=f"{BOOK}; Grafdigger's Cage; Search Watcher; library: Memnite", them="")
    you.will(True, "Memnite")
    do(you, "You may search")
    assert "Memnite" in you.library


def test_players_who_search_together_all_choose_before_any_card_moves(table):
    """CR 701.23i."""
    you, them = table(you=f"{BOOK}; library: Forest", them="library: Island")
    begin(you, "Each player searches")
    you.will("Forest")
    until_asked(table, them)
    assert (you.answers, you.battlefield) == ([], [BOOK])
    them.will("Island")
    table.resolve()
    assert (you.battlefield, them.battlefield) == ([BOOK, "Forest"], ["Island"])


def test_a_permanent_is_converted_once_by_abilities_that_were_on_the_stack_together(table):
    """CR 701.28e."""
    you, _ = table(you="Robot Scout", them="")
    you.activate("Robot Scout")
    you.activate("Robot Scout")
    table.resolve()
    assert you.battlefield == ["Scout Car"]


@pytest.mark.parametrize("words", ["Manifest", "Cloak"])
def test_cards_are_manifested_or_cloaked_one_at_a_time(table, words):
    """CR 701.40e, 701.58e."""
    you, _ = table(you=f"{BOOK}; Crowd Ledger", them="")
    do(you, words)
    assert you.life == 22


def test_a_cloaked_creature_card_turns_up_for_its_mana_cost(table):
    """CR 701.58b."""
    you, _ = table(you=f"{BOOK}; Forest; library: Fog; Walking Boar", them="")
    do(you, "Cloak")
    you.activate("", "Turn face up")
    assert (you.battlefield[-2:], you["Forest"].tapped, table.stack) == (["", "Walking Boar"], True, [])


def test_a_card_that_could_not_enter_is_not_cloaked(table):
    """CR 701.58f."""
    you, _ = table(you=f"{BOOK}; Grafdigger's Cage; library: Fog", them="")
    do(you, "Cloak")
    assert (len(you.battlefield), you.library[-1]) == (2, "Fog")


def test_the_initiative_goes_on_in_the_dungeon_that_a_player_is_in(table):
    """CR 701.49d."""
    you, _ = table(you=BOOK, them="")
    you.will("Lost Mine")
    do(you, "Venture")
    you.will("Goblin Lair")
    do(you, "You take the initiative")
    assert [name for name in you.command if ":" in name] == ["Lost Mine of Phandelver: Goblin Lair"]


def test_creatures_connive_one_at_a_time_in_the_order_that_their_controller_chooses(table):
    """CR 701.50b, 701.50d."""
    you, _ = table(you=f"{BOOK}; Connive Ledger; Memnite; Hill Giant; library: Fog", them="")
    you.will(["Hill Giant", "Memnite"])
    do(you, "Each creature you control connives")
    assert (you.size("Memnite"), you.size("Hill Giant"), you.life) == ("1/1", "4/4", 22)


def test_a_creature_is_your_ring_bearer_only_while_you_control_it(table):
    """CR 701.54e."""
    you, them = table(you=f"{BOOK}; Bearing Ox", them=BOOK)
    do(you, "The Ring")
    assert "Flying" in you["Bearing Ox"].now.abilities
    do(them, "Gain control", "Bearing Ox")
    assert "Flying" not in them["Bearing Ox"].now.abilities


def test_each_villainous_choice_is_carried_out_before_the_next_is_faced(table):
    """CR 701.55d."""
    you, them, third = table(you=BOOK, them="", third="")
    begin(you, "Each opponent faces")
    until_asked(table, third)
    assert them.life == 19


@pytest.mark.parametrize(("card", "life"), [("Hill Giant", 21), ("Murder", 20)])
def test_evidence_cannot_be_collected_in_part(table, card, life):
    """CR 701.59b."""
    you, _ = table(you=f"{BOOK}; graveyard: {card}", them="")
    you.will(True)
    do(you, "You may collect")
    you.answers.clear()
    assert (you.life, bool(you.exile)) == (life, life > 20)


def test_a_suspect_that_lost_its_abilities_is_not_suspected_afresh(table):
    """CR 701.60d."""
    you, _ = table(you=f"{BOOK}; Memnite", them="")
    for words in ("Suspect", "Target creature loses", "Suspect"):
        do(you, words)
    assert you["Memnite"].now.abilities == ()


def test_the_blighted_creature_is_the_one_that_was_chosen(table):
    """CR 701.68c."""
    you, _ = table(you=f"{BOOK}; Grizzly Bears; Serra Angel", them="")
    you.will("Serra Angel")
    do(you, "Blight")
    assert you.life == 23


def test_a_chosen_party_has_one_creature_for_each_place(table):
    """CR 700.8d."""
    you, _ = table(you="Book of Leftovers; 2 Prodigal Pyromancer; Soul Warden", them="")
    you.will(["Prodigal Pyromancer"] * 2, "Prodigal Pyromancer", "Soul Warden")
    do(you, "For each player in turn")
    assert you.graveyard == ["Prodigal Pyromancer"]


def test_converting_is_not_turning_face_up(table):
    """CR 701.28b."""
    you, _ = table(you="Action Watcher; Robot Scout", them="")
    for face in ("Robot Scout", "Scout Car"):
        you.activate(face, "Convert")
        table.resolve()
    assert (you.battlefield[-1], you.life) == ("Robot Scout", 20)


def test_cards_in_piles_stay_where_they_are(table):
    """CR 700.3c."""
    you, them = table(you="4 Island; hand: Fact or Fiction", them="")
    library = [card.id for card in you.objects("library")]
    you.cast("Fact or Fiction")
    until_asked(table, them)
    until_asked(table, you)
    assert [card.id for card in you.objects("library")] == library
