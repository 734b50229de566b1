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


def test_their_hand_is_that_of_whoever_casts_the_spell(table):
    you, them = table(you="Hand Tax Collector", them="Mountain; hand: Lightning Bolt")
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert (you.life, them.life) == (17, 19)


def test_mana_for_a_player_of_your_choice_can_pay_for_your_spell(table):
    you, _ = table(you="Gift Chimes; hand: Llanowar Elves", them="")
    you.cast("Llanowar Elves")
    table.resolve()
    assert "Llanowar Elves" in you.battlefield


def test_an_ability_may_trigger_only_twice_each_turn(table):
    you, _ = table(you="Twice Shy; hand: 3 Costless Golem", them="")
    for _ in range(3):
        you.cast("Costless Golem")
        table.resolve()
    assert you.life == 22


def test_whether_to_exile_a_spell_is_chosen_as_it_resolves(table):
    for wanted in (True, False):
        you, them = table(you="Spell Archive; hand: Lightning Bolt", them="")
        you.cast("Lightning Bolt", at=them)
        table.resolve_top()
        you.will(wanted)
        table.resolve()
        assert (you.exile if wanted else you.graveyard) == ["Lightning Bolt"]


def test_text_may_name_the_source_of_an_ability(table):
    you, _ = table(you="Lone Voice; hand: Source Breaker", them="")
    you.activate("Lone Voice")
    you.cast("Source Breaker")
    table.resolve()
    assert "Lone Voice" in you.graveyard


def test_an_artifact_may_have_to_be_controlled_since_the_turn_began(table):
    you, _ = table(you="hand: Slow Launcher", them="")
    you.cast("Slow Launcher")
    table.resolve()
    assert not you.can_activate("Slow Launcher")
    table.next_turn()
    assert not you.can_activate("Slow Launcher")
    table.next_turn()
    assert you.can_activate("Slow Launcher")


def test_a_trigger_may_ask_how_much_mana_an_activation_took(table):
    you, _ = table(you="Costly Echo; Two Prices; 3 Forest", them="")
    you.activate("Two Prices", "{2}")
    you.activate("Two Prices", "{1}")
    table.resolve()
    assert you.life == 41


def test_a_players_counters_are_doubled(table):
    you, _ = table(you="hand: Energy Doubler", them="")
    you.cast("Energy Doubler")
    table.resolve()
    assert table.state.counters(you.seat) == {"energy": 4}


def test_a_counter_that_only_marks_goes_on_the_card_just_exiled(table):
    you, _ = table(you="hand: Cage Keeper; graveyard: Forest", them="")
    you.cast("Cage Keeper")
    table.resolve()
    assert [dict(card.counters) for card in you.objects("exile")] == [{"cage": 1}]
    assert not you["Cage Keeper"].counters


def test_a_cost_may_discard_one_card_of_each_of_two_kinds(table):
    for hand, able in (("Island", False), ("2 Forest", False), ("Island; Forest", True)):
        you, _ = table(you=f"hand: Island Denial; {hand}", them="")
        assert you.can_cast("Island Denial", "alternative") is able
    you.cast("Island Denial", way="alternative")
    assert sorted(you.graveyard) == ["Forest", "Island"]
