from collections import Counter

from domain.events.facts import StoredResults
from domain.events.players import ActionPerformed, CoinFlipped, DieRolled


def results(table):
    return [roll.result for roll in table.events(DieRolled)]


def test_one_result_is_chosen_and_the_other_is_left(table):
    you, them = table(you="hand: Free Endeavor", them="", life=40)
    you.cast("Free Endeavor")
    table.resolve()
    assert (you.life, them.life) == (40 + max(results(table)), 40 - min(results(table)))


def test_an_ignored_roll_never_happened(table):
    you, _ = table(you="Spare Die; Dice Ledger; hand: Handful of Dice", them="")
    you.cast("Handful of Dice")
    table.resolve()
    (ignored,) = table.events(ActionPerformed)
    assert int(ignored.action.split()[-1]) <= min(results(table))
    assert you["Dice Ledger"].counters == {"charge": sum(results(table)), "page": 5}


def test_results_are_counted_by_kind(table):
    you, them = table(you="hand: Handful of Dice", them="")
    you.cast("Handful of Dice")
    table.resolve()
    odd = sum(result % 2 for result in results(table))
    assert (you.life, them.life) == (25 - odd, 20 - odd)


def test_a_table_goes_by_the_modified_result(table):
    you, _ = table(you="6 Forest; hand: Loaded Table", them="")
    you.cast("Loaded Table")
    table.resolve()
    assert you.life == 30


def test_nobody_wins_a_flip_for_heads_or_tails(table):
    you, _ = table(you="Winner's Purse; hand: Handful of Coins", them="")
    you.cast("Handful of Coins")
    table.resolve()
    assert you.life == 20 + sum(flip.heads for flip in table.events(CoinFlipped)) > 20
    assert not you["Winner's Purse"].counters


def test_an_effect_can_fix_the_first_flips_of_a_turn(table):
    you, _ = table(you="Two-Headed Penny; Winner's Purse; hand: 2 Handful of Coins", them="")
    you.cast("Handful of Coins")
    table.resolve()
    assert you.life == 30
    you.cast("Handful of Coins")
    table.resolve()
    assert you.life < 40
    assert you["Winner's Purse"].counters == {"luck": 10}


def test_a_player_who_flips_twice_chooses_what_to_keep(table):
    you, _ = table(you="Lucky Thumb; hand: Handful of Coins", them="")
    you.cast("Handful of Coins")
    table.run(lambda: "ignore" in table.prompt.text)
    least, most = table.prompt.least, table.prompt.most
    table.answer((least,))
    assert you.life == 20 + least < 20 + most


def test_each_creature_has_its_own_coin(table):
    you, them = table(you="hand: Deadly Toss", them="10 Grizzly Bears")
    you.cast("Deadly Toss")
    table.resolve()
    assert 0 < len(them.battlefield) == sum(flip.heads for flip in table.events(CoinFlipped)) < 10


def test_stored_results_are_kept_until_they_are_rerolled(table):
    you, _ = table(you="hand: Dice Juggler", them="")
    you.cast("Dice Juggler")
    table.resolve()
    first = Counter(results(table))
    assert you["Dice Juggler"].now.power == 1 + max(first.values())
    you.activate("Dice Juggler")
    you.will(1, *[0] * (len(first) - 1))
    table.resolve()
    now = first - Counter([min(first)]) + Counter(results(table)[5:])
    assert Counter(result for _, result in you["Dice Juggler"].fact(StoredResults).rolls) == now
    assert now.total() == 5
