import pytest

from server.cards.bot_names import bot_names, has_typed_title, is_bot_name
from server.cards.playable_deck import PlayableDeck
from tests.story import pinned

NEHEB = "Neheb, the Eternal"


def deck(title, *commanders):
    return PlayableDeck(title, (), tuple(map(pinned, commanders)), commanders)


@pytest.mark.parametrize(
    ("decks", "names"),
    [
        ([("Custom deck",)], ["Bot"]),
        ([("My deck",), ("Burn",), ("Opponent",), ("Burn",)], ["Bot 1", "Burn bot", "Bot 3", "Bot 4: Burn"]),
        ([("Custom deck", NEHEB), ("My deck", NEHEB), ("Fire", NEHEB)], ["Neheb bot", "Bot 2: Neheb", "Fire bot"]),
        ([("Custom deck", "Lightning Bolt", NEHEB)], ["Neheb bot"]),
    ],
)
def test_a_bot_is_named_after_its_title_or_its_commander_or_else_by_a_number(decks, names):
    assert list(bot_names([deck(*each) for each in decks])) == names
    assert all(map(is_bot_name, names))


def test_a_persons_name_is_no_bots():
    assert not any(map(is_bot_name, ["Abbot", "Botanist", "Bot Slayer"]))


def test_only_a_typed_title_makes_a_name_a_players_own_words():
    decks = [deck("My deck"), *[deck("My deck", NEHEB)] * 2, *[deck("Ann's: Neheb", NEHEB)] * 2, deck("Bot 1")]
    typed = [has_typed_title(name, d.commanders, d.cards) for name, d in zip(bot_names(decks), decks, strict=True)]
    assert typed == [False, False, False, True, True, True]
