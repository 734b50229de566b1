import pytest

from domain.events.terms import Step

LANDS = "2 Plains; 2 Island; 2 Swamp; 2 Mountain; 2 Forest"


@pytest.mark.parametrize(
    ("creature", "answers", "size"),
    [
        ("Stormblood Berserker", (), "1/1"),
        ("Arcbound Worker", (), "1/1"),
        ("Zhur-Taa Goblin", (True,), "3/3"),
        ("Rakdos Cackler", (True,), "2/2"),
        ("Rakdos Cackler", (False,), "1/1"),
        ("Gorger Wurm", (["Llanowar Elves", "Fencing Ace"],), "7/7"),
        ("Gorger Wurm", (), "5/5"),
        ("Glowering Rogon", (["Blastoderm", "Woodland Changeling"],), "6/6"),
        ("Gnarlid Pack", (True, True, False), "4/4"),
    ],
)
def test_what_a_creature_enters_with(table, creature, answers, size):
    you, _ = table(
        you=f"{LANDS}; 2 Forest; tapped Llanowar Elves; Fencing Ace; hand: {creature}; Blastoderm; Woodland Changeling",
        them="",
    )
    you.cast(creature, *answers)
    table.resolve()
    assert you.size(creature) == size


def test_bloodthirst_needs_damage_to_an_opponent(table):
    you, them = table(you="2 Mountain; Mogg Fanatic; hand: Stormblood Berserker", them="")
    you.cast("Stormblood Berserker")
    you.activate("Mogg Fanatic", at=them)
    table.resolve()
    assert you.size("Stormblood Berserker") == "3/3"


@pytest.mark.parametrize("creature", ["Blastoderm", "Calciderm"])
def test_fading_three_lasts_as_long_as_vanishing_four(table, creature):
    you, _ = table(you=f"{LANDS}; hand: {creature}", them="")
    you.cast(creature)
    table.advance_to(Step.END, turn=8)
    assert creature in you.battlefield
    table.advance_to(Step.UPKEEP)
    assert creature in you.graveyard


def test_modular_passes_on_every_counter(table):
    you, _ = table(you="3 Forest; Ornithopter; Atog; hand: Arcbound Worker; Battlegrowth", them="")
    you.cast("Arcbound Worker")
    table.resolve()
    you.cast("Battlegrowth", at="Arcbound Worker")
    table.resolve()
    you.activate("Atog", "", "Arcbound Worker", True)
    table.resolve()
    assert you.size("Ornithopter") == "2/4"


def test_graft_moves_a_counter(table):
    you, _ = table(you="3 Forest; hand: Simic Initiate; Grizzly Bears", them="")
    for card in ("Simic Initiate", "Grizzly Bears"):
        you.cast(card, *[True] * (card == "Grizzly Bears"))
        table.resolve()
    assert (you.size("Grizzly Bears"), you.graveyard) == ("3/3", ["Simic Initiate"])


@pytest.mark.parametrize(("x", "drawn"), [(4, 0), (5, 1)])
def test_ravenous_draws_at_five(table, x, drawn):
    you, _ = table(you="8 Forest; hand: Tyrant Guard", them="")
    you.cast("Tyrant Guard", x)
    table.resolve()
    assert (you["Tyrant Guard"].counters, len(you.hand)) == ({"+1/+1": x}, drawn)


def test_sunburst_counts_colors(table):
    you, _ = table(you="2 Plains; Island; Ancient Tomb; hand: Skyreach Manta", them="")
    you.cast("Skyreach Manta")
    table.resolve()
    assert you.size("Skyreach Manta") == "2/2"


def test_mana_spent_to_unearth_a_card_was_not_spent_to_cast_it(table):
    you, _ = table(you="Sedris, the Traitor King; Swamp; Island; Forest; graveyard: Skyreach Manta", them="")
    you.activate("Skyreach Manta")
    table.resolve()
    assert you.exile == ["Skyreach Manta"]


@pytest.mark.parametrize(("land", "left"), [("Forest", []), ("Plains", ["Bonesplitter"])])
def test_a_permanent_knows_what_was_spent_on_its_spell(table, land, left):
    you, them = table(you=f"Mountain; {land}; hand: Tin Street Hooligan", them="Bonesplitter")
    you.cast("Tin Street Hooligan")
    table.resolve()
    assert them.battlefield == left


@pytest.mark.parametrize(("counter", "attackers"), [(True, []), (False, ["Zhur-Taa Goblin"])])
def test_riot_is_haste_without_the_counter(table, counter, attackers):
    you, _ = table(you="Mountain; Forest; hand: Zhur-Taa Goblin", them="")
    you.cast("Zhur-Taa Goblin", counter)
    assert you.possible_attackers() == attackers


def test_an_unleashed_creature_cannot_block(table):
    you, them = table(you="Swamp; hand: Rakdos Cackler", them="Hill Giant")
    you.cast("Rakdos Cackler", True)
    table.next_turn()
    them.attack("Hill Giant")
    assert you.possible_blockers() == []


@pytest.mark.parametrize(("paid", "size", "life"), [(True, "7/7", 20), (False, "4/4", 24)])
def test_the_opponent_decides_on_tribute(table, paid, size, life):
    you, them = table(you="5 Forest; hand: Snake of the Golden Grove", them="")
    them.will(paid)
    you.cast("Snake of the Golden Grove")
    table.resolve()
    assert (you.size("Snake of the Golden Grove"), you.life) == (size, life)


def test_reading_ahead_skips_the_earlier_chapters(table):
    you, _ = table(you="3 Plains; hand: Love Song of Night and Day", them="")
    you.cast("Love Song of Night and Day", 2)
    table.resolve()
    assert (you.hand, you.battlefield[-1]) == ([], "Bird Token")


def test_a_creature_remembers_how_many_it_devoured(table):
    you, _ = table(you="5 Forest; 2 Fencing Ace; hand: Skullmulcher", them="")
    you.cast("Skullmulcher", ["Fencing Ace"] * 2)
    table.resolve()
    assert you.hand.count("Plains") == 2


def test_what_returns_as_an_enchantment_does_not_enter_tapped_as_a_creature_would(table):
    you, _ = table(you="Mountain; hand: Lightning Bolt; battlefield: Enduring Innocence", them="Imposing Sovereign")
    you.cast("Lightning Bolt", at="Enduring Innocence")
    table.resolve()
    assert not you["Enduring Innocence"].tapped


def test_sunburst_ignores_effects_that_change_types(table):
    you, _ = table(you="March of the Machines; Island; Forest; hand: Pentad Prism", them="")
    you.cast("Pentad Prism")
    table.resolve()
    assert you.objects("battlefield")[-1].counters == {"charge": 2}
