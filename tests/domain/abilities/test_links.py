"""A copy's abilities are linked only to each other, even if the copy has the permanent's own name (CR 607.5)."""


def use(player, card, words="", *answers):
    player.activate(card, words, *answers)
    player.table.resolve()


def kept(player):
    before = player.life
    use(player, "Card Keeper", "You gain")
    return player.life - before


def test_each_copy_has_its_own_exiled_cards_and_the_permanent_gets_back_its_own(table):
    you, _ = table(you="Card Keeper; Passing Likeness", them="Card Keeper")
    counts = []
    for cards in (3, 2, 1):
        for _ in range(cards):
            use(you, "Card Keeper", "Exile the top")
        counts.append(kept(you))
        use(you, "Passing Likeness")
    table.next_turn()
    assert (counts, kept(you)) == ([3, 2, 1], 3)


def test_an_ability_on_the_stack_stays_the_permanents_own(table):
    you, _ = table(you="Card Keeper; Passing Likeness", them="Card Keeper")
    you.activate("Card Keeper", "Exile the top")
    use(you, "Passing Likeness")
    assert kept(you) == 0
    table.next_turn()
    assert kept(you) == 1


def test_a_copy_makes_its_own_choice_and_the_permanent_gets_back_its_own(table):
    you, _ = table(you="Color Keeper; Passing Likeness", them="Color Keeper")
    use(you, "Passing Likeness")
    use(you, "Color Keeper", "Add")
    assert you.mana == ""
    use(you, "Color Keeper", "Choose", "red")
    use(you, "Color Keeper", "Add")
    assert you.mana == "{R}"
    table.next_turn()
    use(you, "Color Keeper", "Add")
    assert you.mana == "{W}"


def test_what_a_copys_replacement_effect_exiles_is_that_copys(table):
    you, _ = table(you="Card Keeper; Passing Likeness; hand: Lightning Bolt", them="Grave Keeper")
    use(you, "Card Keeper", "Exile the top")
    use(you, "Passing Likeness")
    use(you, "Grave Keeper", "Mill")
    use(you, "Grave Keeper", "You gain")
    table.next_turn()
    assert (you.life, kept(you)) == (21, 1)
