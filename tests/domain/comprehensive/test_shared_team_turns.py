"""Teams (CR 102.3-4) and the shared team turns option (CR 805)."""

import pytest

from domain.engine.engine import Engine, Refused
from domain.events.combat import Attacked, Blocked
from domain.events.inputs import Answer, SeatSetup, Start
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import Purpose, Step
from domain.events.turn import PhaseBegan, TurnBegan
from tests.domain.comprehensive.books import begin, do, resolve, tokens
from tests.domain.comprehensive.giants import BOOK, IN_TEAMS, giants, hands, lives, passes
from tests.story import KEY, pinned


def dealt(card="Plains", **options):
    engine = Engine(KEY, [pinned(card)])
    engine.apply(Start(tuple(SeatSetup(name, (card,) * 20, life=30) for name in "abcd"), rules=IN_TEAMS, **options))
    return engine


def answer(engine, *picks):
    seat = engine.prompt.seat
    engine.apply(Answer(seat, engine.state.waiting.number, picks))
    return seat


def turns(table):
    return [began.player for began in table.events(TurnBegan)]


def test_a_teammate_is_not_an_opponent(table):
    """CR 102.3."""
    you, _, foe, other = giants(table, you=BOOK)
    do(you, "Each opponent loses 1 life.")
    assert lives(table) == [30, 30, 28, 28]
    table.answer((you._ability(BOOK, "Target opponent loses"),))
    assert [option.entity for option in table.prompt.options] == [foe.seat, other.seat]


def test_a_teammate_is_another_player(table):
    """CR 102.3."""
    you, *_ = giants(table, you=BOOK)
    do(you, "Each other player draws a card.")
    assert hands(table) == [0, 1, 1, 1]


def test_hexproof_does_not_keep_off_a_teammate_and_to_target_one_is_no_crime(table):
    """CR 700.13, 702.11b."""
    you, mate, *_ = giants(table, you=f"{BOOK}; Banner of Crimes", mate="Warded Recruit", foe="Warded Recruit")
    do(you, "Target creature gets +1/+1")
    assert (mate.size("Warded Recruit"), you.life) == ("2/2", 30)


def test_your_team_is_you_and_your_teammates(table):
    """CR 102.4."""
    you, mate, foe, _ = giants(table, "Banner of Comrades; hand: Banner of Masks", "Grizzly Bears", "Grizzly Bears")
    assert (mate.size("Grizzly Bears"), foe.size("Grizzly Bears")) == ("3/2", "2/2")
    resolve(you, "Banner of Masks")
    assert [len(tokens(player)) for player in table.players] == [0, 1, 0, 0]


def test_without_teams_your_team_is_you(table):
    """CR 102.4."""
    you, them = table(you="Banner of Comrades; Grizzly Bears; hand: Banner of Masks", them="Grizzly Bears")
    resolve(you, "Banner of Masks")
    assert (you.size("Grizzly Bears"), them.size("Grizzly Bears"), tokens(you), tokens(them)) == ("3/2", "2/2", [], [])


def test_a_teammates_spell_allows_surge_and_a_teammate_can_assist(table):
    """CR 702.117a, 702.132a."""
    you, mate, *_ = giants(table, "hand: Surging Recruit; Assisted Recruit", "2 Plains; hand: Warded Recruit")
    assert not you.can_cast("Surging Recruit", way="surge")
    resolve(mate, "Warded Recruit")
    assert you.can_cast("Surging Recruit", way="surge")
    mate.will(2)
    resolve(you, "Assisted Recruit", mate)
    assert you.battlefield == ["Assisted Recruit"]


@pytest.mark.parametrize(
    ("lives", "cause"), [((30, 30, 30), "take 4 seats, not 3"), ((30, 20, 30, 30), "share one life total")]
)
def test_there_are_two_whole_teams(lives, cause):
    """CR 805.1, 810.1."""
    with pytest.raises(Refused, match=cause):
        Engine(KEY).apply(Start(tuple(SeatSetup("a", life=life) for life in lives), rules=IN_TEAMS))


@pytest.mark.parametrize(("pick", "first"), [(0, 2), (1, 0)])
def test_a_team_is_chosen_to_start(pick, first):
    """CR 805.3."""
    engine = dealt(chooser=3)
    assert len(engine.prompt.options) == 2
    answer(engine, pick)
    assert engine.state.active_team == (first, first + 1)


def test_the_starting_team_declares_mulligans_first_and_one_may_go_on_alone():
    """CR 805.3a. The first is free (CR 103.5c)."""
    engine = dealt(first=3)
    assert [answer(engine, pick) for pick in (0, 1, 0, 0)] == [2, 3, 0, 1]
    assert (engine.prompt.seat, len(engine.state.players[3].hand)) == (3, 7)
    answer(engine, 1)
    assert (engine.prompt.seat, engine.prompt.least) == (3, 1)


def test_the_starting_team_begins_with_its_cards_on_the_battlefield_first():
    """CR 805.3b."""
    engine = dealt("Banner of Early Risers", first=2)
    for _ in range(4):
        answer(engine, 0)
    assert [engine.state.objects[id].controller for id in engine.state.battlefield[::7]] == [2, 3, 0, 1]


def test_teams_take_turns_and_it_is_the_turn_of_both(table):
    """CR 805.4, 805.4a."""
    _, mate, _, other = giants(table, mate="Banner of Your Turn; Grizzly Bears", other="tapped Plains")
    assert mate.size("Grizzly Bears") == "3/3"
    table.next_turn()
    assert (mate.size("Grizzly Bears"), other["Plains"].tapped) == ("2/2", False)
    table.next_turn()
    assert turns(table) == [0, 2, 0]


def test_each_player_of_the_team_draws(table):
    """CR 805.4b."""
    giants(table)
    table.next_turn()
    assert hands(table) == [0, 0, 1, 1]


def test_each_player_of_the_team_may_play_one_land(table):
    """CR 805.4c."""
    you, mate, *_ = giants(table, "hand: 2 Plains", "hand: 2 Plains")
    mate.play("Plains")
    you.play("Plains")
    assert you.actions("play_land") == mate.actions("play_land") == []


def test_each_player_untaps_and_discards_for_themselves(table):
    lands = "2 tapped Plains; hand: 8 Plains"
    *_, foe, other = giants(table, you="Banner of Frost", foe=lands, other=lands)
    table.advance_to(Step.UPKEEP, 3)
    for player in (foe, other):
        assert ([land.tapped for land in player.objects("battlefield")], len(player.hand)) == ([False, True], 7)


@pytest.mark.parametrize(
    ("banner", "life", "drawn"),
    [
        ("Each Upkeep", [32, 30], [0, 0, 1, 1]),
        ("Each Player", [30, 30], [1, 1, 2, 2]),
        ("Each Opponent", [30, 28], [0, 0, 1, 1]),
        ("Nobody in Particular", [31, 30], [0, 0, 1, 1]),
        ("Your Upkeep", [32, 30], [0, 0, 1, 1]),
    ],
)
def test_a_step_triggers_for_each_player_only_if_that_player_is_named(table, banner, life, drawn):
    """CR 805.4d."""
    giants(table, mate=f"Banner of {banner}")
    table.next_turn()
    assert (lives(table)[::2], hands(table)) == (life, drawn)


def test_a_player_may_act_although_their_teammate_has_passed(table):
    """CR 805.5, 805.5a."""
    you, mate, *_ = giants(table, "hand: Warded Recruit", "hand: Shy Recruit")
    resolve(mate, "Shy Recruit")
    resolve(you, "Warded Recruit")
    assert (table.state.turn, table.state.step) == (1, Step.PRECOMBAT_MAIN)


def test_a_team_passes_when_none_of_its_players_does_anything(table):
    """CR 805.5b."""
    _, mate, _, other = giants(table, mate=BOOK, other=BOOK)
    begin(mate, "Each player draws")
    assert passes(table, 3) == [1, 0, 2]
    begin(other, "Each opponent loses")
    assert passes(table, 4) == [3, 2, 0, 1]
    assert lives(table) == [28, 28, 30, 30]
    assert passes(table, 4) == [0, 1, 2, 3]
    assert passes(table, 4) == [1, 0, 2, 3]
    assert table.state.step is Step.BEGIN_COMBAT


def test_the_active_team_chooses_first(table):
    """CR 805.6."""
    two = "Grizzly Bears; Hill Giant"
    you, *_ = giants(table, f"{BOOK}; {two}", two, two, two)
    table.next_turn()
    begin(you, "Each player sacrifices")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    seats = []
    while table.prompt.purpose is Purpose.OBJECTS:
        seats.append(table.prompt.seat)
        table.decide()
    assert seats == [2, 3, 0, 1]


def test_the_active_team_draws_first(table):
    """CR 805.6a."""
    _, mate, *_ = giants(table, mate=BOOK)
    table.next_turn()
    do(mate, "Each player draws")
    assert [move.controller for move in table.events(ObjectMoved) if move.verb is Verb.DRAW][-4:] == [2, 3, 0, 1]


def test_a_team_orders_all_its_triggers_together_and_the_primary_player_says_how(table):
    """CR 805.2, 805.7."""
    each, yours = "Banner of Each Upkeep", "Banner of Your Upkeep"
    you, *_ = giants(table, f"{each}; {yours}", yours, each, step=None)
    assert (table.prompt.seat, table.prompt.purpose) == (you.seat, Purpose.TRIGGER_ORDER)
    you.will(["your upkeep", "teammate's", "each upkeep"])
    table.settle()
    assert [table.state.objects[id].controller for id in table.state.stack] == [0, 1, 0, 2]


@pytest.mark.parametrize(
    ("effect", "order"),
    [
        ("Target player takes an extra turn", [0, 0, 2, 0]),
        ("Target player skips their next turn", [0, 2, 2, 0]),
        ("Each player takes an extra turn", [0, 2, 0, 2, 0]),
        ("Each player skips their next turn", [0, 2, 0, 2]),
    ],
)
def test_a_team_takes_or_skips_a_turn_for_one_of_its_players_and_only_once(table, effect, order):
    """CR 805.8."""
    you, mate, *_ = giants(table, you=BOOK)
    do(you, effect, *[mate] * effect.startswith("Target"))
    table.advance_to(Step.UPKEEP, len(order))
    assert (turns(table), table.state.effects) == (order, {})


def test_a_team_skips_a_step_and_gets_a_phase_for_one_of_its_players(table):
    """CR 805.8."""
    _, mate, _, other = giants(table, mate=BOOK)
    do(mate, "Target player skips their next draw step", other)
    do(mate, "Untap all creatures")
    table.next_turn()
    assert [began.phase for began in table.events(PhaseBegan)].count("combat") == 2
    assert hands(table) == [0, 0, 0, 0]


def test_whoever_controls_a_player_controls_their_team(table):
    """CR 805.8."""
    _, mate, _, other = giants(table, mate=BOOK)
    do(mate, "You control target player", other)
    table.next_turn()
    assert table.state.controlled == {2: 1, 3: 1}
    table.next_turn()
    assert table.state.controlled == {}


def test_until_your_next_turn_ends_with_your_teams(table):
    _, mate, *_ = giants(table, mate=f"{BOOK}; Grizzly Bears")
    do(mate, "Target creature gets +1/+1")
    table.next_turn()
    assert mate.size("Grizzly Bears") == "3/3"
    table.next_turn()
    assert mate.size("Grizzly Bears") == "2/2"


@pytest.mark.parametrize(("spells", "night"), [(0, True), (1, False)])
def test_it_stays_day_if_anybody_on_the_team_cast_a_spell(table, spells, night):
    """CR 502.2a."""
    you, mate, *_ = giants(table, BOOK, "hand: Shy Recruit")
    do(you, "It becomes day")
    for _ in range(spells):
        resolve(mate, "Shy Recruit")
    table.next_turn()
    assert table.state.night is night


def test_an_abilitys_controller_says_who_the_active_player_is(table):
    """CR 805.9."""
    _, mate, foe, _ = giants(table, foe=BOOK)
    foe.will(mate)
    do(foe, "The active player draws")
    assert hands(table) == [0, 1, 0, 0]


def test_a_team_attacks_as_one_and_each_creature_attacks_a_player(table):
    """CR 805.10a-b."""
    you, mate, foe, other = giants(table, "Grizzly Bears", "Hill Giant")
    mate.attack("Hill Giant", at=foe)
    assert not table.state.attackers
    you.attack("Grizzly Bears", at=other)
    assert {(each.player, each.defender, each.batch or each.n) for each in table.events(Attacked)} == {
        (0, 3, first := table.events(Attacked)[0].n),
        (1, 2, first),
    }
    table.advance_to(Step.END)
    assert lives(table) == [30, 30, 25, 25]


def test_a_player_cannot_attack_with_a_teammates_creature_or_hold_it_back(table):
    """CR 810.5."""
    you, mate, *_ = giants(table, "Grizzly Bears", "Hill Giant; Warded Recruit")
    assert mate.possible_attackers() == ["Hill Giant", "Warded Recruit"]
    mate.attack("Hill Giant")
    assert you.possible_attackers() == ["Grizzly Bears", "Hill Giant"]
    with pytest.raises(Refused, match="left out"):
        table.answer(())


def test_an_attack_need_be_legal_only_as_a_whole(table):
    """CR 805.10b."""
    you, mate, *_ = giants(table, "Shy Recruit", "Shy Recruit")
    mate.attack("Shy Recruit")
    with pytest.raises(Refused, match="alone"):
        table.answer((1, 0))
    table.answer((0, 0, 1, 0))
    assert table.state.attackers == [you["Shy Recruit"].id, mate["Shy Recruit"].id]


def test_a_limit_on_attackers_is_for_the_whole_team(table):
    """CR 805.10b."""
    you, mate, *_ = giants(table, "Grizzly Bears", "Hill Giant", "Banner of Duels")
    mate.attack("Hill Giant")
    with pytest.raises(Refused, match="restriction"):
        you.attack("Grizzly Bears")


def test_the_primary_player_settles_an_attack_that_is_not_legal(table):
    """CR 805.2."""
    _, mate, *_ = giants(table, "Eager Recruit", "Hill Giant", "Banner of Duels")
    mate.attack("Hill Giant")
    assert "last word" in table.prompt.text
    table.settle()
    assert [table.state.name(id) for id in table.state.attackers] == ["Eager Recruit"]


def test_each_player_pays_for_their_own_attackers(table):
    you, mate, foe, other = giants(table, "Grizzly Bears; Plains", "Hill Giant; Plains", "Banner of Tolls")
    mate.will(True).attack("Hill Giant", at=foe)
    you.attack("Grizzly Bears", at=other)
    assert (you["Plains"].tapped, mate["Plains"].tapped, len(table.state.attackers)) == (False, True, 2)


def test_each_teammate_is_an_attacking_player_of_their_own(table):
    """CR 508.3d, 805.10c."""
    you, mate, *_ = giants(table, "Grizzly Bears; Banner of Pairs", "Hill Giant", "Banner of Attackers")
    mate.attack("Hill Giant")
    you.attack("Grizzly Bears")
    table.resolve()
    assert (hands(table), you.life) == ([1, 1, 0, 0], 30)


def test_a_blockers_attacking_player_controls_what_it_blocks(table):
    """CR 805.10c."""
    _, mate, foe, _ = giants(table, mate="Hill Giant", foe="Generous Barricade")
    mate.attack("Hill Giant")
    foe.block(("Generous Barricade", "Hill Giant"))
    table.advance_to(Step.END)
    assert hands(table) == [0, 1, 0, 0]


def test_a_creature_blocks_for_a_teammate(table):
    """CR 805.10d."""
    you, _, foe, other = giants(table, you="Grizzly Bears", other="Hill Giant")
    you.attack("Grizzly Bears", at=foe)
    other.block(("Hill Giant", "Grizzly Bears"))
    table.advance_to(Step.END)
    assert (you.graveyard, foe.life) == (["Grizzly Bears"], 30)


def test_teammates_block_a_creature_with_menace_together(table):
    """CR 805.10d."""
    you, _, foe, other = giants(table, you="Flanking Brute", foe="Grizzly Bears", other="Grizzly Bears")
    you.attack("Flanking Brute")
    other.block(("Grizzly Bears", "Flanking Brute"))
    with pytest.raises(Refused, match="2 or more"):
        table.answer((1, 0))
    foe.block((foe["Grizzly Bears"], "Flanking Brute"), (other["Grizzly Bears"], "Flanking Brute"))
    assert len(table.events(Blocked)) == 2


def test_a_block_that_a_teammate_does_not_complete_is_dropped_and_the_rest_stands(table):
    """CR 805.2, 805.10d."""
    you, _, _, other = giants(
        table, "Flanking Brute; Hill Giant", "", "Grizzly Bears", "Grizzly Bears; Generous Barricade"
    )
    you.attack("Flanking Brute", "Hill Giant")
    other.block(("Grizzly Bears", "Flanking Brute"), ("Generous Barricade", "Hill Giant"))
    table.settle()
    assert table.state.blockers == [other["Generous Barricade"].id]


def test_defending_player_is_the_one_that_the_creature_attacks(table):
    """CR 805.10e."""
    _, mate, _, other = giants(table, mate="Thieving Recruit", foe="hand: Plains", other="hand: Plains")
    mate.attack("Thieving Recruit", at=other)
    table.resolve()
    assert hands(table) == [0, 0, 1, 0]


def test_otherwise_an_abilitys_controller_says_who_the_defending_player_is(table):
    """CR 805.10e."""
    you, _, _, other = giants(table, you=f"{BOOK}; Grizzly Bears")
    you.attack("Grizzly Bears")
    you.will(other)
    do(you, "Defending player draws")
    assert hands(table) == [0, 0, 0, 1]


def test_combat_damage_is_divided_among_the_blockers_of_both_players(table):
    """CR 805.10f."""
    _, mate, foe, other = giants(table, mate="Hill Giant", foe="Warded Recruit", other="Grizzly Bears")
    mate.will((2, 1)).attack("Hill Giant")
    other.block(("Grizzly Bears", "Hill Giant"))
    foe.block(("Warded Recruit", "Hill Giant"))
    table.advance_to(Step.END)
    assert [len(player.graveyard) for player in table.players] == [0, 1, 1, 1]
