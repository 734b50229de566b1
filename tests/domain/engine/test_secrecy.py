"""A question with only one answer is skipped unless that would tell of a hidden card."""

import pytest
from msgspec.structs import replace

from domain.engine.choices import choose_entities, choose_number, choose_option, decline
from domain.engine.game import Game
from domain.engine.secrecy import PUBLIC
from domain.events.inputs import SetStops
from domain.events.terms import Purpose
from domain.events.values import EVERY_STOP
from domain.oracle import reader

QUESTIONS = [
    lambda game, **said: choose_entities(game, 0, [], 0, 0, "Reveal any number of Dragons.", **said),
    lambda game, **said: choose_option(game, 0, ["Pay {3}"], "Choose a cost.", **said),
    lambda game, **said: choose_number(game, 0, 0, 0, "Choose X.", None, **said),
    lambda game, **said: decline(game, 0, "Reveal a Dragon?", None, **said),
]


def questions(table):
    """Those that are asked until the stack is empty, other than of priority."""
    asked = []
    table.run(lambda: asked.append(table.prompt) or (not table.stack and table.prompt.purpose is Purpose.PRIORITY))
    return [prompt for prompt in asked if prompt.purpose is not Purpose.PRIORITY]


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_is_skipped_only_if_it_is_known_to_be_public_or_the_player_opted_in(table, question):
    you, _ = table(you="Plains; hand: Forest", them="")

    def is_asked(**said):
        return next(question(Game(table.state, reader, b"key"), **said), None) is not None

    assert (is_asked(), is_asked(depends_on=[you["Forest"].id])) == (True, True)
    assert (is_asked(depends_on=PUBLIC), is_asked(depends_on=[you["Plains"].id])) == (False, False)
    table.apply(SetStops(you.seat, replace(EVERY_STOP, pass_when_idle=True)))
    assert not is_asked()


def test_a_card_that_the_player_may_not_read_is_offered_blind(table):
    you, them = table(you="hand: Forest", them="Island; hand: Swamp")
    cards = [you["Forest"].id, them["Island"].id, them["Swamp"].id, you.state.library[-1]]
    prompt = next(choose_entities(Game(table.state, reader, b"key"), you.seat, cards, 1, 1, "Choose one."))
    assert sorted((option.label, option.readable) for option in prompt.options) == [
        *[("", False)] * 2,
        ("Forest", True),
        ("Island", False),
    ]


@pytest.mark.parametrize("card", ["Forest", "Serra Angel"])
@pytest.mark.parametrize("spell", ["Either Toll", "Private Omen"])
def test_a_player_is_asked_whatever_the_hidden_card(table, spell, card):
    you, _ = table(you=f"Swamp; Forest; hand: {spell}; library: {card}", them=f"Plains; hand: {card}")
    you.cast(spell)
    assert questions(table)


def test_nobody_is_asked_about_cards_that_everybody_has_just_seen(table):
    you, _ = table(you="Island; hand: Last Pick; library: 2 Forest", them="")
    you.cast("Last Pick")
    assert questions(table) == []


def test_a_search_of_several_zones_does_not_show_the_order_of_the_library(table):
    you, _ = table(you="Forest; hand: Wide Search; graveyard: Hill Giant; library: Atog; Serra Angel", them="")
    you.will(True).cast("Wide Search")
    assert [option.label for option in questions(table)[-1].options] == ["Atog", "Hill Giant", "Serra Angel"]


def test_nobody_is_asked_to_choose_the_only_replacement_effect(table):
    you, _ = table(you="Plains; Mountain; hand: Shock; Candles' Glow", them="")
    you.cast("Shock", at=you)
    you.cast("Candles' Glow", at=you)
    assert questions(table) == []
