import pytest

from domain.cards.decklists import DeckError
from domain.cards.formats import DeckFormat
from server.cards.decks import Terms, UnknownName, check_deck, playable_deck
from server.cards.search import Query
from server.cards.search.index import CardIndex
from server.system.errors import Unusable
from server.work.slices import at_once


@pytest.fixture(autouse=True)
def _cards(store, read, printing):
    legends = [
        printing(name, "Legendary Creature — Human", text, power="1", toughness="1")
        for name, text in (("Aaron", ""), ("Yara", "Partner"), ("Zed", "Partner"))
    ]
    store.save([read([*legends, printing("Peek"), printing("Gaze"), printing("Juggling", text="Juggle a card.")])])


def test_a_good_list_gives_the_datas_names_and_the_pinned_cards(catalogue):
    report = check_deck("4 PEEK\n56 mountain\n\n1 gaze", catalogue, DeckFormat.MODERN)
    assert report.playable
    assert (report.deck.main[3:5], report.deck.sideboard) == (("Peek", "Mountain"), ("Gaze",))
    assert {card.name for card in report.cards} == {"Peek", "Mountain", "Gaze"}


def test_unknown_and_unsupported_cards_are_counted_and_reported_by_line(catalogue):
    report = check_deck("// Mine\n38 Mountian\n2 Juggling", catalogue)
    assert report.unknown == (UnknownName("Mountian", 2, "Mountain"),)
    assert [(card.name, card.line) for card in report.unsupported] == [("Juggling", 3)]
    assert (len(report.deck.main), report.problems, report.playable) == (40, (), False)


def test_two_spellings_of_a_card_count_together(catalogue):
    report = check_deck("3 Peek\n2 peek\n55 Mountain", catalogue, DeckFormat.MODERN)
    assert report.problems == ("the deck has 5 copies of Peek and may have at most 4",)


def test_a_card_left_out_of_the_deck_is_noted(catalogue):
    report = check_deck("40 Mountain\n0 Gaze\nMaybeboard\n1 Juggling", catalogue)
    assert report.playable
    assert [note.split(" is ")[0] for note in report.notes] == ["line 2: Gaze", "line 4: Juggling"]


@pytest.mark.parametrize("sideboard", ["", "Sideboard\n1 Zed"])
def test_a_companion_is_in_the_sideboard_once(catalogue, sideboard):
    assert check_deck(f"Companion\n1 Zed\n\nDeck\n60 Mountain\n{sideboard}", catalogue).deck.sideboard == ("Zed",)


@pytest.mark.parametrize(
    ("text", "commanders"),
    [
        ("99 Mountain\nSB: 1 Zed", ("Zed",)),
        ("98 Mountain\n\n1 Yara\n1 Zed", ("Yara", "Zed")),
        ("99 Mountain\nSIDEBOARD:\n1 Peek\n\n1 Zed", ("Zed",)),
        ("1 Yara\n1 Zed\n1 Gaze\n96 Mountain\n1 Peek", ("Yara", "Zed")),
        ("1 Aaron\n\n1 Peek\n98 Mountain", ("Aaron",)),
        ("1 Aaron\n1 Gaze\n98 Mountain", ()),
        ("1 Zed\n1 Peek\n97 Mountain\n1 Gaze", ()),
        ("100 Mountain\nSideboard\n1 Zed", ()),
    ],
)
def test_an_unmarked_commander_is_taken_only_from_a_telling_place(catalogue, text, commanders):
    deck = check_deck(text, catalogue, DeckFormat.COMMANDER).deck
    assert (deck.commanders, len(deck.main)) == (commanders, 100 - len(commanders))


def test_the_player_picks_a_commander_that_the_list_does_not_mark(catalogue):
    text = "98 Mountain\n1 Zed\n1 Aaron"
    assert check_deck(text, catalogue, DeckFormat.COMMANDER).candidates == ("Aaron", "Zed")
    deck = check_deck(text, catalogue, DeckFormat.COMMANDER, ["zed"]).deck
    assert (deck.commanders, len(deck.main)) == (("Zed",), 99)
    with pytest.raises(DeckError, match="Yara can't be the commander"):
        check_deck(text, catalogue, DeckFormat.COMMANDER, ["Yara"])


@pytest.mark.parametrize(("encoding", "cause"), [("utf-16", "save it again as UTF-8"), ("utf-8", "line 1: Juggling")])
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(catalogue, tmp_path, encoding, cause):
    path = tmp_path / "deck.txt"
    path.write_text("40 Juggling", encoding)
    with pytest.raises(Unusable, match=cause):
        playable_deck(path, catalogue, None)


def test_a_companions_condition_is_checked(catalogue, store, read, printing):
    text = "Companion — Each permanent card in your starting deck has mana value 2 or less."
    store.save([read([printing("Cat", "Legendary Creature — Cat", text, power="3", toughness="2")])])
    deck = "Companion\n1 {}\n\nDeck\n38 Plains\n1 Zombify\n1 Serra Angel"
    assert check_deck(deck.format("Cat"), catalogue).problems == ("Serra Angel does not meet the condition of Cat",)
    assert check_deck(deck.format("Zed"), catalogue).problems == ("Zed can't be a companion",)


@pytest.fixture
def _otters(store, read, printing):
    text = "Companion — Each nonland card in your starting deck has a different name."
    kinds = {"Otter": {}, "Blue Otter": {"color_identity": ["U"]}, "Bad Otter": {"legalities": {"commander": "banned"}}}
    cards = [printing(name, "Creature — Otter", text, power="3", toughness="2", **more) for name, more in kinds.items()]
    store.save([read([*cards, printing("Wastes", "Basic Land", "")])])


@pytest.mark.usefixtures("_otters")
def test_a_companion_is_judged_on_every_copy_wherever_the_deck_is_played(catalogue, tmp_path):
    text = "Companion\n1 Otter\n\nDeck\n60 Wastes\n1 Peek\n"
    assert check_deck(f"{text}Sideboard\n3 Peek", catalogue, DeckFormat.MODERN).playable
    assert "2 companions" in check_deck(text.replace("Otter", "Otter\n1 Blue Otter"), catalogue).problems[0]
    (path := tmp_path / "deck.txt").write_text(f"{text}1 peek")
    for format in (DeckFormat.MODERN, None):
        with pytest.raises(Unusable, match="a deck with 2 cards named Peek does not meet the condition of Otter"):
            playable_deck(path, catalogue, format)


@pytest.mark.usefixtures("_otters")
@pytest.mark.parametrize(
    ("companion", "card", "problems"),
    [
        ("Otter", "Peek", ()),
        ("Otter", "Otter", ("the deck has 2 copies of Otter and may have at most 1",)),
        ("Blue Otter", "Peek", ("Blue Otter is outside the commander's color identity",)),
        ("Bad Otter", "Peek", ("Bad Otter is banned in Commander",)),
    ],
)
def test_in_commander_a_companion_keeps_to_the_rules_of_the_deck(catalogue, companion, card, problems):
    text = f"Commander\n1 Zed\n\nCompanion\n1 {companion}\n\nDeck\n98 Wastes\n1 {card}"
    assert check_deck(text, catalogue, DeckFormat.COMMANDER).problems == problems


def test_a_sideboard_blocks_a_deck_only_if_it_can_come_into_play(catalogue):
    text = "56 Mountain\n4 Peek\nSideboard\n1 Juggling\n1 Mountian\n15 Peek"
    assert len(check_deck(text, catalogue, DeckFormat.MODERN).faults) == 4
    single = check_deck(text, catalogue, DeckFormat.MODERN, terms=Terms(sideboarding=False))
    assert (single.faults, {card.name for card in single.cards}) == ([], {"Mountain", "Peek"})
    assert "'Mountian' (did you mean Mountain?), but the sideboard is not played" in single.notes[0]


def test_a_deck_that_wishes_brings_its_sideboard_even_to_one_game(catalogue, store, read, printing):
    text = "You may reveal a card you own from outside the game and put it into your hand."
    store.save([read([printing("Wishing", text=text)])])
    deck, terms = "39 Mountain\n1 {}\nSideboard\n1 Gaze\n{}", Terms(sideboarding=False)
    assert check_deck(deck.format("Peek", ""), catalogue, terms=terms).sideboard == ()
    assert check_deck(deck.format("Wishing", ""), catalogue, terms=terms).sideboard == ("Gaze",)
    assert not check_deck(deck.format("Wishing", "1 Juggling"), catalogue, terms=terms).playable


def test_the_listing_has_every_card_unless_a_line_could_not_be_read(catalogue):
    text = "Companion\n1 Zed\n\nDeck\n2 peek\n1 Peek\n1 Nothing\nSideboard\n1 Zed\n2 Gaze\nMaybeboard\n1 Juggling"
    assert [(card.section, card.count, card.name) for card in check_deck(text, catalogue).listing] == [
        ("companion", 1, "Zed"),
        ("main", 3, "Peek"),
        ("main", 1, "Nothing"),
        ("sideboard", 2, "Gaze"),
        ("aside", 1, "Juggling"),
    ]
    assert check_deck(f"{text}\n{'x' * 500}", catalogue).listing is None


@pytest.fixture
def _melds(store, read):
    def entry(name, type, text="", layout="meld", **fields):
        size = {"power": "1", "toughness": "1"} if "Creature" in type else {}
        legal = {"modern": "Legal", "commander": "Legal"}
        return name, [{"name": name, "type": type, "text": text, "layout": layout, "legalities": legal} | size | fields]

    entries = [
        entry("Left", "Legendary Creature — Rat", layout="normal", manaCost="{1}"),
        entry("Left // Both", "Legendary Creature — Rat", faceName="Left", side="a", manaCost="{1}"),
        entry("Right // Both", "Land", faceName="Right", side="a"),
        entry("Both", "Legendary Creature — Horror", side="b"),
        entry("Top", "Creature — Rat", "Exile them, then meld them into Whole.", layout="normal", manaCost="{1}"),
        entry("Whole", "Creature — Horror", layout="normal"),
        entry("Costless", "Creature — Horror", layout="normal"),
        entry("Nowhere", "Plane — Void", "Juggle.", layout="planar"),
        entry("Carousel", "Artifact — Attraction", layout="normal"),
        entry("Plot", "Conspiracy", layout="normal"),
    ]
    day, night = (
        entry("Day // Night", "Creature — Rat", layout="transform", faceName=name, side=side)[1][0]
        for name, side in (("Day", "a"), ("Night", "b"))
    )
    store.save([read({"data": dict(entries) | {"Day // Night": [day, night]}})])


@pytest.mark.usefixtures("_melds")
@pytest.mark.parametrize("format", [None, DeckFormat.CASUAL, DeckFormat.MODERN])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Both", "the back of two meld cards"),
        ("Whole", "the back of two meld cards"),
        ("Nowhere", "a plane"),
        ("Carousel", "an Attraction"),
        ("Plot", "a conspiracy"),
    ],
)
def test_what_no_deck_can_hold_is_refused_even_as_assisted(store, catalogue, format, name, kind):
    report = check_deck(f"58 Mountain\n1 Right\n1 Costless\n1 {name}", catalogue, format, terms=Terms(assisted=True))
    assert (report.faults, report.remedies) == ([f"line 4: {name} is {kind}, which no deck can hold"], [])
    at_once((index := CardIndex(store.path.parent, "rules")).building())
    found = index.search(Query(name))
    assert name not in {card.name for card in (*report.cards, *found.cards)}
    assert not check_deck(f"60 Mountain\nSideboard\n1 {name}", catalogue, format).playable
    assert check_deck(f"60 Mountain\nSideboard\n1 {name}", catalogue, format, terms=Terms(sideboarding=False)).playable


@pytest.mark.usefixtures("_melds")
def test_a_meld_result_is_no_commander(catalogue):
    assert check_deck("98 Mountain\n1 Both\n1 Left", catalogue, DeckFormat.COMMANDER).candidates == ("Left",)
    assert not check_deck("Commander\n1 Both\n\nDeck\n99 Right", catalogue, DeckFormat.COMMANDER).playable


@pytest.mark.usefixtures("_melds")
@pytest.mark.parametrize(
    ("card", "other"), [("Left", "Left // Both"), ("Right // Both", "Right"), ("Day // Night", "Night")]
)
def test_copies_are_counted_by_card_whatever_name_was_used(catalogue, card, other):
    report = check_deck(f"56 Mountain\n4 {card}\nSideboard\n1 {other}", catalogue, DeckFormat.MODERN)
    assert report.problems == (f"the deck has 5 copies of {card} and may have at most 4",)


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Garruk Wildspeaker\n1 Call of the Herd\n\nDeck\n58 Forest",
        "Oathbreaker\n1 Garruk Wildspeaker\n\nSignature Spell\n1 Call of the Herd\n\n58 Forest",
        "// Oathbreaker (1)\n1 Garruk Wildspeaker\n// Signature spell:\n1 Call of the Herd\n// Lands\n58 Forest",
        "1x Garruk Wildspeaker [Commander{top}]\n58x Forest [Land]\n1x Call of the Herd (lea) 2 [Signature Spell]",
        "1 Garruk Wildspeaker *CMDR*\n58 Forest\nSB: 1 Call of the Herd",
        "58 Forest\n\n1 Call of the Herd\n1 Garruk Wildspeaker",
        "1 Garruk Wildspeaker\n1 Call of the Herd\n\n58 Forest",
        "1 Giant Spider\n\n1 Sol Ring\n56 Forest\n\n1 Garruk Wildspeaker\n1 Call of the Herd",
    ],
)
def test_an_oathbreaker_and_its_signature_spell_are_found_where_people_put_them(catalogue, text):
    report = check_deck(text, catalogue, DeckFormat.OATHBREAKER)
    assert (report.faults, sorted(report.deck.commanders)) == ([], ["Call of the Herd", "Garruk Wildspeaker"])


def test_a_list_that_marks_only_its_oathbreaker_is_offered_its_spells(catalogue):
    report = check_deck("1 Garruk Wildspeaker *CMDR*\n58 Forest\n1 Call of the Herd", catalogue, DeckFormat.OATHBREAKER)
    assert (report.playable, report.candidates) == (False, ("Garruk Wildspeaker", "Call of the Herd"))
