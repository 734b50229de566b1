import random
import re

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat, Legality
from server.cards.records import CardData, CardRecord
from server.cards.search import Query
from server.cards.search.index import CardIndex
from server.cards.search.query import BadSearch
from server.cards.store import CardStore
from server.work.slices import at_once

LEGAL, BANNED, RESTRICTED = Legality.LEGAL, Legality.BANNED, Legality.RESTRICTED


def record(identity, *faces, layout="normal", **legalities):
    faces = tuple(FaceFacts(*face) for face in faces)
    name = " // ".join(face.name for face in faces)
    return CardRecord(CardFacts(name, faces, layout, identity), legalities or {"commander": LEGAL})


CARDS = [
    record("B", ("Rat", "Creature — Rat", "{B}", "Deathtouch (It destroys what it harms.)", "B", "1", "1")),
    record("UR", ("Pirate", "Creature — Pirate", "{1}{U}{R}", "This creature can't block.", "UR", "3", "2")),
    record("G", ("Ooze, the Old", "Legendary Creature — Ooze", "{X}{G}{G}", "Ooze can't block.", "G", "*", "1+*")),
    record("R", ("Zap", "Instant", "{R}", "Zap deals 1 damage.", "R"), modern=BANNED, vintage=RESTRICTED),
    record("WU", ("Ward", "Planeswalker — Ward", "{2}{W/U}", "+1: Put a -1/-1 counter.", "WU", None, None, "4")),
    record("G", ("Grove", "Land", "", "{T}: Add {G} or {C}."), modern=LEGAL, historic=LEGAL),
    record("", ("Orb or Ring: Red", "Artifact", "{0}")),
    record("WB", ("Up", "Instant", "{W}", "", "W"), ("Down", "Sorcery", "{3}{B}", "", "B"), layout="split"),
    record(
        "RG",
        ("Day", "Creature — Human", "{1}{G}", "", "G", "2", "2"),
        ("Night", "Creature — Wolf", "", "Trample", "R", "5", "5"),
        layout="transform",
    ),
]


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    """Gives the first word of each card's name."""
    CardStore(home := tmp_path_factory.mktemp("home")).save([CardData(CARDS, {})])
    at_once((index := CardIndex(home, "rules")).building())
    return lambda words, **query: {re.match(r"\w+", card.name)[0] for card in index.search(Query(words, **query)).cards}


MEANINGS = {
    "t:rat": "Rat",
    "is:oathbreaker": "Ward",
    "is:paupercommander": "Rat Pirate Ooze Day",
    "TYPE:irat": "Pirate",
    "t:legend": "Ooze",
    't:"ooze legendary"': "Ooze",
    "t:sorcery": "Up",
    "t:wolf t:human": "Day",
    "o:deathtouch": "Rat",
    "o:destroys": "",
    "fo:destroys": "Rat",
    "o:rat": "",
    'o:"~ can\'t block"': "Pirate Ooze",
    "oracle:\u201ccan\u2019t block\u201d": "Pirate Ooze",
    "o:'~ deals'": "Zap",
    "o:{T}": "Grove",
    "c:r": "Pirate Zap Day",
    "c:ur": "Pirate",
    "color=red": "Zap Day",
    "c:izzet": "Pirate",
    "c:wb": "Up",
    "c:c": "Grove Orb",
    "c:m": "Pirate Ward Up",
    "c=2": "Pirate Ward Up",
    "c>u": "Pirate Ward",
    "c<=b": "Rat Grove Orb",
    "c<b": "Grove Orb",
    "id:g": "Ooze Grove Orb",
    "identity:gruul": "Ooze Zap Grove Orb Day",
    "id=rg": "Day",
    "id>=g": "Ooze Grove Day",
    "id:colorless": "Orb",
    "id!=g t:creature": "Rat Pirate Day",
    "mv:0": "Grove Orb",
    "mv=5": "Up",
    "cmc=2": "Ooze Day",
    "manavalue>2 mv<=3": "Pirate Ward",
    "mv:even t:creature": "Ooze Day",
    "pow>=3": "Pirate Day",
    "power=0": "Ooze",
    "tou=1": "Rat Ooze",
    "pow>tou": "Pirate",
    "pow!=1": "Pirate Ooze Day",
    "-pow>0 -t:land -t:artifact -t:instant": "Ooze Ward",
    "loy=4": "Ward",
    "m:GG": "Ooze",
    "m:{u/w}": "Ward",
    "m:1G": "Day",
    "m={1}{R}{U}": "Pirate",
    "m>R": "Pirate",
    "m<=1UR": "Pirate Zap Orb",
    "m<1UR": "Zap Orb",
    "f:modern": "Grove",
    "format:vintage": "Zap",
    "legal:historic": "Grove",
    "-f:edh": "Zap Grove",
    "banned:modern": "Zap",
    "restricted:vintage": "Zap",
    "is:commander": "Ooze",
    "is:dfc or is:split": "Day Up",
    "not:spell": "Grove",
    "produces:gc": "Grove",
    "name:rat": "Rat Pirate",
    "!rat": "Rat",
    '!"ooze, the old"': "Ooze",
    "!night": "Day",
    "t:creature mv<=2": "Rat Ooze Day",
    "t:creature and -c:g": "Rat Pirate",
    "t:land OR t:instant c:r": "Grove Zap",
    "(t:land or t:instant) c:r": "Zap",
    "-(t:creature or mv>0)": "Grove Orb",
    "( ( t:rat ) )or(t:pirate)": "Rat Pirate",
    '"block can\'t"': "",
    "-1/-1": "Ward",
    "Ring: Red": "Orb",
    "up // down": "Up",
    "or": "Orb Up Grove",
    'o:"\'); drop table cards; --"': "",
}


@pytest.mark.parametrize(("words", "found"), MEANINGS.items())
def test_a_search_means_what_it_does_on_scryfall(find, words, found):
    assert find(words) == set(found.split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("t:elf tpye:elf", "“tpye:elf” is not understood: the keywords are"),
        ("r:rare", "the card data has no sets, rarities"),
        ("t: elf", "“t:” needs a value"),
        ("mv<=two", "give a number"),
        ("c:purple", "give letters of WUBRG"),
        ("m:2Q", "give mana symbols"),
        ("f:extended", "the formats are brawl, commander, duel, historic, legacy"),
        ("is:foil", "a card can be commander"),
        ("t>elf", "has no more or less"),
        ("o:/^draw/", "regular expressions"),
        ('o:"draw a', "a quotation mark is not closed"),
        ("(t:elf", "a bracket is not closed"),
        ("t:elf)", "has no opening one"),
        ("t:elf or", "on each side"),
        ("()", "on each side"),
        ("(" * 9 + "a" + ")" * 9, "at most 8 deep"),
        ("a " * 41, "at most 40 terms"),
        ("a" * 501, "at most 500 characters"),
    ],
)
def test_what_is_not_understood_is_named(find, words, message):
    with pytest.raises(BadSearch, match=re.escape(message)):
        find(words)


def test_a_search_at_each_limit_is_answered(find):
    assert find("-(" * 8 + "t:rat" + ")" * 8) == find("t:rat " * 40) == find("name:rat -pirate".ljust(500)) == {"Rat"}


def test_or_and_negation_combine_any_terms_as_sets_do(find):
    chance, everything = random.Random(1), find("")
    for _ in range(60):
        one, other = chance.sample(sorted(set(MEANINGS) - {"or"}), 2)
        first, second = (set(MEANINGS[each].split()) for each in (one, other))
        assert find(f"({one}) or -({other})") == first | (everything - second), (one, other)


def test_any_text_is_answered_or_refused_with_a_message(find):
    chance, outcomes = random.Random(2), set()
    pieces = [*"()\"'-!:=<>~/{}%_*\\\0\ud800é٣ ", " or ", " and ", "t", "o:", "mv", "m:", "c", "rat", "9" * 30]
    for _ in range(400):
        try:
            outcomes.add(bool(find("".join(chance.choices(pieces, k=chance.randint(1, 8))))))
        except BadSearch as refusal:
            outcomes.add(type(refusal))
    assert outcomes == {True, False, BadSearch}


def test_a_search_for_a_pauper_commander_looks_past_the_commons(find):
    assert find("t:rat", format=DeckFormat.PAUPERCOMMANDER) == find("t:rat f:pdh") == set()
    assert find("t:rat is:paupercommander", format=DeckFormat.PAUPERCOMMANDER) == {"Rat"}
