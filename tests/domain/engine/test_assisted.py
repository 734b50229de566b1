"""Cards that are played partly by hand."""

import pytest

from domain.abilities.effects.damage import DealDamage
from domain.cards.facts import CardFacts, FaceFacts
from domain.engine.by_hand.assisted import assistable, suspect
from domain.engine.engine import Engine, Refused
from domain.events import by_hand as steps
from domain.events.inputs import Assist, ByHand, Rewind, SetStops
from domain.events.terms import Purpose, Step, Zone
from domain.oracle.assisted import pin_assisted
from domain.oracle.cards import Unsupported, pin
from server.bots.bot import BOT_STOPS
from tests import story
from tests.domain.engine.reading import assert_resumes, history


def until_by_hand(table):
    table.run(lambda: table.prompt.purpose is Purpose.BY_HAND)
    return table.prompt


def test_what_is_understood_stays_and_the_mark_stands_where_understanding_ends():
    assert story.pinned("Odd Herald").faces[0].abilities == (
        "Flying",
        "[By hand] Frobnication",
        "When ~ enters, [By hand] frobnicate twice. You gain 3 life.",
        "{1}, {T}: [By hand] Frobnicate target player. Activate only as a sorcery.",
    )
    assert all(line.startswith("[By hand] ") for line in story.pinned("Odd Idol").faces[0].abilities)
    assert story.pinned("Odd Idol").assisted
    assert story.pinned("Shock") == pin(story.known_cards()["Shock"])
    assert not story.pinned("Shock").assisted


def card(type_line, text="", layout="normal", faces=1, **facts):
    return CardFacts("Odd", tuple(FaceFacts(f"Odd {n}", type_line, text=text, **facts) for n in range(faces)), layout)


@pytest.mark.parametrize(
    "facts",
    [
        card("Creature — Elf", layout="augment", power="1", toughness="1"),
        card("Creature — Elf", power="∞", toughness="1"),
        card("Instant", "Draw a card.", "split", 3, mana_cost="{U}"),
        card("Artifact", mana_cost="{HW}"),
        card("Artifact", "[By hand] Flying"),
        card("Artifact", "Frobnicate. " * 400),
        card("Instant", "Whenever you frobnicate, draw a card."),
    ],
)
def test_a_card_that_is_not_supported_for_any_reason_is_marked(facts):
    with pytest.raises(Unsupported):
        pin(facts)
    assert pin_assisted(facts).assisted


def test_what_no_deck_can_hold_is_still_refused():
    with pytest.raises(Unsupported, match="Plane"):
        pin_assisted(card("Plane — Dominaria", layout="planar"))


def test_a_spell_waits_as_it_resolves_and_offers_the_sentences_that_stand_alone(table):
    you, them = table(you="Island; hand: Odd Omen", them="Grizzly Bears; Hill Giant")
    you.cast("Odd Omen", at="Grizzly Bears")
    labels = [option.label for option in until_by_hand(table).options]
    assert labels == ["Draw two cards. Odd Omen deals 2 damage to target creature. It gains flying until end of turn."]
    table.answer((0,))
    table.apply(ByHand(you.seat, steps.Life(-20), (you.seat,)))
    table.apply(ByHand(you.seat, steps.Life(5), (you.seat,)))
    assert_resumes(table)
    assert (len(you.hand), them["Grizzly Bears"].damage, table.stack) == (2, 2, ["Odd Omen"])
    table.answer()
    assert (them.battlefield, you.graveyard, you.life) == (["Hill Giant"], ["Odd Omen"], 5)


def test_a_spell_played_by_hand_does_nothing_once_its_target_is_gone(table):
    you, them = table(you="Island; hand: Odd Omen", them="Grizzly Bears; Mountain; hand: Shock")
    you.cast("Odd Omen", at="Grizzly Bears")
    them.cast("Shock", at="Grizzly Bears")
    table.resolve()
    assert (you.graveyard, table.events(steps.LeftToHand)) == (["Odd Omen"], [])


def test_an_understood_trigger_fires_and_an_understood_cost_is_paid(table):
    you, them = table(you="2 Plains; hand: Odd Herald", them="")
    you.cast("Odd Herald")
    assert until_by_hand(table).text == "frobnicate twice. You gain 3 life."
    table.answer((0,))
    table.resolve()
    assert (you.life, you.can_activate("Odd Herald")) == (23, False)
    table.advance_to(Step.UPKEEP, 3)
    assert not you.can_activate("Odd Herald")
    table.advance_to(Step.PRECOMBAT_MAIN)
    you.activate("Odd Herald", at=them)
    assert (you["Odd Herald"].tapped, table.state.objects[table.state.stack[0]].bindings.targets) == (True, ((1,),))


def test_a_creature_gets_its_size_before_it_would_die(table):
    you, _ = table(you="Forest; hand: Odd Ooze", them="")
    you.cast("Odd Ooze")
    until_by_hand(table)
    table.apply(ByHand(you.seat, steps.Resize(3, 3, base=True, lasting=True), (you["Odd Ooze"].id,)))
    table.next_turn()
    assert (you.size("Odd Ooze"), len(table.events(steps.LeftToHand))) == ("3/3", 1)


def test_an_aura_whose_enchant_is_not_understood_can_still_be_cast(table):
    you, them = table(you="Plains; hand: Odd Shackles", them="Grizzly Bears")
    you.cast("Odd Shackles", at="Grizzly Bears")
    table.next_turn()
    assert them.possible_attackers() == []


@pytest.mark.parametrize(("permanent", "asked"), [("Odd Idol", 1), ("Plains", 0)])
def test_a_player_with_a_by_hand_ability_is_never_idle(table, permanent, asked):
    you, them = table(you="Mountain; hand: Shock", them=permanent)
    table.apply(SetStops(them.seat, BOT_STOPS))
    you.cast("Shock", at=them)
    table.answer()
    assert table.prompt.seat == asked


def test_an_ability_that_is_put_on_the_stack_by_hand_can_be_responded_to(table):
    you, them = table(you="Odd Idol", them="")
    table.apply(ByHand(you.seat, steps.Announce(1), (you["Odd Idol"].id,)))
    table.answer()
    assert (table.stack, table.prompt.seat) == (["Odd Idol"], them.seat)
    assert until_by_hand(table).text == "Whenever you frobnicate, draw a card."


@pytest.fixture
def damage_fails(monkeypatch):
    monkeypatch.setattr(DealDamage, "resolve", lambda self, ctx: 1 / 0)


def fail_and_resume(table):
    with pytest.raises(ZeroDivisionError):
        table.resolve()
    named = suspect(table.state, table.moves[-1].events[-1].n)
    table.engine = Engine.resume(story.KEY, table.moves)
    table.state = table.engine.state
    return named


@pytest.mark.usefixtures("damage_fails")
def test_a_spell_that_makes_the_engine_fail_goes_on_by_hand_even_after_a_takeback(table):
    you, them = table(you="Mountain; hand: Shock; Giant Growth", them="Grizzly Bears")
    start = table.state.waiting.n
    you.cast("Shock", at=them)
    assert fail_and_resume(table) == "Shock"
    assert assistable(table.state) == ["Shock"]
    assert assistable(table.state, you.seat) == ["Shock", "Giant Growth"]
    table.apply(Assist("Shock"))
    assert history(table)[-1].startswith("From here on Shock is played by hand")
    until_by_hand(table)
    table.apply(ByHand(you.seat, steps.Damage(2), (table.state.stack[0], them.seat)))
    assert them.life == 18
    table.apply(Rewind(start, you.seat))
    assert you["Shock"].now.abilities == ("[By hand, as it resolves] ~ deals 2 damage to any target.",)
    with pytest.raises(Refused, match="does nothing for that card"):
        table.apply(Assist("Shock"))
    assert_resumes(table)


@pytest.mark.usefixtures("damage_fails")
def test_an_ability_already_on_the_stack_goes_on_by_hand(table):
    you, them = table(you="Prodigal Pyromancer", them="")
    you.activate("Prodigal Pyromancer", at=them)
    table.apply(Assist(fail_and_resume(table)))
    assert until_by_hand(table).text == "{T}: ~ deals 1 damage to any target."


def test_the_static_abilities_of_a_card_that_is_handed_over_stop_applying(table):
    you, _ = table(you="Glorious Anthem; Grizzly Bears; Serra Angel", them="")
    start = table.state.waiting.n
    table.apply(Assist("Glorious Anthem"))
    assert you.size("Grizzly Bears") == "2/2"
    table.apply(Rewind(start, you.seat))
    assert (you.size("Grizzly Bears"), you["Glorious Anthem"].zone) == ("2/2", Zone.BATTLEFIELD)
    assert_resumes(table)
