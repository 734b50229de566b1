"""How far a duration, a condition, a delay or an adjective reaches."""

from domain.events.terms import Step


def test_a_duration_at_the_end_covers_both_clauses(table):
    you, _ = table(you="Agrus Kos, Wojek Veteran", them="")
    you.attack("Agrus Kos, Wojek Veteran")
    table.resolve()
    assert you.size("Agrus Kos, Wojek Veteran") == "5/5"
    table.next_turn()
    assert you.size("Agrus Kos, Wojek Veteran") == "3/3"


def test_if_you_dont_belongs_to_the_delayed_trigger(table):
    you, them = table(you="hand: Summoner's Pact", them="")
    you.cast("Summoner's Pact")
    table.next_turn()
    assert not you.state.lost
    with table.ending():
        table.next_turn()
    assert table.state.winners == (them.seat,)


def test_a_pact_that_is_paid_loses_nothing(table):
    you, _ = table(you="4 Forest; hand: Summoner's Pact", them="")
    you.cast("Summoner's Pact")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert table.state.winners is None
    assert you["Forest"].tapped


def test_a_payment_that_cannot_be_made_is_not_made_in_part(table):
    you, _ = table(you="2 Forest; hand: Greenbelt Rampager", them="")
    for _ in range(2):
        you.cast("Greenbelt Rampager")
        table.resolve()
    assert you.state.counters == {"energy": 2}


def test_a_sentence_about_a_conditional_target_is_conditional_too(table):
    you, them = table(you="Lorthos, the Tidemaker", them="tapped Island")
    you.will([them["Island"]]).attack("Lorthos, the Tidemaker")
    table.next_turn()
    assert not them["Island"].tapped


def test_when_you_do_does_not_trigger_if_the_condition_failed(table):
    you, _ = table(you="Blood Spatter Analysis; Memnite; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Memnite")
    table.resolve()
    assert "Memnite" in you.graveyard


def test_the_target_of_the_kicked_part_is_needed_only_if_it_is_kicked(table):
    you, them = table(you="2 Island; hand: Jilt", them="Memnite")
    you.cast("Jilt")
    table.resolve()
    assert them.hand == ["Memnite"]


def test_instead_can_speak_of_what_the_usual_instruction_would_have_named(table):
    you, them = table(you="5 Swamp; hand: Marsh Casualties", them="Serra Angel")
    you.cast("Marsh Casualties", True, at=them)
    table.resolve()
    assert them.size("Serra Angel") == "2/2"


def test_x_is_worked_out_after_the_steps_that_come_before_it(table):
    you, _ = table(you="6 Plains; Memnite; hand: Phyrexian Rebirth", them="Serra Angel")
    you.cast("Phyrexian Rebirth")
    table.resolve()
    assert you.size("Phyrexian Horror Token") == "2/2"


def test_a_gate_need_not_be_basic(table):
    you, _ = table(you="Forest; hand: Open the Gates; library: Azorius Guildgate", them="")
    you.will("Azorius Guildgate").cast("Open the Gates")
    table.resolve()
    assert you.hand == ["Azorius Guildgate"]


def test_a_color_that_a_card_gives_itself_holds_in_every_zone(table):
    you, _ = table(you="hand: Ghostfire", them="")
    assert you["Ghostfire"].now.colors == ""


def test_do_this_only_once_each_turn_counts_the_times_that_it_was_done(table):
    you, _ = table(you="Nykthos Paragon; 6 Plains; hand: 3 Sacred Nectar", them="")
    for answer in (False, True):
        you.will(answer).cast("Sacred Nectar")
        table.resolve()
    you.cast("Sacred Nectar")
    table.resolve_top()
    assert table.stack == []
    assert you.size("Nykthos Paragon") == "8/10"


def test_a_spell_that_cannot_be_countered_if_something_is_so_has_a_static_ability(table):
    you, them = table(
        you="3 Mountain; hand: Exquisite Firecraft; graveyard: 2 Lightning Bolt", them="2 Island; hand: Counterspell"
    )
    you.cast("Exquisite Firecraft", at=them)
    them.cast("Counterspell")
    table.resolve()
    assert them.life == 16


def test_if_you_cant_is_about_the_last_step(table):
    you, _ = table(you="2 Forest; hand: Roots of Wisdom; library: 3 Memnite", them="")
    you.cast("Roots of Wisdom")
    table.resolve()
    assert you.hand == ["Plains"]


def test_otherwise_has_the_target_of_the_other_branch(table):
    you, _ = table(you="2 Forest; Memnite; hand: Insatiable Appetite", them="")
    you.cast("Insatiable Appetite")
    table.resolve()
    assert you.size("Memnite") == "4/4"


def test_what_is_done_once_each_turn_does_not_trigger_on_its_own_result(table):
    you, _ = table(you="Ondu Spiritdancer; 3 Plains; hand: Glorious Anthem", them="")
    you.will(True).cast("Glorious Anthem")
    table.resolve_top()
    table.resolve_top()
    assert table.stack == []
    assert you.battlefield.count("Glorious Anthem") == 2
