"""A token in a library is not one of its cards (CR 111.6)."""


def test_drawing_and_milling_pass_over_a_token(table):
    you, _ = table(you="hand: Token Regret; library: Island; Forest", them="")
    you.cast("Token Regret")
    table.resolve()
    assert (you.hand, you.graveyard) == (["Island"], ["Forest", "Token Regret"])
