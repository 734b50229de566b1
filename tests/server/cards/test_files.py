import codecs
import gzip
import json

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat, Legality
from server.cards import files
from server.cards.records import Art, CardDataError, Ruling

HOT_COLD = CardFacts(
    "Hot // Cold",
    (FaceFacts("Hot", "Instant", "{R}", "Draw a card.", "R"), FaceFacts("Cold", "Instant", "{W/U}", "Scry 1.", "WU")),
    "split",
    "WUR",
)


def test_both_services_give_the_same_facts_for_a_split_card(read, printing):
    shared = {"name": "Hot // Cold", "type": "Instant", "layout": "split", "colorIdentity": ["R", "U", "W"]}
    sides = [
        {"faceName": "Cold", "side": "b", "manaCost": "{W/U}", "text": "Scry 1.", "colors": ["U", "W"]},
        {"faceName": "Hot", "side": "a", "manaCost": "{R}", "text": "Draw a card.", "colors": ["R"]},
    ]
    faces = [
        {"name": face.name, "type_line": "Instant", "mana_cost": face.mana_cost, "oracle_text": face.text}
        for face in HOT_COLD.faces
    ]
    mtgjson = {"meta": {}, "data": {"Hot // Cold": [shared | side for side in sides]}}
    scryfall = [printing("Hot // Cold", layout="split", card_faces=faces, color_identity=["R", "U", "W"])]
    assert read(mtgjson).cards[0].facts == read(scryfall).cards[0].facts == HOT_COLD


def test_a_real_card_is_preferred_to_a_playtest_card_of_the_same_name(read):
    ruling = {"date": "2024-01-01", "text": "It does."}
    real = {"name": "Herring", "type": "Artifact", "legalities": {"vintage": "Restricted"}, "rulings": [ruling]}
    (card,) = read({"data": {"Herring": [{"name": "Herring", "type": "Creature", "legalities": {}}, real]}}).cards
    assert card.facts.faces[0].type_line == "Artifact"
    assert card.rulings == (Ruling("2024-01-01", "It does."),)
    assert (card.legality(DeckFormat.VINTAGE), card.legality(DeckFormat.MODERN)) == (
        Legality.RESTRICTED,
        Legality.NOT_LEGAL,
    )


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: codecs.BOM_UTF8 + data])
@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        lambda cards: "\n" + json.dumps(cards, indent=2),
        lambda cards: "\r\n\r\n".join(map(json.dumps, cards)),
        lambda cards: json.dumps({"object": "list", "data": cards}),
    ],
)
def test_scryfall_cards_read_the_same_however_they_are_packed(read, printing, spell, pack):
    data = read(pack(spell([printing("Peek"), printing("Glance")]).encode()))
    assert [card.facts.name for card in data.cards] == ["Peek", "Glance"]


def test_printings_of_one_card_become_one_and_tokens_are_left_out(read, printing):
    side = {"name": "Peek", "type_line": "Instant"}
    data = read(
        [
            printing("Peek // Peek", layout="reversible_card", card_faces=[side, side]),
            printing("Peek", lang="es", image_uris={"normal": "https://example.org/es.jpg"}),
            printing("Peek", image_uris={"normal": "https://example.org/en.jpg"}),
            printing("Snake", "Token Creature — Snake", layout="token"),
        ]
    )
    assert [(card.facts.name, card.images) for card in data.cards] == [("Peek", ("https://example.org/en.jpg",))]
    assert data.skipped == 1


BAD_PRINTINGS = [
    *({"type_line": value} for value in (None, "", 7)),
    *({"name": value} for value in (None, " ", ["Gaze"])),
    {"object": "set"},
    {"object": 5},
    {"object": "ruling", "oracle_id": "", "published_at": "", "comment": ""},
    {"power": 2},
    {"legalities": {"modern": None}},
    {"card_faces": [None]},
    {"card_faces": [{"name": "Gaze"}]},
]


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("unit", ["item", "line"])
def test_a_malformed_scryfall_record_is_skipped_and_counted(read, printing, unit, place):
    for bad in [*(printing("Gaze") | fields for fields in BAD_PRINTINGS), None, 7, "Gaze", {}]:
        records = [printing("Peek"), printing("Glance")]
        records.insert(place, bad)
        data = read(records if unit == "item" else "\n".join(map(json.dumps, records)).encode())
        assert [card.facts.name for card in data.cards] == ["Peek", "Glance"], bad
        assert [cause.partition(":")[0] for cause in data.malformed] == [f"{unit} {place + 1}"], bad


@pytest.mark.parametrize("place", [0, 1])
def test_a_line_that_is_not_json_costs_only_itself(read, printing, place):
    lines = [json.dumps(printing("Peek"))]
    lines.insert(place, json.dumps(printing("Gaze"))[:40])
    data = read("\n".join(lines).encode())
    assert ([card.facts.name for card in data.cards], len(data.malformed)) == (["Peek"], 1)


@pytest.mark.parametrize(
    "bad",
    [
        None,
        [],
        [None],
        {"name": "Gaze", "type": "Instant"},
        [{"name": "Gaze"}],
        [{"name": "Gaze", "type": None}],
        [{"name": "Gaze", "type": ""}],
        [{"name": "", "type": "Instant"}],
        [{"name": "Gaze", "type": "Instant", "colors": "U"}],
        [{"name": "Gaze", "type": "Instant", "layout": "transform", "side": "b"}],
    ],
)
def test_a_malformed_mtgjson_entry_is_skipped_and_counted(read, bad):
    snake = {"name": "Snake", "type": "Token Creature — Snake"}
    data = read({"data": {"Gaze": bad, "Peek": [{"name": "Peek", "type": "Instant"}], "Snake": [snake]}})
    assert ([card.facts.name for card in data.cards], data.skipped) == (["Peek"], 1)
    assert [cause.partition(":")[0] for cause in data.malformed] == ["entry 'Gaze'"]


def test_art_is_kept_for_each_side_with_its_artist_and_never_without_one(read, printing):
    def side(name, **more):
        return {"name": name, "type_line": "Instant", "image_uris": {"art_crop": f"https://example.org/{name}"}} | more

    cards = [
        printing("Day // Night", artist="Ann", card_faces=[side("Day"), side("Night", artist="Bob")]),
        printing("Unsigned", image_uris={"art_crop": "https://example.org/Unsigned"}),
        printing("Odd", artist="Ann", image_uris={"art_crop": "javascript:alert(1)"}),
    ]
    both = (Art("https://example.org/Day", "Ann"), Art("https://example.org/Night", "Bob"))
    assert [card.art for card in read(cards).cards] == [both, (), ()]


def test_only_https_links_are_kept_as_images(read, printing):
    assert read([printing("Peek", image_uris={"normal": "javascript:alert(1)"})]).cards[0].images == ()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no cards"),
        (b"4 Shock", "expected MTGJSON"),
        (b'[{"object": "card", "name": "Peek"}', "truncated"),
        (b'{"object": "card"}\n{"object": "card"}', "holds no cards; line 1: .*`name`"),
        (b'[{"object": "card", "name": "Peek"}]\n[]', "line 2: there is more"),
        (b'{"data": {"LEA": {"cards": []}}}', "entry 'LEA': Expected `array`.*MTGJSON's AtomicCards"),
        (b'[{"object": "card", "name": "\xe9"}]', "UTF-8"),
        (gzip.compress(b"[" + b" " * 1000 + b"]")[:-10], "cut short"),
        (b"[" * 100_000, "expected MTGJSON"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(CardDataError, match=cause):
        read(content)


def test_a_document_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 1 << 20)
    with pytest.raises(CardDataError, match="at most 1 MiB"):
        read(gzip.compress(b"[\n" + b" " * (2 << 20)))
