import pytest

from domain.cards.names import name_key


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("LIGHTNING  bolt ", "Lightning Bolt"),
        ("Lim-Dul's Vault", "Lim-Dûl's Vault"),
        ("Lim-Du\u0302l’s Vault", "Lim-Dûl's Vault"),
        ("Gaea\u00b4s Cradle", "Gaea's Cradle"),
        ("Ætherling", "Aetherling"),
        ("Fire/Ice", "Fire // Ice"),
        ("Dusk /// Dawn", "Dusk // Dawn"),
        ("Snow–Covered\u00a0Island", "Snow-Covered Island"),
    ],
)
def test_spellings_of_one_name_share_a_key(written, name):
    assert name_key(written) == name_key(name)


def test_cards_that_differ_by_a_comma_stay_apart():
    assert name_key("Lava Axe") != name_key("Lava, Axe")
