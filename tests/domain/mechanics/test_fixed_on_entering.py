def _alter(table):
    you, them = table(you="Shape Tools; Grizzly Bears; hand: Borrowed Shape", them="Serra Angel")
    bears = you["Grizzly Bears"].id
    you.cast("Borrowed Shape", at=you["Grizzly Bears"])
    you.will(them["Serra Angel"])
    table.resolve()
    return you, them, bears


def test_an_aura_keeps_the_values_that_were_chosen_until_it_leaves(table):
    you, them, bears = _alter(table)
    you.activate("Shape Tools", "Destroy", at=them["Serra Angel"])
    table.resolve()
    assert table.state.name(bears) == "Serra Angel"
    you.activate("Shape Tools", "Destroy", at=you["Borrowed Shape"])
    table.resolve()
    assert table.state.name(bears) == "Grizzly Bears"


def test_what_an_aura_copies_is_copiable(table):
    you, _, _ = _alter(table)
    you.activate("Shape Tools", "Create", at=you["Serra Angel"])
    table.resolve()
    assert you.battlefield.count("Serra Angel") == 2


def test_a_token_aura_keeps_values_too(table):
    you, them, bears = _alter(table)
    you.activate("Shape Tools", "Destroy", at=you["Borrowed Shape"])
    you.activate("Shape Tools", "Create", at=you["Borrowed Shape"])
    you.will(them["Serra Angel"], table.state.object(bears))
    table.resolve()
    assert you.battlefield.count("Borrowed Shape") == you.battlefield.count("Serra Angel") == 1


def test_a_size_from_what_was_sacrificed(table):
    you, _ = table(you="Grizzly Bears; Serra Angel; hand: Summed Plasm", them="")
    you.will(["Grizzly Bears", "Serra Angel"]).cast("Summed Plasm")
    table.resolve()
    assert you.size("Summed Plasm") == "6/6"


def test_a_token_enters_with_the_triggered_abilities_of_a_card(table):
    you, _ = table(you="Relic Book; Greeting Knight", them="")
    you.activate("Relic Book")
    table.resolve()
    assert (you.life, len(you["Zombie Token"].own.abilities)) == (22, 1)


def test_only_protection_from_colors_is_gained(table):
    you, _ = table(you="Watchful Shifter", them="Greeting Knight")
    assert you["Watchful Shifter"].now.abilities[1:] == ("Protection from black", "Protection from red")


def test_a_target_reselected_at_random_spares_some(table):
    you, them = table(you="Serra Angel; hand: Random Kiss", them="Mountain; hand: Lightning Bolt")
    them.cast("Lightning Bolt", at=you)
    you.cast("Random Kiss")
    table.resolve()
    assert (you.life, them.life) == (20, 17)


def test_a_copy_for_each_chosen_player_or_permanent(table):
    you, them = table(you="Mountain; hand: Lightning Bolt; Spread Word", them="Grizzly Bears")
    you.cast("Lightning Bolt", at=them)
    you.cast("Spread Word")
    you.will(you, "Grizzly Bears")
    table.resolve()
    assert (you.life, them.life, them.battlefield) == (17, 17, [])
