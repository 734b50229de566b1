from domain.events.terms import Step


def test_any_condition_picks_out_objects(table):
    you, _ = table(you="Hill Giant; Grizzly Bears; hand: Odd Purge", them="")
    you.cast("Odd Purge")
    table.resolve()
    assert you.battlefield == ["Grizzly Bears"]


def test_an_amount_is_worked_out_for_each_player_and_kept(table):
    you, _, _ = table(you="hand: Tallest Hand", them="hand: 2 Forest", third="hand: 3 Forest")
    held = len(you.hand) - 1
    you.cast("Tallest Hand")
    table.resolve()
    assert (len(you.hand), you.life) == (held + 3, 23)


def test_any_trigger_event_can_be_counted(table):
    you, _ = table(you="Grizzly Bears; hand: Twice Tapped", them="")
    you.cast("Twice Tapped")
    table.resolve()
    assert you.life == 22


def test_the_condition_of_a_death_trigger_sees_what_died_with_it(table):
    you, _ = table(you="Giant Mourner; Hill Giant; 2 Grizzly Bears; hand: Sweep All", them="")
    you.cast("Sweep All")
    table.resolve()
    assert you.life == 21


def test_only_one_of_two_trigger_events_may_be_one_or_more(table):
    you, _ = table(you="Either Way; 2 Grizzly Bears; hand: Sweep All", them="")
    you.attack("Grizzly Bears", "Grizzly Bears")
    table.resolve()
    assert you.life == 21
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Sweep All")
    table.resolve()
    assert you.life == 23
