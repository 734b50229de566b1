"""Instructions in which several players choose, or one chooses for each of them."""


def test_each_player_keeps_one_permanent_of_each_kind(table):
    you, them = table(you="Serra Angel; Fencing Ace; Plains; hand: Cataclysm", them="Island; Swamp; Winter Orb")
    you.will("Fencing Ace").cast("Cataclysm")
    them.will("Swamp")
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Fencing Ace", "Plains"], ["Swamp", "Winter Orb"])


def test_a_type_that_any_player_chose_counts_for_all(table):
    you, them = table(
        you="hand: Patriarch's Bidding; graveyard: Serra Angel; Free Pinger; Wall of Omens",
        them="graveyard: Serra Angel",
    )
    you.will("Angel").cast("Patriarch's Bidding")
    them.will("Wizard")
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Serra Angel", "Free Pinger"], ["Serra Angel"])


def test_each_player_goes_by_the_type_that_they_chose(table):
    cards = "graveyard: Serra Angel; Free Pinger"
    you, them = table(you=f"hand: Grave Sifter; {cards}", them=cards)
    you.will("Angel", "Serra Angel").cast("Grave Sifter")
    them.will("Wizard", "Free Pinger")
    table.resolve()
    assert (you.hand, them.hand) == (["Serra Angel"], ["Free Pinger"])


def test_one_players_target_changing_hands_leaves_the_others_legal(table):
    you, _, third = table(you="hand: Blatant Thievery", second="Serra Angel", third="Fencing Ace; hand: Free Theft")
    you.cast("Blatant Thievery")
    third.cast("Free Theft", at="Serra Angel")
    table.resolve()
    assert (you.battlefield, third.battlefield) == (["Fencing Ace"], ["Serra Angel"])


def test_one_card_is_taken_from_each_opponent_and_returns_to_their_hand(table):
    you, second, third = table(
        you="hand: Valki, Liar; Free Removal", second="hand: Serra Angel; Fencing Ace", third="hand: Island"
    )
    you.will("Serra Angel").cast("Valki, Liar")
    table.resolve()
    assert (second.hand, third.hand) == (["Fencing Ace"], ["Island"])
    you.cast("Free Removal")
    table.resolve()
    assert second.hand == ["Fencing Ace", "Serra Angel"]


def test_a_villainous_choice_may_be_one_that_cannot_be_carried_out(table):
    you, second, third = table(you="hand: Villainous Offer", second="", third="hand: Island")
    second.will("discard")
    third.will("gain")
    you.cast("Villainous Offer")
    table.resolve()
    assert (you.life, third.life, third.hand) == (23, 20, ["Island"])


def test_an_opponent_makes_a_choice_among_your_cards(table):
    you, them = table(you="hand: Raise by Their Choice; graveyard: Serra Angel; Wall of Omens", them="")
    them.will("Wall of Omens")
    you.cast("Raise by Their Choice")
    table.resolve()
    assert you.hand == ["Wall of Omens"]


def test_a_player_who_cannot_be_made_to_sacrifice_keeps_everything(table):
    you, them = table(you="2 Plains; hand: Cataclysm", them="Part of Sigarda; 2 Island")
    you.cast("Cataclysm")
    table.resolve()
    assert (len(you.battlefield), len(them.battlefield)) == (1, 3)


def test_players_join_forces(table):
    you, them = table(you="Island; hand: Minds Aglow", them="2 Island")
    you.will(1).cast("Minds Aglow")
    them.will(2)
    table.resolve()
    assert (len(you.hand), len(them.hand)) == (3, 3)


def test_a_demand_is_made_once_for_each_counter(table):
    you, them = table(you="hand: Rottenmouth Viper", them="hand: Forest")
    you.cast("Rottenmouth Viper")
    them.will(True)
    table.resolve()
    assert (them.life, them.hand) == (16, [])


def test_damage_to_a_player_or_their_planeswalker_is_a_choice_without_a_target(table):
    you, them = table(you="hand: Curse of the Pierced Heart", them="")
    you.cast("Curse of the Pierced Heart", at=them)
    table.next_turn()
    assert them.life == 19
