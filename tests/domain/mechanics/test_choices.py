"""Modes, new targets, names, groups, piles and votes."""

import pytest

from domain.events.players import SideboardSet
from domain.events.terms import Purpose, Step
from domain.state.fold import fold


def test_a_repeated_mode_has_a_target_each_time(table):
    you, them = table(you="4 Mountain; hand: Fiery Confluence", them="Sol Ring; Memnite")
    you.cast("Fiery Confluence", ["Destroy", "Destroy", "damage"], "Sol Ring", "Memnite")
    table.resolve()
    assert (them.life, them.battlefield) == (18, [])


def test_a_mode_is_fresh_again_next_turn(table):
    you, them = table(you="Monument to Endurance", them="")
    for _ in range(2):
        you.activate("Monument to Endurance")
        table.resolve()
    assert (you.life, them.life, you.can_activate("Monument to Endurance")) == (21, 17, False)
    table.next_turn()
    assert you.can_activate("Monument to Endurance")


def test_pawprints_limit_the_modes(table):
    you, them = table(you="Swamp; hand: Season of Loss", them="")
    you.cast("Season of Loss", "loses", "loses", "gain")
    table.resolve()
    assert (you.life, them.life) == (21, 16)


def test_a_kicker_can_be_what_gives_a_spell_a_target(table):
    you, them = table(you="2 Forest; 2 Swamp; hand: Tear Asunder", them="Grizzly Bears")
    you.cast("Tear Asunder", True)
    table.resolve()
    assert them.exile == ["Grizzly Bears"]


@pytest.mark.parametrize(("revolt", "left"), [(False, ["Hill Giant"]), (True, [])])
def test_an_instruction_with_its_own_condition_is_replaced_whole(table, revolt, left):
    you, them = table(you="Swamp; Blood Pet; hand: Fatal Push", them="Hill Giant")
    if revolt:
        you.activate("Blood Pet")
    you.cast("Fatal Push", at="Hill Giant")
    table.resolve()
    assert them.battlefield == left


def test_a_changed_target_must_be_another(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Island; hand: Swerve")
    you.cast("Lightning Bolt", at=them)
    them.cast("Swerve")
    table.resolve()
    assert (you.life, them.life) == (17, 20)


def test_a_target_is_changed_to_the_source_only_if_that_is_legal(table):
    you, them = table(you="Mountain; 2 Swamp; hand: Lightning Bolt; Cabal Therapy", them="2 Island; Spellskite")
    for spell in ("Lightning Bolt", "Cabal Therapy"):
        you.cast(spell, at=them)
        them.activate("Spellskite")
        table.resolve_top()
        targets = table.state.objects[table.state.stack[-1]].bindings.targets
        assert targets == (((them["Spellskite"].id if spell == "Lightning Bolt" else them.seat),),)
        table.resolve()


def test_a_named_source_cannot_be_activated(table):
    you, them = table(you="Plains; hand: Pithing Needle", them="Prodigal Pyromancer")
    you.will("Prodigal Pyromancer").cast("Pithing Needle")
    table.resolve()
    table.next_turn()
    assert not them.can_activate("Prodigal Pyromancer")


@pytest.mark.parametrize(("name", "discarded"), [("Hill Giant", ["Hill Giant"] * 2), ("Island", [])])
def test_an_unseen_name_is_not_listed_but_can_be_written_in_within_the_restriction(table, name, discarded):
    you, them = table(you="Swamp; hand: Cabal Therapy", them="hand: 2 Hill Giant; Island")
    you.cast("Cabal Therapy", at=them)
    table.run(lambda: table.prompt.purpose is Purpose.OPTION)
    assert [option.label for option in table.prompt.options] == ["Cabal Therapy"]
    table.answer((1, *map(ord, name)))
    table.resolve()
    assert them.graveyard == discarded


def test_targets_from_two_graveyards_are_asked_for_again(table):
    you, them = table(you="Swamp; hand: Decompose; graveyard: Memnite", them="graveyard: Hill Giant; Sol Ring")
    you.cast("Decompose", ["Memnite", "Hill Giant"], "Hill Giant", "Sol Ring")
    table.resolve()
    assert (you.exile, sorted(them.exile)) == ([], ["Hill Giant", "Sol Ring"])


def test_a_total_limits_what_is_targeted_together(table):
    you, _ = table(you="Plains; hand: Patch Up; graveyard: 2 Grizzly Bears; Hill Giant", them="")
    you.cast("Patch Up", ["Grizzly Bears"] * 2, "Grizzly Bears", "Grizzly Bears")
    table.resolve()
    assert you.battlefield == ["Plains", "Grizzly Bears"]


def test_an_opponent_makes_the_piles_and_the_caster_picks(table):
    you, them = table(you="Island; hand: Fact or Fiction; library: Sol Ring; Memnite; Forest", them="")
    them.will("Sol Ring")
    you.will("Forest, Memnite").cast("Fact or Fiction")
    table.resolve()
    assert (sorted(you.hand), you.graveyard) == (["Forest", "Memnite"], ["Sol Ring", "Fact or Fiction"])


@pytest.mark.parametrize(("theirs", "outcome"), [("time", (25, 0)), ("knowledge", (20, 3))])
def test_a_tied_vote_goes_as_the_text_says(table, theirs, outcome):
    you, them = table(you="Island; hand: Plea for Power", them="")
    them.will(theirs)
    you.will("time").cast("Plea for Power")
    table.resolve()
    assert (you.life, len(you.hand)) == outcome


def test_a_wish_takes_a_fitting_card_out_of_the_sideboard(table):
    you, _ = table(you="Mountain; hand: Burning Wish; exile: Divination; Memnite", them="")
    fold(table.state, SideboardSet(you.seat, ("Divination", "Memnite"), n=len(table.state.log) + 1))
    you.cast("Burning Wish")
    table.resolve()
    assert (you.hand, you.state.sideboard) == (["Divination"], ("Memnite",))


def test_a_land_takes_the_chosen_type_and_enters_untapped_for_life(table):
    you, _ = table(you="hand: Multiversal Passage; Lightning Bolt", them="")
    you.play("Multiversal Passage", "Mountain", True)
    assert (you.life, you.can_cast("Lightning Bolt")) == (18, True)


def test_only_the_chosen_anchor_words_ability_applies(table):
    you, them = table(you="Swamp; hand: Palace Siege", them="")
    you.will("Dragons").cast("Palace Siege")
    table.advance_to(Step.END)
    assert (you.life, them.life) == (20, 18)


def test_each_fraction_is_rounded_as_the_last_sentence_says(table):
    you, them = table(you="Swamp; hand: Pox", them="4 Memnite")
    you.cast("Pox")
    table.resolve()
    assert (you.life, len(them.battlefield)) == (13, 2)
