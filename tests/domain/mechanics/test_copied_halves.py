"""Permanents that become copies of Rooms and flip cards (CR 707.3, 709.5, 710)."""

from projections.viewer import Viewer


def mirror(table, you, name, glass):
    you.activate(glass, "becomes a copy", at=name)
    table.resolve()
    return table.state.objects[glass.id]


def test_a_copy_of_a_room_is_locked_and_can_unlock_both_doors(table):
    you, _ = table(you="Looking Glass; Grizzly Bears; hand: Pantry", them="")
    you.cast("Scullery")
    table.resolve()
    glass = mirror(table, you, you["Scullery"], you["Looking Glass"])
    assert (glass.now.name, you.size("Grizzly Bears")) == ("", "3/3")
    you.activate(glass, "Pantry")
    table.resolve()
    assert (glass.now.name, you.life, you.can_activate(glass, "Pantry")) == ("Pantry", 21, False)
    you.activate(glass, "Scullery")
    assert (glass.now.name, you.size("Grizzly Bears")) == ("Pantry // Scullery", "4/4")


def test_doors_stay_unlocked_for_the_next_room_that_is_copied(table):
    you, them = table(you="Looking Glass", them="Pantry; Attic")
    pantry, attic = them.objects("battlefield")
    glass = mirror(table, you, pantry, you["Looking Glass"])
    you.activate(glass, "Scullery")
    table.next_turn()
    table.next_turn()
    assert (glass.now.name, you.can_activate(glass, "Unlock")) == ("Looking Glass", False)
    assert mirror(table, you, attic, glass).now.name == "Loft"
    assert "you unlocks Scullery" in [line.text for line in Viewer.after(you.seat, table.moves).history]


def test_a_room_that_copies_something_else_has_that_objects_doors_or_none(table):
    you, them = table(you="hand: Pantry; 2 Masquerade", them="Attic; Grizzly Bears")
    you.cast("Scullery")
    table.resolve()
    room, (attic, bears) = you["Scullery"], them.objects("battlefield")
    you.cast("Masquerade", bears)
    table.resolve()
    assert not you.can_activate(room, "Unlock")
    you.cast("Masquerade", attic)
    table.resolve()
    assert room.now.name == "Loft"
    you.activate(room, "Attic")
    table.resolve()
    assert (room.now.name, you.life) == ("Attic // Loft", 25)


def test_a_copy_of_a_flip_card_flips_and_stays_flipped_whatever_it_copies(table):
    you, _ = table(you="Looking Glass", them="Eager Novice; Eager Cub; Grizzly Bears")
    glass = mirror(table, you, "Eager Novice", you["Looking Glass"])
    you.activate(glass, "Flip")
    table.resolve()
    assert you.size("Wise Elder") == "4/4"
    assert mirror(table, you, "Grizzly Bears", glass).now.name == "Grizzly Bears"
    assert mirror(table, you, "Eager Cub", glass).now.name == "Old Lion"
    assert "Eager Novice flips into Wise Elder" in [line.text for line in Viewer.after(you.seat, table.moves).history]


def test_being_flipped_is_not_copied(table):
    you, _ = table(you="Looking Glass; Eager Novice", them="")
    you.activate("Eager Novice", "Flip")
    table.resolve()
    assert mirror(table, you, "Wise Elder", you["Looking Glass"]).now.name == "Eager Novice"


def test_a_clone_of_a_flipped_copy_has_both_halves(table):
    you, _ = table(you="Looking Glass; 4 Island; hand: Clone", them="Eager Novice")
    glass = mirror(table, you, "Eager Novice", you["Looking Glass"])
    you.activate(glass, "Flip")
    table.resolve()
    you.cast("Clone")
    you.will(True, glass)
    table.resolve()
    you.activate("Eager Novice", "Flip")
    table.resolve()
    assert you.battlefield.count("Wise Elder") == 2
