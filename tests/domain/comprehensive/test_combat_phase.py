"""CR 500-513 and 802: added turns and steps, and what is or is not in combat."""

import pytest

from domain.events.terms import Purpose, Step
from domain.events.turn import TurnBegan
from tests.domain.comprehensive.books import do, newest

BOOK = "Book of Battles"


def test_extra_turns_for_everybody_are_added_in_turn_order_so_the_last_goes_first(table):
    """CR 500.7."""
    you, *_ = table(you=BOOK, them="", third="")
    do(you, "Each player takes")
    table.advance_to(Step.UPKEEP, 5)
    assert [turn.player for turn in table.events(TurnBegan)] == [0, 2, 1, 0, 1]


def test_you_get_a_step_only_in_your_own_turn(table):
    """CR 500.9, 500.10a."""
    you, _ = table(you="Generous Upkeeps", them="")
    for turn, life in [(2, 22), (3, 24)]:
        table.advance_to(Step.UPKEEP, turn)
        you.activate("Generous Upkeeps")
        table.advance_to(Step.PRECOMBAT_MAIN)
        assert you.life == life


def test_a_creature_does_not_enter_blocking_what_attacks_somebody_else(table):
    """CR 506.3e, 509.4a."""
    you, them, third = table(you="Hill Giant", them="", third=BOOK)
    you.attack("Hill Giant", at=them)
    do(third, "Create")
    assert (newest(third).now.name, newest(third).blocking) == ("Saproling Token", ())
    table.advance_to(Step.END_COMBAT)
    assert them.life == 17


def test_a_battle_that_is_a_creature_does_not_enter_attacking(table):
    """CR 506.3f."""
    you, _ = table(you=f"{BOOK}; Memnite; graveyard: Walking Siege", them="")
    you.attack("Memnite")
    do(you, "Return target card from your graveyard to the battlefield tapped")
    assert (you["Walking Siege"].tapped, you["Walking Siege"].attacking) == (True, None)


def test_a_battle_that_is_a_creature_cannot_block(table):
    """CR 509.1a."""
    you, them = table(you="Memnite", them="Walking Siege; Hill Giant")
    you.attack("Memnite", at=them)
    assert them.possible_blockers() == ["Hill Giant"]


@pytest.mark.parametrize(
    ("becomes", "attacked", "blocking"), [("a planeswalker", True, False), ("a 3/3 creature.", False, True)]
)
def test_a_planeswalker_that_blocks_stays_in_combat_as_whatever_it_still_is(table, becomes, attacked, blocking):
    """CR 506.4d."""
    you, them = table(you="Book of Types; Memnite; Grizzly Bears", them="Idle Walker")
    do(you, "Target permanent becomes a 3/3 creature in", "Idle Walker")
    you.attack("Memnite", "Grizzly Bears", at="Idle Walker")
    them.block(("Idle Walker", "Memnite"))
    do(you, f"Target permanent becomes {becomes}", "Idle Walker")
    table.advance_to(Step.END_COMBAT)
    assert (them["Idle Walker"].counters["loyalty"], you.graveyard) == (5 - 2 * attacked, ["Memnite"] * blocking)


def test_before_attackers_ends_with_that_step_though_nobody_attacks_and_a_later_combat_does_not_count(table):
    """CR 506.7a, 506.7d, 506.7g."""
    you, _ = table(you=f"{BOOK}; hand: Early Blessing", them="")
    do(you, "After this main phase")
    for step, allowed in [(Step.BEGIN_COMBAT, True), (Step.DECLARE_ATTACKERS, False), (Step.BEGIN_COMBAT, False)]:
        table.advance_to(step)
        assert (you.can_cast("Early Blessing"), you.can_activate(BOOK, "before attackers")) == (allowed, allowed)


def test_during_combat_before_blockers_is_in_every_combat(table):
    """CR 506.7b-c, 506.7g."""
    you, _ = table(you=f"{BOOK}; Serra Angel; hand: Guarded Blessing", them="")

    def allowed():
        return you.can_cast("Guarded Blessing"), you.can_activate(BOOK, "before blockers")

    do(you, "After this main phase")
    for _ in range(2):
        assert allowed() == (False, False)
        you.attack("Serra Angel")
        assert allowed() == (True, True)
        table.advance_to(Step.DECLARE_BLOCKERS)
        assert allowed() == (False, False)
        table.advance_to(Step.POSTCOMBAT_MAIN)


def test_a_creature_can_be_sacrificed_for_mana_to_pay_the_cost_to_attack_that_it_set(table):
    """CR 508.1h-k: the cost stays, and what has left does not attack."""
    you, them = table(you="Sacrificial Toll; Hill Giant; Forest", them="")
    you.will(True).attack("Sacrificial Toll", "Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.graveyard, you["Forest"].tapped) == (17, ["Sacrificial Toll"], True)


def test_attacking_with_two_counts_only_declared_attackers(table):
    """CR 508.3c."""
    you, _ = table(you=f"{BOOK}; Squad Ledger; 2 Serra Angel; graveyard: Memnite", them="")
    do(you, "After this main phase")
    you.attack("Serra Angel")
    do(you, "Return target card from your graveyard to the battlefield tapped")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.life == 20
    you.attack("Serra Angel", "Serra Angel")
    table.resolve()
    assert you.life == 21


def test_attacking_a_player_triggers_once_for_each_and_being_unblocked_waits_for_blockers(table):
    """CR 508.3e-f, 508.6."""
    you, them, _ = table(you=f"{BOOK}; Attack Ledger; 3 Memnite", them="", third="Idle Walker")
    you.attack_each(("Memnite", them), ("Memnite", them), ("Memnite", "Idle Walker"))
    table.resolve()
    assert you.life == 21
    do(you, "You gain 1 life for each opponent")
    assert you.life == 22
    table.advance_to(Step.DECLARE_BLOCKERS)
    assert you.life == 52


def test_an_attack_that_is_turned_is_no_new_attack_and_pays_no_tax(table):
    """CR 508.7a-c."""
    you, them, third = table(you=f"{BOOK}; Attack Ledger; Memnite; hand: Wrong Turn", them="", third="Ghostly Prison")
    you.attack("Memnite", at=them)
    table.resolve()
    you.cast("Wrong Turn")
    you.will(True)
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert you.seat not in [option.entity for option in table.prompt.options]
    you.will(third)
    table.resolve()
    do(you, "You gain 1 life for each opponent")
    assert (you["Memnite"].attacking, you.life) == (third.seat, 22)


def test_a_creature_that_enters_blocking_can_be_a_second_blocker_but_never_blocked(table):
    """CR 509.3e, 509.4."""
    you, them = table(you="Gang Ledger; Hill Giant", them=f"{BOOK}; Block Ledger; Memnite")
    you.attack("Hill Giant")
    them.block(("Memnite", "Hill Giant"))
    table.resolve()
    assert (you.life, them.life) == (20, 21)
    for _ in range(2):
        do(them, "Create")
        assert (you.life, them.life) == (21, 21)


def test_what_enters_in_the_end_step_waits_for_the_next(table):
    """CR 513.2."""
    you, _ = table(you=f"{BOOK}; graveyard: Evening Ox", them="", step=Step.END)
    do(you, "Return target card from your graveyard to the battlefield.")
    table.advance_to(Step.UPKEEP, 3)
    assert you.life == 20
    table.advance_to(Step.END)
    assert you.life == 21


def test_defenders_block_and_assign_damage_in_turn_order(table):
    """CR 802.4, 802.5."""
    you, them, third = table(you="2 Hill Giant", them="2 Memnite", third="2 Memnite")
    you.attack_each(("Hill Giant", third), ("Hill Giant", them))
    table.run(lambda: table.prompt.purpose is Purpose.BLOCKERS)
    for defender in (them, third):
        assert table.prompt.seat == defender.seat
        defender.block(("Memnite", None), ("Memnite", None))
    table.run(lambda: table.prompt.purpose is Purpose.COMBAT_DAMAGE)
    assert table.prompt.seat == you.seat


def test_a_limit_on_blockers_is_for_each_defender(table):
    """CR 802.4b."""
    you, them, third = table(you="Single File; 2 Hill Giant", them="Memnite", third="Memnite")
    you.attack_each(("Hill Giant", third), ("Hill Giant", them))
    for defender in (them, third):
        defender.block(("Memnite", None))
    assert them["Memnite"].blocking
    assert third["Memnite"].blocking
