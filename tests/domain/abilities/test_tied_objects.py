"""Abilities that go by another object's name, place or past."""

import pytest

from domain.events.terms import Step, Zone


def use(table, you, card, text="", *answers):
    you.activate(card, text, *answers)
    table.resolve()


def test_a_card_is_exiled_until_another_permanent_leaves(table):
    you, them = table(you="Plain Shrine; hand: Borrowed Jailer", them="Plain Relic")
    you.cast("Borrowed Jailer")
    table.resolve()
    assert them.exile == ["Plain Relic"]
    use(table, you, "Plain Shrine")
    assert them.battlefield == ["Plain Relic"]


@pytest.mark.parametrize(("spell", "life"), [("Kindred Spark", 22), ("Spark Counter", 21)])
def test_a_card_counts_as_named_only_for_spells_of_that_name(table, spell, life):
    you, _ = table(you=f"hand: {spell}; graveyard: Spark Cat; Kindred Spark", them="")
    you.cast(spell)
    table.resolve()
    assert you.life == life


@pytest.mark.parametrize(("rooms", "gain"), [(3, 100), (4, 0)])
def test_a_dungeon_is_completed_only_after_its_last_room(table, rooms, gain):
    you, _ = table(you="Tomb Seeker", them="")
    you.will("Lost Mine of Phandelver")
    for _ in range(rooms):
        use(table, you, "Tomb Seeker", "Venture")
    before = you.life
    use(table, you, "Tomb Seeker", "completed")
    assert you.life - before == gain


@pytest.mark.parametrize(("change", "life"), [("", 31), ("Put a card", 30), ("Shuffle", 20)])
def test_a_revealed_card_is_followed_until_a_shuffle(table, change, life):
    you, _ = table(you="Library Tools; hand: Top Watcher; Forest", them="")
    you.cast("Top Watcher")
    table.resolve()
    if change:
        use(table, you, "Library Tools", change)
    table.advance_to(Step.END)
    assert you.life == life


def test_a_token_knows_the_card_that_was_exiled_as_it_was_created(table):
    you, them = table(you="Spirit Forge", them="Grizzly Bears; Serra Angel")
    for name in ("Grizzly Bears", "Serra Angel"):
        use(table, you, "Spirit Forge", "", them[name])
    use(table, you, you.objects(Zone.BATTLEFIELD)[-1])
    assert (them.hand, them.exile) == (["Serra Angel"], ["Grizzly Bears"])


def test_only_the_cards_exiled_with_it_are_turned_face_up(table):
    you, _ = table(you="2 Shut Box", them="")
    boxes = you.objects(Zone.BATTLEFIELD)
    for box in boxes:
        use(table, you, box, "Exile the top")
    use(table, you, boxes[0], "face up")
    assert [card.seen_by for card in you.objects(Zone.EXILE)] == [None, ()]


@pytest.mark.parametrize("change", ["Destroy", "loses all"])
def test_gained_abilities_do_not_follow_the_target_that_had_them(table, change):
    you, _ = table(you="Quick Study Golem", them="Plain Relic")
    use(table, you, "Quick Study Golem", "gains all")
    use(table, you, "Quick Study Golem", change)
    use(table, you, "Quick Study Golem", "gain 1 life")
    assert you.life == 21
