def test_spliced_text_is_no_part_of_the_last_mode(table):
    you, them = table(you="hand: Two Boons; Added Sting", them="")
    you.cast("Two Boons", ["Added Sting"], "gain 1 life", them, way="splice")
    table.resolve()
    assert (you.life, them.life, you.hand) == (21, 18, ["Added Sting"])
