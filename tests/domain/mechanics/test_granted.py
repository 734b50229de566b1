def test_granted_riot_applies_as_the_creature_enters(table):
    you, _ = table(you="Rhythm of the Wild; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears", True)
    table.resolve()
    assert you.size("Grizzly Bears") == "3/3"


def test_two_instances_of_riot_work_separately(table):
    you, _ = table(you="Rhythm of the Wild; Forest; Mountain; hand: Zhur-Taa Goblin", them="")
    you.cast("Zhur-Taa Goblin", True, True)
    table.resolve()
    assert you.size("Zhur-Taa Goblin") == "4/4"


def test_bloodthirst_given_to_a_spell_applies_as_it_enters(table):
    you, them = table(you="Bloodlord of Vaasgoth; Mogg Fanatic; 3 Swamp; hand: Vampire Nighthawk", them="")
    you.activate("Mogg Fanatic", at=them)
    table.resolve()
    you.cast("Vampire Nighthawk")
    table.resolve()
    assert you.size("Vampire Nighthawk") == "5/6"


def test_losing_hexproof_loses_hexproof_from_a_quality(table):
    you, _ = table(you="Shadowspear; 3 Swamp; hand: Doom Blade", them="Knight of Grace")
    you.activate("Shadowspear", "lose")
    table.resolve()
    assert you.can_cast("Doom Blade")


def test_a_card_that_could_not_be_cast_cannot_be_suspended(table):
    _, them = table(you="Voice of Victory", them="Mountain; Vedalken Orrery; hand: Rift Bolt")
    assert not them.can_activate("Rift Bolt", "Suspend")


def test_a_spell_that_gives_itself_cascade_cascades(table):
    you, _ = table(you="2 Mountain; hand: Bloodbraid Marauder; graveyard: Forest; Rancor; Blaze; Atog", them="")
    you.cast("Bloodbraid Marauder")
    assert len(table.stack) == 2


def test_the_haste_of_riot_outlasts_what_granted_riot(table):
    you, _ = table(you="Rhythm of the Wild; Forest; 3 Plains; hand: Llanowar Elves; Disenchant", them="")
    for card in ("Llanowar Elves", "Disenchant"):
        you.cast(card)
        table.resolve()
    assert you.possible_attackers() == ["Llanowar Elves"]


def test_a_permanent_that_would_have_no_morph_cannot_be_turned_up(table):
    you, _ = table(you="9 Forest; Humility; hand: Aerie Bowmasters", them="")
    you.cast("Aerie Bowmasters", way="morph")
    table.resolve()
    assert not you.can_activate("", "Turn face up")
