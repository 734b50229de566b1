from domain.engine.engine import Engine
from domain.events.inputs import Answer, SeatSetup, Start
from domain.events.players import ActionPerformed, CoinFlipped, DieRolled
from domain.events.terms import Format, Step
from domain.events.turn import TurnBegan
from tests.story import KEY, pinned


def test_a_skipped_turn_is_not_taken(table):
    you, _ = table(you="3 Island; hand: Meditate", them="")
    you.cast("Meditate")
    table.advance_to(Step.UPKEEP, turn=4)
    assert [began.player for began in table.events(TurnBegan)] == [0, 1, 1, 0]


def test_ending_the_turn_exiles_the_stack_and_goes_to_cleanup(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="6 Island; hand: Time Stop")
    you.cast("Lightning Bolt", at=them)
    them.cast("Time Stop")
    table.resolve()
    assert (table.state.turn, table.state.step) == (2, Step.UPKEEP)
    assert (them.life, you.exile, them.exile) == (20, ["Lightning Bolt"], ["Time Stop"])


def test_the_monarch_draws_and_loses_the_crown_to_combat_damage(table):
    you, them = table(you="4 Plains; hand: Palace Sentinels", them="Serra Angel")
    you.cast("Palace Sentinels")
    table.next_turn()
    them.attack("Serra Angel")
    table.advance_to(Step.END)
    assert (len(you.hand), len(them.hand), you.state.titles, them.state.titles) == (1, 2, {}, {"monarch": 1})


def test_coin_flips_go_both_ways_and_only_wins_pay(table):
    you, _ = table(you="12 Tavern Swindler", them="", life=100)
    for _ in range(12):
        you.activate("Tavern Swindler")
        table.resolve()
    wins = sum(flip.won for flip in table.events(CoinFlipped))
    assert 0 < wins < 12
    assert you.life == 100 - 36 + 6 * wins


def test_a_die_roll_follows_its_row(table):
    you, _ = table(you="24 Island; hand: 6 Djinni Windseer", them="")
    for _ in range(6):
        you.cast("Djinni Windseer")
        table.resolve()
    rows = [1 + (roll.result > 9) + (roll.result > 19) for roll in table.events(DieRolled)]
    assert [scry.amount for scry in table.events(ActionPerformed)] == rows
    assert len(set(rows)) > 1


def test_a_commander_returns_to_the_command_zone_and_costs_two_more(table):
    you, them = table(
        you="11 Mountain; command: Neheb, the Eternal",
        them="2 Swamp; hand: Chainer's Edict; Plains",
        format=Format.COMMANDER,
    )
    you.cast("Neheb, the Eternal")
    table.next_turn()
    them.cast("Chainer's Edict", at=you)
    you.will(True)
    table.next_turn()
    you.cast("Neheb, the Eternal")
    assert sum(land.tapped for land in you.objects("battlefield")) == 7


def test_twenty_one_combat_damage_from_one_commander_wins(table):
    you, them = table(you="6 Mountain; command: Moraug, Fury of Akoum", them="", format=Format.COMMANDER, life=40)
    you.cast("Moraug, Fury of Akoum")
    for turn in (3, 5, 7):
        table.advance_to(Step.BEGIN_COMBAT, turn)
        you.attack("Moraug, Fury of Akoum")
    with table.ending():
        table.advance_to(Step.END_COMBAT)
    assert (them.life, table.state.winners) == (19, (you.seat,))


def test_a_companion_comes_to_the_hand_for_three(table):
    you, _ = table(you="3 Forest", them="")
    start = table.moves[0].input
    seats = (SeatSetup("you", companion="Keruga, the Macrosage"), start.seats[1])
    engine = Engine(KEY, map(pinned, ("Keruga, the Macrosage", "Forest", "Plains")))
    engine.apply(Start(seats, first=0, position=start.position))
    while engine.prompt.seat != you.seat:
        engine.apply(Answer(1, engine.state.waiting.number))
    assert engine.prompt.actions[0].text.startswith("Companion")
    engine.apply(Answer(0, engine.state.waiting.number, (0,)))
    assert [engine.state.name(id) for id in engine.state.players[0].hand] == ["Keruga, the Macrosage"]


def test_only_the_first_upkeep_of_a_turn_adds_another(table):
    you, _ = table(you="3 Island; Phyrexian Arena; hand: Paradox Haze", them="")
    you.cast("Paradox Haze", at=you)
    life = you.life
    table.advance_to(Step.DRAW, turn=3)
    assert you.life == life - 2


def test_an_additional_beginning_phase_untaps_and_draws(table):
    you, _ = table(you="Sphinx of the Second Sun", them="")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    you.attack("Sphinx of the Second Sun")
    cards = len(you.hand)
    table.advance_to(Step.END)
    assert (you["Sphinx of the Second Sun"].tapped, len(you.hand)) == (False, cards + 1)
