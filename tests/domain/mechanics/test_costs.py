import pytest

from domain.events.terms import ObjectKind, Step


def tapped(player):
    return sum(obj.tapped for obj in player.objects("battlefield"))


def test_a_blitzed_creature_attacks_dies_and_draws(table):
    you, them = table(you="3 Mountain; hand: Riveteers Requisitioner", them="")
    you.cast("Riveteers Requisitioner", way="blitz")
    you.attack("Riveteers Requisitioner")
    table.advance_to(Step.END)
    assert (them.life, you.hand, you.graveyard) == (17, ["Plains"], ["Riveteers Requisitioner"])


def test_a_warped_creature_waits_in_exile_for_its_full_cost(table):
    you, _ = table(you="4 Mountain; hand: Red Tiger Mechan", them="")
    you.cast("Red Tiger Mechan", way="warp")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    assert (you.exile, you.can_cast("Red Tiger Mechan", way="warp")) == (["Red Tiger Mechan"], False)
    you.cast("Red Tiger Mechan")
    table.next_turn()
    assert "Red Tiger Mechan" in you.battlefield


def test_a_creature_escapes_with_counters(table):
    you, _ = table(you="5 Swamp; graveyard: Underworld Charger; 3 Duress", them="")
    you.cast("Underworld Charger", way="escape")
    table.resolve()
    assert (you.size("Underworld Charger"), you.exile) == ("5/5", ["Duress"] * 3)


def test_a_disturbed_card_is_its_back_face_and_is_exiled_when_it_dies(table):
    you, them = table(you="2 Island; graveyard: Baithook Angler", them="Mountain; hand: Lightning Bolt")
    you.cast("Hook-Haunt Drifter", way="disturb")
    table.resolve()
    them.cast("Lightning Bolt", at="Hook-Haunt Drifter")
    table.resolve()
    assert you.exile == ["Baithook Angler"]


@pytest.mark.parametrize(
    ("card", "way", "enabler", "answers"),
    [
        ("Skewer the Critics", "spectacle", "Lava Spike", ("them",)),
        ("Goblin Freerunner", "surge", "Ornithopter", ()),
        ("Spider-Islanders", "mayhem", "Faithless Looting", (["Spider-Islanders", "Plains"],)),
    ],
)
def test_costs_that_need_something_to_have_happened_this_turn(table, card, way, enabler, answers):
    you, _ = table(you=f"3 Mountain; hand: {card}; {enabler}; graveyard: Spider-Islanders", them="")
    assert not you.can_cast(card, way=way)
    you.cast(enabler, *answers)
    table.resolve()
    assert you.can_cast(card, way=way)


@pytest.mark.parametrize(
    ("card", "way", "zone"), [("Radical Idea", "jump-start", "exile"), ("Flame Jab", "retrace", "graveyard")]
)
def test_casting_from_the_graveyard_by_discarding(table, card, way, zone):
    you, _ = table(you=f"Island; Mountain; hand: Forest; graveyard: {card}", them="")
    you.cast(card, way=way)
    table.resolve()
    assert (you[card].zone, you["Forest"].zone) == (zone, "graveyard")


def test_web_slinging_returns_a_tapped_creature(table):
    you, _ = table(you="Plains; Serra Angel; Llanowar Elves; hand: Spider-Man, Web-Slinger", them="")
    assert not you.can_cast("Spider-Man, Web-Slinger", way="web-slinging")
    you.activate("Llanowar Elves")
    you.cast("Spider-Man, Web-Slinger", way="web-slinging")
    assert you.hand == ["Llanowar Elves"]


def test_a_prototype_has_its_own_size_and_color(table):
    you, _ = table(you="2 Swamp; hand: Goring Warplow", them="")
    you.cast("Goring Warplow", way="prototype")
    table.resolve()
    assert (you.size("Goring Warplow"), you["Goring Warplow"].now.colors) == ("1/1", "B")


def test_a_disguised_creature_turns_up_without_entering(table):
    you, _ = table(you="5 Swamp; hand: Nightdrinker Moroii", them="")
    you.cast("Nightdrinker Moroii", way="disguise")
    table.resolve()
    assert you[""].now.abilities == ("Ward {2}",)
    you.activate("", "Turn face up")
    assert (you.size("Nightdrinker Moroii"), table.stack) == ("4/2", [])


def test_an_impending_permanent_is_no_creature_until_its_counters_are_gone(table):
    you, _ = table(you="4 Plains; hand: Overlord of the Mistmoors", them="")
    you.cast("Overlord of the Mistmoors", way="impending")
    table.advance_to(Step.POSTCOMBAT_MAIN, turn=7)
    assert not you["Overlord of the Mistmoors"].is_creature
    table.advance_to(Step.END)
    assert you["Overlord of the Mistmoors"].is_creature


def test_cleave_removes_the_words_in_brackets(table):
    you, them = table(you="2 Island; hand: Alchemist's Retrieval", them="Serra Angel")
    assert not you.can_cast("Alchemist's Retrieval")
    you.cast("Alchemist's Retrieval", way="cleave")
    table.resolve()
    assert them.hand == ["Serra Angel"]


@pytest.mark.parametrize(
    ("card", "answers", "damage"),
    [
        ("Pyromatics", (True, True, False, "them"), 3),
        ("Burn Trail", (True, "them"), 6),
        ("Burn Trail", (False, "them"), 3),
        ("Barbed Lightning", (True, "Hill Giant", "them"), 3),
    ],
)
def test_additional_costs_that_do_more(table, card, answers, damage):
    you, them = table(you=f"8 Mountain; 2 Hill Giant; Serra Angel; hand: {card}", them="")
    you.cast(card, *answers)
    table.resolve()
    assert 20 - them.life == damage


def test_replicate_that_was_not_paid_does_not_trigger(table):
    you, them = table(you="2 Mountain; hand: Pyromatics", them="")
    you.cast("Pyromatics", at=them)
    assert len(table.stack) == 1


def test_casualty_needs_enough_power(table):
    you, them = table(you="2 Mountain; Fencing Ace; Grizzly Bears; hand: Light 'Em Up", them="Serra Angel")
    you.cast("Light 'Em Up", True, at="Serra Angel")
    table.resolve()
    assert (you.graveyard[0], them.graveyard) == ("Grizzly Bears", ["Serra Angel"])


@pytest.mark.parametrize(
    ("card", "answers", "paid"),
    [
        ("Borrowed Malevolence", (["+1/+1"],), 1),
        ("Borrowed Malevolence", (["+1/+1", "-1/-1"],), 3),
        ("Fire Magic", ("{2}",), 3),
        ("Frogmite", (), 2),
        ("Sublime Exhalation", (), 5),
        ("Bastion Inventor", (["Ornithopter", "Ornithopter"],), 6),
    ],
)
def test_what_a_spell_costs(table, card, answers, paid):
    you, _, _ = table(you=f"2 Swamp; 2 Mountain; Plains; Island; 2 Ornithopter; hand: {card}", them="", third="")
    you.cast(card, *answers)
    assert tapped(you) == paid


def test_a_squad_brings_a_copy_for_each_payment_and_they_bring_none(table):
    you, _ = table(you="8 Plains; hand: Space Marine Devastator", them="")
    you.cast("Space Marine Devastator", True, True)
    table.resolve()
    assert you.battlefield.count("Space Marine Devastator") == 3


def test_offspring_is_made_even_if_its_parent_has_left(table):
    you, them = table(you="4 Plains; hand: Intrepid Rabbit", them="Mountain; hand: Lightning Bolt")
    you.cast("Intrepid Rabbit", True)
    table.resolve_top()
    them.cast("Lightning Bolt", at="Intrepid Rabbit")
    table.next_turn()
    assert (you.size("Intrepid Rabbit"), you["Intrepid Rabbit"].kind) == ("1/1", ObjectKind.TOKEN)


@pytest.mark.parametrize("paid", [True, False])
@pytest.mark.parametrize(("card", "keyword"), [("Archon's Glory", "Lifelink"), ("Crumb and Get It", "Indestructible")])
def test_a_bargain_or_a_gift_adds_to_the_spell(table, card, keyword, paid):
    you, them = table(you=f"Plains; Grizzly Bears; Bonesplitter; hand: {card}", them="")
    you.cast(card, paid)
    table.resolve()
    assert (you.size("Grizzly Bears"), keyword in you["Grizzly Bears"].now.abilities) == ("4/4", paid)
    assert ("Food Token" in them.battlefield or "Bonesplitter" in you.graveyard) is paid


def test_a_permanents_gift_goes_to_the_opponent_it_was_promised_to(table):
    you, them, third = table(you="3 Forest; hand: Scrapshooter", them="", third="")
    you.cast("Scrapshooter", True, third)
    table.resolve()
    assert (them.hand, third.hand) == ([], ["Plains"])


def test_the_storm_copies_of_a_creature_spell_become_tokens(table):
    you, _ = table(you="6 Mountain; hand: Ornithopter; Stormscale Scion", them="")
    for card in ("Ornithopter", "Stormscale Scion"):
        you.cast(card)
        table.resolve()
    assert [obj.kind for obj in you.objects("battlefield")[-2:]] == [ObjectKind.TOKEN, ObjectKind.CARD]


@pytest.mark.parametrize(("card", "turn", "hasty"), [("Keldon Halberdier", 9, True), ("Lotus Bloom", 7, False)])
def test_only_a_suspended_creature_gains_haste(table, card, turn, hasty):
    you, _ = table(you=f"Mountain; hand: {card}", them="")
    you.will(True).activate(card, "Suspend")
    table.advance_to(Step.DRAW, turn)
    assert (you[card].zone, "Haste" in you[card].now.abilities) == ("battlefield", hasty)


def test_a_permission_for_once_each_turn_is_used_up(table):
    you, _ = table(you="5 Plains; Lurrus of the Dream-Den; graveyard: 2 Bonesplitter; Serra Angel", them="")
    assert not you.can_cast("Serra Angel")
    you.cast("Bonesplitter")
    table.resolve()
    assert not you.can_cast("Bonesplitter")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    assert you.can_cast("Bonesplitter")


def test_the_player_says_which_once_a_turn_permission_a_spell_uses_up(table):
    you, _ = table(you="Lurrus of the Dream-Den; Gisa and Geralf; 2 Swamp; graveyard: Dregscape Zombie", them="")
    assert [action.text for action in you.actions() if action.text.startswith("With")] == [
        "With Lurrus of the Dream-Den, once this turn",
        "With Gisa and Geralf, once this turn",
    ]


def test_a_permission_for_zombies_does_not_let_one_be_cast_face_down(table):
    you, _ = table(you="Gisa and Geralf; 5 Swamp; graveyard: Zombie Cutthroat", them="")
    assert (you.can_cast("Zombie Cutthroat"), you.can_cast("Zombie Cutthroat", way="morph")) == (True, False)


def test_emerge_sacrifices_as_a_cost(table):
    you, _ = table(you="Grizzly Bears; hand: Emerging Horror", them="")
    assert you.can_cast("Emerging Horror", "emerge")
    you, _ = table(you="Grizzly Bears; hand: Emerging Horror", them="Angel of Jubilation")
    assert not you.can_cast("Emerging Horror", "emerge")
