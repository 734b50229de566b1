from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards.decklists import MOST_CHARACTERS, DeckError, read_deck_list
from domain.cards.decklists.entries import Section


def read(text):
    deck = read_deck_list(text)
    assert deck.unread == []
    return [(entry.count, entry.name, entry.section) for entry in deck.entries]


def sections(text):
    return [section.name.lower() for _, _, section in read(text)]


@pytest.mark.parametrize(
    "line",
    [
        "4 Shock",
        "4x Shock",
        "4 x Shock",
        "4\tShock",
        "4,Shock",
        "- 4× Shock",
        "Shock x4",
        "4 Shock (M21) 159",
        "4 Shock (PLST) DDN-59★ *F*",
        "4 Shock (M21) *F* #burn #!cheap",
        "4x Shock (m21) 159 *F* [Burn,Removal] ^Buy,#000000^",
        "4x Shock (m21) 159 [Tokens]",
        "4 [M21#159] Shock # a comment",
        "4 [M21:159*] Shock",
        "  4 [] Shock",
        "4 Shock|M21|[159]",
        "4 Shock+|M21",
        "4 Shock <borderless> [M21] (F)",
    ],
)
def test_a_card_is_read_from_among_whatever_its_program_adds(line):
    assert read(line) == [(4, "Shock", Section.MAIN)]


@pytest.mark.parametrize(
    "name", ["Circle of Protection: Red", "Fire // Ice", "+2 Mace", "Xenagos, God of Revels", "Hazmat Suit (Used)"]
)
def test_odd_names_are_kept_whole(name):
    assert read(f"1 {name}\n{name}") == [(1, name, Section.MAIN)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "About\nName Burn\n\nDeck\n4 Shock\n\nSideboard\n2 Duress",
        "\ufeff4 Shock\r\n\r\n2 Duress\r\n",
        "```\n4 Shock\nSIDEBOARD:\n2 Duress\n```",
        "Instants (4)\n4 Shock\n\nSideboard (2 cards)\nSorceries\n2 Duress",
        "//Main\n4 Shock\n//Sideboard\n2 Duress",
        "[metadata]\nName=Burn\n[general]\nConstructed\n[Main]\n4 Shock|M21\n[Sideboard]\n2 Duress|M21|2",
        "NAME:Burn\n4 [M21:159] Shock\nSB: 2 [M21:96] Duress\nLAYOUT MAIN:(1,1)(NONE,false,50)|([M21:159])",
        "4x Shock (m21) 159 [Burn]\n2x Duress (m21) 96 [Sideboard{noDeck}]",
        '\n<?xml version="1.0"?><Deck><Cards Quantity="4" Sideboard="false" Name="Shock"/>'
        '<Cards Quantity="2" Sideboard="true" Name="Duress"/></Deck>',
        "<cockatrice_deck><zone name='main'><card number='4' name='Shock'/></zone>"
        "<zone name='side'><card number='2' name='Duress'/></zone></cockatrice_deck>",
        "section,count,name\nnonlands,4,Shock\noutside,2,Duress",
        'My deck\n\n"Card Name";"Quantity";"Sideboarded"\n"Shock";4.0;No\n;;\n"Duress";2;Yes',
    ],
)
def test_each_programs_list_gives_the_same_deck(text):
    assert read(text) == [(4, "Shock", Section.MAIN), (2, "Duress", Section.SIDEBOARD)]


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Neheb\n\n9 Mountain",
        "// Commander\n1 Neheb\n// Ramp\n9 Mountain",
        "COMMANDER: 1 Neheb\n9 Mountain",
        "1x Neheb *CMDR*\n9x Mountain",
        "1 Neheb #!Commander\n9 Mountain",
        "1x Neheb (hou) 104 [Commander{top}]\n9x Mountain [Land]",
        "Board,Qty,Name,Commander\nmain,1,Neheb,True\nmain,9,Mountain,False",
    ],
)
def test_a_marked_commander_is_set_apart(text):
    assert sections(text) == ["commander", "main"]


@pytest.mark.parametrize(
    "line",
    ["Maybeboard\n1 Opt", "1 Angel [token]", "1x Opt [Maybeboard{noDeck}{noPrice},Draw]", "1x Opt [Cut{noDeck}]"],
)
def test_cards_that_are_only_considered_are_set_aside(line):
    assert sections(f"4 Shock\n{line}") == ["main", "aside"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("36 Shock\n\n24 Mountain", ["main", "main"]),
        ("60 Shock\n\n16 Duress", ["main", "sideboard"]),
        ("60 Shock\n\n40 Mountain", ["main", "main"]),
        ("30 Shock\n\n20 Opt\n2 Bolt\n\n8 Island", ["main"] * 4),
        ("30 Shock\n\n20 Opt\n10 Bolt\n\n8 Duress", ["main", "main", "main", "sideboard"]),
        ("30 Shock\n\n30 Opt\n\n4 Bolt", ["main"] * 3),
        ("30 Shock\n\n30 Opt\n\n\n4 Duress", ["main", "main", "sideboard"]),
        ("56 Shock\n\n4 Opt\nSideboard\n1 Duress", ["main", "main", "sideboard"]),
        ("48 Shock\n\nLands\n12 Mountain", ["main", "main"]),
        ("48 Shock\n\n// Mana\n12 Mountain", ["main", "main"]),
    ],
)
def test_a_blank_line_starts_the_sideboard_only_where_a_sideboard_fits(text, expected):
    assert sections(text) == expected


def test_a_line_that_cannot_be_read_is_reported_by_its_number():
    assert read_deck_list(f"4 Shock\n-1 Opt\n2.5 Opt\n1 [M21:3]\n1 {'a' * 500}").unread == [
        "line 2: '-1' is not a number of cards",
        "line 3: '2.5' is not a number of cards",
        "line 4: the name is missing",
        "line 5: this is too long for a card's line",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("// nothing\n", "holds no cards"),
        ("1001 Island", "at most 1,000 cards"),
        ("a" * (MOST_CHARACTERS + 1), "at most 200,000 characters"),
        ("<Deck>\n<Cards", "line 2: this is not well-formed XML"),
        ("<html></html>", "neither a Magic Online nor a Cockatrice deck"),
        ('<!DOCTYPE Deck [<!ENTITY a "b">]><Deck>&a;</Deck>', "may not declare XML entities"),
        ('count,name\n1,"Shock\n2,Opt', "not well-formed CSV"),
        ("section,count,set\nmain,1,m21", "needs a column called Name"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_deck_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(DeckError, match=cause):
        read_deck_list(text)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text('14x SB:[]()#/*|,"<>é²', max_size=12), max_size=6))
def test_no_line_gives_more_than_one_entry_or_any_other_error(lines):
    with suppress(DeckError):
        numbers = [entry.line for entry in read_deck_list("\n".join(lines)).entries]
        assert numbers == sorted(set(numbers))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("About\nName Sun & Moon\n\nDeck\n4 Shock", "Sun & Moon"),
        ("[metadata]\nName=Sun & Moon\n[Main]\n4 Shock", "Sun & Moon"),
        ("NAME:Sun & Moon\n4 Shock", "Sun & Moon"),
        ("// NAME: Sun & Moon\n4 Shock", "Sun & Moon"),
        (
            '<cockatrice_deck><deckname>Sun &amp; Moon</deckname> <card number="4" name="Shock"/></cockatrice_deck>',
            "Sun & Moon",
        ),
        ("// name your price\n4 Shock", ""),
    ],
)
def test_a_list_gives_its_title(text, title):
    deck = read_deck_list(text)
    assert (deck.title, [entry.name for entry in deck.entries]) == (title, ["Shock"])


def test_acquire_is_a_card_after_a_count_and_otherwise_a_heading():
    entries = read_deck_list("1 Acquire\n4 Shock\nAcquire (1)\n1 Opt").entries
    assert [(entry.name, entry.section) for entry in entries] == [
        ("Acquire", "main"),
        ("Shock", "main"),
        ("Opt", "aside"),
    ]
