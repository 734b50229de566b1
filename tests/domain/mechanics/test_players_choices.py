"""Votes, and other choices that are made by several players or by somebody other than the controller."""

from domain.events.terms import Format, Purpose, Step, Zone
from projections.viewer import Viewer


def test_an_extra_vote_counts_and_a_trigger_sees_who_disagreed(table):
    you, them, third = table(you="Sore Loser; hand: Town Meeting", them="", third="")
    you.cast("Town Meeting")
    you.will("time", "time"), them.will("money"), third.will("time")
    table.resolve()
    assert (you.life, them.life, third.life) == (23, 17, 20)


def test_one_player_can_cast_every_vote(table):
    you, them = table(you="hand: Town Meeting; Stuffed Ballot", them="")
    you.cast("Town Meeting")
    you.cast("Stuffed Ballot")
    you.will("time", "money")
    table.resolve()
    assert (you.life, them.life) == (21, 19)


def test_each_player_knows_the_choices_made_before_theirs(table):
    you, them = table(you="Grizzly Bears; Llanowar Elves; hand: Round of Blame", them="Serra Angel")
    you.cast("Round of Blame")
    them.will("Grizzly Bears")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS and table.prompt.seat == you.seat)
    assert Viewer.after(you.seat, table.moves).history[-1].text == "them chooses Grizzly Bears"
    assert [option.label for option in table.prompt.options] == ["Llanowar Elves", "Serra Angel"]
    you.will("Serra Angel")
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Llanowar Elves"], [])


def test_friends_and_foes_are_treated_differently(table):
    you, them = table(you="hand: Sorting Day", them="")
    you.cast("Sorting Day")
    you.will("Friend", "Foe")
    table.resolve()
    assert (you.life, them.life) == (22, 18)


def test_a_secret_choice_shows_nothing_until_it_is_revealed(table):
    def play(pick):
        you, *others = table(you="hand: Hidden Grudge", them="", third="")
        you.cast("Hidden Grudge")
        you.will(others[pick])
        table.resolve()
        viewer = Viewer.after(1, table.moves)
        you.activate("Hidden Grudge")
        table.resolve()
        assert others[pick].life == 17
        return viewer.view, viewer.history

    assert play(0) == play(1)


def test_an_opponent_chooses_the_target_among_their_own(table):
    you, them, third = table(you="hand: Their Pick", them="Serra Angel", third="Grizzly Bears; Llanowar Elves")
    third.will("Llanowar Elves")
    you.cast("Their Pick", third)
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Llanowar Elves"], ["Serra Angel"])


def test_the_named_player_chooses_a_triggers_target(table):
    _, them = table(you="Slow Pit", them="Serra Angel; Grizzly Bears")
    them.will("Grizzly Bears")
    table.advance_to(Step.DRAW)
    assert them.battlefield == ["Serra Angel"]


def test_an_opponent_who_chooses_the_mode_is_that_player(table):
    you, them, third = table(you="hand: Hard Bargain", them="", third="")
    third.will("loses")
    you.cast("Hard Bargain", third)
    table.resolve()
    assert (them.life, third.life) == (20, 18)


def test_x_limits_the_number_of_modes(table):
    you, _ = table(you="2 Plains; hand: Measured Response", them="")
    you.actions()
    table.answer((0,))
    assert table.prompt.purpose is Purpose.MODES
    assert (table.prompt.least, table.prompt.most) == (0, 2)


def test_protection_is_from_the_card_type_or_player_that_was_chosen(table):
    you, them = table(you="Grizzly Bears; hand: Type Ward; Grudge Ward", them="Serra Angel")
    you.cast("Type Ward", at=you["Grizzly Bears"])
    you.will("Sorcery")
    table.resolve()
    you.cast("Grudge Ward")
    table.resolve()
    you.activate("Grudge Ward", at=you["Grizzly Bears"])
    table.resolve()
    assert you["Grizzly Bears"].now.abilities == ("Protection from the type sorcery", "Protection from player 2")
    you.attack("Grizzly Bears")
    table.advance_to(Step.END)
    assert them.life == 18


def test_landwalk_is_of_the_chosen_type(table):
    you, _ = table(you="Grizzly Bears; hand: Local Guide", them="")
    you.cast("Local Guide", at=you["Grizzly Bears"])
    you.will("Desert")
    table.resolve()
    assert you["Grizzly Bears"].now.abilities == ("Desertwalk",)


def test_a_token_is_of_the_chosen_color_and_type(table):
    you, _ = table(you="hand: Pattern Mold", them="")
    you.cast("Pattern Mold")
    you.will("blue", "Elf")
    table.resolve()
    you.activate("Pattern Mold")
    table.resolve()
    assert (you["Elf Token"].now.colors, you.size("Elf Token")) == ("U", "2/2")


def test_the_shape_chosen_on_entering_is_copied(table):
    you, _ = table(you="hand: Wet Clay; Guest Double", them="")
    you.cast("Wet Clay")
    you.will("1/6")
    table.resolve()
    you.cast("Guest Double", at=you["Wet Clay"])
    you.will("3/3")
    table.resolve()
    shapes = [(obj.now.power, "Defender" in obj.now.abilities) for obj in you.objects(Zone.BATTLEFIELD)]
    assert shapes == [(1, True), (3, True)]


def test_a_limit_on_an_auras_target_ends_once_it_is_cast(table):
    you, them = table(you="hand: Tight Leash", them="Serra Angel; tapped Grizzly Bears")
    you.cast("Tight Leash")
    table.resolve()
    table.next_turn(), table.next_turn()
    assert (you["Grizzly Bears"].tapped, them.battlefield) == (False, ["Serra Angel"])


def test_damage_leaves_the_last_loyalty_counter(table):
    you, _ = table(you="Mountain; hand: Stubborn Walker; Lightning Bolt", them="")
    you.cast("Stubborn Walker")
    table.resolve()
    you.cast("Lightning Bolt", at=you["Stubborn Walker"])
    table.resolve()
    assert you["Stubborn Walker"].counters == {"loyalty": 1}


def test_entering_as_a_copy_triggers_an_ability_of_the_permanent(table):
    you, them = table(you="hand: Identity Thief's Wall", them="Grizzly Bears")
    you.cast("Identity Thief's Wall")
    you.will(True)
    table.resolve()
    assert (them["Grizzly Bears"].tapped, you.size("Grizzly Bears")) == (True, "3/3")


def test_a_copy_goes_to_what_the_spell_could_target(table):
    you, them = table(you="Mountain; Split Beam; hand: Lightning Bolt", them="Grizzly Bears; Gladecover Scout")
    you.cast("Lightning Bolt", at=you["Split Beam"])
    table.resolve()
    assert them.battlefield == ["Gladecover Scout"]


def test_every_name_chosen_for_a_permanent_counts(table):
    you, them = table(you="Growing Blacklist", them="Grizzly Bears; Serra Angel")
    for name in ("Grizzly Bears", "Serra Angel"):
        you.activate("Growing Blacklist")
        you.will(name)
        table.resolve()
    assert (them.size("Grizzly Bears"), them.size("Serra Angel")) == ("1/2", "3/4")


def test_a_player_chosen_by_one_ability_is_watched_by_another(table):
    you, _, third = table(you="hand: Sworn Enemy", them="", third="")
    you.cast("Sworn Enemy")
    you.will(third)
    table.resolve()
    third.concede()
    table.resolve()
    assert you.life == 25


def test_a_spells_modes_are_counted(table):
    you, _ = table(you="2 Plains; Mode Counter; hand: Measured Response", them="")
    you.cast("Measured Response", ["1 life", "2 life"])
    table.resolve()
    assert you.life == 25


def test_a_warped_card_can_be_chosen_as_a_cost(table):
    you, _ = table(you="hand: Passing Star; Far Signal; exile: Serra Angel", them="")
    you.cast("Passing Star", way="warp")
    table.advance_to(Step.END)
    you.cast("Far Signal")
    table.resolve()
    assert you.life == 23


def test_a_spell_cast_during_a_resolution_can_cost_less(table):
    you, _ = table(you="Forest; hand: Cheap Echo; Grizzly Bears", them="")
    you.cast("Cheap Echo")
    you.will("Grizzly Bears")
    table.resolve()
    assert "Grizzly Bears" in you.battlefield


def test_a_commanders_chosen_color_follows_it_and_is_its_identity(table):
    you, _ = table(format=Format.COMMANDER, step=None, you="Identity Stone; command: Wandering Piper", them="")
    you.will("red")
    table.advance_to(Step.PRECOMBAT_MAIN)
    you.cast("Wandering Piper")
    table.resolve()
    you.activate("Identity Stone")
    assert (you["Wandering Piper"].now.colors, you.mana) == ("R", "{R}")


def test_a_random_kind_of_counter_is_one_that_it_lacks(table):
    you, _ = table(you="Lucky Golem", them="")
    for _ in range(4):
        you.activate("Lucky Golem", "at random")
        table.resolve()
    assert you["Lucky Golem"].counters == {"flying": 1, "reach": 1, "+1/+1": 1}


def test_one_counter_of_each_kind_that_was_put_and_other_small_counts(table):
    you, _ = table(you="Lucky Golem; Golem's Apprentice; 2 Grizzly Bears", them="")
    for card, text in (("Lucky Golem", "two"), ("Golem's Apprentice", "toxic"), ("Golem's Apprentice", "Choose")):
        you.activate(card, text)
        table.resolve()
    assert (you.size("Golem's Apprentice"), you.life) == ("2/2", 20 + 2 + 3 + 10)


def test_life_is_paid_in_rounds_until_nobody_pays(table):
    you, them = table(you="hand: Blood Auction", them="")
    you.cast("Blood Auction")
    you.will(2, 0, 1, 0), them.will(0, 3, 0, 0)
    table.resolve()
    assert [(player.life, len(player.battlefield)) for player in (you, them)] == [(17, 3), (17, 3)]


def test_a_permanent_knows_the_word_chosen_as_it_was_cast(table):
    you, _ = table(you="2 Llanowar Elves; hand: Pack Caller", them="")
    you.cast("Pack Caller", "Elf")
    table.resolve()
    assert you.size("Pack Caller") == "2/2"


def test_a_card_is_discarded_as_a_special_action(table):
    you, _ = table(you="hand: Loose Carrion", them="")
    you.activate("Loose Carrion")
    assert (you.graveyard, table.stack) == (["Loose Carrion"], [])


def test_a_mana_cost_is_added_as_mana(table):
    you, them = table(you="hand: Echoing Cost", them="Serra Angel")
    you.cast("Echoing Cost", at=them["Serra Angel"])
    table.resolve_top()
    assert sorted(you.mana.strip("{}").split("}{")) == ["C", "C", "C", "W", "W"]


def test_a_card_is_spliced_onto_any_instant(table):
    you, them = table(you="Mountain; hand: Added Verse; Lightning Bolt", them="")
    you.cast("Lightning Bolt", "Added Verse", at=them, way="splice")
    table.resolve()
    assert (you.life, you.hand) == (22, ["Added Verse"])


def test_a_tied_color_is_not_the_most_common(table):
    you, them = table(you="Forest; Grizzly Bears; hand: Rallying Color; Llanowar Elves", them="Serra Angel")
    you.will("green")
    sizes = []
    for card in ("Rallying Color", "Llanowar Elves"):
        you.cast(card)
        table.resolve()
        sizes.append(them.size("Serra Angel"))
    assert sizes == ["4/4", "5/5"]
