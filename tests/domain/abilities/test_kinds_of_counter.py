def use(table, player, text, *answers, card="Counter Kit"):
    player.activate(card, text, *answers)
    table.resolve()


def test_counters_of_two_kinds_are_one_event(table):
    you, them = table(you="Counter Kit; Grizzly Bears", them="Counter Thief")
    use(table, you, "flying", "Grizzly Bears")
    assert them["Counter Thief"].counters == {"+1/+1": 1, "flying": 1}


def test_a_kind_of_counter_is_chosen(table):
    you, _ = table(you="Counter Kit; Counter Watcher; Grizzly Bears", them="")
    use(table, you, "flying")
    assert you.life == 21
    use(table, you, "Choose a counter", "Grizzly Bears", "flying")
    assert you["Grizzly Bears"].counters == {"+1/+1": 1, "flying": 2}


def test_each_kind_is_removed_but_one_that_cannot_be(table):
    you, _ = table(you="Counter Kit; Stubborn Adapter", them="")
    use(table, you, "flying")
    use(table, you, "For each kind", "Stubborn Adapter")
    assert you["Stubborn Adapter"].counters == {"flying": 1}


def test_counters_are_shared_out_and_moved_without_targets(table):
    you, them = table(you="Counter Kit; Grizzly Bears; Hill Giant", them="Grizzly Bears; Hill Giant")
    use(table, you, "among creatures", (3, 0))
    use(table, you, "Move", you["Grizzly Bears"], 2, (1, 1))
    assert (you.size("Grizzly Bears"), them.size("Grizzly Bears"), them.size("Hill Giant")) == ("3/3", "3/3", "4/4")


def test_fewer_counters_may_be_distributed(table):
    you, _ = table(you="Counter Kit; Grizzly Bears", them="")
    use(table, you, "up to", ["Grizzly Bears"], 2)
    assert you.size("Grizzly Bears") == "4/4"


def test_a_creature_adapts_again_up_to_its_limit(table):
    you, _ = table(you="Counter Kit; Stubborn Adapter", them="")
    for _ in range(2):
        use(table, you, "Adapt", card="Stubborn Adapter")
    assert you.size("Stubborn Adapter") == "3/3"
    use(table, you, "adapts")
    use(table, you, "Adapt", card="Stubborn Adapter")
    assert you.size("Stubborn Adapter") == "4/4"


def test_only_what_enters_as_a_creature_gets_the_counter(table):
    you, _ = table(you="Counter Kit; graveyard: Forest; Grizzly Bears", them="")
    use(table, you, "Return", "Forest")
    use(table, you, "Return")
    assert (you["Forest"].counters, you.size("Grizzly Bears")) == ({}, "3/3")


def test_a_creature_that_died_keeps_the_base_power_that_an_effect_gave_it(table):
    you, _ = table(you="Counter Kit; Counter Watcher; Grizzly Bears", them="")
    for text in ("base power", "flying", "Destroy"):
        use(table, you, text)
    assert you.life == 20 + 1 + 5
