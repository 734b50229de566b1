"""State-based actions (CR 704), and loops that never end (CR 104.4b)."""

import pytest

from domain.events.by_hand import Counters
from domain.events.inputs import Correct, SetStops
from domain.events.terms import Format, Step
from domain.events.values import Stops

THALIA = "Thalia, Guardian of Thraben"


@pytest.mark.parametrize(("life", "winners"), [(3, (0,)), (4, None)])
def test_a_player_with_no_life_loses(table, life, winners):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="", life=life)
    you.cast("Lightning Bolt", at=them)
    with table.ending(winners):
        table.resolve()
    assert table.state.winners == winners


def test_nothing_is_checked_in_the_middle_of_a_resolution(table):
    you, _ = table(you="Mountain; Plains; hand: Lightning Helix", them="", life=1)
    you.cast("Lightning Helix", at=you)
    table.resolve()
    assert (you.life, table.state.winners) == (1, None)


def test_an_empty_library_loses_only_when_a_card_must_be_drawn(table):
    you, them = table(you="2 Island; hand: 2 Tome Scour", them="")
    for _ in range(2):
        you.cast("Tome Scour", at=them)
        table.resolve()
    table.advance_to(Step.UPKEEP)
    assert (them.library, table.state.winners) == ([], None)
    with table.ending():
        table.advance_to(Step.DRAW)
    assert table.state.winners == (you.seat,)


@pytest.mark.parametrize(("pumps", "winners"), [(2, None), (3, (0,))])
def test_ten_poison_counters_lose(table, pumps, winners):
    you, them = table(you="Glistener Elf; 3 Forest; hand: 3 Giant Growth", them="")
    for _ in range(pumps):
        you.cast("Giant Growth")
    you.attack("Glistener Elf")
    with table.ending(winners):
        table.advance_to(Step.END_COMBAT)
    assert (them.life, table.state.winners) == (20, winners)


def test_twenty_one_combat_damage_from_a_commander_loses(table):
    you, them = table(you="6 Mountain; command: Moraug, Fury of Akoum", them="", life=40, format=Format.COMMANDER)
    you.cast("Moraug, Fury of Akoum")
    for turn in (3, 5, 7):
        table.advance_to(Step.PRECOMBAT_MAIN, turn)
        you.attack("Moraug, Fury of Akoum")
    with table.ending():
        table.advance_to(Step.END_COMBAT)
    assert (them.life, table.state.winners) == (19, (you.seat,))


def test_a_player_who_cannot_lose_does_so_as_soon_as_they_can(table):
    you, them = table(you="Mountain; 2 Plains; hand: Lightning Bolt; Disenchant", them="Platinum Angel", life=3)
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert (them.life, table.state.winners) == (0, None)
    you.cast("Disenchant")
    with table.ending():
        table.resolve()
    assert table.state.winners == (you.seat,)


def test_a_draw_from_an_empty_library_is_forgotten_once_it_has_been_checked(table):
    you, them = table(you="2 Island; 2 Plains; hand: 2 Tome Scour; Disenchant", them="Platinum Angel")
    for _ in range(2):
        you.cast("Tome Scour", at=them)
        table.resolve()
    table.next_turn()
    you.cast("Disenchant")
    table.resolve()
    assert (them.graveyard[-1], table.state.winners) == ("Platinum Angel", None)


def test_no_toughness_kills_a_creature_that_regenerates(table):
    you, them = table(you="Swamp; hand: Scar", them="Drudge Skeletons; Swamp")
    you.cast("Scar")
    them.activate("Drudge Skeletons")
    table.resolve()
    assert them.graveyard == ["Drudge Skeletons"]


def test_one_death_can_lead_to_another_before_anyone_has_priority(table):
    you, them = table(you="3 Mountain; hand: Earthquake", them="2 Lord of Atlantis")
    table.apply(Correct("scenario", you.seat, Counters("-1/-1", 1), (them["Lord of Atlantis"].id,)))
    you.cast("Earthquake", 2)
    table.resolve_top()
    assert them.graveyard == ["Lord of Atlantis"] * 2


def test_a_player_keeps_one_of_their_legends_with_the_same_name(table):
    you, them = table(you=f"{THALIA}; 2 Plains; hand: {THALIA}", them=THALIA)
    old = you[THALIA]
    you.cast(THALIA, old)
    table.resolve()
    assert (you[THALIA].id, you.graveyard, them.graveyard) == (old.id, [THALIA], [])


def test_only_the_newest_world_permanent_stays(table):
    you, them = table(you="Forest; hand: Concordant Crossroads", them="Gravity Sphere")
    you.cast("Concordant Crossroads")
    table.resolve()
    assert (them.graveyard, you.graveyard) == (["Gravity Sphere"], [])


def test_opposite_counters_cancel(table):
    you, _ = table(you="Spike Feeder; Swamp; hand: Scar", them="")
    you.cast("Scar")
    table.resolve()
    assert you["Spike Feeder"].counters == {"+1/+1": 1}


def test_a_creature_that_dies_with_both_kinds_of_counter_is_remembered_with_both(table):
    you, _ = table(you="Young Wolf", them="")
    table.apply(Correct("scenario", you.seat, Counters("+1/+1", 1), (you["Young Wolf"].id,)))
    table.apply(Correct("scenario", you.seat, Counters("-1/-1", 2), (you["Young Wolf"].id,)))
    table.resolve()
    assert you.graveyard == ["Young Wolf"]


@pytest.mark.parametrize("stops", [None, Stops(pass_when_idle=True)])
def test_a_loop_of_mandatory_actions_is_a_draw(table, stops):
    you, them = table(you="9 Plains; hand: 3 Oblivion Ring", them="")
    for player in (you, them) if stops else ():
        table.apply(SetStops(player.seat, stops))
    for _ in range(2):
        you.cast("Oblivion Ring")
        table.resolve()
    with table.ending():
        you.cast("Oblivion Ring")
        table.resolve()
    assert table.state.winners == ()


def test_a_loop_that_gets_somewhere_is_played_out(table):
    you, them = table(you="Sanguine Bond; Exquisite Blood; hand: Gut Shot", them="", life=60)
    you.cast("Gut Shot", at=them)
    with table.ending():
        table.resolve()
    assert (table.state.winners, them.life) == ((you.seat,), 0)


def test_a_loop_that_never_repeats_a_position_is_paused(table, monkeypatch):
    monkeypatch.setattr("domain.rules.turn.priority.LONG_MOVE", 1000)
    you, them = table(you="Sanguine Bond; Exquisite Blood; hand: Gut Shot", them="Platinum Angel")
    you.cast("Gut Shot", at=them)
    for player in (them, you):
        table.apply(SetStops(player.seat, Stops(pass_when_idle=True)))
    assert (len(table.stack), table.state.winners) == (1, None)
    assert them.life < -20


def test_a_loop_that_outlasts_every_pause_is_a_draw(table, monkeypatch):
    monkeypatch.setattr("domain.engine.loops.ENDLESS", 200)
    you, them = table(you="Sanguine Bond; Exquisite Blood; hand: Gut Shot", them="Platinum Angel")
    you.cast("Gut Shot", at=them)
    with table.ending():
        table.resolve()
    assert table.state.winners == ()


def test_an_aura_for_tapped_creatures_falls_off_as_soon_as_its_creature_untaps(table):
    you, _ = table(you="3 Island; 3 Plains; Safehold Sentry; hand: Glimmerdust Nap", them="")
    you.attack("Safehold Sentry")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Glimmerdust Nap", at="Safehold Sentry")
    table.resolve()
    assert "Glimmerdust Nap" in you.battlefield
    you.activate("Safehold Sentry")
    assert you.graveyard == ["Glimmerdust Nap"]
