"""Conceding (CR 104.3a), games of more than two, and leaving them (CR 800.4)."""

import pytest

from domain.engine.engine import Engine, Refused
from domain.events.terms import Purpose, Step
from tests.story import KEY

BOLT = "Mountain; hand: Lightning Bolt"


def until_asked(table, purpose):
    table.run(lambda: table.prompt.purpose is purpose)


@pytest.mark.parametrize("loser", [0, 1])
def test_conceding_ends_a_duel_at_once_whoever_is_being_asked(table, loser):
    players = table(you="Platinum Angel; Island; hand: Preordain", them="Platinum Angel")
    players[0].cast("Preordain")
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY)
    players[loser].concede()
    assert (table.state.winners, table.prompt) == ((1 - loser,), None)
    with pytest.raises(Refused):
        players[1 - loser].concede()


@pytest.mark.parametrize("count", range(2, 7))
def test_turns_go_round_the_table(table, count):
    table(**{f"P{seat}": "" for seat in range(count)})
    order = []
    for _ in range(count):
        table.next_turn()
        order.append(table.state.active)
    assert order == [*range(1, count), 0]


def test_each_player_chooses_in_turn_order_and_then_all_sacrifice_at_once(table):
    side = "Hill Giant; Grizzly Bears"
    players = table(you=f"{side}; Swamp; hand: Innocent Blood", them=side, third=side)
    players[0].cast("Innocent Blood")
    until_asked(table, Purpose.OBJECTS)
    for player in players:
        assert (table.prompt.seat, [other.graveyard for other in players]) == (player.seat, [[], [], []])
        table.decide()
    assert [player.graveyard[0] for player in players] == ["Hill Giant"] * 3


def test_each_defender_blocks_only_what_attacks_them(table):
    you, them, third = table(you="Hill Giant; Grizzly Bears", them="Wall of Omens", third="Wall of Omens")
    you.possible_attackers()
    table.answer((0, 0, 1, 1))
    them.possible_blockers()
    assert table.prompt.combatants[0].candidates == (you["Hill Giant"].id,)
    them.block()
    third.block(("Wall of Omens", "Grizzly Bears"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, third.life) == (17, 20)


def test_what_a_player_owns_leaves_with_them(table):
    you, them, _ = table(you="Blood Artist", them=f"Doomed Traveler; Humility; Prodigal Pyromancer; {BOLT}", third="")
    them.cast("Lightning Bolt", at=you)
    them.concede()
    assert [obj for obj in table.state.objects.values() if obj.owner == them.seat] == []
    assert (table.stack, you.life, you.size("Blood Artist"), table.prompt.seat) == ([], 20, "0/1", 2)


def test_a_departed_players_ability_leaves_the_stack(table):
    you, them, _ = table(you="Prodigal Pyromancer", them="", third="")
    you.activate("Prodigal Pyromancer", at=them)
    you.concede()
    table.resolve()
    assert them.life == 20


@pytest.mark.parametrize("spell", ["Mind Control", "Act of Treason"])
def test_a_stolen_creature_goes_back_when_the_thief_leaves(table, spell):
    you, them, _ = table(you=f"4 Island; Mountain; hand: {spell}", them="Hill Giant", third="")
    you.cast(spell)
    table.resolve()
    you.concede()
    assert them.battlefield == ["Hill Giant"]


def test_a_creature_that_entered_under_a_departed_players_control_is_exiled(table):
    you, them, _ = table(you="5 Swamp; hand: Rise from the Grave", them="graveyard: Hill Giant", third="")
    you.cast("Rise from the Grave")
    table.resolve()
    you.concede()
    assert them.exile == ["Hill Giant"]


@pytest.mark.parametrize(("card", "returns"), [("Banisher Priest", True), ("Oblivion Ring", False)])
def test_an_exile_with_a_duration_ends_but_a_departed_players_trigger_does_not_happen(table, card, returns):
    you, them, _ = table(you=f"3 Plains; hand: {card}", them="Hill Giant", third="")
    you.cast(card)
    table.resolve()
    you.concede()
    table.resolve()
    assert bool(them.battlefield) is returns


def test_a_permanent_that_leaves_with_its_owner_triggers_leaves_the_battlefield_abilities(table):
    you, them, _ = table(you="Ninth Bridge Patrol; 3 Mountain; hand: Act of Treason", them="Hill Giant", third="")
    you.cast("Act of Treason", at="Hill Giant")
    table.resolve()
    them.concede()
    table.resolve()
    assert you.size("Ninth Bridge Patrol") == "2/2"


def test_the_turn_goes_on_without_its_player_who_gets_no_more(table):
    you, them, third = table(you="5 Island; hand: Time Warp", them=BOLT, third="")
    you.cast("Time Warp", at=you)
    table.resolve()
    you.concede()
    assert (table.state.turn, table.prompt.seat, them.can_cast("Lightning Bolt")) == (1, them.seat, True)
    order = []
    for _ in range(3):
        table.next_turn()
        order.append(table.state.active)
    assert order == [them.seat, third.seat, them.seat]


def test_a_spell_aimed_at_a_departed_player_does_not_resolve(table):
    you, them, _ = table(you="Mountain; Plains; hand: Lightning Helix", them="", third="")
    you.cast("Lightning Helix", at=them)
    them.concede()
    table.resolve()
    assert you.life == 20


def test_a_creature_attacking_a_departed_player_deals_no_damage(table):
    you, them, third = table(you="Vampire Nighthawk", them="", third="")
    you.attack("Vampire Nighthawk", at=them)
    them.concede()
    table.advance_to(Step.END_COMBAT)
    assert (you.life, third.life) == (20, 20)


def test_a_player_who_concedes_is_no_longer_offered_as_a_target(table):
    you, them, _ = table(you=BOLT, them="Hill Giant", third="")
    table.answer([[action.kind for action in you.actions()].index("cast")])
    them.concede()
    assert sorted(option.label for option in table.prompt.options) == ["third", "you"]
    table.resolve()
    assert you.graveyard == ["Lightning Bolt"]


def test_a_concession_survives_the_cancelling_of_a_cast_that_it_interrupted(table):
    you, them, _ = table(you=BOLT, them="Hill Giant", third="")
    table.answer([[action.kind for action in you.actions()].index("cast")])
    them.concede()
    table.answer(cancel=True)
    assert (sorted(you.hand, reverse=True), them.state.lost, them.battlefield) == (
        ["Plains", "Lightning Bolt"],
        True,
        [],
    )


def eventful_turn(table):
    """Yields before every answer of a turn that asks most kinds of question."""
    you, *_ = table(
        you="Pelakka Wurm; Boggart Brute; Young Pyromancer; Talrand, Sky Summoner; Blood Artist; Shivan Reef; 2 Swamp;"
        " 3 Mountain; hand: Innocent Blood; Arc Lightning; Preordain; 9 Plains",
        them="Doomed Traveler; Hill Giant; Grizzly Bears; Garruk Wildspeaker; Blood Artist",
        third="Kitchen Finks; Darksteel Colossus; Megrim; Furnace of Rath",
        fourth="",
    )
    while table.state.turn == 1:
        yield
        prompt = table.prompt
        if prompt.purpose is Purpose.PRIORITY and not table.stack and prompt.actions[:1] and prompt.seat == you.seat:
            table.answer([i for i, action in enumerate(prompt.actions) if action.kind == "cast"][:1])
        elif prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS):
            table.answer([pick for row in range(len(prompt.combatants)) for pick in (row, 0)])
        elif prompt.purpose is Purpose.TARGETS:
            table.answer(range(len(prompt.options))[1 : prompt.most + 1])
        else:
            table.decide()


@pytest.mark.parametrize("seat", range(3))
def test_a_player_can_concede_at_any_question_and_the_rest_play_on(table, seat):
    questions = [n for n, _ in enumerate(eventful_turn(table)) if table.prompt.purpose is not Purpose.PRIORITY]
    assert len(questions) > 15
    for question in questions:
        next(n for n, _ in enumerate(eventful_turn(table)) if n == question)
        purpose = table.prompt.purpose
        table.players[seat].concede()
        assert Engine.resume(KEY, table.moves).prompt == table.prompt, purpose
        while table.state.turn == 1:
            assert table.prompt.seat != seat, purpose
            table.decide()
        assert [obj for obj in table.state.objects.values() if seat in (obj.owner, obj.controller)] == [], purpose
