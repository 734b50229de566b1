from domain.events.terms import Step
from domain.mechanics.dungeons import DUNGEONS, ENTERING_ROOM
from domain.oracle.reader import read


def venture(table, player, *answers):
    player.will(*answers).activate("Dungeon Map")
    table.resolve()


def test_each_venture_moves_to_a_room_that_the_last_one_leads_to(table):
    you, them = table(you="Dungeon Map", them="")
    venture(table, you, "Lost Mine")
    venture(table, you, "Goblin Lair")
    venture(table, you, "Dark Pool")
    assert (you.command, you.life, them.life) == (["Lost Mine of Phandelver: Dark Pool"], 21, 19)
    assert "Goblin Token" in you.battlefield


def test_a_dungeon_is_completed_once_its_last_rooms_ability_has_left_the_stack(table):
    you, _ = table(you="Dungeon Map; Gloom Stalker", them="")
    for room in ("Lost Mine", "Mine Tunnels", "Dark Pool"):
        venture(table, you, room)
    you.activate("Dungeon Map")
    table.resolve_top()
    assert "Double strike" not in you["Gloom Stalker"].now.abilities
    table.resolve()
    assert "Double strike" in you["Gloom Stalker"].now.abilities
    assert (you.command, you.hand) == ([], ["Plains"])


def test_every_room_can_be_read():
    for rooms in DUNGEONS.values():
        for room in rooms:
            assert read(f"{ENTERING_ROOM}, {room.effect}")


def test_the_initiative_ventures_when_taken_and_goes_to_whoever_deals_combat_damage(table):
    you, them = table(you="Forest; hand: Avenging Hunter", them="Serra Angel")
    you.cast("Avenging Hunter")
    table.resolve()
    assert you.command == ["The Initiative", "Undercity: Secret Entrance"]
    table.next_turn()
    them.attack("Serra Angel")
    table.advance_to(Step.END)
    assert (you.command, them.command) == (
        ["Undercity: Secret Entrance"],
        ["The Initiative", "Undercity: Secret Entrance"],
    )
    them.will("Lost Well")
    table.advance_to(Step.DRAW, 4)
    assert "Undercity: Lost Well" in them.command
