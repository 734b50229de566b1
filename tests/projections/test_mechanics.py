"""What the real rules' rarer events look like from each seat."""

from domain.engine.prompts import Option
from domain.engine.secrecy import as_seen_by
from domain.events.terms import Format, Zone
from projections.transcript import table_text
from projections.viewer import Viewer


def told(table, player):
    return [line.text for line in Viewer.after(player.seat, table.moves).history]


def names_seen(table, player):
    return {face.name for face in Viewer.after(player.seat, table.moves).view.faces}


def test_only_its_controller_is_told_what_a_face_down_spell_is(table):
    you, them = table(you="3 Forest; hand: Aerie Bowmasters", them="")
    (way,) = (action.keyword for action in you.actions() if action.text == "Face down")
    you.cast("Aerie Bowmasters", way=way)
    table.resolve()
    assert told(table, them)[-2:] == ["you casts a face-down spell", "A face-down creature enters the battlefield"]
    assert "you casts Aerie Bowmasters (face down)" in told(table, you)
    assert "Aerie Bowmasters" not in names_seen(table, them)


def test_a_foretold_card_is_named_to_its_owner_alone_even_in_a_question(table):
    you, them = table(you="2 Island; hand: Behold the Multiverse", them="")
    you.activate("Behold the Multiverse", "Foretell")
    assert (told(table, you)[-1], told(table, them)[-1]) == (
        "you foretells Behold the Multiverse",
        "you foretells a card",
    )
    assert "Behold the Multiverse" not in names_seen(table, them)
    card = you["Behold the Multiverse"]
    assert as_seen_by(table.state, them.seat, [Option(card.now.name, card.id)]) == (Option("", card.id),)


def test_doors_levels_copies_and_titles_are_told_plainly(table):
    hand = "Bottomless Pool; Wizard Class; Clone; Palace Sentinels"
    you, them = table(you=f"17 Island; 4 Plains; hand: {hand}", them="Tormented Pariah")
    you.cast("Palace Sentinels")
    table.resolve()
    you.cast("Clone")
    you.will(True, "Tormented Pariah")
    for name in ("Locker Room", "Wizard Class"):
        table.resolve()
        you.cast(name)
    table.resolve()
    you.activate("Wizard Class", "Level 2")
    table.resolve()
    table.next_turn()
    table.next_turn()
    assert {
        "you becomes the monarch",
        "Clone enters the battlefield as a copy of Tormented Pariah",
        "you unlocks Locker Room",
        "Wizard Class becomes level 2",
        "Tormented Pariah transforms into Rampaging Werewolf",
    } <= set(told(table, them))
    assert not [line for line in told(table, them) if "creates" in line or "performs" in line]


def test_a_copy_of_a_room_unlocks_a_door_that_its_own_card_lacks(table):
    you, them = table(you="14 Island; hand: Bottomless Pool; Copy Enchantment", them="")
    you.cast("Bottomless Pool")
    table.resolve()
    you.cast("Copy Enchantment")
    you.will(True)
    table.resolve()
    copy = you.objects(Zone.BATTLEFIELD)[-1]
    you.activate(copy, "Locker Room")
    assert (copy.card, told(table, them)[-1]) == ("Copy Enchantment", "you unlocks Locker Room")


def test_a_flip_card_is_said_to_flip(table):
    you, them = table(you="10 Forest; Budoka Gardener", them="")
    you.activate("Budoka Gardener")
    table.resolve()
    assert told(table, them)[-1] == "Budoka Gardener flips into Dokai, Weaver of Life"


def test_a_commanders_casts_and_combat_damage_are_counted(table):
    you, them = table(you="5 Mountain; command: Neheb, the Eternal", them="", format=Format.COMMANDER, life=40)
    you.cast("Neheb, the Eternal")
    table.next_turn()
    table.next_turn()
    you.attack("Neheb, the Eternal")
    table.next_turn()
    view = Viewer.after(them.seat, table.moves).view
    (neheb,) = view.commanders
    assert (neheb.casts, [(tally.of.seat, tally.count) for tally in neheb.damage]) == (1, [(them.seat, 4)])
    assert "4 damage from Neheb, the Eternal" in "\n".join(table_text(view))
