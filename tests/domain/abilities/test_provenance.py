def use(table, player, text, *answers):
    player.activate("Stack Toolbox", text, *answers)
    table.resolve()


def test_a_target_is_changed_to_another_that_fits(table):
    you, them = table(you="Stack Toolbox; Mountain; Hill Giant; hand: Lightning Bolt", them="Grizzly Bears")
    you.cast("Lightning Bolt", at="Hill Giant")
    use(table, you, "Change")
    assert them.graveyard == ["Grizzly Bears"]


def test_doubling_x_changes_what_a_permanent_enters_with(table):
    you, _ = table(you="Stack Toolbox; 2 Forest; hand: Growing Blob", them="")
    you.cast("Growing Blob", 2)
    use(table, you, "Double")
    assert you.size("Growing Blob") == "4/4"


def test_a_reduced_mana_cost_is_paid(table):
    you, _ = table(you="Stack Toolbox; Hill Giant; 2 Mountain", them="")
    use(table, you, "mana cost", True)
    assert not you.graveyard
    use(table, you, "mana cost")
    assert you.graveyard == ["Hill Giant"]


def test_only_what_was_cast_this_turn_is_meant(table):
    you, _ = table(you="Stack Toolbox; Hill Giant; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    table.resolve()
    use(table, you, "was cast")
    assert you.graveyard == ["Grizzly Bears"]


def test_one_artifact_is_traded_for_another(table):
    you, _ = table(you="Stack Toolbox; graveyard: Blank Relic", them="")
    use(table, you, "simultaneously")
    assert (you.battlefield, you.graveyard) == (["Blank Relic"], ["Stack Toolbox"])


def test_the_abilities_of_a_card_that_was_cast_are_gained(table):
    you, them = table(you="Grave Borrower; 3 Mountain; graveyard: Prodigal Pyromancer", them="")
    you.activate("Grave Borrower")
    table.resolve()
    you.cast("Prodigal Pyromancer")
    table.resolve()
    you.activate("Grave Borrower", "damage", at=them)
    table.resolve()
    assert them.life == 19


def test_only_your_own_creatures_make_up_a_total_power(table):
    you, them = table(you="Grizzly Bears; Hill Giant; hand: Heavy Toll", them="Hill Giant")
    you.cast("Heavy Toll")
    you.will(True, ["Grizzly Bears"])
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Heavy Toll"], ["Hill Giant"])
