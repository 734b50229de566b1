"""General terms (CR 700)."""

from tests.domain.comprehensive.books import do, resolve


def test_two_blockers_are_one_event_for_one_ability_and_two_for_another(table):
    """CR 700.1."""
    you, them = table(you="Block Counter", them="2 Grizzly Bears")
    you.attack("Block Counter")
    them.block(("Grizzly Bears", None), ("Grizzly Bears", None))
    table.resolve()
    assert you.life == 41


def test_a_modal_trigger_with_no_legal_mode_is_removed(table):
    """CR 700.2b."""
    you, _ = table(you="hand: Picky Envoy", them="")
    you.cast("Picky Envoy")
    table.resolve_top()
    assert (table.stack, you.battlefield) == ([], ["Picky Envoy"])


def test_a_copy_keeps_the_mode(table):
    """CR 700.2g."""
    you, _ = table(you="Book of Actions; hand: Two-Way Charm", them="")
    you.cast("Two-Way Charm", "10 life")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert you.life == 40


def test_a_new_target_does_not_change_the_mode(table):
    """CR 700.2f."""
    you, them = table(you="hand: Turning Charm", them="Book of Actions; Grizzly Bears")
    you.cast("Turning Charm", "Destroy")
    do(them, "Change the target of target spell with a single target.")
    table.resolve()
    assert (them.graveyard, you.life, them.life) == (["Grizzly Bears"], 20, 20)


def test_a_pile_may_be_empty(table):
    """CR 700.3d."""
    you, them = table(you="hand: Pile Maker", them="")
    them.will([])
    resolve(you, "Pile Maker")
    assert len(you.hand) in (0, 3)


def test_a_hybrid_symbol_counts_once_for_devotion_to_two_colors(table):
    """CR 700.5."""
    you, _ = table(you="Book of Actions; Hybrid Idol", them="")
    do(you, "You gain life equal to your devotion to white and black.")
    assert you.life == 23


def test_devotion_is_increased_before_a_god_asks_for_it(table):
    """CR 700.5a."""
    you, _ = table(you="Book of Actions; Doubting God; Devoted Altar", them="")
    assert you["Doubting God"].is_creature
    do(you, "Destroy target permanent.", "Devoted Altar")
    assert not you["Doubting God"].is_creature


def test_artifacts_legends_and_sagas_are_historic(table):
    """CR 700.6."""
    you, _ = table(you="Book of Actions; Neheb, the Eternal; Grizzly Bears; History of Benalia", them="")
    do(you, "You gain 1 life for each historic permanent you control.")
    assert you.life == 23


def test_that_creature_is_the_object_even_when_it_is_no_creature(table):
    """CR 700.7."""
    you, _ = table(you="Book of Actions; Forest", them="")
    do(you, "Target land becomes a 2/2 creature until end of turn. It's still a land.")
    do(you, "Target creature gets +2/+2 until end of turn. Destroy that creature at the beginning of the next upkeep.")
    table.next_turn()
    assert you.graveyard == ["Forest"]


def test_each_creature_fills_one_place_in_the_largest_possible_party(table):
    """CR 700.8a-b."""
    you, _ = table(you="Book of Actions; Party Mimic; Party Monk; Party Priest", them="")
    do(you, "You gain 1 life for each creature in your party.")
    assert you.life == 23


def test_four_kinds_of_creature_make_a_full_party(table):
    """CR 700.8c."""
    you, _ = table(you="Book of Actions; 3 Party Mimic; graveyard: Party Priest", them="")
    do(you, "If you have a full party, you gain 1 life.")
    do(you, "Return target card from your graveyard to the battlefield.")
    do(you, "If you have a full party, you gain 1 life.")
    assert you.life == 21


def test_an_opponents_aura_does_not_modify_a_creature(table):
    """CR 700.9."""
    you, them = table(you="Book of Actions; Grizzly Bears; Serra Angel; 2 Plains; hand: Pacifism", them="Giant Spider")
    resolve(you, "Pacifism", "Giant Spider")
    do(you, "Put a +1/+1 counter on target permanent.", "Grizzly Bears")
    do(you, "Destroy each modified creature.")
    assert (you.graveyard, them.graveyard) == (["Grizzly Bears"], [])


def test_a_planeswalker_was_activated_even_if_it_has_lost_its_abilities(table):
    """CR 700.10."""
    you, _ = table(you="Book of Actions; Garruk Wildspeaker", them="")
    you.activate("Garruk Wildspeaker", "Beast")
    table.resolve()
    do(you, "Target permanent loses all abilities until end of turn.", "Garruk Wildspeaker")
    do(you, "Destroy target planeswalker that was activated this turn.")
    assert you.graveyard == ["Garruk Wildspeaker"]


def test_only_permanent_cards_count_as_descending(table):
    """CR 700.11."""
    you, _ = table(you="Book of Actions; library: Lightning Bolt; Forest", them="")
    do(you, "Mill a card.")
    do(you, "Create a Food token.")
    do(you, "Destroy target permanent.", "Food Token")
    do(you, "If you descended this turn, you gain 1 life.")
    assert you.life == 20
    do(you, "Mill a card.")
    do(you, "If you descended this turn, you gain 1 life.")
    assert you.life == 21


def test_a_changeling_is_an_outlaw(table):
    """CR 700.12."""
    you, _ = table(you="Book of Actions; Party Mimic; Grizzly Bears; graveyard: Party Mimic", them="")
    do(you, "You gain 1 life for each outlaw you control.")
    assert you.life == 21


def test_targeting_a_card_in_an_opponents_graveyard_is_a_crime(table):
    """CR 700.13."""
    you, _ = table(you="Book of Actions; Crime Watcher; graveyard: Grizzly Bears", them="graveyard: Serra Angel")
    do(you, "Exile target card from a graveyard.", "Grizzly Bears")
    do(you, "Exile target card from a graveyard.")
    assert you.life == 21
