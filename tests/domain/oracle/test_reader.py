import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards.shorthand import read_cards
from domain.oracle.cards import Unsupported, pin
from domain.oracle.pronouns import Other, Pronoun, Topic
from domain.oracle.reader import LONGEST_LINE, read
from domain.oracle.syntax import Category
from domain.oracle.tokens import Tokens
from tests.story import known_cards

OUT_OF_REACH = [
    # The card beneath a face-down permanent.
    "Reveal target face-down permanent. If it's a creature card, draw a card.",
    # A cost to block, and a condition on a permission.
    "Target creature can't block this turn unless its controller pays {1}.",
    "Exile the top card of your library. You may play it this turn if you control a Kavu.",
    # A counter to be put on it, not one that it has.
    "Exile target card from your graveyard with a memory counter on it.",
    # One of several players.
    "If an opponent controls more lands than you, that player discards a card.",
    # A target that another player picks.
    "Destroy target creature of their choice.",
    # The amount of what is not done.
    "Target player mills two cards. If ~ was kicked, they mill twice that many cards instead.",
    # An optional instead.
    "Return target creature to its owner's hand. If it's red, you may exile it instead.",
    # A duration for each of several.
    "Tap all creatures. They can't block for as long as it has a stun counter on it.",
    # A link in a granted ability.
    'Target creature gains "When ~ dies, return the exiled card to the battlefield."',
    # A cost that nothing paid.
    "When ~ enters, you gain life equal to the sacrificed creature's toughness.",
    # A target that depends on the cost.
    "Sacrifice a creature: Destroy target creature with power less than the sacrificed creature's power.",
    # One counter for simultaneous damage.
    # Destruction one by one.
    "For each creature, its controller sacrifices it unless they pay 1 life.",
    # Other moves one by one.
    "For each creature, return it to its owner's hand unless its controller pays {1}.",
    # A payer whom only the instruction names.
    "~ deals 3 damage to target creature's controller unless that player pays {3}.",
    # A number for each of several places.
    "You may cast a spell from each opponent's graveyard without paying its mana cost.",
    # A target of now, for an instruction of later.
    "Target player draws a card at the beginning of the next turn's upkeep.",
    # The card that a permanent has become.
    "Exile target enchantment. If the exiled card is a God card, draw a card.",
    # Two copies of each other.
    "~ becomes a copy of target creature, and that creature becomes a copy of ~.",
    # An Equipment that nothing notes.
    "Untap target creature. You may attach an Equipment you control to that creature. If you do, unattach it.",
    # An otherwise after two conditions.
    "Exile target card from a graveyard. If it was a creature card, draw a card. If it was a land card, scry 1."
    " Otherwise, you gain 3 life.",
    # A counter with rules of its own.
    "Put a ticket counter on target artifact.",
    # No regeneration for ever.
    "Destroy target Knight and it can't be regenerated.",
    # A limit on the X of a spell that is paid for.
    "You may cast a spell with mana value 3 or less from your hand.",
    # A shuffle that belongs to an optional search.
    "You may search your library for a card and put it into your hand. Then shuffle.",
    # Tapping outside the battlefield.
    "{T}: Return ~ from your graveyard to your hand.",
]


@pytest.mark.parametrize("line", OUT_OF_REACH)
def test_what_could_not_be_carried_out_is_refused(line):
    with pytest.raises(Unsupported):
        read(line)


def test_the_first_sentence_that_is_not_understood_is_named():
    with pytest.raises(Unsupported) as refusal:
        read("Draw a card. Whistle a tune. Draw a card.")
    assert refusal.value.text == "Whistle a tune."


def test_a_legend_may_go_by_its_first_name():
    (facts,) = read_cards("Edgar Markov {3}\nLegendary Creature — Vampire [4/4]\nEdgar can't block.").values()
    assert pin(facts).faces[0].abilities == ("~ can't block.",)


def test_a_dash_in_a_phrase_is_not_taken_for_an_ability_word():
    category = Category[str]("a phrase with a dash")
    category.words({"Boon — now": "matched"})
    assert category.read(Tokens("now")) is None
    assert category.read(Tokens("boon — now")) == "matched"


@pytest.mark.parametrize("line", ["If you do, " * 150 + "draw a card.", "a" * (LONGEST_LINE + 1), "", '"', "\n"])
def test_empty_long_and_deeply_nested_text_is_refused(line):
    with pytest.raises(Unsupported):
        read(line)


LINES = sorted({line for card in known_cards().values() for face in card.faces for line in face.text.split("\n")})
PIECES = [re.findall(r"\S+?(?=[,.:]? |[,.:]?$)|[,.:]", line) for line in LINES if line]


@st.composite
def spliced(draw):
    """Real lines with runs of words from other lines put in, which gets much further than random text does."""
    words = draw(st.sampled_from(PIECES))
    for _ in range(draw(st.integers(1, 2))):
        other = draw(st.sampled_from(PIECES))
        cut, start = draw(st.integers(0, len(words))), draw(st.integers(0, len(other)))
        words = words[:cut] + other[start : start + draw(st.integers(0, 12))] + words[cut + draw(st.integers(0, 4)) :]
    return " ".join(words)


@settings(derandomize=True, database=None, max_examples=1500, deadline=None)
@given(spliced() | st.lists(st.sampled_from(LINES), min_size=2, max_size=3).map(" ".join) | st.text(max_size=60))
def test_any_text_gives_a_linked_tree_or_is_refused(text):
    with contextlib.suppress(Unsupported):
        assert not any(ability.contains((Pronoun, Topic, Other)) for ability in read(text))
