"""No cost or option can be chosen that includes an event which can't happen (CR 608.2d, 614.17b)."""

import pytest

from domain.engine.prompts import ChooseNumber
from domain.events.objects import Shuffled


def accept(player, card):
    """Activates it, and says yes if anything is offered."""
    player.will(True).activate(card)
    player.table.resolve()
    player.answers.clear()


@pytest.mark.parametrize(
    ("ban", "yours", "card", "way"),
    [
        ("Jubilant Warden", "Grizzly Bears; Island", "Rising Horror", "emerge"),
        ("Jubilant Warden", "Grizzly Bears; Swamp", "Bone Splinters", ""),
        ("Jubilant Warden", "Blood Pet", "Dark Ritual", ""),
        ("Jubilant Warden", "Blood Vault", "Dark Ritual", ""),
        ("Jubilant Warden", "Island", "Oiled Novice", ""),
        ("Barren Ward", "Grizzly Bears", "Blighted Rite", ""),
        ("Barren Ward", "Thorn Hedge", "Giant Growth", ""),
    ],
)
def test_a_spell_cannot_be_paid_for_with_what_cannot_happen(table, ban, yours, card, way):
    for theirs, able in ("Hill Giant", True), (f"Hill Giant; {ban}", False):
        you, _ = table(you=f"{yours}; hand: {card}", them=theirs)
        assert you.can_cast(card, way) is able


@pytest.mark.parametrize(
    ("ban", "card"), [("Barren Ward", "Weary Druid"), ("Fixed Fate", "Double Toll"), ("Fixed Fate", "Blood Vault")]
)
def test_an_ability_cannot_be_paid_for_with_what_cannot_happen(table, ban, card):
    for yours, able in (card, True), (f"{card}; {ban}", False):
        you, _ = table(you=yours, them="")
        assert you.can_activate(card) is able


def test_a_cost_whose_event_is_replaced_is_still_paid(table):
    """CR 118.11."""
    you, _ = table(you="Turning Scarecrow", them="")
    you.activate("Turning Scarecrow", "stun")
    table.resolve()
    you.activate("Turning Scarecrow", "{Q}")
    table.resolve()
    assert (you.life, you["Turning Scarecrow"].tapped, you["Turning Scarecrow"].counters) == (21, True, {})


def test_counters_for_a_cost_go_on_a_creature_that_can_get_them(table):
    you, _ = table(you="Bare Keeper; Hill Giant; hand: Blighted Rite", them="")
    you.cast("Blighted Rite")
    assert you.size("Hill Giant") == "2/2"


@pytest.mark.parametrize(("card", "able"), [("Kind Bargain", True), ("Kinder Bargain", False)])
def test_a_cost_cannot_give_life_to_a_player_who_cannot_gain_it(table, card, able):
    """CR 119.7."""
    you, fixed, other = table(you=f"hand: {card}", fixed="Fixed Fate", other="")
    assert you.can_cast(card, "alternative") is able
    if able:
        you.cast(card, way="alternative")
        assert (fixed.life, other.life) == (20, 23)


@pytest.mark.parametrize(
    ("card", "limit", "drawn", "life"),
    [
        ("Eager Scholar", "", 4, 26),
        ("Eager Scholar", "Spirit of the Labyrinth", 0, 20),
        ("Modest Scholar", "Spirit of the Labyrinth", 1, 23),
    ],
)
def test_draws_beyond_a_limit_cannot_be_chosen(table, card, limit, drawn, life):
    """CR 121.2b, 121.3."""
    you, _ = table(you=card, them=limit)
    for _ in range(2):
        accept(you, card)
    assert (len(you.hand), you.life) == (drawn, life)


def test_no_more_draws_are_offered_than_a_limit_allows(table):
    you, _ = table(you="Open Ledger", them="Spirit of the Labyrinth")
    you.activate("Open Ledger")
    table.run(lambda: isinstance(table.prompt, ChooseNumber))
    assert (table.prompt.least, table.prompt.most) == (0, 1)


@pytest.mark.parametrize(("ban", "shuffles"), [("", 1), ("Sealed Stacks", 0)])
def test_a_search_that_cannot_happen_cannot_be_chosen_for_its_shuffle(table, ban, shuffles):
    you, _ = table(you="Idle Seeker", them=ban)
    before = len(table.events(Shuffled))
    accept(you, "Idle Seeker")
    assert len(table.events(Shuffled)) == before + shuffles


@pytest.mark.parametrize(
    ("card", "able", "unable"),
    [
        ("Wrecking Idol", "Grizzly Bears", "Stubborn Idol"),
        ("Grave Caller", "graveyard: Grizzly Bears", "Grafdigger's Cage; graveyard: Grizzly Bears"),
        ("Generous Idol", "", "Fixed Fate"),
        ("Grim Idol", "", "Fixed Fate"),
        ("Venom Idol", "", "Barren Ward"),
        ("Growing Idol", "", "Barren Ward"),
        ("Restless Scholar", "", "Spirit of the Labyrinth"),
        ("Loose Buckler", "Grizzly Bears", "Warded Idol"),
    ],
)
def test_what_cannot_happen_earns_no_if_you_do(table, card, able, unable):
    for others, tokens in (able, 1), (unable, 0):
        you, _ = table(you=f"{card}; {others}", them="")
        accept(you, card)
        assert you.battlefield.count("Treasure Token") == tokens


def test_what_has_no_other_face_cannot_choose_to_transform(table):
    you, _ = table(you="Flat Idol", them="")
    accept(you, "Flat Idol")
    assert you.life == 20


def test_a_creature_chosen_to_be_destroyed_is_one_that_can_be(table):
    you, _ = table(you="Wrecking Idol; Stubborn Idol; Grizzly Bears", them="")
    accept(you, "Wrecking Idol")
    assert you.graveyard == ["Grizzly Bears"]


def test_a_later_part_of_an_option_must_be_payable_too(table):
    you, _ = table(you="Costly Altar; Grizzly Bears", them="")
    accept(you, "Costly Altar")
    assert (you.life, you.graveyard) == (20, [])


def test_only_a_tapped_permanent_can_be_untapped_for_a_cost(table):
    """CR 701.26b."""
    you, _ = table(you="Waking Bell; Llanowar Elves", them="")
    assert not you.can_activate("Waking Bell")
    you.activate("Llanowar Elves")
    assert you.can_activate("Waking Bell")


def test_what_cannot_get_counters_endures_with_a_spirit(table):
    you, _ = table(you="2 Plains; hand: Fortress Kin-Guard", them="Barren Ward")
    you.will(True).cast("Fortress Kin-Guard")
    table.resolve()
    assert ("Spirit Token" in you.battlefield, you.answers.pop()) == (True, True)


def test_where_counters_cannot_be_put_a_keyword_gives_its_other_result(table):
    you, them = table(you="Plains; Mountain; Forest; hand: Servo Smith; Unruly Goblin; Proud Beast", them="Barren Ward")
    you.will(True)
    them.will(True)
    for card in "Servo Smith", "Unruly Goblin", "Proud Beast":
        you.cast(card)
        table.resolve()
    assert (you.answers.pop(), them.answers.pop()) == (True, True), "nobody is asked"
    assert (you.battlefield.count("Servo Token"), you.life) == (2, 23)
    assert "Haste" in you["Unruly Goblin"].now.abilities
