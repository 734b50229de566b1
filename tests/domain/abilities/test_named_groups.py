from domain.events.terms import Purpose


def test_a_face_down_pile_is_chosen_blind(table):
    you, them = table(you="hand: Two Heaps; library: Lightning Bolt; Forest; Hill Giant", them="")
    you.cast("Two Heaps")
    table.run(lambda: table.prompt.purpose is Purpose.OPTION)
    assert [option.label for option in table.prompt.options] == ["a face-down card, a face-down card", "Hill Giant"]
    them.will("Hill Giant")
    table.resolve()
    assert (sorted(you.hand), you.graveyard) == (["Forest", "Lightning Bolt"], ["Hill Giant", "Two Heaps"])


def test_a_process_goes_round_until_everybody_declines(table):
    you, them = table(you="hand: Round of Gifts; 2 Forest", them="hand: 2 Hill Giant")
    you.will(False, True, False).cast("Round of Gifts")
    them.will(True, False, False)
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Forest"], ["Hill Giant"])
    assert not you.answers
