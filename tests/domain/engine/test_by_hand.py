"""Each manual step."""

import pytest

from domain.engine.engine import Refused
from domain.engine.limits import Overrun
from domain.events import by_hand as steps
from domain.events.inputs import ByHand, Correct
from domain.events.objects import Shuffled, Verb
from domain.events.terms import Purpose, Zone
from projections.view import Onlooker
from tests.domain.engine.reading import assert_resumes, history

TO_HAND = steps.Put(Zone.HAND)


def do(player, step, *things):
    ids = tuple(thing.id if hasattr(thing, "kind") else thing.seat for thing in things)
    player.table.apply(ByHand(player.seat, step, ids))
    player.table.settle()
    assert_resumes(player.table)


def test_steps_set_off_triggers_and_are_replaced_like_a_cards_instructions(table):
    you, them = table(you="Soul Warden; Doubling Season", them="Young Wolf; Darksteel Myr")
    do(you, steps.Tokens(1, type_line="Creature - Elf Warrior", colors="G", power=1, toughness=1, text="Reach"), you)
    table.resolve()
    assert (you.battlefield.count("Elf Warrior Token"), you.life) == (2, 22)
    assert you["Elf Warrior Token"].now.abilities == ("Reach",)
    do(you, steps.Counters("+1/+1", 1), you["Soul Warden"])
    assert you.size("Soul Warden") == "3/3"
    do(you, steps.Put(Zone.GRAVEYARD, Verb.DESTROY), them["Young Wolf"], them["Darksteel Myr"])
    table.resolve()
    assert (them.size("Young Wolf"), "Darksteel Myr" in them.battlefield) == ("2/2", True)


def test_everybody_sees_who_took_a_step_but_not_the_hidden_cards_in_it(table):
    you, _ = table(you="hand: Shock; Giant Growth; library: Serra Angel", them="")
    do(you, steps.Put(Zone.LIBRARY), you["Shock"], you["Giant Growth"])
    assert you.library[-3:] == ["Serra Angel", "Giant Growth", "Shock"]
    do(you, steps.Look(3), you)
    do(you, steps.Draw(1), you)
    assert "you, by hand: moves Shock and Giant Growth to the top of the library" in history(table)
    for viewpoint in (1, Onlooker.SPECTATOR):
        told = history(table, viewpoint)
        assert "you, by hand: moves 2 cards to the top of the library" in told
        assert "you, by hand: looks at the top 3 cards of you's library" in told
        assert not any(name in line for line in told for name in ("Shock", "Growth", "Angel"))
    do(you, steps.Reveal(), you["Shock"])
    assert history(table, 1)[-1] == "you reveals Shock"


def test_a_search_of_a_whole_library_shuffles_it_before_the_card_goes_on_top(table):
    you, _ = table(you="library: Forest; Shock", them="")
    do(you.will("Shock"), steps.Search(Zone.LIBRARY, 1, steps.Put(Zone.LIBRARY), reveal=True), you)
    assert (you.library[-1], len(table.events(Shuffled))) == ("Shock", 1)
    do(you.will("Forest"), steps.Search(Zone.LIBRARY, 1, steps.Put(Zone.BATTLEFIELD, tapped=True)), you)
    assert (you["Forest"].tapped, len(table.events(Shuffled))) == (True, 2)


def test_some_of_the_top_cards_are_picked_and_the_rest_go_elsewhere(table):
    you, _ = table(you="library: Forest; Shock; Island; Swamp; Mountain", them="")
    do(you.will("Shock"), steps.Search(Zone.LIBRARY, 1, TO_HAND, 3, steps.Put(Zone.LIBRARY, depth=-1)), you)
    assert (you.hand, set(you.library[:2])) == (["Shock"], {"Forest", "Island"})
    do(you.will(["Mountain", "Swamp"]), steps.Search(Zone.LIBRARY, 2, steps.Put(Zone.LIBRARY), 2), you)
    do(you, steps.Take(1, steps.Put(Zone.GRAVEYARD, Verb.MILL)), you)
    assert you.graveyard == ["Mountain"]


@pytest.mark.parametrize("theirs", [False, True])
def test_a_hand_is_seen_only_by_whoever_picks_from_it(table, theirs):
    you, them = table(you="", them="hand: Shock; Serra Angel")
    (them if theirs else you).will("Shock")
    do(you, steps.Search(Zone.HAND, 1, steps.Put(Zone.GRAVEYARD, Verb.DISCARD), theirs=theirs), them)
    assert (them.graveyard, any("Serra Angel" in line for line in history(table))) == (["Shock"], not theirs)


def test_changes_last_for_the_turn_or_until_they_are_ended(table):
    you, them = table(you="", them="Serra Angel")
    angel = them["Serra Angel"]
    do(you, steps.Resize(2, -1), angel)
    do(you, steps.Grant("Flying", lose=True), angel)
    do(you, steps.Grant("trample", lasting=True), angel)
    do(you, steps.Grant("{T}: Draw a card", lasting=True), angel)
    do(you, steps.Grant("Frobnication 2", lasting=True), angel)
    do(you, steps.Control(you.seat), angel)
    assert (you.size("Serra Angel"), "Flying" in angel.now.abilities) == ("6/3", False)
    table.next_turn()
    assert them.size("Serra Angel") == "4/4"
    assert angel.now.abilities == ("Flying", "Vigilance", "Trample", "{T}: Draw a card.", "[By hand] Frobnication 2.")
    do(them, steps.Restore(), angel)
    assert angel.now == angel.own


def test_mana_taps_attachments_copies_and_turning_over(table):
    you, them = table(you="Forest; Grizzly Bears; Bonesplitter; graveyard: Shock", them="")
    bears = you["Grizzly Bears"]
    do(you, steps.AddMana("{R}{R}"), bears)
    do(you, steps.Pay("{R}{G}"), bears)
    assert (you.mana, you["Forest"].tapped) == ("{R}", True)
    do(you, steps.Tap(untap=True), you["Forest"])
    do(you, steps.Attach(), you["Bonesplitter"], bears)
    do(you, steps.Copy(2), bears)
    assert (you.size("Grizzly Bears"), you.battlefield.count("Grizzly Bears")) == ("4/2", 3)
    do(you, steps.TurnOver(), bears)
    assert bears.face_down
    do(you, steps.TurnOver(), bears)
    do(you, steps.Tokens(1, "treasure"), you)
    do(you.will(them), steps.Play("{R}"), you["Shock"])
    do(you, steps.Copy(), table.state.objects[table.state.stack[0]])
    table.resolve()
    assert (them.life, bears.face_down, you.can_activate("Treasure Token")) == (16, False, True)


def test_an_instruction_in_a_cards_words_is_followed(table):
    you, them = table(you="Plains", them="Grizzly Bears")
    do(you, steps.Instruct("each opponent sacrifices a creature"), you["Plains"])
    assert them.graveyard == ["Grizzly Bears"]


def test_a_step_gives_those_who_had_passed_another_chance(table):
    you, them = table(you="Mountain; hand: Shock", them="")
    you.cast("Shock", at=them)
    table.answer()
    do(them, steps.Life(1), them)
    table.answer()
    assert (table.stack, table.prompt.seat) == (["Shock"], you.seat)


def test_a_judge_corrects_for_any_seat_and_is_named(table):
    _, them = table(you="", them="hand: Shock")
    table.apply(Correct("Jo", them.seat, steps.Put(Zone.EXILE), (them["Shock"].id,)))
    assert "Judge Jo, for them: moves a card to exile" in history(table)
    assert (them.exile, table.prompt.seat) == (["Shock"], 0)


@pytest.mark.parametrize(
    ("step", "things", "message"),
    [
        (steps.Draw(1001), "you", "at most 1,000"),
        (steps.Draw(-1), "you", "at least one"),
        (steps.Draw(1), "Plains", "only for players"),
        (steps.Tap(), "", "name 1 to"),
        (steps.Tap(), "Plains Plains", "different"),
        (steps.Reveal(), "Shock", "no longer there"),
        (steps.Reveal(), "Island", "no longer there"),
        (steps.Put(Zone.STACK), "Plains", "by being played"),
        (steps.Put(Zone.GRAVEYARD, Verb.DISCARD), "Plains", "not a way"),
        (steps.Counters("<b>", 1), "Plains", "kind of counter"),
        (steps.Tokens(1, "Nonesuch"), "you", "no predefined token"),
        (steps.Tokens(1, type_line="Creature"), "you", "needs its size"),
        (steps.Tokens(1, "\u202e", "Land"), "you", "printable"),
        (steps.AddMana("R"), "Plains", "like {R}"),
        (steps.Pay("{5}"), "Plains", "cannot be paid"),
        (steps.Announce(0), "Plains", "not an ability that is played by hand"),
        (steps.Attach(), "Plains you", "do not let"),
        (steps.Control(5), "Plains", "not in the game"),
        (steps.Instruct("Frobnicate."), "Plains", "not understood"),
        (steps.Instruct("Draw 1,000,000 cards."), "Plains", "at most 1,000"),
        (steps.Instruct("Destroy target creature."), "Plains", "too few legal targets"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused_with_the_reason(table, step, things, message):
    you, them = table(you="Plains; library: Island", them="hand: Shock")
    ids = {"you": 0, "Plains": you["Plains"].id, "Island": you["Island"].id, "Shock": them["Shock"].id}
    before = len(table.state.log)
    with pytest.raises(Refused, match=message):
        table.apply(ByHand(you.seat, step, tuple(map(ids.get, things.split()))))
    assert len(table.state.log) == before


def test_a_step_waits_for_the_players_turn_to_act(table):
    you, them = table(you="Mountain; hand: Shock", them="")
    with pytest.raises(Refused, match="another player"):
        table.apply(ByHand(them.seat, steps.Life(1), (them.seat,)))
    table.answer((0,))
    assert table.prompt.purpose is Purpose.TARGETS
    with pytest.raises(Refused, match="answered first"):
        table.apply(Correct("Jo", you.seat, steps.Life(1), (you.seat,)))


def test_nobody_loses_to_a_manual_step_before_they_are_asked(table):
    you, them = table(you="Mountain", them="")
    table.apply(ByHand(you.seat, steps.Life(-20), (them.seat,)))
    assert (table.state.winners, table.prompt.seat, table.prompt.options[0].label) == (None, 1, "Accept the loss")
    assert_resumes(table)
    table.answer((0,))
    assert table.state.winners == (0,)


def test_no_typed_text_wins_the_game(table):
    you, _ = table(you="Mountain", them="")
    for step in (steps.Instruct("You win the game"), steps.Grant("{T}: Target player loses the game.")):
        with pytest.raises(Refused, match="concedes"):
            table.apply(ByHand(you.seat, step, (you["Mountain"].id,)))


def test_a_step_that_would_set_off_a_million_triggers_is_given_up(table):
    you, _ = table(you="", them="")
    text = "Whenever another creature enters, you gain 1 life."
    tokens = steps.Tokens(1000, type_line="Creature - Elf", power=1, toughness=1, text=text)
    with pytest.raises(Overrun):
        table.apply(ByHand(you.seat, tokens, (you.seat,)))
