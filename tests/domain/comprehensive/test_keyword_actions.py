"""The common keyword actions (CR 701.1 to 701.29)."""

from domain.events.objects import Revealed, Shuffled
from domain.events.terms import Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve


def test_what_is_no_aura_or_equipment_cannot_be_attached(table):
    """CR 701.3b."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Sol Ring", them="")
    do(you, "Attach target artifact to target creature.", "Sol Ring")
    assert you["Sol Ring"].attached_to is None


def test_attaching_to_the_same_creature_gives_no_new_timestamp(table):
    """CR 701.3b."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Bonesplitter", them="")
    do(you, "Attach target artifact to target creature.", "Bonesplitter")
    first = you["Bonesplitter"].timestamp
    do(you, "Attach target artifact to target creature.", "Bonesplitter")
    assert you["Bonesplitter"].timestamp == first


def test_equipment_becomes_unattached_when_its_creature_leaves(table):
    """CR 701.3d."""
    you, _ = table(you="Book of Actions; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert you.life == 21


def test_equipment_becomes_unattached_when_it_leaves(table):
    """CR 701.3d."""
    you, _ = table(you="Book of Actions; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Destroy target permanent.", "Binding Gear")
    assert you.life == 21


def test_a_dragon_was_beheld_even_if_it_is_gone(table):
    """CR 701.4b."""
    you, _ = table(you="Book of Actions; Shivan Dragon; hand: Beholding Breath", them="")
    you.cast("Beholding Breath", True)
    do(you, "Destroy target permanent.", "Shivan Dragon")
    table.resolve()
    assert you.life == 21


def test_a_token_enters_as_continuous_effects_will_make_it(table):
    """CR 701.7b."""
    you, _ = table(you="Book of Actions; Tapping Idol", them="")
    do(you, "Create a 1/1 white Soldier creature token.")
    assert newest(you).tapped


def test_doubling_a_life_total_is_gaining_life(table):
    """CR 701.10d."""
    you, _ = table(you="Book of Actions", them="Joyless Idol")
    do(you, "Double your life total.")
    assert you.life == 20
    do(you, "Destroy target permanent.", "Joyless Idol")
    do(you, "Double your life total.")
    assert you.life == 40


def test_unspent_mana_is_doubled_type_by_type(table):
    """CR 701.10f."""
    you, _ = table(you="Book of Actions; 2 Forest; Island", them="")
    you.activate("Forest")
    you.activate("Island")
    do(you, "Double the amount of each type of unspent mana you have.")
    assert (you.mana.count("{U}"), you.mana.count("{G}")) == (2, 2)


def test_doubling_power_modifies_it_and_does_not_set_it(table):
    """CR 701.10a."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Double target creature's power until end of turn.")
    do(you, "Target creature has base power and toughness 0/1 until end of turn.")
    assert you.size("Grizzly Bears") == "2/1"


def test_tripling_a_negative_power_makes_it_lower(table):
    """CR 701.11c."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Target creature gets -3/-0 until end of turn.")
    do(you, "Triple target creature's power and toughness until end of turn.")
    assert you.size("Grizzly Bears") == "-3/6"


def test_half_of_an_exchange_does_not_happen(table):
    """CR 701.12a."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="Serra Angel")
    begin(you, "Exchange control of two target creatures.")
    do(you, "Destroy target permanent.", "Serra Angel")
    table.resolve()
    assert "Grizzly Bears" in you.battlefield


def test_life_totals_are_not_exchanged_if_one_player_cannot_gain_life(table):
    """CR 701.12a, 701.12c."""
    you, them = table(you="Book of Actions; Joyless Idol", them="")
    do(you, "You lose 5 life.")
    do(you, "Exchange life totals with target opponent.")
    assert (you.life, them.life) == (15, 20)


def test_two_permanents_of_one_player_are_not_exchanged(table):
    """CR 701.12b."""
    you, them = table(you="Book of Actions; Grizzly Bears; Serra Angel", them="")
    do(you, "Exchange control of two target creatures.")
    assert (them.battlefield, table.state.effects) == ([], {})


def test_neither_fights_if_one_is_no_longer_there(table):
    """CR 701.14b."""
    you, _ = table(you="Book of Actions; Giant Spider", them="Grizzly Bears")
    begin(you, "Target creature fights another target creature.", "Giant Spider", "Grizzly Bears")
    do(you, "Return target permanent to its owner's hand.", "Grizzly Bears")
    table.resolve()
    assert you["Giant Spider"].damage == 0


def test_a_creature_that_fights_itself_deals_twice_its_power(table):
    """CR 701.14c."""
    you, _ = table(you="Book of Actions; Vampire Nighthawk", them="")
    do(you, "Target creature fights target creature.")
    assert you.life == 24


def test_fighting_is_not_combat(table):
    """CR 701.14d."""
    you, them = table(you="Book of Actions; Serra Angel", them="Grizzly Bears")
    do(you, "Prevent all combat damage that would be dealt this turn.")
    do(you, "Target creature fights another target creature.", "Serra Angel", "Grizzly Bears")
    assert them.graveyard == ["Grizzly Bears"]


def test_a_creature_goaded_by_every_opponent_still_attacks_one_of_them(table):
    """CR 701.15a-c."""
    _, them, third = table(you="Grizzly Bears", them="Book of Actions", third="Book of Actions")
    do(them, "Goad target creature.")
    do(third, "Goad target creature.")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life + third.life == 38


def test_a_creature_that_loses_its_abilities_stays_goaded(table):
    """CR 701.15b."""
    you, them, third = table(you="Book of Actions; Grizzly Bears", them="Book of Actions", third="")
    do(them, "Goad target creature.")
    do(you, "Target permanent loses all abilities until end of turn.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, third.life) == (20, 18)


def test_goading_twice_is_no_more_than_goading_once(table):
    """CR 701.15d."""
    you, them, third = table(you="Grizzly Bears", them="Book of Actions", third="Book of Actions")
    do(them, "Goad target creature.")
    do(them, "Goad target creature.")
    do(third, "Goad target creature.")
    you.attack("Grizzly Bears", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 18


def test_investigating_makes_a_clue(table):
    """CR 701.16a."""
    you, _ = table(you="Book of Actions; 2 Plains", them="")
    do(you, "Investigate.")
    you.activate("Clue Token")
    table.resolve()
    assert you.hand == ["Plains"]


def test_more_cards_than_the_library_has_cannot_be_milled_as_a_cost(table):
    """CR 701.17b."""
    you, _ = table(you="Book of Actions; Mill Tortoise", them="")
    assert not you.can_activate("Mill Tortoise")
    do(you, "You may mill eleven cards. If you do, you gain 1 life.")
    assert (you.life, you.graveyard) == (20, [])


def test_a_milled_card_is_found_in_exile(table):
    """CR 701.17c."""
    you, _ = table(you="Book of Actions; Grave Seal; library: Serra Angel", them="")
    do(you, "Mill a card. You gain life equal to the milled card's mana value.")
    assert you.life == 25


def test_the_answers_for_several_milled_cards_are_added_up(table):
    """CR 701.17d."""
    you, _ = table(you="Book of Actions; library: Serra Angel; Grizzly Bears", them="Doubling Miller")
    do(you, "Mill a card. You gain life equal to the milled card's mana value.")
    assert you.life == 27


def test_regenerating_removes_a_creature_from_combat(table):
    """CR 701.19a."""
    you, them = table(you="Book of Actions; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    do(you, "Regenerate target creature.")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.graveyard) == (20, [])


def test_a_static_ability_regenerates_every_time(table):
    """CR 701.19b."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Destroy target permanent.", "Lasting Troll")
    do(you, "Destroy target permanent.", "Lasting Troll")
    assert you["Lasting Troll"].tapped


def test_not_even_a_static_ability_saves_what_cannot_be_regenerated(table):
    """CR 701.19c."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Destroy target creature. It can't be regenerated.")
    assert you.graveyard == ["Lasting Troll"]


def test_a_card_that_is_revealed_can_be_revealed_again(table):
    """CR 701.20c."""
    you, _ = table(you="hand: Proving Adept; Grizzly Bears", them="Revealing Idol")
    resolve(you, "Proving Adept")
    assert you.battlefield == ["Proving Adept"]


def test_sacrificing_is_not_destroying(table):
    """CR 701.21a."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Sacrifice a creature.")
    assert you.graveyard == ["Lasting Troll"]


def test_scrying_or_surveilling_zero_is_no_event(table):
    """CR 701.22b, 701.25c."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Scry X, where X is the number of creatures you control.")
    do(you, "Surveil X, where X is the number of creatures you control.")
    assert you.life == 20


def test_a_player_scries_and_surveils_with_an_empty_library(table):
    """CR 701.22d, 701.25d."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Mill ten cards.")
    do(you, "Scry 1.")
    do(you, "Surveil 1.")
    assert you.life == 22


def test_a_search_for_a_kind_of_card_may_find_nothing(table):
    """CR 701.23b."""
    you, _ = table(you="Book of Actions; library: Grizzly Bears", them="")
    do(you, "Search your library for a creature card, put it into your hand, then shuffle.", [])
    assert you.hand == []


def test_a_search_for_any_card_must_find_one_and_does_not_reveal_it(table):
    """CR 701.23d-e."""
    you, _ = table(you="Book of Actions; library: Grizzly Bears", them="")
    begin(you, "Search your library for a card, put it into your hand, then shuffle.")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert table.prompt.least == 1
    table.resolve()
    assert all(shown.to == (you.seat,) for shown in table.events(Revealed))


def test_two_searches_before_one_shuffle_are_one_search(table):
    """CR 701.23h."""
    you, them = table(you="Book of Actions; library: Grizzly Bears; Forest", them="Search Watcher")
    do(
        you,
        "Search your library for a creature card and put it into your hand. Search your library for a land "
        "card and put it into your graveyard. Then shuffle.",
    )
    assert them.life == 31


def test_a_card_in_a_graveyard_must_be_found(table):
    """CR 701.23b."""
    you, them = table(you="Book of Actions", them="Grizzly Bears; graveyard: Grizzly Bears; library: Grizzly Bears")
    do(
        you,
        "Exile target creature. Search its controller's graveyard, hand, and library for all cards with the "
        "same name as that creature and exile them. Then that player shuffles.",
    )
    assert them.graveyard == []


def test_searching_the_top_of_a_library_is_still_a_search_and_a_shuffle(table):
    """CR 701.23f."""
    you, them = table(you="Book of Actions", them="Shallow Searcher; Search Watcher")
    do(you, "Search your library for a creature card, put it into your hand, then shuffle.")
    assert them.life == 31


def test_a_found_card_is_left_out_of_the_shuffle(table):
    """CR 701.24b."""
    you, them = table(you="Book of Actions; library: Forest; Grizzly Bears", them="Search Watcher")
    do(
        you,
        "Search your library for a creature card, reveal it, then shuffle and put that card on top.",
        "Grizzly Bears",
    )
    assert (you.library[-1], them.life) == ("Grizzly Bears", 31)


def test_a_library_is_shuffled_though_the_card_has_gone(table):
    """CR 701.24c."""
    you, _ = table(you="Book of Actions; Returning Wisp", them="")
    begin(you, "Destroy target permanent.", "Returning Wisp")
    table.resolve_top()
    do(you, "Exile target card from a graveyard.")
    table.resolve()
    assert len(table.events(Shuffled)) == 1


def test_a_library_is_shuffled_though_flashback_exiles_the_spell(table):
    """CR 701.24c."""
    you, _ = table(you="graveyard: Returning Spark", them="")
    resolve(you, "Returning Spark", way="flashback")
    assert (you.exile, len(table.events(Shuffled))) == (["Returning Spark"], 1)


def test_a_library_is_shuffled_though_no_card_goes_into_it(table):
    """CR 701.24d."""
    you, them = table(you="Book of Actions", them="")
    do(you, "Shuffle your graveyard into your library.")
    do(you, "Target player shuffles any number of target cards from their graveyard into their library.", them)
    assert [event.player for event in table.events(Shuffled)] == [0, 1]


def test_an_empty_library_can_be_shuffled(table):
    """CR 701.24e."""
    you, them = table(you="Book of Actions", them="Search Watcher")
    do(you, "Mill ten cards.")
    do(you, "Shuffle your library.")
    assert them.life == 30


def test_a_card_that_goes_on_top_of_a_library_as_it_is_shuffled_stays_there(table):
    """CR 701.24g."""
    you, _ = table(you="Book of Actions; Topmost Zombie; Shuffling Giant", them="")
    do(you, "Destroy all creatures.")
    assert you.library[-1] == "Topmost Zombie"


def test_two_shuffles_at_once_trigger_twice(table):
    """CR 701.24f."""
    you, them = table(you="Book of Actions; 2 Shuffling Giant", them="Search Watcher")
    do(you, "Destroy all creatures.")
    assert them.life == 40


def test_transforming_is_not_turning_face_up(table):
    """CR 701.27b, 701.27e."""
    you, _ = table(you="Book of Actions; Turning Cub; Action Watcher", them="")
    do(you, "Transform target permanent.", "Turning Cub")
    assert you.life == 21


def test_nothing_transforms_into_a_sorcery(table):
    """CR 701.27d, 712.10."""
    you, _ = table(you="Book of Actions; Spell-Backed Cub", them="")
    do(you, "Transform target permanent.", "Spell-Backed Cub")
    assert you.size("Spell-Backed Cub") == "1/1"


def test_only_a_permanent_with_its_back_face_up_is_transformed(table):
    """CR 701.27g."""
    you, _ = table(you="Book of Actions; 2 Turning Cub; hand: Akoum Warrior", them="")
    do(you, "Transform target permanent.", "Turning Cub")
    you.play("Akoum Teeth")
    do(you, "You gain 10 life for each transformed permanent you control.")
    assert you.life == 41


def test_only_a_double_faced_permanent_transforms(table):
    """CR 701.27c."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Transform target permanent.", "Grizzly Bears")
    assert (you["Grizzly Bears"].face, you.size("Grizzly Bears")) == (None, "2/2")


def test_converting_follows_the_rules_of_transforming(table):
    """CR 701.28a, 701.28c-d."""
    you, _ = table(you="Book of Actions; Spell-Backed Cub; Turning Cub; Grizzly Bears", them="")
    do(you, "Convert target creature.", "Spell-Backed Cub")
    do(you, "Convert target creature.", "Grizzly Bears")
    do(you, "Convert target creature.", "Turning Cub")
    assert you.battlefield[1:] == ["Spell-Backed Cub", "Turned Cub", "Grizzly Bears"]


def test_what_cannot_transform_cannot_convert(table):
    """CR 701.28f."""
    you, _ = table(you="Book of Actions; Fixed Idol; Turning Cub", them="")
    do(you, "Convert target creature.")
    assert you.size("Turning Cub") == "1/1"


def test_fatesealing_sorts_an_opponents_library(table):
    """CR 701.29a."""
    you, them = table(you="Book of Actions", them="library: Grizzly Bears")
    do(you, "Fateseal 1.", True)
    assert them.library[0] == "Grizzly Bears"
