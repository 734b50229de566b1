"""Casting at unusual moments, and what text may ask or change about a spell once it is cast."""


def test_a_card_may_be_cast_from_a_library_that_is_being_searched(table):
    you, _ = table(you="Forest; hand: Plain Search; library: Lurking Wurm; Island", them="")
    you.cast("Plain Search")
    you.will("Lurking Wurm", "Island")
    table.resolve()
    assert "Lurking Wurm" in you.battlefield
    assert you.hand == ["Island"]


def test_a_spell_may_be_exiled_and_played_instead_of_countered(table):
    you, them = table(you="Cunning Incarnate; hand: Plain Denial", them="Mountain; hand: Lightning Bolt")
    them.cast("Lightning Bolt", at=you)
    you.cast("Plain Denial", at="Lightning Bolt")
    you.will("Lightning Bolt", them)
    table.resolve()
    assert (you.life, them.life) == (20, 17)


def test_x_modes_are_chosen_with_repeats(table):
    you, them = table(you="3 Forest; hand: Three of Anything", them="")
    you.cast("Three of Anything", 3, (1, 2))
    table.resolve()
    assert (you.life, them.life) == (21, 18)


def test_an_ability_that_cant_be_copied_resolves_once(table):
    you, _ = table(you="Lone Voice; hand: Ability Echo", them="")
    you.activate("Lone Voice")
    you.cast("Ability Echo")
    table.resolve()
    assert you.life == 21
    assert you.graveyard == ["Ability Echo"]


def test_a_new_target_may_have_to_be_of_a_kind(table):
    you, them = table(
        you="Llanowar Elves; hand: Turn Aside to Players", them="Mountain; Grizzly Bears; hand: Lightning Bolt"
    )
    them.cast("Lightning Bolt", at=you)
    you.cast("Turn Aside to Players", at="Lightning Bolt")
    table.resolve()
    assert (you.life, them.life) == (20, 17)


def test_suspend_x_takes_x_time_counters_and_at_least_one(table):
    you, _ = table(you="Plains; hand: Waiting Captain", them="")
    assert not you.can_activate("Waiting Captain")
    you, _ = table(you="3 Plains; hand: Waiting Captain", them="")
    you.activate("Waiting Captain", "", 2)
    assert [dict(card.counters) for card in you.objects("exile")] == [{"time": 2}]


def test_a_trigger_may_ask_where_the_mana_came_from(table):
    you, _ = table(you="Treasure Watcher; Plain Stone; hand: Llanowar Elves; Costless Golem", them="")
    you.cast("Llanowar Elves")
    table.resolve()
    you.cast("Costless Golem")
    table.resolve()
    assert you.life == 21


def test_a_creature_cast_without_mana_may_be_kept_out(table):
    you, _ = table(you="Paid Entry Only; Forest; hand: Llanowar Elves; Costless Golem", them="")
    for card in ("Costless Golem", "Llanowar Elves"):
        you.cast(card)
        table.resolve()
    assert you.exile == ["Costless Golem"]
    assert "Llanowar Elves" in you.battlefield


def test_spells_of_a_kind_are_counted_in_order(table):
    you, _ = table(you="Second Thoughts Paid; hand: 3 Costless Golem", them="")
    lives = []
    for _ in range(3):
        you.cast("Costless Golem")
        table.resolve()
        lives.append(you.life)
    assert lives == [20, 22, 22]
