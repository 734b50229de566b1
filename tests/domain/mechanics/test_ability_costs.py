"""What activated abilities cost, where they work, and effects that take them away."""


def test_a_reduction_can_leave_one_mana(table):
    you, _ = table(you="Training Grounds; Costly Scholar; 2 Island", them="")
    you.activate("Costly Scholar")
    assert [land.tapped for land in you.objects("battlefield")].count(True) == 1


def test_an_increase_spares_mana_abilities(table):
    you, _ = table(you="Suppression Field; Costly Scholar; 3 Island", them="")
    assert not you.can_activate("Costly Scholar")
    you, _ = table(you="Suppression Field; Costly Scholar; 4 Island", them="")
    assert you.can_activate("Costly Scholar")


def test_a_reduction_can_depend_on_the_target(table):
    you, _ = table(you="Ghostfire Blade; Ornithopter; Grizzly Bears; Island", them="")
    you.activate("Ghostfire Blade", "Equip", at="Ornithopter")
    table.resolve()
    assert you.size("Ornithopter") == "2/4"


def test_devotion_pays_for_a_spell(table):
    you, _ = table(you="Nykthos, Shrine to Nyx; 2 Island; 3 Serra Angel; hand: Serra Angel", them="")
    assert you.can_cast("Serra Angel")


def test_x_can_be_limited_to_one_color(table):
    you, them = table(you="Crypt Rats; 2 Swamp; 2 Island", them="")
    you.activate("Crypt Rats", "damage", 2)
    table.resolve()
    untapped = [land for land in you.objects("battlefield") if not land.tapped]
    assert (them.life, [table.state.name(land.id) for land in untapped]) == (18, ["Island", "Island"])


def test_lands_can_keep_only_their_mana_abilities(table):
    you, _ = table(you="Blood Sun; Mutavault; Island; hand: Ghostfire Blade", them="")
    assert not you.can_activate("Mutavault", "becomes")
    assert you.can_cast("Ghostfire Blade")


def test_a_fortification_attaches_to_a_land(table):
    you, _ = table(you="Darksteel Garrison; Island", them="")
    you.activate("Darksteel Garrison", "Fortify", at="Island")
    table.resolve()
    garrison, island = you.objects("battlefield")
    assert garrison.attached_to == island.id


def test_a_card_returns_itself_along_with_a_target(table):
    you, _ = table(you="graveyard: Sandman; Forest", them="")
    you.activate("Sandman", "Return", at="Forest")
    table.resolve()
    assert sorted(you.battlefield) == ["Forest", "Sandman"]


def test_an_ability_finds_the_card_that_its_cost_discarded(table):
    you, _ = table(you="hand: Kogla and Yidaro", them="")
    you.activate("Kogla and Yidaro")
    table.resolve()
    assert you.graveyard == []


def test_the_source_of_a_countered_ability_loses_its_abilities(table):
    you, _ = table(you="Costly Scholar; 7 Island; hand: Tishana's Tidebinder", them="")
    you.activate("Costly Scholar")
    you.cast("Tishana's Tidebinder")
    you.will("Costly Scholar")
    table.resolve()
    assert (you.life, you.can_activate("Costly Scholar")) == (20, False)


def test_those_counters_are_all_that_were_counted(table):
    you, _ = table(you="Treasure Map", them="")
    for _ in range(3):
        you.activate("Treasure Map")
        table.resolve()
    assert (you.life, you.objects("battlefield")[0].counters) == (23, {"landmark": 1})


def test_a_counter_makes_a_mana_ability_add_more(table):
    you, _ = table(you="Incubation Druid; 2 Forest; hand: Battlegrowth; Doubling Season", them="")
    you.cast("Battlegrowth")
    table.resolve()
    you.activate("Incubation Druid")
    assert you.mana == "{G}{G}{G}"


def test_a_mana_ability_can_have_x_in_its_cost(table):
    you, _ = table(you="3 Island; hand: Kyren Toy", them="")
    you.cast("Kyren Toy")
    table.resolve()
    you.activate("Kyren Toy", "Add", 2)
    assert you.mana == "{C}{C}{C}"
