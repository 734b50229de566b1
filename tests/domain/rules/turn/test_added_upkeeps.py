from domain.events.terms import Step


def test_an_added_upkeep_comes_without_an_untap_or_draw_step(table):
    you, _ = table(you="Upkeep Tally; hand: Free Upkeeps", them="")
    before = you["Upkeep Tally"].counters["charge"]
    you.cast("Free Upkeeps")
    table.advance_to(Step.BEGIN_COMBAT)
    assert (you["Upkeep Tally"].counters["charge"], you.hand) == (before + 2, [])
