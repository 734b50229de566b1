"""CR 405.3."""


def test_several_copies_of_several_spells_go_on_the_stack_in_any_order(table):
    you, them = table(you="Mountain; hand: Lightning Bolt; Open Offer; Double Echo", them="")
    you.cast("Open Offer")
    you.cast("Lightning Bolt", at=them)
    you.cast("Double Echo")
    you.will("Lightning Bolt", "Lightning Bolt")
    table.resolve_top()
    assert table.stack[:4] == ["Open Offer", "Open Offer", "Lightning Bolt", "Lightning Bolt"]
